//! ONNX Runtime, loaded at run time.

use once_cell::sync::OnceCell;
use ort::{
    environment::Environment,
    session::{Session, SessionInputValue},
    value::TensorRef,
};
use parking_lot::Mutex;

use super::{Data, Input, Model, Runtime};
use crate::{Engine, Error, Options, Provider, Result, pack::Section};

static ENVIRONMENT: OnceCell<Environment> = OnceCell::new();

/// A session runs one call at a time, so each thread borrows an idle one or makes its own.
struct OnnxRuntime {
    environment: &'static Environment,
    graph: Section,
    idle: Mutex<Vec<Session>>,
}

pub fn load(graph: Section, options: &Options) -> Result<Runtime> {
    let path = options.runtime_path.clone().or_else(|| std::env::var_os("ORT_DYLIB_PATH").map(Into::into));
    if std::env::var_os("ORT_DISABLE_TELEMETRY").is_none() {
        // SAFETY: this variable is the only switch that ONNX Runtime reads early enough.
        #[allow(unsafe_code)]
        unsafe {
            std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
        }
    }
    let environment = ENVIRONMENT.get_or_try_init(|| {
        let builder = ort::init_from(path.unwrap_or("libonnxruntime.so".into()));
        let builder = builder.map_err(|cause| Error::Unavailable(cause.to_string()))?;
        builder.with_telemetry(false).build().map_err(Error::engine)
    })?;
    let idle = Mutex::new(vec![session(environment, &graph)?]);
    Ok(Runtime {
        model: Box::new(OnnxRuntime { environment, graph, idle }),
        engine: Engine::OnnxRuntime,
        version: "ONNX Runtime".into(),
        provider: Provider::Cpu,
        reason: String::new(),
    })
}

fn session(environment: &Environment, graph: &[u8]) -> Result<Session> {
    let builder = Session::builder(environment).map_err(Error::engine)?;
    let builder = builder.with_intra_threads(1).map_err(Error::engine)?;
    let mut builder = builder.with_memory_pattern(false).map_err(Error::engine)?;
    builder.commit_from_memory(graph).map_err(Error::engine)
}

impl Model for OnnxRuntime {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        let idle = self.idle.lock().pop();
        let mut session = idle.map_or_else(|| session(self.environment, &self.graph), Ok)?;
        run(&mut session, inputs, outputs).map_err(Error::engine)?;
        self.idle.lock().push(session);
        Ok(())
    }
}

fn run(session: &mut Session, inputs: &[Input], outputs: &mut [Vec<f32>]) -> ort::Result<()> {
    let mut values: Vec<(&str, SessionInputValue)> = Vec::with_capacity(inputs.len());
    for input in inputs {
        let value = match input.data {
            Data::Floats(data) => TensorRef::from_array_view((input.shape, data))?.into(),
            Data::Integers(data) => TensorRef::from_array_view((input.shape, data))?.into(),
        };
        values.push((input.name, value));
    }
    let results = session.run(values)?;
    for (output, result) in outputs.iter_mut().zip(results.values()) {
        output.clear();
        output.extend_from_slice(result.try_extract_tensor::<f32>()?.1);
    }
    Ok(())
}

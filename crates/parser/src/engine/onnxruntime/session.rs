//! One graph on one provider.

use ort::{
    ep::{self, ExecutionProviderDispatch},
    session::{
        Session, SessionInputValue,
        builder::{AutoDevicePolicy, SessionBuilder},
    },
    value::TensorRef,
};

use super::library::Library;
use crate::{
    Error, Provider, Result,
    engine::{Data, Graph, Input, MODEL, workers::Workers},
    pack::Section,
};

/// All that it takes to make a session.
#[derive(Clone)]
pub struct Plan {
    pub library: &'static Library,
    pub provider: Provider,
    pub graph: Section,
    /// The section that a graph without weights of its own refers to.
    pub weights: Option<Section>,
    /// The `texts` and `words` to compile for, where the graph's dimensions are not left free.
    pub shape: Option<[usize; 2]>,
}

impl Plan {
    fn session(&self) -> ort::Result<Session> {
        // One thread, so no pool and no spinning: a batch's threads each have their own session.
        let mut builder = Session::builder(&self.library.environment)?
            .with_auto_device(AutoDevicePolicy::PreferCPU)?
            .with_intra_threads(1)?
            .with_memory_pattern(false)?
            .with_execution_providers([dispatch(self.provider).error_on_failure()])?;
        if let Some(weights) = &self.weights {
            builder = builder.with_external_initializer_file_in_memory(MODEL, weights[..].into())?;
        }
        if let Some([texts, words]) = self.shape {
            builder = builder.with_dimension_override("texts", texts as i64)?;
            builder = builder.with_dimension_override("words", words as i64)?;
        }
        SessionBuilder::commit_from_memory(&mut builder, &self.graph)
    }
}

fn dispatch(provider: Provider) -> ExecutionProviderDispatch {
    match provider {
        Provider::Auto | Provider::Cpu => ep::CPU::default().with_arena_allocator(true).build(),
        // The default search times every algorithm, for each new shape.
        Provider::Cuda => {
            ep::CUDA::default().with_conv_algorithm_search(ep::cuda::ConvAlgorithmSearch::Heuristic).build()
        }
        Provider::CoreMl => {
            ep::CoreML::default().with_model_format(ep::coreml::ModelFormat::MLProgram).build()
        }
        // NNAPI's stand-in for missing hardware is far slower than the runtime's own CPU code.
        Provider::Nnapi => ep::NNAPI::default().with_disable_cpu(true).build(),
    }
}

pub struct Sessions {
    plan: Plan,
    sessions: Workers<Session>,
}

impl Sessions {
    /// Makes the first session at once, so that a graph or provider that cannot work fails here.
    pub fn new(plan: Plan) -> Result<Self> {
        // Threads take turns on an accelerator, which is one device.
        let sessions = if plan.provider == Provider::Cpu { Workers::per_core() } else { Workers::new(1) };
        sessions.with(|| plan.session().map_err(Error::engine), |_| Ok(()))?;
        Ok(Self { plan, sessions })
    }
}

impl Graph for Sessions {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        self.sessions.with(
            || self.plan.session().map_err(Error::engine),
            |session| run(session, inputs, outputs).map_err(Error::engine),
        )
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
    let mut results = results.values();
    for output in outputs {
        let result = results.next().ok_or_else(|| ort::Error::new("the graph lacks an output"))?;
        result.try_extract_tensor::<f32>()?.1.clone_into(output);
    }
    Ok(())
}

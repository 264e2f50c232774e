//! Runs a pack's ONNX graph, on the built-in engine or on ONNX Runtime.
//!
//! The built-in engine is `fused` for compact packs, and `rten` for every other graph.

#[cfg(any(feature = "onnxruntime", feature = "transformers"))]
mod fork;
pub mod fused;
#[cfg(feature = "onnxruntime")]
mod onnxruntime;
#[cfg(feature = "transformers")]
mod rten;
#[cfg(any(feature = "onnxruntime", feature = "transformers"))]
mod workers;

#[cfg(not(any(feature = "builtin", feature = "onnxruntime")))]
compile_error!("alamat needs an engine: turn on the feature `builtin`, `onnxruntime` or both");

use fused::Fused;

use crate::{Engine, Error, Options, Pack, Provider, Result, pack::Architecture, simd::Instructions};

/// The section with the graph for the CPU.
pub const MODEL: &str = "model";

/// One input of a graph.
pub struct Input<'a> {
    pub name: &'a str,
    pub shape: &'a [usize],
    pub data: Data<'a>,
}

#[derive(Clone, Copy)]
pub enum Data<'a> {
    Floats(&'a [f32]),
    Integers(&'a [i64]),
}

/// A graph that a general engine has loaded. Threads may run it at the same time.
pub trait Graph: Send + Sync {
    /// Runs the graph, and replaces the content of `outputs` with its first outputs, in order.
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()>;
}

pub enum Model {
    Fused(Box<Fused>),
    Graph(Box<dyn Graph>),
}

/// A model with what runs it, and why.
pub struct Runtime {
    pub model: Model,
    pub engine: Engine,
    pub version: String,
    pub provider: Provider,
    pub reason: String,
}

/// Only `Auto` falls back: what was asked for by name is delivered or refused.
pub fn load(pack: &Pack, options: &Options) -> Result<Runtime> {
    let needs_accelerator = !matches!(options.provider, Provider::Auto | Provider::Cpu);
    let leaves_the_choice = !needs_accelerator && options.runtime_path.is_none();
    match options.engine {
        Engine::Auto if leaves_the_choice && cfg!(feature = "builtin") => load_best(pack, options),
        Engine::Builtin if !cfg!(feature = "builtin") => {
            Err(Error::Unavailable("this build has no built-in engine".into()))
        }
        Engine::Builtin if needs_accelerator => {
            Err(Error::Unavailable("the built-in engine runs on the CPU only".into()))
        }
        Engine::Builtin => {
            let reason = "the built-in engine was asked for";
            load_fused(pack, reason)?.map_or_else(|| rten::load(pack, reason.into()), Ok)
        }
        _ => onnxruntime::load(pack, options),
    }
}

fn load_best(pack: &Pack, options: &Options) -> Result<Runtime> {
    if let Some(runtime) = load_fused(pack, "the built-in engine is the fastest for a compact pack")? {
        return Ok(runtime);
    }
    match onnxruntime::load(pack, options) {
        Err(Error::Unavailable(reason)) => rten::load(pack, reason),
        loaded => loaded,
    }
}

/// `None` for a pack whose graph is not the quantized compact network.
fn load_fused(pack: &Pack, reason: &str) -> Result<Option<Runtime>> {
    if pack.manifest.architecture != Architecture::Compact {
        return Ok(None);
    }
    let instructions = Instructions::chosen()?;
    Ok(Fused::read(&pack.section(MODEL)?, instructions).map(|network| Runtime {
        model: Model::Fused(Box::new(network)),
        engine: Engine::Builtin,
        version: format!("fused int8 ({})", instructions.name),
        provider: Provider::Cpu,
        reason: reason.into(),
    }))
}

#[cfg(not(feature = "transformers"))]
mod rten {
    pub fn load(_: &crate::Pack, reason: String) -> crate::Result<super::Runtime> {
        Err(crate::Error::Unavailable(format!(
            "the pack's graph is not the quantized compact network, which is all that the built-in engine runs \
             without the `transformers` feature, and {reason}"
        )))
    }
}

#[cfg(not(feature = "onnxruntime"))]
mod onnxruntime {
    pub fn load(_: &crate::Pack, _: &crate::Options) -> crate::Result<super::Runtime> {
        Err(crate::Error::Unavailable("this build does not use ONNX Runtime".into()))
    }
}

//! Runs a pack's ONNX graph, on ONNX Runtime or on the built-in engine.

#[cfg(feature = "builtin")]
mod builtin;
#[cfg(feature = "onnxruntime")]
mod onnxruntime;
mod workers;

#[cfg(not(any(feature = "builtin", feature = "onnxruntime")))]
compile_error!("alamat needs an engine: turn on the feature `builtin`, `onnxruntime` or both");

use crate::{Engine, Error, Options, Pack, Provider, Result};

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

/// A loaded graph. Threads may run it at the same time.
pub trait Model: Send + Sync {
    /// Runs the graph, and replaces the content of `outputs` with its first outputs, in order.
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()>;
}

/// A model with what runs it, and why.
pub struct Runtime {
    pub model: Box<dyn Model>,
    pub engine: Engine,
    pub version: String,
    pub provider: Provider,
    pub reason: String,
}

/// Only `Auto` falls back: what was asked for by name is delivered or refused.
pub fn load(pack: &Pack, options: &Options) -> Result<Runtime> {
    let needs_accelerator = !matches!(options.provider, Provider::Auto | Provider::Cpu);
    match options.engine {
        Engine::Builtin if needs_accelerator => {
            Err(Error::Unavailable("the built-in engine runs on the CPU only".into()))
        }
        Engine::Builtin => builtin::load(pack, "the built-in engine was asked for".into()),
        Engine::Auto if cfg!(feature = "builtin") && !needs_accelerator && options.runtime_path.is_none() => {
            match onnxruntime::load(pack, options) {
                Err(Error::Unavailable(reason)) => builtin::load(pack, reason),
                loaded => loaded,
            }
        }
        Engine::Auto | Engine::OnnxRuntime => onnxruntime::load(pack, options),
    }
}

#[cfg(not(feature = "builtin"))]
mod builtin {
    pub fn load(_: &crate::Pack, _: String) -> crate::Result<super::Runtime> {
        Err(crate::Error::Unavailable("this build has no built-in engine".into()))
    }
}

#[cfg(not(feature = "onnxruntime"))]
mod onnxruntime {
    pub fn load(_: &crate::Pack, _: &crate::Options) -> crate::Result<super::Runtime> {
        Err(crate::Error::Unavailable("this build does not use ONNX Runtime".into()))
    }
}

//! Runs a pack's ONNX graph, on ONNX Runtime or on the built-in engine.

#[cfg(feature = "builtin")]
mod builtin;
#[cfg(feature = "onnxruntime")]
mod onnxruntime;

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

pub fn load(pack: &Pack, options: &Options) -> Result<Runtime> {
    let graph = pack.section(MODEL)?;
    #[cfg(feature = "onnxruntime")]
    if options.engine != Engine::Builtin {
        match onnxruntime::load(graph.clone(), options) {
            Err(Error::Unavailable(_)) if options.engine == Engine::Auto => {}
            loaded => return loaded,
        }
    }
    #[cfg(feature = "builtin")]
    if options.engine != Engine::OnnxRuntime {
        return builtin::load(&graph);
    }
    Err(Error::Unavailable("this build lacks that engine".into()))
}

//! What a caller can choose, and what came of it.

use std::path::PathBuf;

use serde::Serialize;

/// How a parser runs. The default suits a phone: the best engine at hand, on one thread.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// What runs the model.
    pub engine: Engine,
    /// The hardware that runs it.
    pub provider: Provider,
    /// How many threads one batch may use; 0 means one per core.
    pub threads: usize,
    /// The ONNX Runtime library to load, instead of searching for it.
    pub runtime_path: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, provider: Provider::Auto, threads: 1, runtime_path: None }
    }
}

/// What a caller knows or wants for one call.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The address's country, as an ISO 3166-1 two-letter code.
    pub country: Option<String>,
    /// Tag again with known words replaced by placeholders, and keep the surest round.
    pub delexicalize: bool,
}

/// What runs the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[repr(C)]
pub enum Engine {
    /// ONNX Runtime where its library is found, else the built-in engine.
    Auto = 0,
    /// ONNX Runtime.
    OnnxRuntime = 1,
    /// The engine inside the library, which needs nothing else.
    Builtin = 2,
}

/// The hardware that runs the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[repr(C)]
pub enum Provider {
    /// The platform's accelerator for the work where it pays, else the CPU.
    Auto = 0,
    /// The CPU.
    Cpu = 1,
    /// NVIDIA's CUDA, on Linux and Windows.
    Cuda = 2,
    /// Core ML, on Apple platforms.
    CoreMl = 3,
    /// NNAPI, on Android.
    Nnapi = 4,
}

/// A parser's pack, and the engine and provider that really run.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Info {
    /// The pack's name.
    pub pack: String,
    /// What the pack is for.
    pub description: String,
    /// The pack's size in bytes.
    pub pack_bytes: usize,
    /// The tagger's architecture.
    pub architecture: String,
    /// The labels that elements can have.
    pub labels: Vec<String>,
    /// The engine that runs; never `Auto`.
    pub engine: Engine,
    /// The engine's name and version.
    pub engine_version: String,
    /// The provider that runs; never `Auto`.
    pub provider: Provider,
    /// Why this engine and provider were chosen.
    pub reason: String,
    /// How many threads one batch may use.
    pub threads: usize,
}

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
    /// The least confidence, from 0 to 1, of an address with the verdict `ship`, instead of the pack's.
    pub ship_threshold: Option<f32>,
}

/// An address that is already split over a form's fields. Any of them may be left out.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Fields {
    /// Who receives the parcel.
    pub recipient: Option<String>,
    /// The recipient's phone number.
    pub phone: Option<String>,
    /// The street line, which may repeat the other fields.
    pub address: Option<String>,
    /// A second line, such as a building or a landmark.
    pub second_line: Option<String>,
    /// The village or suburb.
    pub village: Option<String>,
    /// The district.
    pub district: Option<String>,
    /// The regency or city.
    pub city: Option<String>,
    /// The province or state.
    pub province: Option<String>,
    /// The postcode.
    pub postcode: Option<String>,
}

/// Who numbered the regions. The same digits can mean another place in another system.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[repr(C)]
pub enum CodeSystem {
    /// The pack's own list: for `id`, the home ministry's (Kemendagri).
    Official = 0,
    /// The list before it: for `id`, the ministry's of 2020.
    Former = 1,
    /// The statistics agency's (BPS).
    Bps = 2,
}

/// What runs the model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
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
#[non_exhaustive]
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

//! Which provider gets which work.

use ort::ep::{self, ExecutionProvider};

use crate::{Provider, pack::Architecture};

/// The accelerator of an operating system, named as in `std::env::consts::OS`.
pub fn of_platform(system: &str) -> Option<Provider> {
    match system {
        "linux" | "windows" => Some(Provider::Cuda),
        "macos" | "ios" => Some(Provider::CoreMl),
        "android" => Some(Provider::Nnapi),
        _ => None,
    }
}

pub fn name(provider: Provider) -> &'static str {
    match provider {
        Provider::Auto | Provider::Cpu => "the CPU",
        Provider::Cuda => "CUDA",
        Provider::CoreMl => "Core ML",
        Provider::Nnapi => "NNAPI",
    }
}

/// Whether the loaded library was built with it. The hardware may still be missing.
pub fn is_in_library(provider: Provider) -> bool {
    let found = match provider {
        Provider::Auto | Provider::Cpu => Ok(true),
        Provider::Cuda => ep::CUDA::is_available(),
        Provider::CoreMl => ep::CoreML::is_available(),
        Provider::Nnapi => ep::NNAPI::is_available(),
    };
    found.unwrap_or(false)
}

/// Why an accelerator can take none of a pack's work, if so.
pub fn obstacle(
    provider: Provider,
    architecture: Architecture,
    has_graph: bool,
    in_library: bool,
) -> Option<String> {
    let name = name(provider);
    if !in_library {
        Some(format!("this build of ONNX Runtime lacks {name}"))
    } else if !has_graph || (provider == Provider::Nnapi && architecture != Architecture::Compact) {
        // NNAPI needs fixed shapes, and only the compact tagger can be padded to them.
        Some(format!("the pack has no graph for {name}"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platform_has_its_accelerator() {
        use Provider::*;
        let found = ["linux", "windows", "macos", "ios", "android", "freebsd"].map(of_platform);
        assert_eq!(found, [Some(Cuda), Some(Cuda), Some(CoreMl), Some(CoreMl), Some(Nnapi), None]);
    }

    #[test]
    fn an_accelerator_needs_the_library_and_a_graph() {
        use Architecture::*;
        use Provider::*;
        assert_eq!(obstacle(Nnapi, Compact, true, true), None);
        assert_eq!(obstacle(CoreMl, Transformer, true, true), None);
        assert_eq!(obstacle(Cuda, Compact, true, false).unwrap(), "this build of ONNX Runtime lacks CUDA");
        assert_eq!(obstacle(CoreMl, BilstmCnnCrf, false, true).unwrap(), "the pack has no graph for Core ML");
        assert_eq!(obstacle(Nnapi, Transformer, true, true).unwrap(), "the pack has no graph for NNAPI");
    }
}

//! ONNX Runtime, on the CPU or on the platform's accelerator.

mod library;
mod nnapi;
mod providers;
mod session;
mod tiles;

use library::Library;
use session::{Plan, Sessions};
use tiles::Tiles;

use super::{
    Graph, MODEL, Model, Runtime,
    fork::{Gate, Gated},
};
use crate::{Engine, Error, Options, Pack, Provider, Result, pack::Architecture};

/// The section with the float graph for accelerators, which reads its weights out of [`MODEL`].
const ACCELERATED: &str = "model.accelerated";

static GATE: Gate = Gate::new(
    "this process was forked while another thread was inside ONNX Runtime: \
     fork before parsing, or use a compact pack on the built-in engine",
);

pub fn load(pack: &Pack, options: &Options) -> Result<Runtime> {
    let _pass = GATE.enter()?;
    let loader = Loader { pack, library: library::get(options.runtime_path.as_deref())? };
    let Choice { model, provider, reason } = match options.provider {
        Provider::Auto => match providers::of_platform(std::env::consts::OS) {
            Some(accelerator) => loader.automatic(accelerator, providers::is_in_library(accelerator))?,
            None => loader.on_cpu("this platform has no accelerator".into())?,
        },
        Provider::Cpu => loader.on_cpu("the CPU was asked for".into())?,
        accelerator => {
            let plan = loader.accelerator_plan(accelerator, providers::is_in_library(accelerator))?;
            loader.on_accelerator(plan, "was asked for")?
        }
    };
    let reason = format!("ONNX Runtime {}, and {reason}", loader.library.origin());
    Ok(Runtime {
        model: Model::Graph(Box::new(Gated::new(&GATE, model))),
        engine: Engine::OnnxRuntime,
        version: loader.library.version.clone(),
        provider,
        reason,
    })
}

struct Choice {
    model: Box<dyn Graph>,
    provider: Provider,
    reason: String,
}

struct Loader<'a> {
    pack: &'a Pack,
    library: &'static Library,
}

impl Loader<'_> {
    /// The accelerator for a large model if it starts, and else the CPU.
    fn automatic(&self, accelerator: Provider, in_library: bool) -> Result<Choice> {
        // An accelerator computes in floats, so its answers can differ, and a small model gains nothing.
        if self.is_compact() {
            return self.on_cpu("a compact pack stays on the CPU unless a provider is named".into());
        }
        let plan = self.accelerator_plan(accelerator, in_library);
        let attempt = plan.and_then(|plan| self.on_accelerator(plan, "suits a large model"));
        match attempt {
            Err(Error::Unavailable(reason)) => self.on_cpu(reason),
            chosen => chosen,
        }
    }

    fn on_cpu(&self, reason: String) -> Result<Choice> {
        Ok(Choice { model: Box::new(self.cpu_sessions()?), provider: Provider::Cpu, reason })
    }

    fn on_accelerator(&self, plan: Plan, why: &str) -> Result<Choice> {
        let (provider, name) = (plan.provider, providers::name(plan.provider));
        let refused = |cause| Error::Unavailable(format!("{name} did not start: {cause}"));
        let model: Box<dyn Graph> = if self.is_compact() {
            Box::new(Tiles::new(plan).map_err(refused)?)
        } else {
            Box::new(Sessions::new(plan).map_err(refused)?)
        };
        Ok(Choice { model, provider, reason: format!("{name} {why}") })
    }

    fn cpu_sessions(&self) -> Result<Sessions> {
        let graph = self.pack.section(MODEL)?;
        Sessions::new(Plan {
            library: self.library,
            provider: Provider::Cpu,
            graph,
            weights: None,
            shape: None,
        })
    }

    fn accelerator_plan(&self, provider: Provider, in_library: bool) -> Result<Plan> {
        let has_graph = self.pack.get(ACCELERATED).is_some();
        if let Some(obstacle) =
            providers::obstacle(provider, self.pack.manifest.architecture, has_graph, in_library)
        {
            return Err(Error::Unavailable(obstacle));
        }
        if provider == Provider::Nnapi
            && let Some(obstacle) = nnapi::obstacle()
        {
            return Err(Error::Unavailable(obstacle.into()));
        }
        let (graph, weights) = (self.pack.section(ACCELERATED)?, Some(self.pack.section(MODEL)?));
        Ok(Plan { library: self.library, provider, graph, weights, shape: None })
    }

    fn is_compact(&self) -> bool {
        self.pack.manifest.architecture == Architecture::Compact
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Data, Input};

    /// The scores of the words of `texts` made-up texts, and of their classes if the pack has any.
    fn scores(pack: &Pack, choice: Choice, texts: usize, words: usize) -> Vec<f32> {
        let noise = |at: usize| (crate::text::combine(at as u64, 1) % 100) as f32 / 200.0 - 0.25;
        let vectors: Vec<f32> = (0..texts * words * 128).map(noise).collect();
        let input = Input { name: "vectors", shape: &[texts, words, 128], data: Data::Floats(&vectors) };
        let mut outputs = vec![Vec::new(); 1 + usize::from(pack.manifest.classes.is_some())];
        choice.model.run(&[input], &mut outputs).unwrap();
        outputs.concat()
    }

    #[test]
    fn the_accelerators_graph_gives_nearly_the_same_scores_in_tiles() {
        for name in ["id", "world"] {
            let pack = &Pack::named(name).unwrap();
            let loader = Loader { pack, library: library::get(None).unwrap() };
            for (texts, words) in [(1, 7), (3, 23), (70, 5)] {
                let plan = loader.accelerator_plan(Provider::Cpu, true).unwrap();
                let tiled = scores(pack, loader.on_accelerator(plan, "").unwrap(), texts, words);
                let plain = scores(pack, loader.on_cpu(String::new()).unwrap(), texts, words);
                let error: f32 = tiled.iter().zip(&plain).map(|(a, b)| (a - b).abs()).sum();
                let size: f32 = plain.iter().map(|score| score.abs()).sum();
                assert_eq!(tiled.len(), plain.len());
                assert!(error < 0.05 * size, "{name}, {texts} by {words}: {error} of {size}");
            }
        }
    }

    #[test]
    fn auto_keeps_a_compact_pack_on_the_cpu_even_with_an_accelerator() {
        let pack = &Pack::named("id").unwrap();
        let loader = Loader { pack, library: library::get(None).unwrap() };
        for accelerator in [Provider::Cuda, Provider::CoreMl, Provider::Nnapi] {
            let automatic = loader.automatic(accelerator, true).unwrap();
            assert_eq!(automatic.provider, Provider::Cpu);
            assert!(automatic.reason.contains("stays on the CPU"), "{}", automatic.reason);
            let plain = loader.on_cpu(String::new()).unwrap();
            assert_eq!(scores(pack, automatic, 64, 8), scores(pack, plain, 64, 8));
        }
    }

    /// The CPU's build has no CUDA, so it fails like hardware that is missing.
    #[test]
    fn auto_tries_the_accelerator_for_a_transformer_and_falls_back() {
        let mut pack = Pack::named("id").unwrap();
        pack.manifest.architecture = Architecture::Transformer;
        let loader = Loader { pack: &pack, library: library::get(None).unwrap() };
        let automatic = loader.automatic(Provider::Cuda, true).unwrap();
        assert_eq!(automatic.provider, Provider::Cpu);
        assert!(automatic.reason.starts_with("CUDA did not start"), "{}", automatic.reason);
    }

    #[test]
    fn nnapi_is_refused_where_the_system_lacks_it() {
        let pack = &Pack::named("id").unwrap();
        let plan =
            Loader { pack, library: library::get(None).unwrap() }.accelerator_plan(Provider::Nnapi, true);
        assert!(matches!(plan, Err(Error::Unavailable(refusal)) if refusal.contains("Android 10")));
    }
}

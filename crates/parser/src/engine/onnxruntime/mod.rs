//! ONNX Runtime, on the CPU or on the platform's accelerator.

mod batches;
mod library;
mod providers;
mod session;
mod tiles;

use batches::Batches;
use library::Library;
use session::{Plan, Sessions};
use tiles::Tiles;

use super::{MODEL, Model, Runtime};
use crate::{Engine, Error, Options, Pack, Provider, Result, pack::Architecture};

/// The section with the float graph for accelerators, which reads its weights out of [`MODEL`].
const ACCELERATED: &str = "model.accelerated";

pub fn load(pack: &Pack, options: &Options) -> Result<Runtime> {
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
        model,
        engine: Engine::OnnxRuntime,
        version: loader.library.version.clone(),
        provider,
        reason,
    })
}

struct Choice {
    model: Box<dyn Model>,
    provider: Provider,
    reason: String,
}

struct Loader<'a> {
    pack: &'a Pack,
    library: &'static Library,
}

impl Loader<'_> {
    /// The accelerator for the work where it can pay, and the CPU for the rest or if it fails.
    fn automatic(&self, accelerator: Provider, in_library: bool) -> Result<Choice> {
        let attempt = self.accelerator_plan(accelerator, in_library).and_then(|plan| {
            if !self.is_compact() {
                return self.on_accelerator(plan, "suits a large model");
            }
            // Starting an accelerator takes longer than thousands of addresses, so it waits for a batch.
            let name = providers::name(accelerator);
            Ok(Choice {
                model: Box::new(Batches::new(self.cpu_sessions()?, Tiles::new(plan))),
                provider: Provider::Cpu,
                reason: format!("the CPU suits single addresses; large batches go to {name} while it works"),
            })
        });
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
        let model: Box<dyn Model> = if self.is_compact() {
            Box::new(Tiles::ready(plan).map_err(refused)?)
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
    use crate::{region::Scanned, tagger::Tagger, text::Words};

    const ADDRESSES: [(&str, &str); 4] = [
        ("id", "Jl. Mawar No. 5, Tebet, Jakarta Selatan"),
        (
            "id",
            "Dewi 0813 0000 2222, Jl. Cempaka No. 21 RT 3 RW 7, Kel. Dago, Kec. Coblong, Kota Bandung, Jawa Barat 40135",
        ),
        ("world", "742 Maple Street, Springfield, IL 62704"),
        ("world", "Lindenstraße 14, 50674 Köln"),
    ];

    /// The labels, extents and class of each of `count` copies of a text.
    fn answers(pack: &Pack, choice: Choice, text: &str, count: usize) -> Vec<String> {
        let words = Scanned::new(Words::split(text), None);
        let texts = vec![&words; count];
        let taggings = Tagger::open(pack, choice.model).unwrap().tag(&texts, None).unwrap();
        let spans = |spans: &[crate::tagger::Span]| {
            Vec::from_iter(spans.iter().map(|span| (span.label, span.words.clone())))
        };
        taggings.iter().map(|tagging| format!("{:?} {:?}", spans(&tagging.spans), tagging.class)).collect()
    }

    #[test]
    fn the_accelerators_graph_gives_the_same_answers_in_tiles() {
        for (name, text) in ADDRESSES {
            let pack = &Pack::named(name).unwrap();
            let loader = Loader { pack, library: library::get(None).unwrap() };
            for count in [1, 3, 70] {
                let tiled =
                    loader.on_accelerator(loader.accelerator_plan(Provider::Cpu, true).unwrap(), "").unwrap();
                let plain = loader.on_cpu(String::new()).unwrap();
                assert_eq!(answers(pack, tiled, text, count), answers(pack, plain, text, count), "{text}");
            }
        }
    }

    /// No library for a desktop has NNAPI, so it fails like hardware that is missing.
    #[test]
    fn auto_falls_back_when_the_accelerator_does_not_start() {
        let (mut pack, text) = (Pack::named("id").unwrap(), ADDRESSES[0].1);
        let library = library::get(None).unwrap();
        let loader = Loader { pack: &pack, library };
        let automatic = loader.automatic(Provider::Nnapi, true).unwrap();
        assert!(automatic.reason.contains("large batches go to NNAPI"));
        let plain = loader.on_cpu(String::new()).unwrap();
        assert_eq!(answers(&pack, automatic, text, 64), answers(&pack, plain, text, 64));

        pack.manifest.architecture = Architecture::Transformer;
        let automatic = Loader { pack: &pack, library }.automatic(Provider::Cuda, true).unwrap();
        assert_eq!(automatic.provider, Provider::Cpu);
        assert!(automatic.reason.starts_with("CUDA did not start"), "{}", automatic.reason);
    }
}

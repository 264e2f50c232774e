//! The flags that choose a pack and what runs it.

use std::path::PathBuf;

use alamat_parser::{Engine, Error, Hints, Options, Pack, Parser, Provider};
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The values of a flag, each with its name.
type Choices<T> = [(&'static str, T)];

pub static ENGINES: [(&str, Engine); 3] =
    [("auto", Engine::Auto), ("onnxruntime", Engine::OnnxRuntime), ("builtin", Engine::Builtin)];
pub static PROVIDERS: [(&str, Provider); 5] = [
    ("auto", Provider::Auto),
    ("cpu", Provider::Cpu),
    ("cuda", Provider::Cuda),
    ("coreml", Provider::CoreMl),
    ("nnapi", Provider::Nnapi),
];

pub fn one_of<T: Copy + Send + Sync>(choices: &'static Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0))
        .try_map(|name| choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or(name))
}

/// A value as its flag spells it.
pub fn name_of<T: PartialEq>(choices: &Choices<T>, value: T) -> &'static str {
    choices.iter().find(|choice| choice.1 == value).map_or("", |choice| choice.0)
}

#[derive(clap::Args)]
pub struct PackArgs {
    /// A built-in pack (`id` or `world`), or a pack file
    #[arg(long, default_value = "id", value_name = "NAME|PATH")]
    pub pack: PathBuf,
}

impl PackArgs {
    pub fn open(&self) -> Result<Pack> {
        match Pack::named(&self.pack) {
            Err(error @ Error::Io { .. }) => Err(error).context("--pack takes id, world or a pack file"),
            other => other.with_context(|| self.pack.display().to_string()),
        }
    }
}

#[derive(clap::Args)]
pub struct ParserArgs {
    #[command(flatten)]
    pub pack: PackArgs,
    /// What runs the model
    #[arg(long, default_value = "auto", help_heading = "Engine")]
    #[arg(value_parser = one_of(&ENGINES))]
    engine: Engine,
    /// The hardware that runs it
    #[arg(long, default_value = "auto", help_heading = "Engine")]
    #[arg(value_parser = one_of(&PROVIDERS))]
    provider: Provider,
    /// How many threads parse at once; 0 is one for each core
    #[arg(long, default_value_t = 0, value_name = "N", help_heading = "Engine")]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1024))]
    threads: u16,
    /// The ONNX Runtime library to load, instead of searching for it
    #[arg(long, value_name = "FILE", help_heading = "Engine")]
    runtime_path: Option<PathBuf>,
}

impl ParserArgs {
    pub fn open(&self) -> Result<Parser> {
        self.load(&self.pack.open()?, self.threads())
    }

    /// A parser whose batches take this many threads, for a caller that has threads of its own.
    pub fn load(&self, pack: &Pack, threads: usize) -> Result<Parser> {
        let mut options = Options::default();
        options.engine = self.engine;
        options.provider = self.provider;
        options.threads = threads;
        options.runtime_path = self.runtime_path.clone();
        Ok(Parser::new(pack, &options)?)
    }

    pub fn threads(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.into(),
        }
    }
}

#[derive(clap::Args)]
pub struct HintArgs {
    /// The addresses' country, as a two-letter code, where it is known
    #[arg(long, value_name = "CODE")]
    country: Option<String>,
    /// Tag again with known words replaced by placeholders, and keep the surest round
    #[arg(long)]
    delexicalize: bool,
    /// The least confidence, from 0 to 1, of an address with the verdict `ship` [default: the pack's]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    ship_threshold: Option<f32>,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("give a number from 0 to 1")
}

impl HintArgs {
    /// The hints, once the parser has accepted them.
    pub fn checked(&self, parser: &Parser) -> Result<Hints> {
        let mut hints = Hints::default();
        hints.country = self.country.clone();
        hints.delexicalize = self.delexicalize;
        hints.ship_threshold = self.ship_threshold;
        parser.hinted_class(&hints)?;
        Ok(hints)
    }
}

//! `alamat train`: from a labelled file or a recipe to a pack.

use std::{
    fs,
    path::{Path, PathBuf},
};

use alamat_parser::{Error, Pack, pack::Architecture};
use alamat_training::{
    PackWriter,
    corpus::{
        Folders,
        read::{Layout, read_with},
    },
    train::{
        self,
        defaults::{Defaults, Start},
        recipe::Recipe,
        work::Work,
    },
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, toml};

/// Train a pack on a labelled file, or by a recipe
#[derive(clap::Args)]
pub struct Args {
    /// A table or JSONL with texts and field values, JSONL with spans, CoNLL, or a recipe (.toml)
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// The pack to write. One that is there stays until the new one is whole
    #[arg(long, value_name = "PACK")]
    out: PathBuf,
    #[command(flatten)]
    choices: Choices,
    /// The most passes over the rows [default: by the file's size]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    /// Decides every random choice [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Change a key of the recipe, as in training.patience=5
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// The folder that a recipe's paths start from
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    data: PathBuf,
    /// Also write the pack with its graph before quantization, to compare
    #[arg(long, value_name = "PACK")]
    float_out: Option<PathBuf>,
    /// Keep tensors and checkpoints here [default: PACK.work, removed on success]
    #[arg(long, value_name = "FOLDER", help_heading = "Checkpoints")]
    work: Option<PathBuf>,
    /// Fail unless there is a checkpoint. Without this too, a repeated command resumes
    #[arg(long, conflicts_with = "restart", help_heading = "Checkpoints")]
    resume: bool,
    /// Discard the checkpoints of an earlier run
    #[arg(long, help_heading = "Checkpoints")]
    restart: bool,
    #[command(flatten)]
    layout: Layout,
}

// What a recipe says for itself.
#[derive(clap::Args, Default, PartialEq)]
struct Choices {
    /// compact, bilstm-cnn-crf or transformer [default: compact]
    #[arg(long, value_name = "NAME", value_parser = architecture)]
    architecture: Option<Architecture>,
    /// The transformer's encoder: a name on Hugging Face, or a folder
    #[arg(long, value_name = "NAME|FOLDER")]
    encoder: Option<String>,
    /// Fine-tune this pack: id, world or a file
    #[arg(long, value_name = "NAME|PACK", conflicts_with_all = ["architecture", "encoder", "teacher"])]
    base: Option<String>,
    /// First train this architecture or encoder, and learn from it too. May be repeated
    #[arg(long, value_name = "ARCHITECTURE|ENCODER")]
    teacher: Vec<String>,
    /// Validate on this file [default: a tenth of the rows]
    #[arg(long, value_name = "FILE")]
    validation: Option<String>,
}

fn architecture(name: &str) -> Result<Architecture> {
    serde_json::from_value(name.into()).map_err(|_| anyhow!("give compact, bilstm-cnn-crf or transformer"))
}

pub fn run(args: Args) -> Result<()> {
    check_destination(&args.out)?;
    if let Some(path) = &args.float_out {
        check_destination(path)?;
    }
    let recipe = recipe(&args)?;
    let folders = Folders { recipe: args.input.with_file_name(""), data: args.data.clone() };
    let mut beside = args.out.clone().into_os_string();
    beside.push(".work");
    let work = Work::open(args.work.as_deref().unwrap_or(Path::new(&beside)))?;
    let outcome = build(&args, &recipe, &folders, &work);
    let can_resume = outcome.is_err() && !work.checkpoints()?.is_empty();
    if args.work.is_none() && !can_resume {
        fs::remove_dir_all(&work.folder)?;
    }
    outcome
}

fn build(args: &Args, recipe: &Recipe, folders: &Folders, work: &Work) -> Result<()> {
    let checkpoints = work.checkpoints()?;
    ensure!(
        !args.resume || !checkpoints.is_empty(),
        "{} has no checkpoint to resume from",
        work.folder.display()
    );
    if args.restart {
        checkpoints.iter().try_for_each(fs::remove_file)?;
    }
    let trained = train::train(recipe, folders, work)?;
    if let (Some(float), Some(path)) = (&trained.float, &args.float_out) {
        save(float, path)?;
    }
    save(&trained.pack, &args.out)
}

fn recipe(args: &Args) -> Result<Recipe> {
    let mut changes = Vec::new();
    changes.extend(args.epochs.map(|epochs| format!("training.epochs={epochs}")));
    changes.extend(args.seed.map(|seed| format!("seed={seed}")));
    changes.extend_from_slice(&args.changes);
    if args.input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        ensure!(
            args.choices == Choices::default(),
            "a recipe names its own network, base, teachers and validation: change them there, or with --set"
        );
        let name = args.input.display().to_string();
        let text = fs::read_to_string(&args.input).context(name.clone())?;
        return Recipe::parse(&text, &changes).context(name);
    }
    let mut recipe = Recipe::parse(&default_recipe(args)?.to_string(), &changes)?;
    for source in &mut recipe.sources {
        source.columns = args.layout.clone();
    }
    Ok(recipe)
}

fn default_recipe(args: &Args) -> Result<Table> {
    let Choices { architecture: asked, encoder, base, teacher, validation } = &args.choices;
    ensure!(
        args.input.metadata().map_or(true, |file| file.is_file()),
        "{} is not a file",
        args.input.display()
    );
    let corpus = read_with(&args.input, &args.layout)?;
    super::prepare::report(&corpus);
    let defaults = Defaults::new(&corpus);
    let asked =
        asked.unwrap_or(if encoder.is_some() { Architecture::Transformer } else { Architecture::Compact });
    let start = if base.is_some() { Start::Base } else { Start::Scratch(asked) };
    let validation = validation.as_ref().map(absolute).transpose()?;
    let mut recipe = defaults.recipe(start, &absolute(&args.input)?, validation.as_deref());
    let mut teachers = Vec::new();
    for name in teacher {
        let own = architecture(name).ok();
        let (kind, encoder) = (own.unwrap_or(Architecture::Transformer), own.is_none().then_some(name));
        teachers.push(toml! { network = (network(kind, encoder)?) training = (defaults.schedule(Start::Scratch(kind))) });
    }
    recipe.extend(toml! { name = (pack_name(&args.out)) teachers = teachers });
    recipe.extend(match base {
        Some(base) => toml! { base = (local_or_named(base)?) },
        None => toml! { network = (network(asked, encoder.as_ref())?) },
    });
    Ok(recipe)
}

fn network(architecture: Architecture, encoder: Option<&String>) -> Result<Table> {
    let mut network = toml! { architecture = (architecture.to_string()) };
    if let Some(name) = encoder {
        network.insert("encoder".into(), local_or_named(name)?.into());
    }
    Ok(network)
}

/// A recipe's relative paths mean something else than a command line's.
fn absolute(path: impl AsRef<Path>) -> Result<String> {
    let path = std::path::absolute(path)?;
    path.into_os_string().into_string().map_err(|path| anyhow!("the path {path:?} is not UTF-8"))
}

fn local_or_named(name: &str) -> Result<String> {
    if Path::new(name).exists() { absolute(name) } else { Ok(name.to_owned()) }
}

pub fn pack_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Refuses now what could not be written after all the work, and what is not a pack to replace.
pub fn check_destination(path: &Path) -> Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    tempfile::tempfile_in(folder).with_context(|| format!("cannot write {}", path.display()))?;
    match path.metadata() {
        Ok(file)
            if !file.is_file() || (file.len() > 0 && matches!(Pack::open(path), Err(Error::NotAPack))) =>
        {
            bail!("{} is there already, and is not a pack: choose another file", path.display())
        }
        _ => Ok(()),
    }
}

pub fn save(pack: &PackWriter, path: &Path) -> Result<()> {
    pack.save(path)?;
    eprintln!("wrote {} ({:.1} MB)", path.display(), path.metadata()?.len() as f64 / 1e6);
    Ok(())
}

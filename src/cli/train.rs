//! `alamat train`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::{
    corpus::Folders,
    train::{self, recipe::Recipe},
};

/// Build a pack from a recipe.
#[derive(clap::Args)]
pub struct Args {
    recipe: PathBuf,
    /// The folder that the recipe's paths start from.
    #[arg(long, default_value = ".")]
    data: PathBuf,
    /// The pack to write.
    #[arg(long)]
    out: PathBuf,
    /// Also write the pack with its graph before quantization, to compare.
    #[arg(long)]
    float_out: Option<PathBuf>,
    /// Keep tensors and checkpoints in this folder, and resume from them.
    #[arg(long)]
    work: Option<PathBuf>,
    /// Change a key of the recipe, as in `training.epochs=3`.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let name = || args.recipe.display().to_string();
    let text = std::fs::read_to_string(&args.recipe).with_context(name)?;
    let recipe = Recipe::parse(&text, &args.changes).with_context(name)?;
    let folders = Folders { recipe: args.recipe.with_file_name(""), data: args.data };
    let scratch = tempfile::tempdir()?;
    let trained = train::train(&recipe, &folders, args.work.as_deref().unwrap_or(scratch.path()))?;
    trained.pack.save(&args.out)?;
    if let (Some(float), Some(path)) = (trained.float, args.float_out) {
        float.save(&path)?;
    }
    Ok(())
}

//! Labelled text: reading it, making more of it, and scoring against it.

pub mod align;
pub mod distant;
mod example;
pub mod export;
pub mod marked;
pub mod metrics;
pub mod parts;
pub mod read;
pub mod render;
pub mod world;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use example::{Annotation, Example};

/// The seeded generator behind every random choice.
pub type Random = rand_pcg::Pcg64Mcg;

/// Where a recipe's files are.
#[derive(Debug, Clone)]
pub struct Folders {
    /// The folder of the recipe.
    pub recipe: PathBuf,
    /// The folder of the data.
    pub data: PathBuf,
}

impl Folders {
    /// A path that starts with `./` lies beside the recipe, any other in the data folder.
    pub fn resolve(&self, path: &str) -> PathBuf {
        path.strip_prefix("./").map_or_else(|| self.data.join(path), |own| self.recipe.join(own))
    }
}

/// The files of a folder that have this extension, in the order of their names.
fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    Ok(paths)
}

//! Labelled text: reading it, making more of it, and scoring against it.

pub mod align;
pub mod distant;
mod example;
pub mod export;
pub mod metrics;
pub mod parts;
pub mod read;
pub mod render;
pub mod world;

use std::path::PathBuf;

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

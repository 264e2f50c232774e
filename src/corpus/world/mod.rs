//! Makes labelled rows from real parts.

use super::{Example, Folders, Random};

/// A recipe source's `world` table.
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Recipe {}

pub fn examples(_recipe: &Recipe, _folders: &Folders, _random: &mut Random) -> anyhow::Result<Vec<Example>> {
    Ok(Vec::new())
}

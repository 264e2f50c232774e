//! Distant supervision: labels real text from marker words and from the region list.

use super::{Example, Folders, Random};

/// A recipe source's `distant` table: real addresses whose regions are known.
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Recipe {}

pub fn examples(_recipe: &Recipe, _folders: &Folders, _random: &mut Random) -> anyhow::Result<Vec<Example>> {
    Ok(Vec::new())
}

/// A recipe source's `enrich` table.
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Enrich {}

/// Adds what is evident to rows that are labelled in part.
pub fn enrich(_recipe: &Enrich, _folders: &Folders, _examples: &mut [Example]) -> anyhow::Result<()> {
    Ok(())
}

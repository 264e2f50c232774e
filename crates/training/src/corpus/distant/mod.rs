//! Distant supervision: labels real text from marker words and from the region list.

mod enrich;
#[cfg(test)]
mod tests;

use anyhow::Result;
pub use enrich::{Enrich, enrich};
use rand::{Rng, seq::IndexedRandom};

use super::{
    Annotation, Example, Folders, Random,
    parts::{institutions::Institution, markers::Marker, places::LEVELS},
    render::Renderer,
};

/// The share of rows that start with the institution's name.
const NAMED: f64 = 0.15;

/// A recipe source's `distant` table: real addresses whose regions are known.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The file that names the institutions, the markers and the grammar.
    pub parts: String,
    /// The most rows to make.
    pub rows: usize,
    /// The rule that writes the regions after a line which names none.
    pub tail: String,
}

pub fn examples(recipe: &Recipe, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
    let renderer = Renderer::open(&recipe.parts, folders)?;
    let tail = renderer.grammar.named(&recipe.tail)?;
    let labelled: Vec<_> = renderer.institutions.iter().filter(|one| !one.line.spans.is_empty()).collect();
    // A line with more parts teaches more, and most lines are a bare street.
    let chosen =
        labelled.choose_multiple_weighted(random, recipe.rows, |one| one.line.spans.len().pow(2) as f64)?;
    let mut examples = Vec::new();
    for Institution { name, district, line } in chosen.copied() {
        let Some(village) = renderer.places.within(district).choose(random) else { continue };
        let named = random.random_bool(NAMED);
        let mut row = renderer.row(village, random);
        if named {
            let spans = vec![Annotation::new(Marker::Poi.label(), 0..name.len())];
            row.append(&Example { text: format!("{name}, "), spans, ..Example::default() });
        }
        row.append(line);
        let above_village = &LEVELS[..3];
        if !line.spans.iter().any(|span| above_village.contains(&span.label.as_str())) {
            row.expand(tail)?;
        }
        examples.extend(row.finish());
    }
    Ok(examples)
}

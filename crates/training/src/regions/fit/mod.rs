//! Fits the resolver to the pack's own tagger: the phrases of real street lines, then the weights.

mod phrases;
mod rows;
mod weights;

use std::{collections::BTreeMap, sync::Arc};

use alamat_parser::{
    Options, engine,
    region::{
        Regions, Resolver, Scanned,
        resolver::features::{self, NAMES},
        usage::Usage,
    },
    tagger::{Span, Tagger},
    text::Words,
};
use anyhow::{Context, Result};
use rand::SeedableRng;

use super::evidence;
use crate::{
    PackWriter,
    corpus::{Folders, Random, render::Renderer},
};

/// How many texts go to the tagger at once.
const GROUP: usize = 64;

/// A recipe's `[resolver]`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The file that names the institutions and the grammar.
    parts: String,
    /// How many real street lines are fitted on as they stand, and how many with the rule `tail` after them.
    lines: usize,
    lines_with_tail: usize,
    tail: String,
    /// Rules of the grammar, and how many rows to make from each.
    rendered: BTreeMap<String, usize>,
    /// The most pairs of a phrase and a regency that the pack stores, at six bytes each.
    phrases: usize,
    /// Patterns of codes, and how many more addresses than institutions each has.
    #[serde(default)]
    weights: BTreeMap<String, f32>,
    /// The share of rows whose label is right only down to the province, the regency or the district.
    /// Districts get split, and people copy addresses. Without this, such rows would drag every weight down.
    mislabelled: [f32; 3],
    /// Features whose weights are given rather than fitted, such as the thresholds.
    #[serde(default)]
    fixed: BTreeMap<String, f32>,
}

/// Adds the priors, the usage table and the weights to a pack that has regions and a tagger.
pub fn fit(recipe: &Recipe, folders: &Folders, seed: u64, pack: &mut PackWriter) -> Result<()> {
    let mut random = Random::seed_from_u64(seed);
    let renderer = Renderer::open(&recipe.parts, folders)?;
    let plain = pack.to_pack()?;
    let regions = Regions::open(&plain)?.context("[resolver] needs a pack with regions")?;
    let lines = rows::lines(recipe, &renderer, &regions, &mut random);
    let mut sizes = BTreeMap::new();
    for line in &lines {
        *sizes.entry(line.district).or_insert(line.weight) += line.weight;
    }
    evidence::write_priors(&regions.tree, &sizes, pack);

    // The weights must meet the table as new addresses will, so it is first built without their lines.
    let held_out = lines.len().min(recipe.lines + recipe.lines_with_tail);
    let counts = phrases::Counts::of(&lines, held_out, &regions, &Usage::open(&plain, &regions));
    evidence::write_usage(&counts.uses(false, recipe.phrases), pack);
    let rows = rows::make(recipe, &renderer, &regions, &lines[..held_out], &mut random)?;

    let tables = pack.to_pack()?;
    let regions = Arc::new(Regions::open(&tables)?.context("the regions are gone")?);
    let texts: Vec<_> =
        rows.iter().map(|row| Scanned::new(Words::split(&row.text), Some(&regions))).collect();
    let spans = tag(&Tagger::open(&tables, engine::load(&tables, &Options::default())?.model)?, &texts)?;
    let mut resolver = Resolver::open(&tables, regions.clone())?;
    weights::fit(recipe, &mut resolver, &regions, &rows, &texts, &spans)?;
    let rounded = resolver.weights.0.map(|weight| (weight * 1000.0).round() / 1000.0);
    pack.set_json(features::SECTION, &BTreeMap::from_iter(NAMES.into_iter().zip(rounded)));
    evidence::write_usage(&counts.uses(true, recipe.phrases), pack);
    Ok(())
}

/// The tagger takes texts of one length at a time.
fn tag(tagger: &Tagger, texts: &[Scanned]) -> Result<Vec<Vec<Span>>> {
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&at| texts[at].len());
    let mut spans = vec![Vec::new(); texts.len()];
    for group in
        order.chunk_by(|&a, &b| texts[a].len() == texts[b].len()).flat_map(|equals| equals.chunks(GROUP))
    {
        let taggings = tagger.tag(&Vec::from_iter(group.iter().map(|&at| &texts[at])), None)?;
        for (&at, tagging) in group.iter().zip(taggings) {
            spans[at] = tagging.spans;
        }
    }
    Ok(spans)
}

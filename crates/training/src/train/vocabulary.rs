//! Chooses the features that get an embedding: the most frequent.

use std::{cmp::Reverse, collections::HashMap};

use alamat_parser::{
    pack::{Index, Manifest},
    text::Words,
};
use rayon::prelude::*;

use super::{lexicon::Folds, recipe, sources::Rows};

pub fn build(recipe: &recipe::Vocabulary, rows: &[Rows], features: &Folds, manifest: &Manifest) -> Vec<u8> {
    let mut counts = HashMap::<u64, u32>::new();
    for rows in rows.iter().filter(|rows| !rows.held_out && rows.reach_network()) {
        let counted = (rows.examples.len() as f64 * rows.source.vocabulary.min(1.0)) as usize;
        for examples in rows.examples[..counted].chunks(4096) {
            let keys = examples.par_iter().flat_map_iter(|example| {
                let class = example.class.as_ref().and_then(|class| manifest.class(class));
                features.keys(example, &Words::split(&example.text), false, class)
            });
            for key in keys.collect::<Vec<_>>().into_iter().flatten().filter(|&key| key != 0) {
                *counts.entry(key).or_default() += 1;
            }
        }
    }
    let mut frequent: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= recipe.min_count).collect();
    frequent.sort_unstable_by_key(|&(key, count)| (Reverse(count), key));
    Index::build(frequent.into_iter().take(recipe.size.into()).map(|(key, _)| (key, [])).collect())
}

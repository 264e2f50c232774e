//! Turns a recipe's sources into rows.

use std::collections::BTreeSet;

use alamat_tables as table;
use anyhow::{Context, Result, bail, ensure};
use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{
    channel::Channel,
    recipe::{Names, Recipe, Source},
    swaps,
};
use crate::corpus::{Annotation, Example, Folders, Random, distant, marked, read, render, world};

/// The rows of one source, in random order: those to learn from, or those held out.
pub struct Rows {
    pub source: Source,
    pub held_out: bool,
    pub examples: Vec<Example>,
}

impl Rows {
    /// Whether the network trains or is validated on them.
    pub fn reach_network(&self) -> bool {
        self.source.names.is_none() && (self.held_out || self.source.per_epoch > 0.0 || self.source.word2vec)
    }

    /// The rows to learn from, of the sources that are `wanted`.
    pub fn training(all: &[Self], wanted: impl Fn(&Source) -> bool) -> Vec<&Example> {
        all.iter()
            .filter(|rows| !rows.held_out && wanted(&rows.source))
            .flat_map(|rows| &rows.examples)
            .collect()
    }

    pub fn validation(all: &[Self]) -> Vec<&Example> {
        all.iter().filter(|rows| rows.held_out).flat_map(|rows| &rows.examples).collect()
    }
}

pub fn load(recipe: &Recipe, folders: &Folders) -> Result<Vec<Rows>> {
    let (mut original, mut swapped) = (Vec::new(), Vec::new());
    for (index, source) in recipe.sources.iter().enumerate() {
        let is_needed = recipe.trains() || source.repair || source.validation > 0.0;
        match &source.swap {
            _ if !is_needed => {}
            Some(swap) => swapped.push((index, source, swap)),
            None => original.push((index, source)),
        }
    }
    let loaded = original.into_par_iter().map(|(index, source)| {
        let mut random = random_stream(recipe, index);
        let examples =
            examples(source, folders, &mut random).with_context(|| format!("source {}", index + 1))?;
        Ok(split(source, examples, &mut random))
    });
    let mut all: Vec<Rows> = loaded.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();

    let channel =
        Channel::learn(&Rows::training(&all, |source| source.recut.is_empty() && source.names.is_none()));
    for (index, rows) in all.iter_mut().enumerate() {
        let mut random = random_stream(recipe, usize::from(u16::MAX) - index);
        for example in &mut rows.examples {
            channel.cut_at_random(example, |span| rows.source.recut.contains(&span.label), &mut random);
        }
    }
    for (index, source, swap) in swapped {
        let mut random = random_stream(recipe, index);
        let donors = Rows::training(&all, |source| swap.sources.contains(&source.name));
        let originals =
            Rows::training(&all, |source| swap.sources.contains(&source.name) && source.names.is_none());
        let examples = swaps::copies(swap, originals, &donors, &channel, &mut random);
        all.extend(split(source, examples, &mut random));
    }
    all.retain(|rows| !rows.examples.is_empty());
    ensure!(all.iter().any(|rows| !rows.held_out && rows.reach_network()), "there are no rows to train on");
    Ok(all)
}

/// Each source has its own generator, so that sources can load in any order.
fn random_stream(recipe: &Recipe, index: usize) -> Random {
    Random::seed_from_u64(recipe.seed << 16 | index as u64)
}

fn examples(source: &Source, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
    let mut examples = match source {
        Source { path: Some(path), .. } => {
            let corpus = read::read_with(&folders.resolve(path), &source.columns)?;
            eprintln!("{path}: {} rows, {} values not found", corpus.examples.len(), corpus.unaligned.len());
            corpus.examples
        }
        Source { names: Some(list), .. } => names(list, folders)?,
        Source { marked: Some(folder), .. } => {
            marked::read(&folders.resolve(folder))?.iter().map(marked::Message::result).collect()
        }
        Source { render: Some(recipe), .. } => render::examples(recipe, folders, random)?,
        Source { distant: Some(recipe), .. } => distant::examples(recipe, folders, random)?,
        Source { world: Some(recipe), .. } => world::examples(recipe, folders, random)?,
        _ => bail!("it needs one of `path`, `names`, `marked`, `render`, `distant`, `world` and `swap`"),
    };
    for example in &mut examples {
        example.complete = source.complete.clone().or(example.complete.take());
        if source.patchy {
            let shown: BTreeSet<_> = example.spans.iter().map(|span| span.label.clone()).collect();
            example.complete = Some(shown.into_iter().collect());
        }
    }
    if let Some(recipe) = &source.enrich {
        distant::enrich(recipe, folders, &mut examples)?;
    }
    Ok(examples)
}

/// Each name as a row of its own.
fn names(list: &Names, folders: &Folders) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for (column, label) in &list.columns {
        let names = table::columns(&folders.resolve(&list.path), &Default::default(), [column])?;
        for (_, [text]) in names {
            if !text.is_empty() {
                let spans = vec![Annotation::new(label, 0..text.len())];
                examples.push(Example { spans, text, ..Example::default() });
            }
        }
    }
    Ok(examples)
}

fn split(source: &Source, mut examples: Vec<Example>, random: &mut Random) -> [Rows; 2] {
    examples.shuffle(random);
    let (validation, mut training): (Vec<_>, Vec<_>) =
        examples.into_iter().partition(|example| example.is_held_out(source.validation));
    training.truncate(source.limit.unwrap_or(usize::MAX));
    [(false, training), (true, validation)].map(|(held_out, examples)| Rows {
        source: source.clone(),
        held_out,
        examples,
    })
}

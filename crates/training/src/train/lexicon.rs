//! Builds the lexicon: once from all rows for the pack, and once without each fold for training.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use alamat_parser::{
    Pack,
    pack::{Index, Section},
    region::{Regions, Scanned},
    tagger::{
        features::{Features, Keys},
        lexicon::{Entry, Lexicon, runs, word_key},
    },
    text::{Words, combine},
};
use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::{channel::Channel, recipe, sources::Rows};
use crate::corpus::Example;

/// The features for the rows of each fold, then those for held-out rows.
pub struct Folds {
    features: Vec<Features>,
    regions: Option<Regions>,
}

impl Folds {
    pub fn same(features: Features, pack: &Pack) -> Result<Self> {
        Ok(Self { features: vec![features; Example::FOLDS + 1], regions: Regions::open(pack)? })
    }

    /// The keys of a row's words, hinted with its class.
    pub fn keys(&self, example: &Example, words: &Words, held_out: bool, class: Option<usize>) -> Vec<Keys> {
        let mut keys = Vec::new();
        let words = Scanned::new(words.clone(), self.regions.as_ref());
        self.features[if held_out { Example::FOLDS } else { example.fold() }].append(
            &[&words],
            class,
            &mut keys,
        );
        keys
    }
}

/// The index of each label that the lexicon records.
type Labels<'a> = BTreeMap<&'a str, u8>;

/// One use of a word, or of a run of words.
#[derive(Clone, Copy)]
struct Use {
    key: u64,
    fold: u8,
    label: Option<u8>,
    is_word: bool,
}

/// The features for training, and the pack's lexicon section if the recipe asks for one.
pub fn build(
    recipe: Option<&recipe::Lexicon>,
    rows: &[Rows],
    pack: &Pack,
) -> Result<(Folds, Option<Vec<u8>>)> {
    let mut folds = Folds::same(Features::open(pack)?, pack)?;
    let Some(recipe) = recipe else { return Ok((folds, None)) };
    ensure!(pack.manifest.labels.len() <= Entry::LABELS, "a lexicon takes at most {} labels", Entry::LABELS);
    let mut labels = Labels::new();
    for (index, name) in pack.manifest.labels.iter().enumerate() {
        if recipe.labels.as_ref().is_none_or(|wanted| wanted.contains(name)) {
            labels.entry(name).or_insert(index as u8);
        }
    }
    let examples = Rows::training(rows, |source| source.lexicon);
    let channel = Channel::learn(&examples);
    let mut uses: Vec<Use> =
        examples.par_iter().flat_map_iter(|example| uses(example, &channel, &labels)).collect();
    let names: HashSet<u64> = uses.iter().filter(|one| one.label.is_some()).map(|one| one.key).collect();
    uses.retain(|one| one.is_word || names.contains(&one.key));
    uses.par_sort_unstable_by_key(|one| one.key);

    let sections: Vec<_> = (0..=Example::FOLDS).into_par_iter().map(|fold| section(&uses, fold)).collect();
    for (features, section) in folds.features.iter_mut().zip(&sections) {
        features.lexicon = Some(Lexicon(Index::read(Section::new(section.clone()))?));
    }
    Ok((folds, sections.into_iter().next_back()))
}

fn uses(example: &Example, channel: &Channel, labels: &Labels) -> Vec<Use> {
    let (words, fold) = (Words::split(&example.text), example.fold() as u8);
    let (mut uses, mut spans) = (Vec::new(), Vec::new());
    for span in &example.spans {
        let Some(&label) = labels.get(span.label.as_str()) else { continue };
        spans.push((words.overlapping(span.bytes.clone()), label));
        // A name is also known in full where it was typed cut off, and the other way round.
        let (typed, value) = (&example.text[span.bytes.clone()], example.value(span));
        let other = if typed == value { channel.cut(value) } else { value.to_owned() };
        let other_words = Words::split(&other);
        let whole = runs(&other_words).find(|(run, _)| other != typed && run.len() == other_words.len());
        uses.extend(whole.map(|(_, key)| Use { key, fold, label: Some(label), is_word: false }));
    }
    for (index, word) in words.iter().enumerate() {
        uses.push(Use {
            key: word_key(word.hash),
            fold,
            label: span_at(&spans, index).map(|span| span.1),
            is_word: true,
        });
    }
    for (run, key) in runs(&words) {
        let label = span_at(&spans, run.start).filter(|span| span.0 == run).map(|span| span.1);
        uses.push(Use { key, fold, label, is_word: false });
    }
    uses
}

/// The span that holds a word, among spans in text order.
fn span_at(spans: &[(Range<usize>, u8)], word: usize) -> Option<&(Range<usize>, u8)> {
    spans.get(spans.partition_point(|span| span.0.end <= word)).filter(|span| span.0.start <= word)
}

/// The lexicon of all folds but one. `uses` are sorted by key.
fn section(uses: &[Use], without: usize) -> Vec<u8> {
    let mut entries = Vec::new();
    for same in uses.chunk_by(|a, b| a.key == b.key) {
        if let Some(entry) = entry(same, without) {
            entries.push((same[0].key, entry.0.to_le_bytes()));
        }
    }
    Index::build(entries)
}

/// What the uses of one key say: its commonest label, how often and how surely it has it, and its other labels.
fn entry(uses: &[Use], without: usize) -> Option<Entry> {
    let (mut counts, mut total) = (BTreeMap::<u8, usize>::new(), 0);
    for one in uses.iter().filter(|one| usize::from(one.fold) != without) {
        total += 1;
        if let Some(label) = one.label {
            *counts.entry(label).or_default() += 1;
        }
    }
    let Some((&top, &count)) = counts.iter().max_by_key(|(_, count)| **count) else {
        return (uses[0].is_word && total > 1).then(|| Entry::new(None, bucket(total, [3, 6, 16]), 0, 0));
    };
    let mut others = 0;
    for (&label, &times) in &counts {
        if label != top && times * 10 >= count {
            others = 1 + combine(others, u64::from(label) + 1) % 31;
        }
    }
    let (frequency, purity) = (bucket(count, [2, 4, 16]), bucket(100 * count / total, [20, 50, 85]));
    Some(Entry::new(Some(top.into()), frequency, purity, others as u16))
}

/// How many of the bounds a value reaches.
fn bucket(value: usize, bounds: [usize; 3]) -> u16 {
    bounds.partition_point(|&bound| bound <= value) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Annotation;

    #[test]
    fn a_row_never_sees_its_own_label() {
        let example = Example {
            text: "toko dahlia, tebet".into(),
            spans: vec![Annotation::new("poi", 0..11)],
            ..Example::default()
        };
        let mut uses = uses(&example, &Channel::learn(&[]), &Labels::from([("poi", 3)]));
        uses.sort_by_key(|one| one.key);
        let names = |fold| {
            let lexicon = Lexicon(Index::read(Section::new(section(&uses, fold))).unwrap());
            let mut names = Vec::new();
            lexicon.look_up(
                &[&Words::split("ke Toko Dahlia")],
                |_, _| {},
                |run, entry| names.push((run, entry)),
            );
            names
        };
        assert_eq!(names(Example::FOLDS), [(1..3, Entry::new(Some(3), 0, 3, 0))]);
        assert_eq!(names(example.fold()), []);
    }
}

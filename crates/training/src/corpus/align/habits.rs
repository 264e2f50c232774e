//! Learns from a file's rows what stands around each label, to choose between repeats of a value:
//! the amount after `total`, the name before a house number.

use std::collections::HashMap;

use alamat_parser::text::{Kind, Word, Words, combine, hash};

use super::{Field, matches::Match};

/// How many sightings it takes for a clue to outweigh the label's overall rate.
const SMOOTHING: f32 = 4.0;
/// How far back the last word of letters is looked for.
const REACH: usize = 8;

#[derive(Default)]
pub struct Habits {
    words: f32,
    /// How often each clue was seen at all.
    seen: HashMap<u64, f32>,
    /// How often each label was seen with each clue. A value with several places counts a part in each.
    labelled: HashMap<(u64, u64), f32>,
    labels: HashMap<u64, f32>,
}

impl Habits {
    pub fn observe(&mut self, words: &Words, fields: &[Field], found: &[Vec<Match>]) {
        self.words += words.len() as f32;
        for clue in (0..words.len()).flat_map(|word| clues(words, word, word)) {
            *self.seen.entry(clue).or_default() += 1.0;
        }
        for (field, places) in fields.iter().zip(found) {
            let (label, best) = (hash(&field.label), best(places));
            *self.labels.entry(label).or_default() += 1.0;
            for clue in best.iter().flat_map(|place| clues(words, place.words.start, place.words.end - 1)) {
                *self.labelled.entry((label, clue)).or_default() += 1.0 / best.len() as f32;
            }
        }
    }

    /// Orders the places of equal fit, the most usual first. Ties stay in text order.
    pub fn rank(&self, words: &Words, label: &str, places: &mut [Match]) {
        if places.len() < 2 {
            return;
        }
        let label = hash(label);
        let rate = self.labels[&label] / self.words;
        let (best_fit, share) = (places[0].fit, 1.0 / best(places).len() as f32);
        places.sort_by_cached_key(|place| {
            // A place is no evidence for itself.
            let own = if place.fit == best_fit { share } else { 0.0 };
            let surprise = clues(words, place.words.start, place.words.end - 1).map(|clue| {
                let others = (self.labelled.get(&(label, clue)).unwrap_or(&0.0) - own).max(0.0);
                -((others + SMOOTHING * rate) / (self.seen[&clue] - 1.0 + SMOOTHING)).ln()
            });
            (place.fit, (surprise.iter().sum::<f32>() * 100.0) as i64)
        });
    }
}

/// The places that fit as well as the first.
fn best(places: &[Match]) -> &[Match] {
    &places[..places.partition_point(|place| place.fit == places[0].fit)]
}

/// Whether there is a word, and if it is a number, how long.
fn shape(word: Option<&Word>) -> u64 {
    match word {
        None => 0,
        Some(word) if word.kind == Kind::Digits => 1 + word.bytes.len() as u64,
        Some(_) => u64::MAX,
    }
}

/// The word itself, but only the shape of a number.
fn name(word: Option<&Word>) -> u64 {
    match word {
        Some(word) if word.kind != Kind::Digits => word.hash,
        _ => shape(word),
    }
}

/// What surrounds the run of words from `first` to `last`.
fn clues(words: &Words, first: usize, last: usize) -> [u64; 6] {
    let (before, after) = (words[..first].last(), words.get(last + 1));
    let mut letters = words[..first].iter().rev().take(REACH).filter(|word| word.kind != Kind::Digits);
    let clues = [
        combine(words[first].before.separates().into(), shape(before)),
        combine(words[last].after.separates().into(), shape(after)),
        name(before),
        name(after),
        combine(combine(name(letters.next()), name(letters.next())), shape(before)),
        (words.len() - last).min(4) as u64,
    ];
    std::array::from_fn(|kind| combine(combine(0, kind as u64 + 1), clues[kind]))
}

//! The CRF: from the words' scores to the best spans and their probabilities.
//!
//! Between two words a path is either *closed*, after an outside word or a finished span, or *open*,
//! inside a span. Only a closed path can change label, which makes a step linear in the labels
//! unless the pack has learned transitions.
//!
//! Everything here is made of rows, with a number for each *state*: "outside", then each label.

mod marginals;
mod transitions;
mod viterbi;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use marginals::Marginals;
use transitions::Transitions;
use viterbi::Viterbi;

use super::{
    Span, Tagging,
    tags::{Place, Tags},
};
use crate::{
    Pack, Result,
    simd::{LANES, Lanes, grow},
};

const OUTSIDE: usize = 0;
/// A tag this far below a word's best counts as no worse, so that some path always survives.
const FLOOR: f32 = -24.0;
/// The score of what cannot be.
const NEVER: f32 = -1e30;

/// One vector of states, for each [`Place`].
type ByPlace = [Lanes<f32>; 4];

pub struct Lattice {
    level: Level,
    tags: Tags,
    /// One row, with 0 for the states that have a tag in that place, and [`NEVER`] for the others.
    masks: Vec<ByPlace>,
    transitions: Option<Transitions>,
}

/// Memory that one text after another reuses.
#[derive(Default)]
pub struct Scratch {
    /// A row for each word, in which its best tag has the score 0.
    scores: Vec<ByPlace>,
    viterbi: Viterbi,
    marginals: Marginals,
}

impl Lattice {
    pub fn open(pack: &Pack, tags: Tags, level: Level) -> Result<Self> {
        Ok(Self::new(tags, Transitions::open(pack, tags.labels + 1)?, level))
    }

    fn new(tags: Tags, transitions: Option<Transitions>, level: Level) -> Self {
        let mut masks = vec![[Lanes([NEVER; LANES]); 4]; (tags.labels + 1).div_ceil(LANES)];
        masks[0][Place::Single as usize].0[OUTSIDE] = 0.0;
        for state in 1..=tags.labels {
            for place in &mut masks[state / LANES] {
                place.0[state % LANES] = 0.0;
            }
        }
        Self { level, tags, masks, transitions }
    }

    /// The vectors in a row.
    fn width(&self) -> usize {
        self.masks.len()
    }

    /// Adds the next words of a text, one at least, to its tagging. They start no span in the middle.
    pub fn decode(&self, scores: &[f32], scratch: &mut Scratch, tagging: &mut Tagging) {
        let (words, first_span) = (scores.len() / self.tags.columns(), tagging.spans.len());
        self.search(scores, scratch, &mut tagging.spans);
        let Scratch { scores, marginals, .. } = scratch;
        dispatch!(self.level, simd => marginals.compute(simd, self, &scores[..words * self.width()]));

        let (first_word, spans) = (tagging.outside.len(), &mut tagging.spans[first_span..]);
        tagging.confidence *= to_probability(self.path_weight(marginals, spans, words));
        tagging.outside.extend((0..words).map(|word| marginals.probability(OUTSIDE, &(word..word + 1))));
        for span in spans {
            span.confidence = marginals.probability(span.label + 1, &span.words);
            span.words = first_word + span.words.start..first_word + span.words.end;
        }
    }

    /// The last place up to `limit` at which the best path is closed, or else `limit`.
    pub fn boundary(&self, scores: &[f32], limit: usize, scratch: &mut Scratch) -> usize {
        let mut spans = Vec::new();
        self.search(scores, scratch, &mut spans);
        let crossing = spans.iter().find(|span| span.words.start > 0 && span.words.contains(&limit));
        crossing.map_or(limit, |span| span.words.start)
    }

    fn search(&self, scores: &[f32], scratch: &mut Scratch, spans: &mut Vec<Span>) {
        let length = scores.len() / self.tags.columns() * self.width();
        grow(&mut scratch.scores, length);
        let rows = &mut scratch.scores[..length];
        dispatch!(self.level, simd => {
            for (word, row) in rows.chunks_exact_mut(self.width()).enumerate() {
                self.read_row(simd, &scores[word * self.tags.columns()..], row);
            }
            scratch.viterbi.find(simd, self, rows, spans);
        });
    }

    /// Each place's tags start one after `place * labels`, so that a label's column lands on its state.
    #[inline(always)]
    fn read_row<S: Simd>(&self, simd: S, columns: &[f32], row: &mut [ByPlace]) {
        let mut top = f32x16::splat(simd, NEVER);
        for (vector, (scores, masks)) in row.iter_mut().zip(&self.masks).enumerate() {
            for place in 0..4 {
                let score = load(simd, &columns[place * self.tags.labels + vector * LANES..]);
                scores[place].set(score);
                top = top.max(score + masks[place].get(simd));
            }
        }
        let top = top.reduce_max();
        for (score, mask) in row.as_flattened_mut().iter_mut().zip(self.masks.as_flattened()) {
            score.set((score.get(simd) - top).max(FLOOR) + mask.get(simd));
        }
    }

    /// The probability of exactly these spans.
    fn path_weight(&self, marginals: &Marginals, spans: &[Span], words: usize) -> f64 {
        let mut spans = spans.iter().peekable();
        let (mut weight, mut start, mut previous) = (1.0, 0, OUTSIDE);
        while start < words {
            let (state, end) = match spans.next_if(|span| span.words.start == start) {
                Some(span) => (span.label + 1, span.words.end),
                None => (OUTSIDE, start + 1),
            };
            weight *= marginals.weight(state, &(start..end));
            if let Some(transitions) = &self.transitions {
                weight *= f64::from(transitions.weight(previous, state));
            }
            (start, previous) = (end, state);
        }
        weight
    }
}

/// The first numbers of a slice, and zeros after a short one.
#[inline(always)]
fn load<S: Simd>(simd: S, numbers: &[f32]) -> f32x16<S> {
    if let Some(first) = numbers.first_chunk() {
        return f32x16::simd_from(simd, *first);
    }
    let mut padded = [0.0; LANES];
    padded[..numbers.len()].copy_from_slice(numbers);
    f32x16::simd_from(simd, padded)
}

#[inline]
fn at(row: &[Lanes<f32>], state: usize) -> f32 {
    row[state / LANES].0[state % LANES]
}

fn set(row: &mut [Lanes<f32>], state: usize, number: f32) {
    row[state / LANES].0[state % LANES] = number;
}

/// Rounding can pass 1, and a damaged pack can give anything.
#[inline]
fn to_probability(share: f64) -> f32 {
    if share > 0.0 { share.min(1.0) as f32 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Instructions;

    /// Every way to cut `start..length` into spans and outside words, with its weight.
    fn paths(lattice: &Lattice, scores: &[f32], start: usize, from: usize) -> Vec<(Vec<Span>, f32)> {
        let tags = lattice.tags;
        let length = scores.len() / tags.columns();
        if start == length {
            return vec![(vec![], 1.0)];
        }
        let weight = |word: usize, tag: usize| scores[word * tags.columns() + tag].exp();
        let transition = |to| lattice.transitions.as_ref().map_or(1.0, |known| known.weight(from, to));
        let mut all = paths(lattice, scores, start + 1, OUTSIDE);
        for path in &mut all {
            path.1 *= weight(start, Tags::OUTSIDE) * transition(OUTSIDE);
        }
        for label in 0..tags.labels {
            for end in start + 1..=length {
                let inside =
                    (start..end).map(|word| weight(word, tags.tag(Place::of(word, &(start..end)), label)));
                let own = inside.product::<f32>() * transition(label + 1);
                for (mut spans, rest) in paths(lattice, scores, end, label + 1) {
                    spans.insert(0, Span { label, words: start..end, confidence: 0.0 });
                    all.push((spans, own * rest));
                }
            }
        }
        all
    }

    fn noise(seed: usize) -> f32 {
        (crate::text::combine(seed as u64, 99) % 100_000) as f32 / 20_000.0
    }

    #[test]
    fn agrees_with_enumerating_every_path() {
        let mut scratch = Scratch::default();
        for case in 0..90 {
            // Seventeen labels take a second vector.
            let (tags, longest) = if case % 9 < 6 { (Tags::new(2), 5) } else { (Tags::new(17), 3) };
            let (words, states) = (1 + case % longest, tags.labels + 1);
            let scores: Vec<_> = (0..words * tags.columns()).map(|at| noise(case * 977 + at)).collect();
            let transitions = (0..states * states).map(|at| noise(case + at) / 2.0 - 1.0).collect();
            let transitions = (case % 2 == 1).then(|| Transitions::new(states, transitions));
            let lattice = Lattice::new(tags, transitions, Instructions::available()[0].level);
            let all = paths(&lattice, &scores, 0, OUTSIDE);
            let total: f32 = all.iter().map(|path| path.1).sum();
            let share = |has: &dyn Fn(&[Span]) -> bool| -> f32 {
                all.iter().filter(|path| has(&path.0)).map(|path| path.1 / total).sum()
            };
            let best = all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();

            let mut tagging = Tagging { confidence: 1.0, ..Tagging::default() };
            lattice.decode(&scores, &mut scratch, &mut tagging);
            assert!((tagging.confidence - best.1 / total).abs() < 1e-3, "case {case}");
            assert_eq!(tagging.spans.len(), best.0.len(), "case {case}");
            for (span, expected) in tagging.spans.iter().zip(&best.0) {
                assert_eq!((span.label, &span.words), (expected.label, &expected.words));
                assert!(
                    (span.confidence - share(&|path| path.contains(expected))).abs() < 1e-3,
                    "case {case}"
                );
            }
            for word in 0..words {
                let expected = share(&|path| !path.iter().any(|span| span.words.contains(&word)));
                assert!((tagging.outside[word] - expected).abs() < 1e-3, "case {case}");
            }
        }
    }
}

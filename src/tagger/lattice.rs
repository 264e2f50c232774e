//! The CRF: from the words' scores to the best spans (Viterbi) and their probabilities.
//!
//! Between two words a path is either *closed*, after an outside word or a finished span, or *open*,
//! inside a span. Only a closed path can change label, which makes a step linear in the labels
//! unless the pack has learned transitions.

use zerocopy::{FromBytes, little_endian::F32};

use super::{
    Span, argmax,
    tags::{Place, Tags},
};
use crate::{Error, Pack, Result};

/// The section with the score of each label after each, "outside" first.
const TRANSITIONS: &str = "transitions";

/// A tag this far below a word's best counts as no worse, so that some path always survives.
const FLOOR: f32 = -24.0;

pub struct Lattice {
    tags: Tags,
    /// The weight of entering each column's label after each row's.
    transitions: Option<Vec<f32>>,
}

/// Memory that one text after another reuses.
#[derive(Default)]
pub struct Workspace {
    /// The words' scores, as weights of at most 1.
    weights: Vec<f32>,
    best: Pass,
    all: Pass,
    after: Vec<f32>,
}

/// For each word, the weight of the paths that enter a label at it, are closed after it, or open.
#[derive(Default)]
struct Pass {
    entering: Vec<f32>,
    /// Each row has the closed states, then the open ones, divided by its scale.
    states: Vec<f32>,
    scales: Vec<f32>,
}

fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn sum(a: f32, b: f32) -> f32 {
    a + b
}

/// Joins non-negative values in lanes, which the compiler turns into vector instructions.
fn reduce(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<4>();
    let lanes =
        chunks.iter().fold([start; 4], |lanes, chunk| std::array::from_fn(|i| join(lanes[i], chunk[i])));
    lanes.iter().chain(rest).fold(start, |all, &value| join(all, value))
}

impl Lattice {
    pub fn open(pack: &Pack, tags: Tags) -> Result<Self> {
        let read = |section: crate::pack::Section| {
            let scores = <[F32]>::ref_from_bytes_with_elems(&section, (tags.labels + 1).pow(2));
            let scores = scores.map_err(|_| Error::damaged("the transitions do not fit the labels"))?;
            Ok(scores.iter().map(|score| score.get().exp()).collect())
        };
        Ok(Self { tags, transitions: pack.get(TRANSITIONS).map(read).transpose()? })
    }

    /// The best spans of a text with at least one word, and the probability of exactly those.
    pub fn decode(&self, scores: &[f32], workspace: &mut Workspace) -> (Vec<Span>, f32) {
        let Workspace { weights, best, all, after } = workspace;
        weights.clear();
        for word in scores.chunks(self.tags.columns()) {
            let word = &word[..self.tags.count()];
            let top = reduce(word, f32::MIN, larger);
            weights.extend(word.iter().map(|score| exp(larger(score - top, FLOOR))));
        }
        let best_end = self.forward(weights, best, larger);
        let all_end = self.forward(weights, all, sum);
        let ratios = best.scales.iter().zip(&all.scales).map(|(best, all)| f64::from(best / all));
        let confidence = (ratios.product::<f64>() as f32 * best_end / all_end).min(1.0);
        let mut spans = self.backtrack(weights, best);
        if !spans.is_empty() {
            self.backward(weights, &all.scales, all_end, after);
            for span in &mut spans {
                span.confidence = self.probability(span, weights, all, after);
            }
        }
        (spans, confidence)
    }

    fn closed(&self) -> usize {
        self.tags.labels + 1
    }

    fn states(&self) -> usize {
        2 * self.tags.labels + 1
    }

    fn transition(&self, from: usize, to: usize) -> f32 {
        self.transitions.as_ref().map_or(1.0, |weights| weights[from * self.closed() + to])
    }

    /// Fills a pass, joining paths by their sum or by the larger. Returns the weight at the end.
    fn forward(&self, weights: &[f32], pass: &mut Pass, join: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
        let (tags, closed, states) = (self.tags, self.closed(), self.states());
        let length = weights.len() / tags.count();
        pass.entering.resize(length * closed, 0.0);
        pass.states.resize((length + 1) * states, 0.0);
        pass.scales.clear();
        pass.states[0] = 1.0;
        for (index, word) in weights.chunks(tags.count()).enumerate() {
            let (before, now) = pass.states[index * states..][..2 * states].split_at_mut(states);
            let (was_closed, was_open) = before.split_at(closed);
            let entering = &mut pass.entering[index * closed..][..closed];
            match &self.transitions {
                None => entering.fill(reduce(was_closed, 0.0, join)),
                Some(transitions) => {
                    entering.fill(0.0);
                    for (from, row) in was_closed.iter().zip(transitions.chunks(closed)) {
                        entering.iter_mut().zip(row).for_each(|(to, weight)| *to = join(*to, from * weight));
                    }
                }
            }
            now[0] = entering[0] * word[Tags::OUTSIDE];
            let (ends, goes_on) = now[1..].split_at_mut(tags.labels);
            for (states, first, later) in
                [(ends, Place::Single, Place::End), (goes_on, Place::Begin, Place::Inside)]
            {
                let ways = entering[1..]
                    .iter()
                    .zip(tags.block(word, first))
                    .zip(was_open.iter().zip(tags.block(word, later)));
                for (state, ((entering, first), (open, later))) in states.iter_mut().zip(ways) {
                    *state = join(entering * first, open * later);
                }
            }
            let scale = reduce(now, 0.0, larger);
            let inverse = scale.recip();
            // The lower bound keeps clear of subnormal numbers, which are slow.
            now.iter_mut().for_each(|state| *state = larger(*state * inverse, 1e-20));
            pass.scales.push(scale);
        }
        reduce(&pass.states[length * states..][..closed], 0.0, join)
    }

    /// Follows the best path back from the end.
    fn backtrack(&self, weights: &[f32], best: &Pass) -> Vec<Span> {
        let (tags, closed) = (self.tags, self.closed());
        let before = |word: usize| &best.states[word * self.states()..][..self.states()];
        let mut spans = Vec::new();
        let (mut end, mut next) = (best.scales.len(), None);
        while end > 0 {
            let ways = before(end)[..closed].iter().enumerate();
            let ways = ways.map(|(from, weight)| weight * next.map_or(1.0, |to| self.transition(from, to)));
            let state = argmax(ways).unwrap_or(Tags::OUTSIDE);
            let mut start = end - 1;
            if let Some(label) = state.checked_sub(1) {
                let (mut first, mut later) = (Place::Single, Place::End);
                while start > 0 {
                    let weight = |place| weights[start * tags.count() + tags.tag(place, label)];
                    if best.entering[start * closed + state] * weight(first)
                        >= before(start)[closed + label] * weight(later)
                    {
                        break;
                    }
                    (start, first, later) = (start - 1, Place::Begin, Place::Inside);
                }
                spans.push(Span { label, words: start..end, confidence: 0.0 });
            }
            (end, next) = (start, Some(state));
        }
        spans.reverse();
        spans
    }

    /// For each word and state, the weight of all the ways to go on after it, as a share of the total.
    fn backward(&self, weights: &[f32], scales: &[f32], total: f32, after: &mut Vec<f32>) {
        let (tags, closed, states) = (self.tags, self.closed(), self.states());
        after.clear();
        after.resize(scales.len() * states + closed, 0.0);
        let (after, entered) = after.split_at_mut(scales.len() * states);
        after[(scales.len() - 1) * states..][..closed].fill(total.recip());
        for (index, word) in weights.chunks(tags.count()).enumerate().skip(1).rev() {
            let (before, now) = after[(index - 1) * states..][..2 * states].split_at_mut(states);
            let (was_closed, was_open) = before.split_at_mut(closed);
            let (ends, goes_on) = now[1..].split_at(tags.labels);
            let inverse = scales[index].recip();
            entered[0] = now[0] * word[Tags::OUTSIDE] * inverse;
            for (states, last, more) in
                [(&mut entered[1..], Place::Single, Place::Begin), (was_open, Place::End, Place::Inside)]
            {
                let ways =
                    ends.iter().zip(tags.block(word, last)).zip(goes_on.iter().zip(tags.block(word, more)));
                for (state, ((ends, last), (goes_on, more))) in states.iter_mut().zip(ways) {
                    *state = larger((ends * last + goes_on * more) * inverse, 1e-20);
                }
            }
            match &self.transitions {
                None => was_closed.fill(reduce(entered, 0.0, sum)),
                Some(transitions) => {
                    for (from, row) in was_closed.iter_mut().zip(transitions.chunks(closed)) {
                        *from = row.iter().zip(&*entered).map(|(weight, to)| weight * to).sum();
                    }
                }
            }
        }
    }

    /// The share of all paths that have exactly this span.
    fn probability(&self, span: &Span, weights: &[f32], all: &Pass, after: &[f32]) -> f32 {
        let state = span.label + 1;
        let inside = span.words.clone().map(|word| {
            let tag = self.tags.tag(Place::of(word, &span.words), span.label);
            f64::from(weights[word * self.tags.count() + tag] / all.scales[word])
        });
        let entering = all.entering[span.words.start * self.closed() + state];
        let leaving = after[(span.words.end - 1) * self.states() + state];
        ((f64::from(entering) * inside.product::<f64>() * f64::from(leaving)) as f32).min(1.0)
    }
}

/// `e^x` for `FLOOR <= x <= 0`, to four digits. Unlike `f32::exp` it vectorises, and it gives the
/// same bits on every platform.
fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let power = x * std::f32::consts::LOG2_E;
    let shifted = power + ROUND;
    let rest = (power - (shifted - ROUND)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    f32::from_bits(series.to_bits().wrapping_add(shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way to cut `start..length` into spans and outside words, with its weight.
    fn paths(lattice: &Lattice, scores: &[f32], start: usize, from: usize) -> Vec<(Vec<Span>, f32)> {
        let tags = lattice.tags;
        let length = scores.len() / tags.columns();
        if start == length {
            return vec![(vec![], 1.0)];
        }
        let weight = |word: usize, tag: usize| scores[word * tags.columns() + tag].exp();
        let mut all = paths(lattice, scores, start + 1, 0);
        all.iter_mut().for_each(|path| path.1 *= weight(start, 0) * lattice.transition(from, 0));
        for (label, end) in
            (0..tags.labels).flat_map(|label| (start + 1..=length).map(move |end| (label, end)))
        {
            let inside =
                (start..end).map(|word| weight(word, tags.tag(Place::of(word, &(start..end)), label)));
            let own = inside.product::<f32>() * lattice.transition(from, label + 1);
            for (mut spans, rest) in paths(lattice, scores, end, label + 1) {
                spans.insert(0, Span { label, words: start..end, confidence: 0.0 });
                all.push((spans, own * rest));
            }
        }
        all
    }

    #[test]
    fn agrees_with_enumerating_every_path() {
        let tags = Tags::new(2);
        let noise = |seed: usize| (crate::text::combine(seed as u64, 99) % 1000) as f32 / 200.0;
        let mut workspace = Workspace::default();
        for case in 0..60 {
            let scores: Vec<_> =
                (0..(1 + case % 5) * tags.columns()).map(|at| noise(case * 977 + at)).collect();
            let transitions = (case % 2 == 1).then(|| (0..9).map(|at| 0.1 + noise(case + at)).collect());
            let lattice = Lattice { tags, transitions };
            let all = paths(&lattice, &scores, 0, 0);
            let total: f32 = all.iter().map(|path| path.1).sum();
            let best = all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            let (spans, confidence) = lattice.decode(&scores, &mut workspace);
            assert!((confidence - best.1 / total).abs() < 1e-3, "case {case}");
            assert_eq!(spans.len(), best.0.len(), "case {case}");
            for (span, expected) in spans.iter().zip(&best.0) {
                let share: f32 =
                    all.iter().filter(|path| path.0.contains(expected)).map(|path| path.1 / total).sum();
                assert_eq!((span.label, &span.words), (expected.label, &expected.words));
                assert!((span.confidence - share).abs() < 1e-3, "case {case}");
            }
        }
    }
}

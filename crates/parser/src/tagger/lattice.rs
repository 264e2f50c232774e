//! The CRF: from the words' scores to the best spans (Viterbi) and their probabilities.
//!
//! Between two words a path is either *closed*, after an outside word or a finished span, or *open*,
//! inside a span. Only a closed path can change label, which makes a step linear in the labels
//! unless the pack has learned transitions.

use zerocopy::{FromBytes, little_endian::F32};

use super::{
    Span, argmax,
    lanes::{self, LANES, Lanes, across, at, larger, sum},
    tags::{Place, Tags},
};
use crate::{Error, Pack, Result};

/// The section with the score of each label after each, "outside" first.
const TRANSITIONS: &str = "transitions";

/// A tag this far below a word's best counts as no worse, so that some path always survives.
const FLOOR: f32 = -24.0;
/// The least weight of a state, which keeps clear of subnormal numbers: they are slow.
const LEAST: Lanes = Lanes::new([1e-20; LANES]);
const PLACES: [Place; 4] = [Place::Single, Place::Begin, Place::Inside, Place::End];

/// Everything here is made of rows, with a number for each state: "outside", then each label.
pub struct Lattice {
    tags: Tags,
    /// The length of a row.
    width: usize,
    /// A row for each place, with 1 for the states that have a tag there.
    exists: Vec<Lanes>,
    /// For each state, the weights of entering each state after it, and of leaving each for it.
    transitions: Option<[Vec<Lanes>; 2]>,
}

/// Memory that one text after another reuses.
#[derive(Default)]
pub struct Workspace {
    scores: Vec<f32>,
    /// For each word a row for each place: its scores, as weights of at most 1.
    weights: Vec<Lanes>,
    best: Pass,
    all: Pass,
    after: Pass,
}

#[derive(Default)]
struct Pass {
    /// For each word, the weight of the paths that enter each state at it.
    entering: Vec<Lanes>,
    /// Around each word, a row of closed states and one of open ones, divided by the word's scale.
    states: Vec<Lanes>,
    scales: Vec<f32>,
}

impl Lattice {
    pub fn open(pack: &Pack, tags: Tags) -> Result<Self> {
        let read = |section: crate::pack::Section| {
            let scores = <[F32]>::ref_from_bytes_with_elems(&section, (tags.labels + 1).pow(2));
            let scores = scores.map_err(|_| Error::damaged("the transitions do not fit the labels"))?;
            Ok(scores.iter().map(|score| score.get().exp()).collect())
        };
        Ok(Self::new(tags, pack.get(TRANSITIONS).map(read).transpose()?))
    }

    fn new(tags: Tags, transitions: Option<Vec<f32>>) -> Self {
        let states = tags.labels + 1;
        let exists = |place| lanes::row(states, move |state| f32::from(state > 0 || place == Place::Single));
        let matrices = |weights: Vec<f32>| {
            [(states, 1), (1, states)].map(|(down, along)| {
                let weights = &weights;
                let row = |own| lanes::row(states, move |other| weights[own * down + other * along]);
                (0..states).flat_map(row).collect()
            })
        };
        Self {
            tags,
            width: states.div_ceil(LANES),
            exists: PLACES.into_iter().flat_map(exists).collect(),
            transitions: transitions.map(matrices),
        }
    }

    /// The best spans of a text with at least one word, and the probability of exactly those.
    pub fn decode(&self, scores: &[f32], workspace: &mut Workspace) -> (Vec<Span>, f32) {
        self.weigh(scores, workspace);
        let Workspace { weights, best, all, after, .. } = workspace;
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

    fn weigh(&self, words: &[f32], Workspace { scores, weights, .. }: &mut Workspace) {
        scores.resize(self.exists.len() * LANES, f32::MIN);
        weights.clear();
        for word in words.chunks(self.tags.columns()) {
            scores[0] = word[Tags::OUTSIDE];
            for (row, place) in scores.chunks_mut(self.width * LANES).zip(PLACES) {
                row[1..=self.tags.labels].copy_from_slice(self.tags.block(word, place));
            }
            let scores = || scores.as_chunks().0.iter().copied().map(Lanes::new);
            let top = across(&[scores().fold(Lanes::splat(f32::MIN), larger)], larger);
            let weight = |(score, &exists)| lanes::exp(larger(score - top, Lanes::splat(FLOOR))) * exists;
            weights.extend(scores().zip(&self.exists).map(weight));
        }
    }

    /// One of the rows that follow each other in a list.
    fn row<'a>(&self, rows: &'a [Lanes], index: usize) -> &'a [Lanes] {
        &rows[index * self.width..][..self.width]
    }

    fn weight(&self, weights: &[Lanes], word: usize, place: Place, state: usize) -> f32 {
        at(self.row(weights, word * PLACES.len() + place as usize), state)
    }

    fn transition(&self, from: usize, to: usize) -> f32 {
        self.transitions.as_ref().map_or(1.0, |[onward, _]| at(self.row(onward, from), to))
    }

    /// Carries the weights of closed states over the gap between two words.
    #[inline]
    fn cross(
        &self,
        from: &[Lanes],
        to: &mut [Lanes],
        back: bool,
        join: impl Fn(Lanes, Lanes) -> Lanes + Copy,
    ) {
        let Some(matrices) = &self.transitions else { return to.fill(across(from, join)) };
        to.fill(Lanes::ZERO);
        for (state, row) in matrices[usize::from(back)].chunks(self.width).enumerate() {
            let from = at(from, state);
            to.iter_mut().zip(row).for_each(|(to, &weight)| *to = join(*to, weight * from));
        }
    }

    /// Fills a pass, joining paths by their sum or by the larger. Returns the weight at the end.
    fn forward(
        &self,
        weights: &[Lanes],
        pass: &mut Pass,
        join: impl Fn(Lanes, Lanes) -> Lanes + Copy,
    ) -> f32 {
        let (width, length) = (self.width, weights.len() / self.exists.len());
        pass.entering.resize(length * width, Lanes::ZERO);
        pass.states.resize((length + 1) * 2 * width, Lanes::ZERO);
        pass.scales.clear();
        pass.states[0] = Lanes::new(std::array::from_fn(|state| f32::from(state == Tags::OUTSIDE)));
        for (index, word) in weights.chunks(self.exists.len()).enumerate() {
            let [single, begin, inside, end] = [0, 1, 2, 3].map(|place| self.row(word, place));
            let (before, now) = pass.states[2 * index * width..][..4 * width].split_at_mut(2 * width);
            let (entering, open) = (&mut pass.entering[index * width..][..width], self.row(before, 1));
            self.cross(self.row(before, 0), entering, false, join);
            for at in 0..width {
                now[at] = join(entering[at] * single[at], open[at] * end[at]);
                now[width + at] = join(entering[at] * begin[at], open[at] * inside[at]);
            }
            let scale = at(&[across(now, larger)], 0);
            let inverse = scale.recip();
            now.iter_mut().for_each(|state| *state = larger(*state * inverse, LEAST));
            pass.scales.push(scale);
        }
        at(&[across(self.row(&pass.states, 2 * length), join)], 0)
    }

    /// Follows the best path back from the end.
    fn backtrack(&self, weights: &[Lanes], best: &Pass) -> Vec<Span> {
        let mut spans = Vec::new();
        let (mut end, mut next) = (best.scales.len(), None);
        while end > 0 {
            let closed = self.row(&best.states, 2 * end).iter().flat_map(Lanes::as_array);
            let ways = closed.zip(0..self.tags.labels + 1);
            let ways = ways.map(|(weight, from)| weight * next.map_or(1.0, |to| self.transition(from, to)));
            let state = argmax(ways).unwrap_or(Tags::OUTSIDE);
            let mut start = end - 1;
            if let Some(label) = state.checked_sub(1) {
                let (mut first, mut later) = (Place::Single, Place::End);
                while start > 0 {
                    let weight = |place| self.weight(weights, start, place, state);
                    if at(self.row(&best.entering, start), state) * weight(first)
                        >= at(self.row(&best.states, 2 * start + 1), state) * weight(later)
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
    fn backward(&self, weights: &[Lanes], scales: &[f32], total: f32, after: &mut Pass) {
        let Pass { entering, states, .. } = after;
        let width = self.width;
        entering.resize(width, Lanes::ZERO);
        states.resize((scales.len() - 1) * 2 * width, Lanes::ZERO);
        states.extend(
            [total.recip(), 0.0].iter().flat_map(|&last| std::iter::repeat_n(Lanes::splat(last), width)),
        );
        for (index, word) in weights.chunks(self.exists.len()).enumerate().skip(1).rev() {
            let [single, begin, inside, end] = [0, 1, 2, 3].map(|place| self.row(word, place));
            let (before, now) = states[2 * (index - 1) * width..][..4 * width].split_at_mut(2 * width);
            let ((was_closed, was_open), inverse) = (before.split_at_mut(width), scales[index].recip());
            let (closed, open) = now.split_at(width);
            for at in 0..width {
                entering[at] = larger((closed[at] * single[at] + open[at] * begin[at]) * inverse, LEAST);
                was_open[at] = larger((closed[at] * end[at] + open[at] * inside[at]) * inverse, LEAST);
            }
            self.cross(entering, was_closed, true, sum);
        }
    }

    /// The share of all paths that have exactly this span.
    fn probability(&self, span: &Span, weights: &[Lanes], all: &Pass, after: &Pass) -> f32 {
        let state = span.label + 1;
        let inside = span.words.clone().map(|word| {
            f64::from(self.weight(weights, word, Place::of(word, &span.words), state) / all.scales[word])
        });
        let entering = at(self.row(&all.entering, span.words.start), state);
        let leaving = at(self.row(&after.states, 2 * (span.words.end - 1)), state);
        ((f64::from(entering) * inside.product::<f64>() * f64::from(leaving)) as f32).min(1.0)
    }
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
        let noise = |seed: usize| (crate::text::combine(seed as u64, 99) % 1000) as f32 / 200.0;
        let mut workspaces: [Workspace; 2] = Default::default();
        for case in 0..90 {
            // Nine labels take a second set of lanes.
            let (tags, longest) = if case < 60 { (Tags::new(2), 5) } else { (Tags::new(9), 3) };
            let scores: Vec<_> =
                (0..(1 + case % longest) * tags.columns()).map(|at| noise(case * 977 + at)).collect();
            let transitions = (case % 2 == 1).then(|| (0..100).map(|at| 0.1 + noise(case + at)).collect());
            let lattice = Lattice::new(tags, transitions);
            let all = paths(&lattice, &scores, 0, 0);
            let total: f32 = all.iter().map(|path| path.1).sum();
            let best = all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            let (spans, confidence) = lattice.decode(&scores, &mut workspaces[case / 60]);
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

//! The path with the highest score.

use fearless_simd::{f32x16, prelude::*};

use super::{ByPlace, Lattice, NEVER, OUTSIDE, at};
use crate::{
    simd::{LANES, Lanes, grow},
    tagger::Span,
};

#[derive(Default)]
pub struct Viterbi {
    /// For each word and state, the best score of a path that closes there, and where its last span starts.
    closed: Vec<Lanes<f32>>,
    starts: Vec<Lanes<f32>>,
    /// For each word, the best of `closed`.
    tops: Vec<f32>,
    /// The same as `closed` and `starts` for the paths that are open, at the current word only.
    open: Vec<[Lanes<f32>; 2]>,
    /// The best score of entering each state at the current word.
    entering: Vec<Lanes<f32>>,
}

impl Viterbi {
    /// Appends the best path's spans, without their confidence.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, lattice: &Lattice, scores: &[ByPlace], spans: &mut Vec<Span>) {
        self.forward(simd, lattice, scores);
        let (first, width) = (spans.len(), lattice.width());
        let (mut end, mut next) = (self.tops.len(), None);
        while end > 0 {
            let closed = &self.closed[(end - 1) * width..][..width];
            let state = match (&lattice.transitions, next) {
                (Some(transitions), Some(next)) => transitions.best_before(closed, next).0,
                _ => position(simd, closed, self.tops[end - 1]).min(lattice.tags.labels),
            };
            let mut start = end - 1;
            if state != OUTSIDE {
                start = at(&self.starts[(end - 1) * width..], state) as usize;
                spans.push(Span { label: state - 1, words: start..end, confidence: 0.0 });
            }
            (end, next) = (start, Some(state));
        }
        spans[first..].reverse();
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, lattice: &Lattice, scores: &[ByPlace]) {
        let width = lattice.width();
        grow(&mut self.closed, scores.len());
        grow(&mut self.starts, scores.len());
        self.tops.clear();
        self.open.clear();
        self.open.resize(width, [Lanes([NEVER; LANES]), Lanes::default()]);
        self.entering.clear();
        self.entering.resize(width, Lanes::default());
        if let Some(transitions) = &lattice.transitions {
            transitions.fill(&mut self.entering, |to| transitions.score(OUTSIDE, to));
        }
        for (word, scores) in scores.chunks_exact(width).enumerate() {
            let closed = &mut self.closed[word * width..][..width];
            let starts = &mut self.starts[word * width..][..width];
            let here = f32x16::splat(simd, word as f32);
            let mut top = f32x16::splat(simd, NEVER);
            for (vector, [single, begin, inside, end]) in scores.iter().enumerate() {
                let (entering, [open, open_start]) =
                    (self.entering[vector].get(simd), &mut self.open[vector]);
                let (alone, ended) = (entering + single.get(simd), open.get(simd) + end.get(simd));
                let (begun, continued) = (entering + begin.get(simd), open.get(simd) + inside.get(simd));
                closed[vector].set(alone.max(ended));
                starts[vector].set(alone.simd_ge(ended).select(here, open_start.get(simd)));
                open.set(begun.max(continued));
                open_start.set(begun.simd_ge(continued).select(here, open_start.get(simd)));
                top = top.max(alone.max(ended));
            }
            let top = top.reduce_max();
            self.tops.push(top);
            match &lattice.transitions {
                None => self.entering.fill(Lanes([top; LANES])),
                Some(transitions) => {
                    transitions.fill(&mut self.entering, |to| transitions.best_before(closed, to).1)
                }
            }
        }
    }
}

/// The first state of a row that has this score.
#[inline(always)]
fn position<S: Simd>(simd: S, row: &[Lanes<f32>], score: f32) -> usize {
    for (vector, scores) in row.iter().enumerate() {
        let equal = scores.get(simd).simd_eq(score).to_bitmask();
        if equal != 0 {
            return vector * LANES + equal.trailing_zeros() as usize;
        }
    }
    OUTSIDE
}

//! The forward-backward pass: what share of all the paths has a given span.
//!
//! At each word the weights are scaled so that the closed paths sum to 1.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::{ByPlace, Lattice, OUTSIDE, at};
use crate::{
    simd::{LANES, Lanes, ROUNDER, grow},
    tagger::tags::Place,
};

/// The least weight of a state, which keeps clear of subnormal numbers: they are slow.
const LEAST: f32 = 1e-20;

#[derive(Default)]
pub struct Marginals {
    width: usize,
    /// The exponentials of the scores.
    weights: Vec<ByPlace>,
    /// For each word, what its weights are scaled by.
    scales: Vec<f32>,
    /// For each word and state, the weight of all the ways to get there, and to go on after closing there.
    entering: Vec<Lanes<f32>>,
    leaving: Vec<Lanes<f32>>,
    /// The weights of the closed and of the open paths, at the current word only.
    closed: Vec<Lanes<f32>>,
    open: Vec<Lanes<f32>>,
}

impl Marginals {
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, lattice: &Lattice, scores: &[ByPlace]) {
        self.width = lattice.width();
        grow(&mut self.weights, scores.len());
        grow(&mut self.entering, scores.len() + self.width);
        grow(&mut self.leaving, scores.len());
        self.closed.resize(self.width, Lanes::default());
        self.open.resize(self.width, Lanes::default());
        for (weight, score) in self.weights.as_flattened_mut().iter_mut().zip(scores.as_flattened()) {
            let exists = score.get(simd).simd_ge(super::FLOOR);
            weight.set(exists.select(exp(score.get(simd)), f32x16::splat(simd, 0.0)));
        }
        self.forward(simd, lattice, scores.len() / self.width);
        self.backward(simd, lattice);
    }

    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, lattice: &Lattice, words: usize) {
        let width = self.width;
        let (closed, open) = (&mut self.closed[..width], &mut self.open[..width]);
        open.fill(Lanes::default());
        self.scales.clear();
        match &lattice.transitions {
            None => self.entering[..words * width].fill(Lanes([1.0; LANES])),
            Some(transitions) => {
                transitions.fill(&mut self.entering[..width], |to| transitions.weight(OUTSIDE, to))
            }
        }
        for word in 0..words {
            let mut total = f32x16::splat(simd, 0.0);
            for (vector, [single, begin, inside, end]) in
                self.weights[word * width..][..width].iter().enumerate()
            {
                let (entering, was_open) =
                    (self.entering[word * width + vector].get(simd), open[vector].get(simd));
                closed[vector].set(entering * single.get(simd) + was_open * end.get(simd));
                open[vector].set(entering * begin.get(simd) + was_open * inside.get(simd));
                total += closed[vector].get(simd);
            }
            let scale = total.reduce_sum().recip();
            self.scales.push(scale);
            for open in open.iter_mut() {
                open.set(open.get(simd) * scale);
            }
            if let Some(transitions) = &lattice.transitions {
                let next = &mut self.entering[(word + 1) * width..][..width];
                transitions.fill(next, |to| transitions.entering(closed, to) * scale);
            }
        }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, simd: S, lattice: &Lattice) {
        let (width, words) = (self.width, self.scales.len());
        let (closed, open) = (&mut self.closed[..width], &mut self.open[..width]);
        open.fill(Lanes::default());
        self.leaving[(words - 1) * width..][..width].fill(Lanes([1.0; LANES]));
        for word in (1..words).rev() {
            let scale = self.scales[word];
            let mut total = f32x16::splat(simd, 0.0);
            for (vector, [single, begin, inside, end]) in
                self.weights[word * width..][..width].iter().enumerate()
            {
                let (leaving, stays_open) =
                    (self.leaving[word * width + vector].get(simd), open[vector].get(simd));
                closed[vector].set((leaving * single.get(simd) + stays_open * begin.get(simd)) * scale);
                open[vector]
                    .set(((leaving * end.get(simd) + stays_open * inside.get(simd)) * scale).max(LEAST));
                total += closed[vector].get(simd);
            }
            let before = &mut self.leaving[(word - 1) * width..][..width];
            match &lattice.transitions {
                None => before.fill(Lanes([total.reduce_sum(); LANES])),
                Some(transitions) => transitions.fill(before, |from| transitions.leaving(from, closed)),
            }
        }
    }

    /// The weight of some words as one span of a state, or of one word as outside.
    #[inline]
    pub fn weight(&self, state: usize, words: &Range<usize>) -> f64 {
        let mut product = 1.0;
        for word in words.clone() {
            let weights = &self.weights[word * self.width + state / LANES][Place::of(word, words) as usize];
            product *= f64::from(weights.0[state % LANES] * self.scales[word]);
        }
        product
    }

    /// The share of all the paths in which those words are so.
    #[inline]
    pub fn probability(&self, state: usize, words: &Range<usize>) -> f32 {
        let entering = at(&self.entering[words.start * self.width..], state);
        let leaving = at(&self.leaving[(words.end - 1) * self.width..], state);
        super::to_probability(f64::from(entering) * self.weight(state, words) * f64::from(leaving))
    }
}

/// `e^x` for `-80 <= x <= 0`, to four digits.
#[inline(always)]
fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let power = x * std::f32::consts::LOG2_E;
    let shifted = power + ROUNDER;
    let rest = power - (shifted - ROUNDER);
    // The cubic that is closest to 2^rest.
    let series = ((rest * 0.055_171_7 + 0.242_611_1) * rest + 0.693_261) * rest + 0.999_928_1;
    let exponent = shifted.bitcast::<u32x16<S>>() << 23;
    (exponent + series.bitcast::<u32x16<S>>()).bitcast()
}

//! The score of each state after each, which only a BiLSTM-CNN-CRF pack has.

use zerocopy::{FromBytes, little_endian::F32};

use super::{at, set};
use crate::{Error, Pack, Result, simd::Lanes};

/// The section with the score of each label after each, "outside" first.
const TRANSITIONS: &str = "transitions";

pub struct Transitions {
    states: usize,
    scores: Vec<f32>,
    weights: Vec<f32>,
}

impl Transitions {
    pub fn open(pack: &Pack, states: usize) -> Result<Option<Self>> {
        let Some(section) = pack.get(TRANSITIONS) else { return Ok(None) };
        let scores = <[F32]>::ref_from_bytes_with_elems(&section, states * states)
            .map_err(|_| Error::damaged("the transitions do not fit the labels"))?;
        Ok(Some(Self::new(states, scores.iter().map(|score| score.get()).collect())))
    }

    pub fn new(states: usize, scores: Vec<f32>) -> Self {
        Self { states, weights: scores.iter().map(|score| score.exp()).collect(), scores }
    }

    pub fn score(&self, from: usize, to: usize) -> f32 {
        self.scores[from * self.states + to]
    }

    pub fn weight(&self, from: usize, to: usize) -> f32 {
        self.weights[from * self.states + to]
    }

    /// The best of the `closed` states to go on to a state from, and the score of doing so.
    pub fn best_before(&self, closed: &[Lanes<f32>], to: usize) -> (usize, f32) {
        let mut best = (0, f32::NEG_INFINITY);
        for from in 0..self.states {
            let score = at(closed, from) + self.score(from, to);
            if score > best.1 {
                best = (from, score);
            }
        }
        best
    }

    /// Fills a row with a number for each state.
    pub fn fill(&self, row: &mut [Lanes<f32>], number: impl Fn(usize) -> f32) {
        row.fill(Lanes::default());
        for state in 0..self.states {
            set(row, state, number(state));
        }
    }

    /// The weight of entering a state from any of the `closed` ones.
    pub fn entering(&self, closed: &[Lanes<f32>], to: usize) -> f32 {
        (0..self.states).map(|from| at(closed, from) * self.weight(from, to)).sum()
    }

    /// The weight of leaving a state for any of the `next` ones.
    pub fn leaving(&self, from: usize, next: &[Lanes<f32>]) -> f32 {
        (0..self.states).map(|to| self.weight(from, to) * at(next, to)).sum()
    }
}

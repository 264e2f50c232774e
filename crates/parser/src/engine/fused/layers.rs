//! The network's layers. Between them, each activation is a whole number of steps from 0 to 255.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::{
    dot::LARGEST_WEIGHT,
    matrix::{Matrix, Mode, vectors_for},
};
use crate::simd::{Instructions, LANES, Lanes, ROUNDER};

/// A convolution along the words, then ReLU.
pub struct Convolution {
    /// The tap that reads the word itself, which has the bias.
    pub centre: Matrix,
    /// The taps that read the words `dilation` before and after it.
    pub sides: Option<[Matrix; 2]>,
    pub dilation: usize,
    /// For each output, what turns its sum into steps.
    pub scales: Vec<Lanes<f32>>,
}

impl Convolution {
    /// Leaves a row of sums for each row of bytes. The rows are texts of these lengths, and a tap beyond
    /// a text's ends adds nothing.
    pub fn sum(&self, instructions: Instructions, rows: &[u8], lengths: &[usize], sums: &mut [Lanes<i32>]) {
        let Self { centre, dilation, .. } = self;
        let (row_bytes, vectors) = (centre.row_bytes(), centre.vectors());
        centre.multiply(instructions, rows, lengths.iter().sum(), Mode::Replace, sums);
        let Some([before, after]) = &self.sides else { return };
        for (tap, from, to) in [(before, 0, *dilation), (after, *dilation, 0)] {
            for words in texts(lengths).filter(|words| words.len() > *dilation) {
                let (rows, sums) =
                    (&rows[(words.start + from) * row_bytes..], &mut sums[(words.start + to) * vectors..]);
                tap.multiply(instructions, rows, words.len() - dilation, Mode::Add, sums);
            }
        }
    }
}

/// The rows of each text.
#[inline(always)]
pub fn texts(lengths: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    lengths.iter().map(move |length| {
        end += length;
        end - length..end
    })
}

/// The activations that a vector of sums stands for.
#[inline(always)]
pub fn activate<S: Simd>(simd: S, sums: &Lanes<i32>, scales: &Lanes<f32>) -> f32x16<S> {
    to_steps(f32x16::float_from(sums.get(simd)) * scales.get(simd))
}

/// The nearest whole number from 0 to 255.
#[inline(always)]
pub fn to_steps<S: Simd>(values: f32x16<S>) -> f32x16<S> {
    values.max(0.0).min(255.0).round_ties_even()
}

/// Stores two vectors of whole numbers from 0 to 255 as bytes.
#[inline(always)]
pub fn to_bytes<S: Simd>(low: f32x16<S>, high: f32x16<S>) -> [u8; 2 * LANES] {
    let low: u32x16<S> = (low + ROUNDER).bitcast();
    let (low, high) = low.narrow((high + ROUNDER).bitcast::<u32x16<S>>()).split();
    low.narrow(high).into()
}

/// A convolution whose result is added to its input.
pub struct Residual {
    pub convolution: Convolution,
    /// The context layer reads each channel's maximum over the text, times this.
    pub pooling: Option<f32>,
    /// One step of the input and of the convolution, in steps of their sum.
    pub input_step: f32,
    pub branch_step: f32,
}

impl Residual {
    /// Adds the activations of a row of the convolution's sums to a word's.
    #[inline(always)]
    pub fn add<S: Simd>(&self, simd: S, sums: &[Lanes<i32>], steps: &mut [Lanes<f32>]) {
        let Self { input_step, branch_step, .. } = *self;
        for ((step, sum), scale) in steps.iter_mut().zip(sums).zip(&self.convolution.scales) {
            let branch = activate(simd, sum, scale) * branch_step;
            step.set((step.get(simd) * input_step + branch).min(255.0).round_ties_even());
        }
    }
}

/// The last layer. The graph has its weights as floats, which a coarse and a fine integer hold to 14 bits.
pub struct Head {
    /// Its outputs take turns: a vector of coarse sums, and the same vector's fine sums.
    pub matrix: Matrix,
    /// For each vector of outputs, what turns its sums into scores: a factor and then the bias.
    pub lines: Vec<[Lanes<f32>; 2]>,
    pub outputs: usize,
}

/// One coarse unit is this many fine ones.
const COARSE_UNIT: i32 = 2 * LARGEST_WEIGHT;

impl Head {
    /// `weight` takes an output and an input, and `step` is the size of the inputs' steps.
    pub fn new(inputs: usize, step: f32, bias: &[f32], weight: &dyn Fn(usize, usize) -> f32) -> Self {
        let mut lines = vec![[Lanes::default(); 2]; bias.len().div_ceil(LANES)];
        let mut weights = vec![0; 2 * lines.len() * LANES * inputs];
        for (output, &bias) in bias.iter().enumerate() {
            let (vector, lane) = (output / LANES, output % LANES);
            let largest = (0..inputs).map(|input| weight(output, input).abs()).fold(1e-20, f32::max);
            let unit = largest / (LARGEST_WEIGHT * COARSE_UNIT) as f32;
            (lines[vector][0].0[lane], lines[vector][1].0[lane]) = (unit * step, bias);
            for input in 0..inputs {
                let units = (weight(output, input) / unit).round() as i32;
                let coarse = (units + LARGEST_WEIGHT).div_euclid(COARSE_UNIT);
                let at = (2 * vector * LANES + lane) * inputs + input;
                weights[at] = coarse as i8;
                weights[at + LANES * inputs] = (units - coarse * COARSE_UNIT) as i8;
            }
        }
        let no_bias = vec![0; 2 * lines.len() * LANES];
        let matrix = Matrix::new(&no_bias, inputs, 0, |output, input| weights[output * inputs + input]);
        Self { matrix, lines, outputs: bias.len() }
    }
}

/// A vector of a [`Head`]'s coarse and fine sums as one, in fine units.
#[inline(always)]
pub fn joined<S: Simd>(simd: S, [coarse, fine]: &[Lanes<i32>; 2]) -> f32x16<S> {
    f32x16::float_from(coarse.get(simd) * COARSE_UNIT + fine.get(simd))
}

/// A number for each channel, padded like a row of sums.
pub fn channels<T: Copy + Default>(count: usize, number: impl Fn(usize) -> T) -> Vec<Lanes<T>> {
    let mut row = vec![Lanes::default(); vectors_for(count)];
    for channel in 0..count {
        row[channel / LANES].0[channel % LANES] = number(channel);
    }
    row
}

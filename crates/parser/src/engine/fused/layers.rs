//! The network's layers. Between them, each activation is a whole number of steps from 0 to 255.

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::{
    dot::LARGEST_WEIGHT,
    matrix::{Matrix, vectors_for},
};
use crate::simd::{Instructions, LANES, Lanes, ROUNDER};

/// A convolution along the words, then ReLU.
pub struct Convolution {
    /// Each tap's matrix, and how many words away it reads.
    pub taps: Vec<(isize, Matrix)>,
    pub bias: Vec<Lanes<i32>>,
    /// For each output, what turns its sum into steps.
    pub scales: Vec<Lanes<f32>>,
}

impl Convolution {
    /// Leaves a row of sums for each row of bytes. A tap beyond the text's ends adds nothing.
    #[inline(always)]
    pub fn sum(&self, instructions: Instructions, rows: &[u8], words: usize, sums: &mut [Lanes<i32>]) {
        let vectors = self.bias.len();
        for word in 0..words {
            sums[word * vectors..][..vectors].copy_from_slice(&self.bias);
        }
        for (offset, matrix) in &self.taps {
            let distance = offset.unsigned_abs();
            if distance < words {
                let (read, written) = if *offset > 0 { (distance, 0) } else { (0, distance) };
                let rows = &rows[read * matrix.row_bytes()..][..(words - distance) * matrix.row_bytes()];
                matrix.add_product(instructions, rows, &mut sums[written * vectors..]);
            }
        }
    }
}

/// The activations that a vector of sums stands for.
#[inline(always)]
pub fn activate<S: Simd>(simd: S, sums: &Lanes<i32>, scales: &Lanes<f32>) -> f32x16<S> {
    to_steps(f32x16::float_from(sums.get(simd)) * scales.get(simd))
}

/// The nearest whole number from 0 to 255.
#[inline(always)]
pub fn to_steps<S: Simd>(values: f32x16<S>) -> f32x16<S> {
    values.max(0.0).min(255.0) + ROUNDER - ROUNDER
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

/// The last layer. The graph has its weights as floats, which two matrices hold to 14 bits.
pub struct Head {
    coarse: Matrix,
    fine: Matrix,
    pub scales: Vec<Lanes<f32>>,
    pub bias: Vec<Lanes<f32>>,
    pub outputs: usize,
}

/// One unit of the coarse matrix is this many of the fine one.
const COARSE_UNIT: i32 = 2 * LARGEST_WEIGHT;

impl Head {
    /// `weight` takes an output and an input, and `step` is the size of the inputs' steps.
    pub fn new(inputs: usize, step: f32, bias: &[f32], weight: impl Fn(usize, usize) -> f32) -> Self {
        let outputs = bias.len();
        let mut units = Vec::with_capacity(outputs);
        let mut whole = Vec::with_capacity(outputs * inputs);
        for output in 0..outputs {
            let largest = (0..inputs).map(|input| weight(output, input).abs()).fold(1e-20, f32::max);
            let unit = largest / (LARGEST_WEIGHT * COARSE_UNIT) as f32;
            whole.extend((0..inputs).map(|input| (weight(output, input) / unit).round() as i32));
            units.push(unit);
        }
        let shifted = |output: usize, input: usize| whole[output * inputs + input] + LARGEST_WEIGHT;
        Self {
            coarse: Matrix::new(outputs, inputs, 0, |output, input| {
                shifted(output, input).div_euclid(COARSE_UNIT) as i8
            }),
            fine: Matrix::new(outputs, inputs, 0, |output, input| {
                (shifted(output, input).rem_euclid(COARSE_UNIT) - LARGEST_WEIGHT) as i8
            }),
            scales: channels(outputs, |output| units[output] * step),
            bias: channels(outputs, |output| bias[output]),
            outputs,
        }
    }

    /// Leaves a row of sums for each row of bytes.
    #[inline(always)]
    pub fn sum<S: Simd>(
        &self,
        simd: S,
        instructions: Instructions,
        rows: &[u8],
        count: usize,
        sums: &mut [Lanes<i32>],
    ) {
        let rows = &rows[..count * self.fine.row_bytes()];
        let sums = &mut sums[..count * self.fine.vectors()];
        sums.fill(Lanes::default());
        self.coarse.add_product(instructions, rows, sums);
        for sum in sums.iter_mut() {
            sum.set(sum.get(simd) * COARSE_UNIT);
        }
        self.fine.add_product(instructions, rows, sums);
    }
}

/// A number for each channel, padded like a row of sums.
pub fn channels<T: Copy + Default>(count: usize, number: impl Fn(usize) -> T) -> Vec<Lanes<T>> {
    let mut row = vec![Lanes::default(); vectors_for(count)];
    for channel in 0..count {
        row[channel / LANES].0[channel % LANES] = number(channel);
    }
    row
}

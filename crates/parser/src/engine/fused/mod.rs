//! The built-in engine for compact packs: the whole int8 network as one pass, on the calling thread.
//!
//! It computes what the pack's ONNX graph does, and takes its weights from there.

mod dot;
mod layers;
mod matrix;
mod onnx;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod pairs;
mod read;

use fearless_simd::{dispatch, f32x16, i16x32, prelude::*};
use layers::{Convolution, Head, Residual, activate, joined, texts, to_bytes, to_steps};
use matrix::Mode;

use crate::simd::{Instructions, LANES, Lanes, grow};

/// The first layer reads its input in runs of this many numbers.
pub const RUN: usize = 2 * LANES;

pub struct Fused {
    instructions: Instructions,
    /// The numbers that describe a word.
    inputs: usize,
    /// The size of a step of the first layer's input, and the step that stands for zero.
    input_step: f32,
    input_zero: f32,
    first: Convolution,
    layers: Vec<Residual>,
    tags: Head,
    classes: Option<Head>,
}

/// Memory that one pass after another reuses. Each has a row for each word.
#[derive(Default)]
pub struct Scratch {
    /// The activations, in steps.
    steps: Vec<Lanes<f32>>,
    /// What the next matrix reads.
    bytes: Vec<[u8; RUN]>,
    sums: Vec<Lanes<i32>>,
}

impl Fused {
    /// `None` if the graph is not the quantized compact network.
    pub fn read(graph: &[u8], instructions: Instructions) -> Option<Self> {
        read::network(graph, instructions)
    }

    /// How many numbers a word has going in, how many coming out, and how many classes there are.
    pub fn shape(&self) -> [usize; 3] {
        [self.inputs, self.tags.outputs, self.classes.as_ref().map_or(0, |head| head.outputs)]
    }

    /// Scores texts of these lengths, one word at least, whose vectors are `input` times `scale`.
    pub fn run(
        &self,
        input: &[[i16; RUN]],
        scale: f32,
        lengths: &[usize],
        scratch: &mut Scratch,
        [tags, classes]: &mut [Vec<f32>; 2],
    ) {
        let words = input.len() * RUN / self.inputs;
        self.make_room(words, lengths.len(), scratch);
        dispatch!(self.instructions.level, simd => {
            self.first_layer(simd, input, scale, lengths, scratch);
            for layer in &self.layers {
                self.residual_layer(simd, layer, lengths, scratch);
            }
            self.score_tags(simd, words, scratch, tags);
            self.score_classes(simd, lengths, scratch, classes);
        });
    }

    /// The vectors in a row of activations.
    fn width(&self) -> usize {
        self.first.scales.len()
    }

    fn make_room(&self, words: usize, texts: usize, scratch: &mut Scratch) {
        let class_sums = self.classes.as_ref().map_or(0, |head| 2 * texts * head.matrix.vectors());
        grow(&mut scratch.steps, words * self.width());
        grow(&mut scratch.bytes, (words * self.inputs / RUN).max(words.max(4 * texts) * self.width() / 2));
        grow(&mut scratch.sums, (words * self.width().max(self.tags.matrix.vectors())).max(class_sums));
    }

    #[inline(always)]
    fn first_layer<S: Simd>(
        &self,
        simd: S,
        input: &[[i16; RUN]],
        scale: f32,
        lengths: &[usize],
        scratch: &mut Scratch,
    ) {
        let Scratch { steps, bytes, sums } = scratch;
        let ratio = scale / self.input_step;
        for (bytes, run) in bytes.iter_mut().zip(input) {
            let (low, high) = i16x32::simd_from(simd, *run).widen();
            let low = to_steps(f32x16::float_from(low) * ratio + self.input_zero);
            *bytes = to_bytes(low, to_steps(f32x16::float_from(high) * ratio + self.input_zero));
        }
        self.first.sum(self.instructions, bytes.as_flattened(), lengths, sums);
        let width = self.width();
        for word in 0..lengths.iter().sum() {
            let row = steps[word * width..].iter_mut().zip(&sums[word * width..]);
            for ((step, sum), scale) in row.zip(&self.first.scales) {
                step.set(activate(simd, sum, scale));
            }
        }
    }

    #[inline(always)]
    fn residual_layer<S: Simd>(&self, simd: S, layer: &Residual, lengths: &[usize], scratch: &mut Scratch) {
        let Scratch { steps, bytes, sums } = scratch;
        let (width, words) = (self.width(), lengths.iter().sum::<usize>());
        let Some(ratio) = layer.pooling else {
            store_bytes(simd, &steps[..words * width], bytes);
            layer.convolution.sum(self.instructions, bytes.as_flattened(), lengths, sums);
            for word in 0..words {
                layer.add(simd, &sums[word * width..], &mut steps[word * width..]);
            }
            return;
        };
        // The context layer has one row for each text, which is added to each of its words.
        for (words, bytes) in texts(lengths).zip(bytes.chunks_mut(width / 2)) {
            let steps = &steps[words.start * width..words.end * width];
            for (pair, bytes) in bytes.iter_mut().enumerate() {
                let low = to_steps(self.pool(simd, steps, 2 * pair).0 * ratio);
                *bytes = to_bytes(low, to_steps(self.pool(simd, steps, 2 * pair + 1).0 * ratio));
            }
        }
        layer.convolution.centre.multiply(
            self.instructions,
            bytes.as_flattened(),
            lengths.len(),
            Mode::Replace,
            sums,
        );
        for (text, words) in texts(lengths).enumerate() {
            for word in words {
                layer.add(simd, &sums[text * width..], &mut steps[word * width..]);
            }
        }
    }

    /// The maximum and the sum, over the words, of one vector of channels.
    #[inline(always)]
    fn pool<S: Simd>(&self, simd: S, steps: &[Lanes<f32>], vector: usize) -> (f32x16<S>, f32x16<S>) {
        let (mut maximum, mut sum) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
        let mut at = vector;
        while let Some(step) = steps.get(at) {
            maximum = maximum.max(step.get(simd));
            sum += step.get(simd);
            at += self.width();
        }
        (maximum, sum)
    }

    #[inline(always)]
    fn score_tags<S: Simd>(&self, simd: S, words: usize, scratch: &mut Scratch, scores: &mut Vec<f32>) {
        let (Scratch { steps, bytes, sums }, head) = (scratch, &self.tags);
        store_bytes(simd, &steps[..words * self.width()], bytes);
        head.matrix.multiply(self.instructions, bytes.as_flattened(), words, Mode::Replace, sums);
        // A row's padding is overwritten by the next row.
        let (sums, vectors) = (sums.as_chunks().0, head.lines.len());
        scores.resize(words * head.outputs + LANES, 0.0);
        for word in 0..words {
            let row = scores[word * head.outputs..].as_chunks_mut().0.iter_mut().zip(&sums[word * vectors..]);
            for ((score, sums), [factor, bias]) in row.zip(&head.lines) {
                *score = (joined(simd, sums) * factor.get(simd) + bias.get(simd)).into();
            }
        }
        scores.truncate(words * head.outputs);
    }

    /// The head reads each channel's maximum and mean. A mean is no whole number of steps, so
    /// its whole part stands in a first row, and its fraction, in 256ths, in a second.
    #[inline(always)]
    fn score_classes<S: Simd>(
        &self,
        simd: S,
        lengths: &[usize],
        scratch: &mut Scratch,
        scores: &mut Vec<f32>,
    ) {
        scores.clear();
        let Some(head) = &self.classes else { return };
        let Scratch { steps, bytes, sums } = scratch;
        let (width, pairs) = (self.width(), self.width() / 2);
        for (words, bytes) in texts(lengths).zip(bytes.chunks_mut(4 * pairs)) {
            let steps = &steps[words.start * width..words.end * width];
            for pair in 0..pairs {
                let (low, high) = (self.pool(simd, steps, 2 * pair), self.pool(simd, steps, 2 * pair + 1));
                let means = [low.1 / words.len() as f32, high.1 / words.len() as f32];
                let wholes = [means[0].floor(), means[1].floor()];
                bytes[pair] = to_bytes(low.0, high.0);
                bytes[pairs + pair] = to_bytes(wholes[0], wholes[1]);
                bytes[2 * pairs + pair] = [0; RUN];
                bytes[3 * pairs + pair] = to_bytes(
                    to_steps((means[0] - wholes[0]) * 256.0),
                    to_steps((means[1] - wholes[1]) * 256.0),
                );
            }
        }
        head.matrix.multiply(self.instructions, bytes.as_flattened(), 2 * lengths.len(), Mode::Replace, sums);
        for text in 0..lengths.len() {
            let (wholes, fractions) =
                sums.as_chunks().0[2 * text * head.lines.len()..].split_at(head.lines.len());
            for (vector, [factor, bias]) in head.lines.iter().enumerate() {
                let sum = joined(simd, &wholes[vector]) + joined(simd, &fractions[vector]) / 256.0;
                scores.extend_from_slice((sum * factor.get(simd) + bias.get(simd)).as_slice());
            }
            scores.truncate((text + 1) * head.outputs);
        }
    }
}

#[inline(always)]
fn store_bytes<S: Simd>(simd: S, steps: &[Lanes<f32>], bytes: &mut [[u8; RUN]]) {
    for (bytes, [low, high]) in bytes.iter_mut().zip(steps.as_chunks().0) {
        *bytes = to_bytes(low.get(simd), high.get(simd));
    }
}

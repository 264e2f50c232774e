//! WebAssembly's product. It multiplies no bytes, only pairs of 16 bits, so the weights are widened once.

use std::arch::wasm32::{i32x4_dot_i16x8, u32x4_splat};

use fearless_simd::{WasmSimd128, i16x8, i32x4, i32x16, prelude::*};
use smallvec::SmallVec;

use super::matrix::{Mode, vectors_for};
use crate::simd::{LANES, Lanes};

/// The weights of two inputs for each of 16 outputs.
type Block = [[i16; 8]; 4];

pub struct Pairs {
    /// For each two vectors of outputs, their blocks for each two inputs.
    blocks: Vec<[Block; 2]>,
    pairs: usize,
}

impl Pairs {
    pub fn new(outputs: usize, inputs: usize, weight: impl Fn(usize, usize) -> i8) -> Self {
        let pairs = inputs.div_ceil(2);
        let mut blocks = vec![[Block::default(); 2]; vectors_for(outputs) / 2 * pairs];
        for output in 0..outputs {
            let (vector, lane) = (output / LANES, output % LANES);
            for input in 0..inputs {
                let block = &mut blocks[vector / 2 * pairs + input / 2][vector % 2];
                block.as_flattened_mut()[2 * lane + input % 2] = weight(output, input).into();
            }
        }
        Self { blocks, pairs }
    }

    /// Puts the product of each row, and `offsets`, into its row of `sums`.
    pub fn multiply<'a>(
        &self,
        simd: WasmSimd128,
        rows: impl Iterator<Item = &'a [u8]>,
        offsets: &[Lanes<i32>],
        mode: Mode,
        sums: &mut [Lanes<i32>],
    ) {
        let mut active = SmallVec::<[_; 64]>::from_elem((0, 0), self.pairs);
        let active = &mut active[..];
        for (row, sums) in rows.zip(sums.chunks_exact_mut(offsets.len())) {
            // After ReLU many inputs are zero. Leaving them out needs no branch.
            let mut count = 0;
            for (pair, &[even, odd]) in row.as_chunks().0[..self.pairs].iter().enumerate() {
                let inputs = u32::from(even) | u32::from(odd) << 16;
                active[count] = (pair, inputs);
                count += usize::from(inputs != 0);
            }
            for (group, [low_sum, high_sum]) in sums.as_chunks_mut().0.iter_mut().enumerate() {
                let blocks = &self.blocks[group * self.pairs..][..self.pairs];
                let (mut low, mut high) = (offsets[2 * group].get(simd), offsets[2 * group + 1].get(simd));
                for &(pair, inputs) in &active[..count] {
                    low += products(simd, inputs, &blocks[pair][0]);
                    high += products(simd, inputs, &blocks[pair][1]);
                }
                if mode == Mode::Add {
                    (low, high) = (low + low_sum.get(simd), high + high_sum.get(simd));
                }
                low_sum.set(low);
                high_sum.set(high);
            }
        }
    }
}

#[inline(always)]
fn products(simd: WasmSimd128, inputs: u32, block: &Block) -> i32x16<WasmSimd128> {
    let four = |at: usize| -> i32x4<WasmSimd128> {
        i32x4_dot_i16x8(u32x4_splat(inputs), i16x8::simd_from(simd, block[at]).into()).simd_into(simd)
    };
    four(0).combine(four(1)).combine(four(2).combine(four(3)))
}

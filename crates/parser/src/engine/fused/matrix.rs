//! Rows of bytes times a matrix of small integers, where nearly all of the network's time goes.

use fearless_simd::{dispatch, i8x64, i32x16, prelude::*};

use super::dot::{Dot, Portable};
use crate::simd::{Instructions, LANES, Lanes};

/// The inputs that one step multiplies.
const QUAD: usize = 4;

/// A loop of up to eight turns, written out. A build for size unrolls no loop, and would then keep a
/// tile in memory instead of in registers, at six times the cost.
macro_rules! unrolled {
    ($index:ident < $count:ident, $body:block) => {
        unrolled!($index < $count, $body, 0 1 2 3 4 5 6 7)
    };
    ($index:ident < $count:ident, $body:block, $($turn:literal)*) => {
        $(if const { $count > $turn } {
            let $index: usize = $turn;
            $body
        })*
    };
}

/// How many vectors hold a row of this many channels. AVX-512 takes them in pairs.
pub fn vectors_for(channels: usize) -> usize {
    channels.div_ceil(LANES).next_multiple_of(2)
}

/// The weights of four inputs for each of 16 outputs.
#[derive(Clone)]
#[repr(align(64))]
struct Block([i8; QUAD * LANES]);

/// What becomes of the sums that are already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Replace,
    Add,
}

pub struct Matrix {
    /// For each vector of outputs, a block for each four inputs.
    blocks: Vec<Block>,
    /// The sum of each output's weights.
    totals: Vec<Lanes<i32>>,
    /// What each output starts from.
    offsets: Vec<Lanes<i32>>,
    quads: usize,
    /// The bytes of a row of inputs, with its padding.
    row_bytes: usize,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    pairs: super::pairs::Pairs,
}

impl Matrix {
    /// `weight` takes an output and an input, and `zero` is the input byte that stands for zero.
    pub fn new(bias: &[i32], inputs: usize, zero: u8, weight: impl Fn(usize, usize) -> i8) -> Self {
        let (vectors, quads) = (vectors_for(bias.len()), inputs.div_ceil(QUAD));
        let mut blocks = vec![Block([0; QUAD * LANES]); vectors * quads];
        let mut totals = vec![Lanes::<i32>::default(); vectors];
        let mut offsets = totals.clone();
        for (output, bias) in bias.iter().enumerate() {
            let (vector, lane) = (output / LANES, output % LANES);
            for input in 0..inputs {
                let weight = weight(output, input);
                blocks[vector * quads + input / QUAD].0[lane * QUAD + input % QUAD] = weight;
                totals[vector].0[lane] += i32::from(weight);
            }
            offsets[vector].0[lane] = bias.wrapping_sub(totals[vector].0[lane].wrapping_mul(zero.into()));
        }
        Self {
            blocks,
            totals,
            offsets,
            quads,
            row_bytes: vectors_for(inputs) * LANES,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            pairs: super::pairs::Pairs::new(bias.len(), inputs, weight),
        }
    }

    /// The length of a row of sums.
    pub fn vectors(&self) -> usize {
        self.totals.len()
    }

    pub fn row_bytes(&self) -> usize {
        self.row_bytes
    }

    /// Puts the product of each of `count` rows, and the bias, into its row of `sums`.
    #[inline(never)]
    pub fn multiply(
        &self,
        instructions: Instructions,
        rows: &[u8],
        count: usize,
        mode: Mode,
        sums: &mut [Lanes<i32>],
    ) {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx512) = instructions.level.as_avx512() {
            return avx512.vectorize(
                #[inline(always)]
                || self.in_tiles::<_, 2>(avx512, rows, count, mode, sums),
            );
        } else if let Some(avx2) = instructions.level.as_avx2() {
            return avx2.vectorize(
                #[inline(always)]
                || self.in_tiles::<_, 1>(avx2, rows, count, mode, sums),
            );
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(dot) = super::dot::arm::NeonDot::new(instructions) {
            return dot.vectorize(
                #[inline(always)]
                || self.in_tiles::<_, 1>(dot, rows, count, mode, sums),
            );
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if let Some(simd) = instructions.level.as_wasm_simd128() {
            return self.pairs.multiply(
                simd,
                rows.chunks(self.row_bytes).take(count),
                &self.offsets,
                mode,
                sums,
            );
        }
        dispatch!(instructions.level, simd => self.in_tiles::<_, 1>(Portable(simd), rows, count, mode, sums));
    }

    /// A tile is `WIDTH` vectors of outputs for as many rows as fit in the registers.
    #[inline(always)]
    fn in_tiles<D: Dot, const WIDTH: usize>(
        &self,
        dot: D,
        mut rows: &[u8],
        mut left: usize,
        mode: Mode,
        mut sums: &mut [Lanes<i32>],
    ) {
        while left > 0 {
            // Two tiles of five rows are faster than one of eight and one of two.
            let count = if left <= D::ROWS { left } else { D::ROWS.min(left / 2) };
            match count {
                8 if D::ROWS >= 8 => self.tiles_of::<D, 8, WIDTH>(dot, rows, mode, sums),
                7 if D::ROWS >= 7 => self.tiles_of::<D, 7, WIDTH>(dot, rows, mode, sums),
                6 if D::ROWS >= 6 => self.tiles_of::<D, 6, WIDTH>(dot, rows, mode, sums),
                5 if D::ROWS >= 5 => self.tiles_of::<D, 5, WIDTH>(dot, rows, mode, sums),
                4 => self.tiles_of::<D, 4, WIDTH>(dot, rows, mode, sums),
                3 => self.tiles_of::<D, 3, WIDTH>(dot, rows, mode, sums),
                2 => self.tiles_of::<D, 2, WIDTH>(dot, rows, mode, sums),
                _ => self.tiles_of::<D, 1, WIDTH>(dot, rows, mode, sums),
            }
            rows = &rows[count * self.row_bytes..];
            sums = &mut sums[count * self.vectors()..];
            left -= count;
        }
    }

    #[inline(always)]
    fn tiles_of<D: Dot, const ROWS: usize, const WIDTH: usize>(
        &self,
        dot: D,
        rows: &[u8],
        mode: Mode,
        sums: &mut [Lanes<i32>],
    ) {
        let (simd, quads, vectors) = (dot.simd(), self.quads, self.vectors());
        let mut inputs: [&[[u8; QUAD]]; ROWS] = [&[]; ROWS];
        unrolled!(row < ROWS, { inputs[row] = &rows[row * self.row_bytes..].as_chunks().0[..quads] });
        let sums = &mut sums[..ROWS * vectors];
        for group in 0..vectors / WIDTH {
            let first = group * WIDTH;
            let (mut blocks, mut offsets): ([&[Block]; WIDTH], _) =
                ([&[]; WIDTH], [i32x16::splat(simd, 0); WIDTH]);
            unrolled!(column < WIDTH, {
                blocks[column] = &self.blocks[(first + column) * quads..][..quads];
                let shifted = self.totals[first + column].get(simd) * D::SHIFT;
                offsets[column] = self.offsets[first + column].get(simd) + shifted;
            });
            let mut tile = [offsets; ROWS];
            for quad in 0..quads {
                unrolled!(row < ROWS, {
                    let four = u32::from_ne_bytes(inputs[row][quad]);
                    unrolled!(column < WIDTH, {
                        let weights = i8x64::simd_from(simd, blocks[column][quad].0);
                        tile[row][column] = dot.add(tile[row][column], four, weights);
                    });
                });
            }
            unrolled!(row < ROWS, {
                let sums = &mut sums[row * vectors + first..][..WIDTH];
                unrolled!(column < WIDTH, {
                    let (sum, product) = (&mut sums[column], tile[row][column]);
                    sum.set(if mode == Mode::Add { sum.get(simd) + product } else { product });
                });
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::combine;

    /// Every third output has only the largest weights and every third row only the largest bytes.
    #[test]
    fn every_set_of_instructions_gives_the_exact_product() {
        let noise = |a: usize, b: usize| combine(combine(3, a as u64), b as u64) >> 20;
        let weight = |output: usize, input: usize| match output % 6 {
            0 => 64,
            3 => -64,
            _ => ((noise(output, input) % 129) as i32 - 64) as i8,
        };
        let byte = |row: usize, input: usize| if row % 3 == 2 { 255 } else { noise(input, row) as u8 };
        for instructions in Instructions::available() {
            for (outputs, inputs, zero) in [(5, 3, 0), (40, 50, 126), (96, 128, 255)] {
                let matrix = Matrix::new(&vec![-3; outputs], inputs, zero, weight);
                let (row_bytes, vectors) = (matrix.row_bytes(), matrix.vectors());
                for count in 1..20 {
                    let rows: Vec<u8> =
                        (0..count * row_bytes).map(|at| byte(at / row_bytes, at % row_bytes)).collect();
                    let mut sums = vec![Lanes([7; LANES]); count * vectors];
                    matrix.multiply(instructions, &rows, count, Mode::Add, &mut sums);
                    for (row, output) in (0..count * outputs).map(|at| (at / outputs, at % outputs)) {
                        let product = |input| {
                            (i32::from(byte(row, input)) - i32::from(zero)) * i32::from(weight(output, input))
                        };
                        let found = sums[row * vectors + output / LANES].0[output % LANES];
                        assert_eq!(found, 7 - 3 + (0..inputs).map(product).sum::<i32>(), "{instructions:?}");
                    }
                }
            }
        }
    }
}

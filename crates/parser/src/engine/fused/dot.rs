//! The one step that each processor does its own way: sums of four products of bytes.

use fearless_simd::{i8x64, i16x32, i32x16, prelude::*, u16x32, u32x16};

/// Weights are at most this large, so that two products with a byte always fit in 16 bits.
pub const LARGEST_WEIGHT: i32 = 64;

pub trait Dot: Copy {
    type Simd: Simd;
    /// What is taken from every input, where the instruction wants signed bytes.
    const SHIFT: i32 = 0;
    /// How many rows' sums fit in the registers.
    const ROWS: usize = 4;

    fn simd(self) -> Self::Simd;

    /// Adds to each lane the products of its four weights with the four bytes of `inputs`.
    fn add(self, sums: i32x16<Self::Simd>, inputs: u32, weights: i8x64<Self::Simd>) -> i32x16<Self::Simd>;
}

/// NEON without dot product, SSE2 and plain code multiply the even and the odd bytes in 16 bits.
#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

impl<S: Simd> Dot for Portable<S> {
    type Simd = S;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn add(self, sums: i32x16<S>, inputs: u32, weights: i8x64<S>) -> i32x16<S> {
        let inputs: u16x32<S> = u32x16::splat(self.0, inputs).bitcast();
        let even_inputs: i16x32<S> = (inputs & 0xff).bitcast();
        let odd_inputs: i16x32<S> = (inputs >> 8).bitcast();
        let weights: i16x32<S> = weights.bitcast();
        let pairs = even_inputs * ((weights << 8) >> 8) + odd_inputs * (weights >> 8);
        sums + pairs.pairwise_widening_add()
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, i8x32, i8x64, i16x16, i32x16, kernel, prelude::*};

    use super::Dot;

    impl Dot for Avx512 {
        type Simd = Self;
        const ROWS: usize = 8;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn add(self, sums: i32x16<Self>, inputs: u32, weights: i8x64<Self>) -> i32x16<Self> {
            vnni(self, sums, inputs, weights)
        }
    }

    kernel!(
        #[inline(always)]
        fn vnni(simd: Avx512, sums: i32x16<Avx512>, inputs: u32, weights: i8x64<Avx512>) -> i32x16<Avx512> {
            _mm512_dpbusd_epi32(sums.into(), _mm512_set1_epi32(inputs as i32), weights.into()).simd_into(simd)
        }
    );

    impl Dot for Avx2 {
        type Simd = Self;

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn add(self, sums: i32x16<Self>, inputs: u32, weights: i8x64<Self>) -> i32x16<Self> {
            let (low, high) = weights.split();
            sums + pairs(self, inputs, low).combine(pairs(self, inputs, high)).pairwise_widening_add()
        }
    }

    kernel!(
        #[inline(always)]
        fn pairs(simd: Avx2, inputs: u32, weights: i8x32<Avx2>) -> i16x16<Avx2> {
            _mm256_maddubs_epi16(_mm256_set1_epi32(inputs as i32), weights.into()).simd_into(simd)
        }
    );
}

#[cfg(target_arch = "aarch64")]
pub mod arm {
    #![allow(unsafe_code)]

    use std::arch::{
        aarch64::{int8x16_t, int32x4_t},
        asm,
    };

    use fearless_simd::{Neon, i8x16, i8x64, i32x4, i32x16, prelude::*, u32x4};

    use super::Dot;
    use crate::simd::Instructions;

    /// NEON with `sdot`. Having one proves that the processor has the instruction.
    #[derive(Clone, Copy)]
    pub struct NeonDot(Neon);

    impl NeonDot {
        pub fn new(instructions: Instructions) -> Option<Self> {
            instructions.level.as_neon().filter(|_| instructions.has_arm_dot_product()).map(Self)
        }

        /// Runs code that is compiled with the instruction, so that it can be inlined.
        pub fn vectorize(self, code: impl FnOnce()) {
            #[target_feature(enable = "dotprod")]
            fn run(code: impl FnOnce()) {
                code();
            }
            // SAFETY: `new` saw that the processor has the feature.
            unsafe { run(code) }
        }

        #[inline(always)]
        fn add_four(self, sums: i32x4<Neon>, inputs: i8x16<Neon>, weights: i8x16<Neon>) -> i32x4<Neon> {
            // SAFETY: `new` saw that the processor has the feature.
            unsafe { sdot(sums.into(), inputs.into(), weights.into()) }.simd_into(self.0)
        }
    }

    /// The intrinsic is not stable in our oldest Rust.
    #[inline]
    #[target_feature(enable = "dotprod")]
    fn sdot(mut sums: int32x4_t, inputs: int8x16_t, weights: int8x16_t) -> int32x4_t {
        // SAFETY: the instruction touches only these registers.
        unsafe {
            asm!(
                "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                inout(vreg) sums, in(vreg) inputs, in(vreg) weights,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sums
    }

    impl Dot for NeonDot {
        type Simd = Neon;
        const SHIFT: i32 = 128;

        #[inline(always)]
        fn simd(self) -> Neon {
            self.0
        }

        #[inline(always)]
        fn add(self, sums: i32x16<Neon>, inputs: u32, weights: i8x64<Neon>) -> i32x16<Neon> {
            let inputs: i8x16<Neon> = u32x4::splat(self.0, inputs ^ 0x8080_8080).bitcast();
            let ((low, high), (low_weights, high_weights)) = (sums.split(), weights.split());
            let ((a, b), (c, d)) = (low.split(), high.split());
            let ((for_a, for_b), (for_c, for_d)) = (low_weights.split(), high_weights.split());
            let low = self.add_four(a, inputs, for_a).combine(self.add_four(b, inputs, for_b));
            low.combine(self.add_four(c, inputs, for_c).combine(self.add_four(d, inputs, for_d)))
        }
    }
}

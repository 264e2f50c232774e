//! The vector instructions that the tagger computes with. Every choice gives the same bits.

use fearless_simd::{Level, Simd, SimdFrom, f32x16, i32x16};

use crate::{Error, Result};

/// Names the instructions to use instead of the best, to time or to test them.
const VARIABLE: &str = "ALAMAT_SIMD";

/// A set of vector instructions that this processor has.
#[derive(Debug, Clone, Copy)]
pub struct Instructions {
    pub name: &'static str,
    pub level: Level,
    /// Whether to use Arm's `sdot`. It is only ever set after detecting it.
    #[cfg(target_arch = "aarch64")]
    arm_dot_product: bool,
}

impl Instructions {
    /// The best ones, unless the environment names others.
    pub fn chosen() -> Result<Self> {
        let available = Self::available();
        let Some(name) = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()) else {
            return Ok(available[0]);
        };
        available.iter().copied().find(|instructions| name == instructions.name).ok_or_else(|| {
            let names: Vec<&str> = available.iter().map(|instructions| instructions.name).collect();
            Error::Unavailable(format!("{VARIABLE} is {name:?}, and this processor has {}", names.join(", ")))
        })
    }

    /// All that this processor has, the best first.
    #[allow(clippy::vec_init_then_push, reason = "what is pushed depends on the platform")]
    pub fn available() -> Vec<Self> {
        let mut available = Vec::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let best = Level::new();
            available.extend(best.as_avx512().map(|simd| Self::new("avx512", Level::Avx512(simd))));
            available.extend(best.as_avx2().map(|simd| Self::new("avx2", Level::Avx2(simd))));
            available.extend(best.as_sse4_2().map(|simd| Self::new("sse4.2", Level::Sse4_2(simd))));
        }
        #[cfg(target_arch = "aarch64")]
        {
            if std::arch::is_aarch64_feature_detected!("dotprod") {
                available.push(Self { arm_dot_product: true, ..Self::new("neon-dot", Level::new()) });
            }
            available.push(Self::new("neon", Level::new()));
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        available.push(Self::new("simd128", Level::new()));
        #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
        available.push(Self::new("plain", Level::fallback()));
        available
    }

    fn new(name: &'static str, level: Level) -> Self {
        Self {
            name,
            level,
            #[cfg(target_arch = "aarch64")]
            arm_dot_product: false,
        }
    }

    #[cfg(target_arch = "aarch64")]
    pub fn has_arm_dot_product(self) -> bool {
        self.arm_dot_product
    }
}

pub const LANES: usize = 16;

/// The numbers of one vector, in one cache line.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub struct Lanes<T>(pub [T; LANES]);

impl Lanes<f32> {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: f32x16<S>) {
        self.0 = vector.into();
    }
}

impl Lanes<i32> {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> i32x16<S> {
        i32x16::simd_from(simd, self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: i32x16<S>) {
        self.0 = vector.into();
    }
}

/// Adding this to a float leaves the nearest integer, ties to even, in its low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// Makes a buffer at least this long. What it holds is left from its last use.
pub fn grow<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
}

//! Turns a word's features into its vector, straight from the pack's int8 table.

use fearless_simd::{Level, dispatch, i8x32, i16x32, prelude::*, u8x32};

use super::features::{GROUPS, Keys, SLOTS};
use crate::{
    Error, Pack, Result,
    pack::{Index, Section},
};

/// The section that gives each known feature its row.
pub const VOCABULARY: &str = "vocabulary";
/// The section with the one scale of all rows, as a 32-bit float, and then the rows.
pub const EMBEDDINGS: &str = "embeddings";
/// The numbers in a row.
pub const DIMENSION: usize = 32;
/// The words whose lookups wait for memory together.
const WORDS_AT_ONCE: usize = 16;

/// The sum of the rows of one group of features.
pub type Sum = [i16; DIMENSION];

pub struct Embeddings {
    level: Level,
    vocabulary: Index,
    rows: Section,
    /// What turns a sum into the numbers that the network was trained on.
    pub scale: f32,
}

impl Embeddings {
    /// A vector has the sum of each group of features, side by side.
    pub const WIDTH: usize = GROUPS.len() * DIMENSION;

    pub fn open(pack: &Pack, level: Level) -> Result<Self> {
        let vocabulary = Index::read(pack.section(VOCABULARY)?)?;
        let section = pack.section(EMBEDDINGS)?;
        let rows =
            section.slice(4..section.len()).filter(|rows| rows.len() == vocabulary.count() * DIMENSION);
        match (section.first_chunk(), rows) {
            (Some(scale), Some(rows)) => {
                Ok(Self { level, vocabulary, rows, scale: f32::from_le_bytes(*scale) })
            }
            _ => Err(Error::damaged("the embeddings do not fit the vocabulary")),
        }
    }

    /// Replaces `sums` with the vectors of some words.
    pub fn sum(&self, words: &[Keys], sums: &mut Vec<Sum>) {
        let (rows, _) = self.rows.as_chunks();
        let mut found = [[0; SLOTS]; WORDS_AT_ONCE];
        sums.resize(words.len() * GROUPS.len(), [0; DIMENSION]);
        let (sums, _) = sums.as_chunks_mut::<{ GROUPS.len() }>();
        dispatch!(self.level, simd => {
            for (words, sums) in words.chunks(WORDS_AT_ONCE).zip(sums.chunks_mut(WORDS_AT_ONCE)) {
                let found = &mut found[..words.len()];
                self.vocabulary.positions(words.as_flattened(), found.as_flattened_mut());
                for (positions, sums) in found.iter().zip(sums) {
                    for (group, sum) in GROUPS.into_iter().zip(sums) {
                        *sum = sum_rows(simd, rows, &positions[group]);
                    }
                }
            }
        });
    }
}

/// Position 0, of an empty slot or of a feature that training never saw, has no row.
#[inline(always)]
fn sum_rows<S: Simd>(simd: S, rows: &[[u8; DIMENSION]], positions: &[u32]) -> Sum {
    let mut sum = i16x32::splat(simd, 0);
    for &position in positions {
        let row = rows.get((position as usize).wrapping_sub(1)).unwrap_or(&[0; DIMENSION]);
        let (low, high) = u8x32::simd_from(simd, *row).bitcast::<i8x32<S>>().widen();
        sum += low.combine(high);
    }
    sum.into()
}

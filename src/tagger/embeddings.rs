//! Turns a word's features into its vector, straight from the pack's int8 table.

use wide::{i8x16, i16x16};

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

pub struct Embeddings {
    vocabulary: Index,
    rows: Section,
    scale: f32,
}

impl Embeddings {
    /// A vector has the sum of each group of features, side by side.
    pub const WIDTH: usize = GROUPS.len() * DIMENSION;

    pub fn open(pack: &Pack) -> Result<Self> {
        let vocabulary = Index::read(pack.section(VOCABULARY)?)?;
        let section = pack.section(EMBEDDINGS)?;
        let rows = section.slice(4..section.len()).filter(|rows| rows.len() == vocabulary.len() * DIMENSION);
        match (section.first_chunk(), rows) {
            (Some(scale), Some(rows)) => Ok(Self { vocabulary, rows, scale: f32::from_le_bytes(*scale) }),
            _ => Err(Error::damaged("the embeddings do not fit the vocabulary")),
        }
    }

    /// Appends one word's vector.
    pub fn append(&self, keys: &Keys, vectors: &mut Vec<f32>) {
        let (rows, _) = self.rows.as_chunks::<DIMENSION>();
        let mut own = [&[0; DIMENSION]; SLOTS];
        for (own, row) in own.iter_mut().zip(rows_of(&self.vocabulary, keys)) {
            *own = rows.get((row as usize).wrapping_sub(1)).unwrap_or(own);
        }
        let mut sums = [[i16x16::ZERO; DIMENSION / 16]; GROUPS.len()];
        for (sums, group) in sums.iter_mut().zip(GROUPS) {
            for row in &own[group] {
                for (sum, part) in sums.iter_mut().zip(row.as_chunks::<16>().0) {
                    *sum += i16x16::from(i8x16::new(part.map(u8::cast_signed)));
                }
            }
        }
        let sums = sums.map(|sums| sums.map(i16x16::to_array));
        vectors.extend(sums.as_flattened().as_flattened().iter().map(|&sum| f32::from(sum) * self.scale));
    }
}

/// Each feature's row, counted from 1; 0 for an empty slot or a feature that training never saw.
#[inline]
pub fn rows_of(vocabulary: &Index, keys: &Keys) -> [u32; SLOTS] {
    let mut rows = [0; SLOTS];
    for ((row, position), &key) in rows.iter_mut().zip(vocabulary.positions(keys)).zip(keys) {
        *row = position.map_or(0, |position| position + 1) * u32::from(key != 0);
    }
    rows
}

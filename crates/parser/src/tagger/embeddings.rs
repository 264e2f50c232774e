//! Turns a word's features into its vector, straight from the pack's int8 table.

use wide::{i8x16, i16x16};

use super::features::{GROUPS, Keys, SLOTS, Slot};
use crate::{
    Error, Pack, Result,
    pack::{Index, Section, warm},
};

/// The section that gives each known feature its row.
pub const VOCABULARY: &str = "vocabulary";
/// The section with the one scale of all rows, as a 32-bit float, and then the rows.
pub const EMBEDDINGS: &str = "embeddings";
/// The numbers in a row.
pub const DIMENSION: usize = 32;
/// The words whose lookups wait for memory together.
const WORDS_AT_ONCE: usize = 16;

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

    /// Appends the vectors of some words.
    pub fn append(&self, words: &[Keys], vectors: &mut Vec<f32>) {
        let (rows, _) = self.rows.as_chunks::<DIMENSION>();
        // Row 0, of an empty slot or of a feature that training never saw, is not stored.
        let row = |&row: &u32| rows.get((row as usize).wrapping_sub(1)).unwrap_or(&[0; DIMENSION]);
        let mut found = [[0; SLOTS]; WORDS_AT_ONCE];
        for words in words.chunks(WORDS_AT_ONCE) {
            let found = &mut found[..words.len()];
            self.vocabulary.positions(words.as_flattened(), found.as_flattened_mut());
            warm(
                found
                    .iter()
                    .flat_map(|own| &own[..Slot::Shape as usize])
                    .map(row)
                    .map(|row| row[0] ^ row[DIMENSION - 1]),
            );
            for own in found {
                let sums = GROUPS.map(|group| sum(own[group].iter().map(row)));
                vectors.extend(
                    sums.as_flattened().as_flattened().iter().map(|&sum| f32::from(sum) * self.scale),
                );
            }
        }
    }
}

#[inline]
fn sum<'a>(rows: impl Iterator<Item = &'a [u8; DIMENSION]>) -> [[i16; 16]; DIMENSION / 16] {
    let mut sums = [i16x16::ZERO; DIMENSION / 16];
    for row in rows {
        for (sum, part) in sums.iter_mut().zip(row.as_chunks::<16>().0) {
            *sum += i16x16::from(i8x16::new(part.map(u8::cast_signed)));
        }
    }
    sums.map(i16x16::to_array)
}

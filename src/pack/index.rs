//! A read-only map from hashed keys to fixed-width values, at under three bytes a key.
//!
//! It keeps a 16-bit fingerprint instead of each key, so one absent key in 4,000 finds another's
//! value. Its users only gather evidence, and can bear that.

use zerocopy::{FromBytes, little_endian::U32};

use super::Section;
use crate::{Error, Result};

/// The fingerprints that one lookup compares, from the start of its bucket.
const PROBE: usize = 16;

/// Layout: the counts of buckets and of keys, the values' width, where each bucket starts,
/// the fingerprints with [`PROBE`] more of padding, and the values.
#[derive(Clone)]
pub struct Index {
    bytes: Section,
    buckets: usize,
    len: usize,
    width: usize,
}

const HEADER: usize = 12;

impl Index {
    pub fn read(bytes: Section) -> Result<Self> {
        let malformed = || Error::damaged("a table has the wrong size");
        let (header, _) = <[U32; 3]>::read_from_prefix(&bytes).map_err(|_| malformed())?;
        let [buckets, len, width] = header.map(|number| u128::from(number.get()));
        let size = (HEADER + 2 * PROBE) as u128 + 4 * buckets + len * (2 + width);
        if buckets == 0 || size != bytes.len() as u128 {
            return Err(malformed());
        }
        Ok(Self { bytes, buckets: buckets as usize, len: len as usize, width: width as usize })
    }

    /// How many keys it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Where a key stands, below [`Self::len`]. Keys are well-mixed hashes.
    #[inline]
    pub fn position(&self, key: u64) -> Option<usize> {
        let (starts, fingerprints) = self.bytes[HEADER..].split_at(4 * self.buckets);
        let start = u32::from_le_bytes(*starts[4 * bucket(key, self.buckets)..].first_chunk()?) as usize;
        let probe: &[[u8; 2]; PROBE] = fingerprints.as_chunks().0.get(start..)?.first_chunk()?;
        // Without a branch per fingerprint, this compiles to a few vector instructions.
        let mut first = PROBE as i16;
        for (offset, fingerprint) in (0..).zip(probe) {
            let found = u16::from_le_bytes(*fingerprint) == key as u16;
            first = first.min(if found { offset } else { PROBE as i16 });
        }
        let position = start + first as usize;
        (first < PROBE as i16 && position < self.len).then_some(position)
    }

    /// A key's value, in an index whose values have `WIDTH` bytes.
    #[inline]
    pub fn get<const WIDTH: usize>(&self, key: u64) -> Option<[u8; WIDTH]> {
        let values = &self.bytes[self.bytes.len() - self.len * self.width..];
        values.get(self.position(key)? * WIDTH..)?.first_chunk().copied()
    }

    /// The section for these entries. Where a bucket overflows, which is rare, later ones are lost.
    #[cfg(feature = "corpus")]
    pub fn build<const WIDTH: usize>(mut entries: Vec<(u64, [u8; WIDTH])>) -> Vec<u8> {
        const KEYS_PER_BUCKET: usize = 6;
        let buckets = entries.len() / KEYS_PER_BUCKET + 1;
        entries.sort_by_key(|(key, _)| bucket(*key, buckets));
        let starts = (0..buckets).map(|at| entries.partition_point(|(key, _)| bucket(*key, buckets) < at));
        let numbers = [buckets, entries.len(), WIDTH].into_iter().chain(starts);
        let mut bytes: Vec<u8> = numbers.flat_map(|number| (number as u32).to_le_bytes()).collect();
        bytes.extend(entries.iter().flat_map(|(key, _)| (*key as u16).to_le_bytes()));
        bytes.extend([0; 2 * PROBE]);
        bytes.extend(entries.iter().flat_map(|(_, value)| value));
        bytes
    }
}

#[inline]
fn bucket(key: u64, buckets: usize) -> usize {
    (((key >> 32) * buckets as u64) >> 32) as usize
}

#[cfg(all(test, feature = "corpus"))]
mod tests {
    use super::*;
    use crate::text::combine;

    fn key(number: u32) -> u64 {
        combine(combine(7, number.into()), 1)
    }

    #[test]
    fn finds_its_keys_and_few_others() {
        let entries = (0..20_000).map(|number| (key(number), number.to_le_bytes())).collect();
        let index = Index::read(Section::new(Index::build(entries))).unwrap();
        let found = (0..20_000).filter(|&n| index.get(key(n)) == Some(n.to_le_bytes())).count();
        let imagined = (20_000..40_000).filter(|&n| index.position(key(n)).is_some()).count();
        assert!(found > 19_990 && imagined < 20, "{found} found, {imagined} imagined");
    }

    #[test]
    fn refuses_a_table_of_the_wrong_size() {
        let mut bytes = Index::build(vec![(key(1), [9])]);
        bytes.pop();
        assert!(matches!(Index::read(Section::new(bytes)), Err(Error::DamagedPack(_))));
    }
}

//! A read-only map from hashed keys to fixed-width values, at under three bytes a key.
//!
//! It keeps a 16-bit fingerprint instead of each key, so one absent key in 4,000 finds another's
//! value. Its users only gather evidence, and can bear that.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16};
use smallvec::SmallVec;
use zerocopy::{FromBytes, little_endian::U32};

use super::Section;
use crate::{Error, Result};

/// The fingerprints that one lookup compares, from the start of its bucket.
const PROBE: usize = 16;
/// Looking up this many keys allocates nothing.
const USUAL_KEYS: usize = 128;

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
    pub fn count(&self) -> usize {
        self.len
    }

    /// Writes where each key stands, counted from 1, or else 0. Keys are well-mixed hashes, or 0 for none.
    ///
    /// A lookup is mostly waiting for memory. Each wait has a short loop of its own, in which
    /// those of all the keys overlap, so give it as many keys as there are.
    pub fn positions(&self, keys: &[u64], positions: &mut [u32]) {
        dispatch!(Level::new(), simd => self.probe(simd, keys, positions));
    }

    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S, keys: &[u64], positions: &mut [u32]) {
        let (starts, fingerprints) = self.bytes[HEADER..].split_at(4 * self.buckets);
        let (starts, len) = (starts.as_chunks().0, self.len as u32);
        for (first, &key) in positions.iter_mut().zip(keys) {
            *first = u32::from_le_bytes(starts[bucket(key, starts.len())]).min(len);
        }
        for (position, &key) in positions.iter_mut().zip(keys) {
            let probed = u8x32::from_slice(simd, &fingerprints[2 * *position as usize..][..2 * PROBE]);
            let equal = probed.bitcast::<u16x16<S>>().simd_eq((key as u16).to_le());
            let offset = equal.to_bitmask().trailing_zeros();
            let found = position.wrapping_add(offset);
            let is_found = (offset < PROBE as u32) & (found < len) & (key != 0);
            *position = select_unpredictable(is_found, found.wrapping_add(1), 0);
        }
    }

    /// Each key's value, in an index whose values have `WIDTH` bytes.
    pub fn get<const WIDTH: usize>(&self, keys: &[u64]) -> SmallVec<[Option<[u8; WIDTH]>; USUAL_KEYS]> {
        let (values, _) = self.bytes[self.bytes.len() - self.len * self.width..].as_chunks::<WIDTH>();
        let mut positions = SmallVec::<[u32; USUAL_KEYS]>::from_elem(0, keys.len());
        self.positions(keys, &mut positions);
        let mut found = SmallVec::from_elem(None, keys.len());
        for (found, &position) in found.iter_mut().zip(&positions) {
            // An absent key reads a value too, since a branch would cost more.
            let value = values.get(position.saturating_sub(1) as usize).copied();
            *found = select_unpredictable(position != 0, value, None);
        }
        found
    }

    /// The section for these entries. Where a bucket overflows, which is rare, later ones are lost.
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

/// Reads some bytes, only so that they are in the cache.
#[inline]
pub fn warm(bytes: impl Iterator<Item = u8>) {
    std::hint::black_box(bytes.fold(0, |all, byte| all ^ byte));
}

#[inline]
fn bucket(key: u64, buckets: usize) -> usize {
    (((key >> 32) * buckets as u64) >> 32) as usize
}

#[cfg(test)]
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
        let found = (0..20_000).filter(|&n| index.get(&[key(n)])[0] == Some(n.to_le_bytes())).count();
        let imagined = (20_000..40_000).filter(|&n| index.get::<4>(&[key(n)])[0].is_some()).count();
        assert!(found > 19_990 && imagined < 20, "{found} found, {imagined} imagined");
    }

    #[test]
    fn refuses_a_table_of_the_wrong_size() {
        let mut bytes = Index::build(vec![(key(1), [9])]);
        bytes.pop();
        assert!(matches!(Index::read(Section::new(bytes)), Err(Error::DamagedPack(_))));
    }
}

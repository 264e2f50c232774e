//! From a name or a postcode to the regions that have it.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::Id;
use crate::{
    Pack, Result,
    pack::{Section, warm},
    text::combine,
};

/// Where each bucket starts, and where the last one ends; then the entries, sorted.
pub const SECTION: &str = "regions.names";
pub const BUCKETS: usize = 1 << 13;
/// How many keys are looked up together.
pub const BATCH: usize = 32;

/// The hash of a name's folded letters and digits. It ignores where the words part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// Postcodes are keyed from here, so that no name is taken for one.
    pub const POSTCODE: Self = Self(1);

    #[inline]
    pub fn then(self, text: impl AsRef<[u8]>) -> Self {
        let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(text.as_ref().iter().fold(self.0, step))
    }

    /// Its bucket, and the 23 bits that tell it from the bucket's other keys.
    /// About one absent key in a million finds another's entries.
    #[inline]
    pub fn place(self) -> (usize, u32) {
        let mixed = combine(combine(self.0, 1), 2);
        ((mixed >> 32) as usize % BUCKETS, mixed as u32 >> 9)
    }
}

/// A key's fingerprint, a region's id, and a bit for a loose name; big-endian, so that they sort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Entry([u8; 6]);

impl Entry {
    pub fn new(fingerprint: u32, id: Id, is_loose: bool) -> Self {
        let bits = u64::from(fingerprint) << 25 | u64::from(id.0) << 1 | u64::from(is_loose);
        Self(std::array::from_fn(|at| bits.to_be_bytes()[at + 2]))
    }

    #[inline]
    fn fingerprint(self) -> u32 {
        u32::from_be_bytes([self.0[0], self.0[1], self.0[2], self.0[3]]) >> 9
    }

    #[inline]
    pub fn id(self) -> Id {
        Id(u32::from_be_bytes([self.0[2], self.0[3], self.0[4], self.0[5]]) >> 1 & 0xff_ffff)
    }

    /// Whether the name only hints at the region, as a capital's does at its regency.
    pub fn is_loose(self) -> bool {
        self.0[5] & 1 != 0
    }
}

/// Those of a name's entries whose regions lie in a range.
pub fn within(entries: &[Entry], range: Range<Id>) -> &[Entry] {
    let rest = &entries[entries.partition_point(|entry| entry.id() < range.start)..];
    &rest[..rest.iter().take_while(|entry| entry.id() < range.end).count()]
}

#[inline]
fn matching(bucket: &[Entry], fingerprint: u32) -> &[Entry] {
    let rest = &bucket[bucket.partition_point(|entry| entry.fingerprint() < fingerprint)..];
    &rest[..rest.iter().take_while(|entry| entry.fingerprint() == fingerprint).count()]
}

pub struct Names(Section);

impl Names {
    pub fn open(pack: &Pack) -> Result<Self> {
        pack.section(SECTION).map(Self)
    }

    /// The regions of a name, or the districts of a postcode, in the order of their codes.
    pub fn get(&self, key: Key) -> &[Entry] {
        let (bucket, fingerprint) = key.place();
        matching(self.bucket(bucket).unwrap_or_default(), fingerprint)
    }

    /// Reports the index and the regions of each key that has some.
    pub fn get_all<'a>(&'a self, keys: &[Key], mut found: impl FnMut(usize, &'a [Entry])) {
        for (first, keys) in (0..).step_by(BATCH).zip(keys.chunks(BATCH)) {
            // A lookup waits for memory twice. In loops of their own, the waits of a batch overlap.
            let mut buckets: [(&[Entry], u32); BATCH] = [(&[], 0); BATCH];
            for (slot, key) in buckets.iter_mut().zip(keys) {
                let (bucket, fingerprint) = key.place();
                *slot = (self.bucket(bucket).unwrap_or_default(), fingerprint);
            }
            let buckets = &buckets[..keys.len()];
            let touch = |entries: &[Entry], at: usize| entries.get(at).map_or(0, |entry| entry.0[0]);
            warm(
                buckets
                    .iter()
                    .map(|(entries, _)| touch(entries, 0) ^ touch(entries, entries.len().wrapping_sub(1))),
            );
            for (at, &(entries, fingerprint)) in (first..).zip(buckets) {
                let entries = matching(entries, fingerprint);
                if !entries.is_empty() {
                    found(at, entries);
                }
            }
        }
    }

    #[inline]
    fn bucket(&self, bucket: usize) -> Option<&[Entry]> {
        let (starts, entries) = self.0.split_at_checked(4 * (BUCKETS + 1))?;
        let start = |at: usize| (u32::from_le_bytes(starts.as_chunks().0[at]) as usize).saturating_mul(6);
        <[Entry]>::ref_from_bytes(entries.get(start(bucket)..start(bucket + 1))?).ok()
    }
}

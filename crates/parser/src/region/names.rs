//! From a name or a postcode to the regions that have it.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{Id, fuzzy::is_vowel};
use crate::{
    pack::{Section, warm},
    text::{combine, hash_on},
};

/// Where each bucket starts, and where the last one ends; then the entries, sorted.
pub const SECTION: &str = "regions.names";
const BUCKETS: usize = 1 << 13;
/// How many keys are looked up together.
pub const BATCH: usize = 32;
const FEWEST_CONSONANTS: usize = 3;

/// A key's bucket and fingerprint.
pub type Place = (usize, u32);

/// The hash of a name's folded letters and digits. It ignores where the words part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    /// Postcodes are keyed from here, so that no name is taken for one.
    pub const POSTCODE: Self = Self(1);
    /// So are the phrases that follow a street's word.
    pub const STREET: Self = Self(2);
    const CONSONANTS: Self = Self(3);

    /// The key that a name shares with its forms in text messages: `Balikpapan`, `blkppn`, `blkpapan`.
    /// A name with few consonants has none.
    pub fn of_consonants(letters: &[u8]) -> Option<Self> {
        let (&first, rest) = letters.split_first()?;
        let (mut key, mut last, mut count) = (Self::CONSONANTS.then([first]), first, 1);
        for &letter in rest.iter().filter(|&&letter| !is_vowel(letter)) {
            if std::mem::replace(&mut last, letter) != letter {
                (key, count) = (key.then([letter]), count + 1);
            }
        }
        (count >= FEWEST_CONSONANTS).then_some(key)
    }

    #[inline]
    pub fn then(self, text: impl AsRef<[u8]>) -> Self {
        Self(hash_on(self.0, text.as_ref()))
    }

    /// Its bucket, and the 23 bits that tell it from the bucket's other keys.
    /// About one absent key in a million finds another's entries.
    #[inline]
    pub fn place(self) -> Place {
        let mixed = combine(combine(self.0, 1), 2);
        ((mixed >> 32) as usize % BUCKETS, mixed as u32 >> 9)
    }
}

/// A key's fingerprint, a region's id, and a bit for a loose name; big-endian, so that they sort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Entry([u8; 6]);

impl Entry {
    fn new(fingerprint: u32, id: Id, is_loose: bool) -> Self {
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

/// Where some entries stand in their table.
pub type Found = Range<u32>;

pub struct Names {
    section: Section,
    /// For each bucket, a [`bit`] for each of its fingerprints. It turns most absent keys away.
    filters: Vec<u64>,
}

impl Names {
    pub fn new(section: Section) -> Self {
        let mut names = Self { section, filters: Vec::new() };
        let entries = |bucket| names.entries(names.bucket(bucket)).iter();
        names.filters = (0..BUCKETS)
            .map(|bucket| entries(bucket).fold(0, |filter, entry| filter | bit(entry.fingerprint())))
            .collect();
        names
    }

    /// The section for some keys' places, each with a region and whether the name is loose.
    /// A region that has a name both ways keeps the exact one.
    pub fn build(mut keys: Vec<(Place, Id, bool)>) -> Vec<u8> {
        keys.sort_unstable();
        keys.dedup_by_key(|(place, id, _)| (*place, *id));
        let starts = (0..=BUCKETS).map(|at| keys.partition_point(|((bucket, _), ..)| *bucket < at) as u32);
        let mut bytes: Vec<u8> = starts.flat_map(u32::to_le_bytes).collect();
        for ((_, fingerprint), id, is_loose) in keys {
            bytes.extend(Entry::new(fingerprint, id, is_loose).0);
        }
        bytes
    }

    /// The regions of a name, or the districts of a postcode, in the order of their codes.
    pub fn get(&self, key: Key) -> &[Entry] {
        let (bucket, fingerprint) = key.place();
        if !self.may_have((bucket, fingerprint)) {
            return &[];
        }
        self.entries(self.matching(self.bucket(bucket), fingerprint))
    }

    /// Reports the index and the entries of each key that has some.
    pub fn get_all(&self, keys: &[Key], mut found: impl FnMut(usize, Found)) {
        for (first, keys) in (0..).step_by(BATCH).zip(keys.chunks(BATCH)) {
            // Each key is written down, and only one that passes is counted: a branch would cost more.
            let (mut passed, mut count) = ([(0, Place::default()); BATCH], 0);
            for (at, key) in (first..).zip(keys) {
                passed[count] = (at, key.place());
                count += usize::from(self.may_have(key.place()));
            }
            // In a loop of their own, the waits for memory overlap.
            let (passed, all) = (&passed[..count], self.all());
            warm(passed.iter().map(|&(_, (bucket, fingerprint))| {
                let bucket = self.bucket(bucket);
                all.get(bucket.start as usize + guess(bucket.len(), fingerprint))
                    .map_or(0, |entry| entry.0[0])
            }));
            for &(at, (bucket, fingerprint)) in passed {
                let own = self.matching(self.bucket(bucket), fingerprint);
                if !own.is_empty() {
                    found(at, own);
                }
            }
        }
    }

    #[inline]
    fn may_have(&self, (bucket, fingerprint): Place) -> bool {
        self.filters[bucket] & bit(fingerprint) != 0
    }

    #[inline]
    pub fn entries(&self, found: Found) -> &[Entry] {
        self.all().get(found.start as usize..found.end as usize).unwrap_or_default()
    }

    /// Every entry, with its key's place.
    pub fn places(&self) -> impl Iterator<Item = (Place, Entry)> {
        (0..BUCKETS).flat_map(move |bucket| {
            self.entries(self.bucket(bucket)).iter().map(move |&entry| ((bucket, entry.fingerprint()), entry))
        })
    }

    #[inline]
    fn all(&self) -> &[Entry] {
        let bytes = self.section.get(4 * (BUCKETS + 1)..).unwrap_or_default();
        <[Entry]>::ref_from_prefix(bytes).map_or(&[], |(entries, _)| entries)
    }

    #[inline]
    fn bucket(&self, bucket: usize) -> Found {
        match self.section.as_chunks::<4>().0.get(bucket..bucket + 2) {
            Some(&[start, end]) => u32::from_le_bytes(start)..u32::from_le_bytes(end),
            _ => 0..0,
        }
    }

    /// Fingerprints are evenly spread, so the search starts where one should stand and takes a step or two.
    #[inline]
    fn matching(&self, bucket: Found, fingerprint: u32) -> Found {
        let entries = self.entries(bucket.clone());
        let mut at = guess(entries.len(), fingerprint);
        while at > 0 && entries[at - 1].fingerprint() >= fingerprint {
            at -= 1;
        }
        while entries.get(at).is_some_and(|entry| entry.fingerprint() < fingerprint) {
            at += 1;
        }
        let count = entries[at..].iter().take_while(|entry| entry.fingerprint() == fingerprint).count();
        bucket.start + at as u32..bucket.start + (at + count) as u32
    }
}

#[inline]
fn bit(fingerprint: u32) -> u64 {
    1 << (fingerprint % 64)
}

#[inline]
fn guess(entries: usize, fingerprint: u32) -> usize {
    ((entries as u64 * u64::from(fingerprint)) >> 23) as usize
}

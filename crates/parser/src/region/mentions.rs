//! Finds the exact names of regions, and postcodes, among a text's words.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Regions, WordMap,
    names::{self, BATCH, Entry, Key},
};
use crate::text::{Kind, Words};

/// A text's words with the mentions among them, which the tagger and the resolver both read.
/// Dereferences to the [`Words`].
#[derive(Debug, Clone, Default)]
pub struct Scanned<'a> {
    pub words: Words<'a>,
    /// By where they start, and then by length. They may overlap.
    pub mentions: Vec<Mention>,
}

impl<'a> Scanned<'a> {
    /// A pack without regions finds no mention.
    pub fn new(words: Words<'a>, regions: Option<&Regions>) -> Self {
        Self { mentions: regions.map_or_else(Vec::new, |regions| regions.mentions(&words)), words }
    }
}

impl<'a> std::ops::Deref for Scanned<'a> {
    type Target = Words<'a>;

    fn deref(&self) -> &Words<'a> {
        &self.words
    }
}

/// The bit of a postcode, after those of the levels.
pub const POSTCODE: u8 = 1 << 4;
pub const POSTCODE_DIGITS: usize = 5;
/// The most words of one name.
pub const NAME_WORDS: usize = 7;
/// The most readings of some words that are followed, since a short form may have several.
const READINGS: usize = 8;
/// How many mentions on either side can support one.
const NEIGHBOURS: usize = 16;

/// Some words that are the exact name of a region, or a postcode.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    pub words: Range<usize>,
    /// A bit for each level that has this name: province, regency, district, village, postcode.
    pub levels: u8,
    /// Those of `levels` at which another mention lies above or below a region of this name.
    pub supported: u8,
}

/// One reading of some words, with the regions that it names.
pub struct Hit<'a> {
    pub words: Range<usize>,
    pub entries: &'a [Entry],
    pub is_postcode: bool,
}

/// The keys of some words, as they were typed and with their short forms written out.
pub struct Readings {
    keys: [Key; READINGS],
    count: usize,
}

impl Readings {
    pub fn new() -> Self {
        Self { keys: [Key::default(); READINGS], count: 1 }
    }

    #[inline]
    pub fn push(&mut self, word: &str, long_forms: &[(u64, String)]) {
        for at in 0..self.count {
            for (_, long) in long_forms.iter().take(READINGS - self.count) {
                self.keys[self.count] = self.keys[at].then(long);
                self.count += 1;
            }
            self.keys[at] = self.keys[at].then(word);
        }
    }

    /// The readings of a whole name.
    pub fn of(words: &Words, range: Range<usize>, short_forms: &WordMap<String>) -> Self {
        let mut readings = Self::new();
        range.for_each(|at| readings.push(words.folded(at), short_forms.all(&words[at])));
        readings
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.count]
    }
}

impl Regions {
    /// Every mention in a text, overlapping ones too.
    pub fn mentions(&self, words: &Words) -> Vec<Mention> {
        let mut hits = SmallVec::<[Hit; 16]>::new();
        self.scan(words, 0..words.len(), |hit| hits.push(hit));
        let bare = |hit: &Hit| Mention { words: hit.words.clone(), levels: 0, supported: 0 };
        let mut mentions: Vec<_> = hits.iter().map(bare).collect();
        let bit = |hit: &Hit, id| if hit.is_postcode { POSTCODE } else { self.tree.level(id).bit() };
        for (at, upper) in hits.iter().enumerate() {
            for id in upper.entries.iter().map(|entry| entry.id()) {
                let own = bit(upper, id);
                mentions[at].levels |= own;
                if id.is_village() {
                    continue;
                }
                let extent = self.tree.extent(id);
                for other in at.saturating_sub(NEIGHBOURS)..hits.len().min(at + NEIGHBOURS + 1) {
                    let lower = &hits[other];
                    if lower.words.start < upper.words.end && upper.words.start < lower.words.end {
                        continue;
                    }
                    for inner in names::within(lower.entries, extent.clone()) {
                        if inner.id() != id || lower.is_postcode != upper.is_postcode {
                            mentions[at].supported |= own;
                            mentions[other].supported |= bit(lower, inner.id());
                        }
                    }
                }
            }
        }
        mentions.dedup_by(|reading, first| {
            let is_same = reading.words == first.words;
            if is_same {
                first.levels |= reading.levels;
                first.supported |= reading.supported;
            }
            is_same
        });
        mentions
    }

    /// Reports each name and postcode among some words, by where it starts and then by length.
    pub(super) fn scan<'a>(&'a self, words: &Words, range: Range<usize>, mut found: impl FnMut(Hit<'a>)) {
        let forms =
            range.clone().map(|at| (self.unglue(words.folded(at)).1, self.short_forms.all(&words[at])));
        let forms: SmallVec<[_; 32]> = forms.collect();
        // Each key's words, and whether they are a postcode.
        let mut places = SmallVec::<[(usize, u8, bool); 2 * BATCH]>::new();
        let mut keys = SmallVec::<[Key; 2 * BATCH]>::new();
        for start in range.clone() {
            let mut readings = Readings::new();
            for (count, &(word, long_forms)) in (1..=NAME_WORDS as u8).zip(&forms[start - range.start..]) {
                let last = &words[start + usize::from(count) - 1];
                if count > 1 && last.before.separates() {
                    break;
                }
                // No name holds a number this long.
                if last.kind == Kind::Digits && word.len() > 2 {
                    if count == 1 && word.len() == POSTCODE_DIGITS {
                        keys.push(Key::POSTCODE.then(word));
                        places.push((start, count, true));
                    }
                    break;
                }
                readings.push(word, long_forms);
                for &key in readings.keys() {
                    keys.push(key);
                    places.push((start, count, false));
                }
            }
            if keys.len() >= BATCH || start + 1 == range.end {
                self.names.get_all(&keys, |at, entries| {
                    let (start, count, is_postcode) = places[at];
                    found(Hit { words: start..start + usize::from(count), entries, is_postcode });
                });
                keys.clear();
                places.clear();
            }
        }
    }
}

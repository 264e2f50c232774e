//! Finds the exact names of regions, and postcodes, among a text's words.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Id, Regions, WordMap,
    names::{self, BATCH, Entry, Found, Key},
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
/// The most words of one name.
pub const NAME_WORDS: usize = 7;
/// The most readings of some words that are followed, since a short form may have several.
const READINGS: usize = 8;
/// How many mentions on either side can support one.
const NEIGHBOURS: usize = 16;

/// Some words that are the exact name of a region, or a postcode.
/// Words with a short form are a mention for each of its readings, all with the same levels.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    pub words: Range<usize>,
    /// A bit for each level that has this name: province, regency, district, village, postcode.
    pub levels: u8,
    /// Those of `levels` at which another mention lies above or below a region of this name.
    pub supported: u8,
    entries: Found,
}

impl Mention {
    pub fn is_postcode(&self) -> bool {
        self.levels & POSTCODE != 0
    }
}

/// The keys of some words, as they were typed and with their short forms written out.
pub struct Readings {
    keys: [Key; READINGS],
    count: usize,
}

impl Default for Readings {
    fn default() -> Self {
        Self { keys: [Key::default(); READINGS], count: 1 }
    }
}

impl Readings {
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
        let mut readings = Self::default();
        range.for_each(|at| readings.push(words.folded(at), short_forms.all(&words[at])));
        readings
    }

    pub fn keys(&self) -> &[Key] {
        &self.keys[..self.count]
    }
}

impl Regions {
    /// The regions that a mention names, or the districts of its postcode.
    #[inline]
    pub fn entries(&self, mention: &Mention) -> &[Entry] {
        self.names.entries(mention.entries.clone())
    }

    fn mentions(&self, words: &Words) -> Vec<Mention> {
        let mut mentions = self.scan(words);
        for upper in 0..mentions.len() {
            self.mark_levels(&mut mentions, upper);
        }
        for readings in mentions.chunk_by_mut(|a, b| a.words == b.words).filter(|readings| readings.len() > 1)
        {
            let levels = readings.iter().fold(0, |all, one| all | one.levels);
            let supported = readings.iter().fold(0, |all, one| all | one.supported);
            for reading in readings {
                (reading.levels, reading.supported) = (levels, supported);
            }
        }
        mentions
    }

    /// Sets a mention's levels, and marks it and its neighbours where their regions lie inside its own.
    fn mark_levels(&self, mentions: &mut [Mention], upper: usize) {
        let own = mentions[upper].clone();
        for id in self.entries(&own).iter().map(|entry| entry.id()) {
            let bit = self.bit(&own, id);
            mentions[upper].levels |= bit;
            if id.is_village() {
                continue;
            }
            let extent = self.tree.extent(id);
            for lower in upper.saturating_sub(NEIGHBOURS)..mentions.len().min(upper + NEIGHBOURS + 1) {
                if mentions[lower].words.start < own.words.end && own.words.start < mentions[lower].words.end
                {
                    continue;
                }
                for inner in names::within(self.entries(&mentions[lower]), extent.clone()) {
                    if inner.id() != id || mentions[lower].is_postcode() != own.is_postcode() {
                        mentions[upper].supported |= bit;
                        mentions[lower].supported |= self.bit(&mentions[lower], inner.id());
                    }
                }
            }
        }
    }

    fn bit(&self, mention: &Mention, id: Id) -> u8 {
        if mention.is_postcode() { POSTCODE } else { self.tree.level(id).bit() }
    }

    /// Each name and postcode among the words, by where it starts and then by length.
    fn scan(&self, words: &Words) -> Vec<Mention> {
        let mut forms = SmallVec::<[_; 32]>::new();
        for at in 0..words.len() {
            let word = misread_letter(words, at).unwrap_or_else(|| self.unglue(words.folded(at)).1);
            forms.push((word, self.short_forms.all(&words[at])));
        }
        let mut mentions = Vec::with_capacity(words.len().min(BATCH));
        // Each key's first word, its count of words, and its level if it is a postcode.
        let mut places = SmallVec::<[(usize, u8, u8); 2 * BATCH]>::new();
        let mut keys = SmallVec::<[Key; 2 * BATCH]>::new();
        for start in 0..words.len() {
            let mut readings = Readings::default();
            for (count, &(word, long_forms)) in (1..NAME_WORDS as u8 + 1).zip(&forms[start..]) {
                let last = &words[start + usize::from(count) - 1];
                if count > 1 && last.before.separates() {
                    break;
                }
                // No name holds a number this long.
                if last.kind == Kind::Digits && word.len() > 2 {
                    if count == 1 && word.len() == usize::from(self.vocabulary.postcode_digits) {
                        keys.push(Key::POSTCODE.then(word));
                        places.push((start, count, POSTCODE));
                    }
                    break;
                }
                readings.push(word, long_forms);
                for &key in readings.keys() {
                    keys.push(key);
                    places.push((start, count, 0));
                }
            }
            if keys.len() >= BATCH || start + 1 == words.len() {
                self.names.get_all(&keys, |at, entries| {
                    let (start, count, levels) = places[at];
                    mentions.push(Mention {
                        words: start..start + usize::from(count),
                        levels,
                        supported: 0,
                        entries,
                    });
                });
                keys.clear();
                places.clear();
            }
        }
        mentions
    }
}

/// The letter that text recognition took for a digit, as in `B0g0r`, `Dep0k` or `C1mahi`.
#[inline]
pub fn misread_letter(words: &Words, at: usize) -> Option<&'static str> {
    let word = &words[at];
    if word.kind != Kind::Digits {
        return None;
    }
    match (words.folded(at), word.before.is_empty(), word.after.is_empty()) {
        ("0", true, _) | ("0", _, true) => Some("o"),
        ("1", true, true) => Some("i"),
        ("5", true, true) => Some("s"),
        _ => None,
    }
}

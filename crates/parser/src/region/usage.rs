//! Where real addresses use a phrase: `Kaliurang` after a street's word is nearly always in Sleman.
//!
//! The table has the layout of [`names`](super::names). An entry's id is a regency's, or [`STRAYS`],
//! and its low byte holds two [`Count`]s.

use std::ops::Range;

use super::{
    Id, Regions, WordMap,
    names::{Entry, Key, Names},
};
use crate::{
    Pack,
    text::{Kind, Words},
};

pub const SECTION: &str = "regions.usage";
/// Stands for the uses of a region's name far from every region that has it.
pub const STRAYS: Id = Id(0xff_ff00);
/// The most words and the fewest letters of a phrase.
const PHRASE_WORDS: usize = 3;
const PHRASE_LETTERS: usize = 4;

/// A count in four bits, as twice the binary logarithm of one more.
pub struct Count;

impl Count {
    pub fn pack(first: u32, second: u32) -> u8 {
        let [first, second] =
            [first, second].map(|count| (2.0 * (count as f32 + 1.0).log2()).round().min(15.0) as u8);
        first << 4 | second
    }

    /// The natural logarithms of one more than each of an entry's counts.
    pub fn logarithms(entry: Entry) -> [f32; 2] {
        let byte = entry.id().0 as u8;
        [byte >> 4, byte & 0xf].map(|bits| f32::from(bits) * std::f32::consts::LN_2 / 2.0)
    }
}

/// The logarithms of how often a name strays: on its own, and inside a street's or a building's name.
pub struct Strays {
    pub as_region: f32,
    pub in_street: f32,
}

pub struct Usage {
    pub table: Option<Names>,
    streets: WordMap<()>,
    /// The words that end a phrase.
    fillers: WordMap<()>,
}

impl Usage {
    pub fn open(pack: &Pack, regions: &Regions) -> Self {
        let vocabulary = &regions.vocabulary;
        let markers = vocabulary.markers().map(|(words, _)| words);
        Self {
            table: pack.get(SECTION).map(Names::new),
            streets: WordMap::of(&vocabulary.streets),
            fillers: WordMap::new(
                markers.chain([&vocabulary.streets, &vocabulary.fillers]).map(|words| (words, ())),
            ),
        }
    }

    pub fn follows_street_word(&self, words: &Words, word: usize) -> bool {
        word > 0 && self.streets.has(&words[word - 1])
    }

    pub fn is_filler(&self, words: &Words, word: usize) -> bool {
        words[word].kind != Kind::Letters || self.fillers.has(&words[word])
    }

    /// Reports each phrase among some words, with its key.
    pub fn phrases(&self, words: &Words, range: Range<usize>, mut found: impl FnMut(Range<usize>, Key)) {
        for start in range.clone() {
            let mut key = if self.follows_street_word(words, start) { Key::STREET } else { Key::default() };
            let mut letters = 0;
            for last in start..range.end.min(start + PHRASE_WORDS) {
                if self.is_filler(words, last) || (last > start && words[last].before.separates()) {
                    break;
                }
                key = key.then(words.folded(last));
                letters += words.folded(last).len();
                if letters >= PHRASE_LETTERS {
                    found(start..last + 1, key);
                }
            }
        }
    }

    pub fn strays_key(words: &Words, name: Range<usize>) -> Key {
        name.fold(Key::default(), |key, word| key.then(words.folded(word)))
    }

    pub fn strays(&self, words: &Words, name: Range<usize>) -> Strays {
        // Without counts, every name is taken to stray now and then.
        let Some(table) = &self.table else { return Strays { as_region: 1.0, in_street: 2.0 } };
        let last =
            table.get(Self::strays_key(words, name)).last().filter(|entry| entry.id().branch() == STRAYS);
        let [as_region, in_street] = last.map_or([0.0; 2], |&entry| Count::logarithms(entry));
        Strays { as_region, in_street }
    }
}

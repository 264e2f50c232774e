//! The labels that words and whole names are known to take.

use std::ops::Range;

use crate::{
    Pack, Result,
    pack::Index,
    text::{Words, combine},
};

pub const LEXICON: &str = "lexicon";

/// The most words of a name.
pub const LONGEST_NAME: usize = 6;

/// How a word or a name was labelled where it was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry(pub u16);

impl Entry {
    /// The most labels that an entry can tell apart.
    pub const LABELS: usize = 127;

    /// `label` is the most frequent one, if it ever had one. `count` (0 to 3) says how often it had
    /// that label, `share` (0 to 3) in what part of its uses, and `others` is a 5-bit digest of the
    /// set of other labels that it took.
    #[cfg(feature = "corpus")]
    pub fn new(label: Option<usize>, count: u16, share: u16, others: u16) -> Self {
        Self(label.map_or(0, |label| label as u16 + 1) << 9 | count << 7 | share << 5 | others)
    }

    /// The most frequent label.
    pub fn label(self) -> Option<usize> {
        usize::from(self.0 >> 9).checked_sub(1)
    }

    pub fn code(self) -> u64 {
        self.0.into()
    }
}

#[derive(Clone)]
pub struct Lexicon(pub Index);

impl Lexicon {
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        pack.get(LEXICON).map(|section| Index::read(section).map(Self)).transpose()
    }

    /// What is known of one word, wherever it stood in a name.
    pub fn word(&self, hash: u64) -> Option<Entry> {
        self.entry(word_key(hash))
    }

    /// The runs of words that were seen as a whole name.
    pub fn names(&self, words: &Words) -> impl Iterator<Item = (Range<usize>, Entry)> {
        runs(words).filter_map(|(run, key)| Some((run, self.entry(key)?)))
    }

    fn entry(&self, key: u64) -> Option<Entry> {
        self.0.get(key).map(u16::from_le_bytes).map(Entry)
    }
}

pub fn word_key(hash: u64) -> u64 {
    combine(combine(1, hash), 0)
}

/// Every run of words that could be a name, with its key.
pub fn runs(words: &Words) -> impl Iterator<Item = (Range<usize>, u64)> {
    (0..words.len()).flat_map(move |start| {
        let more = words[start + 1..].iter().take_while(|word| !word.before.separates());
        let run = std::iter::once(&words[start]).chain(more).take(LONGEST_NAME);
        run.zip(start + 1..).scan(2, move |key, (word, end)| {
            *key = combine(*key, word.hash);
            Some((start..end, *key))
        })
    })
}

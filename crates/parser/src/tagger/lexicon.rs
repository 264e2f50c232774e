//! The labels that words and whole names are known to take.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{
    Pack, Result,
    pack::Index,
    text::{Word, combine},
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
    pub fn new(label: Option<usize>, count: u16, share: u16, others: u16) -> Self {
        Self(label.map_or(0, |label| label as u16 + 1) << 9 | count << 7 | share << 5 | others)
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

    /// What is known of each word, wherever it stood in a name, and the runs that were seen as a whole name.
    pub fn look_up(
        &self,
        words: &[Word],
        mut word: impl FnMut(usize, Entry),
        mut name: impl FnMut(Range<usize>, Entry),
    ) {
        let mut keys: SmallVec<[u64; 64]> = words.iter().map(|word| word_key(word.hash)).collect();
        let mut places = SmallVec::<[Range<usize>; 64]>::new();
        runs(words).for_each(|(run, key)| {
            places.push(run);
            keys.push(key);
        });
        for (index, value) in self.0.get(&keys).iter().enumerate() {
            let Some(entry) = value.map(|value| Entry(u16::from_le_bytes(value))) else { continue };
            match index.checked_sub(words.len()) {
                None => word(index, entry),
                Some(run) => name(places[run].clone(), entry),
            }
        }
    }
}

pub fn word_key(hash: u64) -> u64 {
    combine(combine(1, hash), 0)
}

/// Every run of words that could be a name, with its key.
pub fn runs(words: &[Word]) -> impl Iterator<Item = (Range<usize>, u64)> {
    (0..words.len()).flat_map(move |start| {
        let more = words[start + 1..].iter().take_while(|word| !word.before.separates());
        let run = std::iter::once(&words[start]).chain(more).take(LONGEST_NAME);
        run.zip(start + 1..).scan(2, move |key, (word, end)| {
            *key = combine(*key, word.hash);
            Some((start..end, *key))
        })
    })
}

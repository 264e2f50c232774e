//! The labels that words and whole names are known to take.

use std::ops::Range;

use smallvec::SmallVec;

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
    #[cfg(feature = "corpus")]
    pub const LABELS: usize = 127;

    /// `label` is the most frequent one, if it ever had one. `count` (0 to 3) says how often it had
    /// that label, `share` (0 to 3) in what part of its uses, and `others` is a 5-bit digest of the
    /// set of other labels that it took.
    #[cfg(feature = "corpus")]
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

    /// Reports what is known of each word, wherever it stood in a name.
    pub fn words(&self, words: &Words, found: impl FnMut(usize, Entry)) {
        self.look_up(words.iter().map(|word| word_key(word.hash)).enumerate(), found);
    }

    /// Reports the runs of words that were seen as a whole name.
    pub fn names(&self, words: &Words, found: impl FnMut(Range<usize>, Entry)) {
        self.look_up(runs(words), found);
    }

    fn look_up<T>(&self, keys: impl Iterator<Item = (T, u64)>, mut found: impl FnMut(T, Entry)) {
        const AT_ONCE: usize = 8;
        let (mut waiting, mut batch) = (SmallVec::<[T; AT_ONCE]>::new(), [0; AT_ONCE]);
        let mut flush = |waiting: &mut SmallVec<_>, batch: &[u64; AT_ONCE]| {
            for (item, value) in waiting.drain(..).zip(self.0.get(batch)) {
                if let Some(value) = value {
                    found(item, Entry(u16::from_le_bytes(value)));
                }
            }
        };
        keys.for_each(|(item, key)| {
            batch[waiting.len()] = key;
            waiting.push(item);
            if waiting.len() == AT_ONCE {
                flush(&mut waiting, &batch);
            }
        });
        flush(&mut waiting, &batch);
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

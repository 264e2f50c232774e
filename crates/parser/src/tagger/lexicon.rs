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
    /// The words are counted on from one text to the next. The more texts, the more waits for memory overlap.
    pub fn look_up(
        &self,
        texts: &[&[Word]],
        mut word: impl FnMut(usize, Entry),
        mut name: impl FnMut(Range<usize>, Entry),
    ) {
        let most = (1 + LONGEST_NAME) * texts.iter().map(|words| words.len()).sum::<usize>();
        let mut keys = SmallVec::<[u64; 128]>::with_capacity(most);
        let mut places = SmallVec::<[Range<usize>; 128]>::with_capacity(most);
        for word in texts.iter().copied().flatten() {
            keys.push(word_key(word.hash));
        }
        let mut first = 0;
        for words in texts {
            for (run, key) in runs(words) {
                places.push(first + run.start..first + run.end);
                keys.push(key);
            }
            first += words.len();
        }
        let values = self.0.get(&keys);
        let (of_words, of_runs) = values.split_at(first);
        for (index, value) in of_words.iter().enumerate() {
            if let Some(value) = value {
                word(index, Entry(u16::from_le_bytes(*value)));
            }
        }
        for (run, value) in places.iter().zip(of_runs) {
            if let Some(value) = value {
                name(run.clone(), Entry(u16::from_le_bytes(*value)));
            }
        }
    }
}

pub fn word_key(hash: u64) -> u64 {
    combine(combine(1, hash), 0)
}

/// Every run of words that could be a name, with its key. In `a b, c` they are `a`, `a b`, `b` and `c`.
pub fn runs(words: &[Word]) -> impl Iterator<Item = (Range<usize>, u64)> {
    const FIRST_KEY: u64 = 2;
    let (mut start, mut end, mut key) = (0, 0, FIRST_KEY);
    std::iter::from_fn(move || {
        let goes_on =
            end - start < LONGEST_NAME && words.get(end).is_some_and(|next| !next.before.separates());
        if end > start && !goes_on {
            (start, end, key) = (start + 1, start + 1, FIRST_KEY);
        }
        key = combine(key, words.get(end)?.hash);
        end += 1;
        Some((start..end, key))
    })
}

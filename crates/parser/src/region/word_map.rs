//! A small table from single words to what they mean.

use crate::{
    sort,
    text::{Word, hash},
};

/// A word may have several meanings.
#[derive(Clone)]
pub struct WordMap<T> {
    /// Sorted by the words' hashes.
    meanings: Vec<(u64, T)>,
    /// Where each word's meanings start, at its [`slot`] or at the next free one. Others are [`FREE`].
    starts: Vec<u32>,
    /// A [`bit`] for each word, which turns most others away.
    filter: Box<[u64; 64]>,
}

const FREE: u32 = u32::MAX;
const SLOTS_PER_WORD: usize = 2;

impl<T: Clone> Default for WordMap<T> {
    fn default() -> Self {
        Self::new([])
    }
}

/// `count` is a power of two.
#[inline]
fn slot(hash: u64, count: usize) -> usize {
    (hash ^ hash >> 32) as usize & (count - 1)
}

#[inline]
fn bit(hash: u64) -> (usize, u64) {
    ((hash >> 6) as usize % 64, 1 << (hash % 64))
}

/// The starts and the filter for some sorted hashes.
#[inline(never)]
fn index(hashes: &[u64]) -> (Vec<u32>, Box<[u64; 64]>) {
    let count = (SLOTS_PER_WORD * hashes.len()).next_power_of_two();
    let (mut starts, mut start, mut filter) = (vec![FREE; count], 0, Box::new([0; 64]));
    for own in hashes.chunk_by(|a, b| a == b) {
        let mut at = slot(own[0], count);
        while starts[at] != FREE {
            at = (at + 1) % count;
        }
        starts[at] = start;
        start += own.len() as u32;
        let (word, bit) = bit(own[0]);
        filter[word] |= bit;
    }
    (starts, filter)
}

impl<T: Clone> WordMap<T> {
    /// From lists of folded words, parted by spaces, and what each list's words mean.
    pub fn new<'a>(lists: impl IntoIterator<Item = (&'a String, T)>) -> Self {
        Self::from_lists(&mut lists.into_iter())
    }

    /// Not generic in the lists, so that it is compiled once for each kind of meaning.
    #[inline(never)]
    fn from_lists(lists: &mut dyn Iterator<Item = (&String, T)>) -> Self {
        let mut meanings = Vec::new();
        for (words, meaning) in lists {
            for word in words.split_whitespace() {
                meanings.push((hash(word), meaning.clone()));
            }
        }
        sort::by_key(&mut meanings, |(word, _)| *word);
        let hashes: Vec<u64> = meanings.iter().map(|(word, _)| *word).collect();
        let (starts, filter) = index(&hashes);
        Self { meanings, starts, filter }
    }

    pub fn all(&self, word: &Word) -> &[(u64, T)] {
        let Some(start) = self.start(word) else { return &[] };
        let rest = &self.meanings[start..];
        &rest[..rest.iter().take_while(|(other, _)| *other == word.hash).count()]
    }

    pub fn get(&self, word: &Word) -> Option<&T> {
        Some(&self.meanings[self.start(word)?].1)
    }

    pub fn has(&self, word: &Word) -> bool {
        self.start(word).is_some()
    }

    fn start(&self, word: &Word) -> Option<usize> {
        let (at, bit) = bit(word.hash);
        if self.filter[at] & bit == 0 {
            return None;
        }
        let mut at = slot(word.hash, self.starts.len());
        loop {
            let start = self.starts[at] as usize;
            if self.meanings.get(start)?.0 == word.hash {
                return Some(start);
            }
            at = (at + 1) & (self.starts.len() - 1);
        }
    }
}

impl WordMap<()> {
    pub fn of(words: &String) -> Self {
        Self::new([(words, ())])
    }
}

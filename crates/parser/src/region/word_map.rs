//! A small table from single words to what they mean.

use crate::text::{Word, hash};

/// Sorted by the words' hashes. A word may have several meanings.
pub struct WordMap<T> {
    meanings: Vec<(u64, T)>,
    /// A bit for the [`slot`] of each word, which turns most others away without a search.
    slots: [u64; 32],
}

impl<T> Default for WordMap<T> {
    fn default() -> Self {
        Self { meanings: Vec::new(), slots: [0; 32] }
    }
}

fn slot(hash: u64) -> (usize, u64) {
    ((hash >> 32) as usize % 32, 1 << (hash % 64))
}

impl<T: Clone> WordMap<T> {
    /// From lists of folded words, parted by spaces, and what each list's words mean.
    pub fn new<'a>(lists: impl IntoIterator<Item = (&'a String, T)>) -> Self {
        let mut meanings = Vec::new();
        for (words, meaning) in lists {
            meanings.extend(words.split_whitespace().map(|word| (hash(word), meaning.clone())));
        }
        meanings.sort_by_key(|(word, _)| *word);
        let mut slots = [0; 32];
        meanings.iter().map(|(word, _)| slot(*word)).for_each(|(at, bit)| slots[at] |= bit);
        Self { meanings, slots }
    }

    #[inline]
    pub fn all(&self, word: &Word) -> &[(u64, T)] {
        let (at, bit) = slot(word.hash);
        if self.slots[at] & bit == 0 {
            return &[];
        }
        let rest = &self.meanings[self.meanings.partition_point(|(other, _)| *other < word.hash)..];
        &rest[..rest.iter().take_while(|(other, _)| *other == word.hash).count()]
    }

    pub fn get(&self, word: &Word) -> Option<&T> {
        self.all(word).first().map(|(_, meaning)| meaning)
    }

    pub fn has(&self, word: &Word) -> bool {
        self.get(word).is_some()
    }
}

impl WordMap<()> {
    pub fn of(words: &String) -> Self {
        Self::new([(words, ())])
    }
}

//! A small table from single words to what they mean.

use crate::text::{Word, hash};

/// Sorted by the words' hashes. A word may have several meanings.
pub struct WordMap<T>(Vec<(u64, T)>);

impl<T: Clone> WordMap<T> {
    /// From lists of folded words, parted by spaces, and what each list's words mean.
    pub fn new<'a>(lists: impl IntoIterator<Item = (&'a String, T)>) -> Self {
        let mut meanings = Vec::new();
        for (words, meaning) in lists {
            meanings.extend(words.split_whitespace().map(|word| (hash(word), meaning.clone())));
        }
        meanings.sort_by_key(|(word, _)| *word);
        Self(meanings)
    }

    #[inline]
    pub fn all(&self, word: &Word) -> &[(u64, T)] {
        let rest = &self.0[self.0.partition_point(|(other, _)| *other < word.hash)..];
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

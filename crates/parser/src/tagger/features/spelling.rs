//! The features that a word's own letters give.

use std::hint::select_unpredictable;

use super::{Keys, Scene, Slot, set};
use crate::text::{self, Kind, Words, combine, hash, hash_on};

/// A word's kind, length and alphabet, and its case if that counts. `is_ascii` if the word is known to be.
pub fn shape(words: &Words, index: usize, cased: bool, is_ascii: bool) -> u64 {
    let kind = words[index].kind;
    let case = if cased { case(words.typed(index)) } else { 0 };
    let alphabet = if is_ascii { 0 } else { alphabet(kind, words.folded(index)) };
    alphabet << 8 | (words.folded_bytes(index).len().min(14) as u64) << 4 | case << 2 | kind as u64
}

pub fn mark(words: &Words, scene: &Scene, shape: u64, is_ascii: bool, keys: &mut Keys) {
    let word = &words[scene.word];
    // A number's value says little, but its length and its first digits do.
    let (identity, prefix) = select_unpredictable(word.kind == Kind::Digits, (shape, 1), (word.hash, 3));
    let [short_prefix, long_prefix, suffix] = if is_ascii {
        ascii_affixes(words.folded_bytes(scene.word), prefix)
    } else {
        affixes(words.folded(scene.word), prefix)
    };
    set(keys, Slot::Word, word.hash);
    set(keys, Slot::Bigram, combine(scene.previous, identity));
    set(keys, Slot::ShortPrefix, short_prefix);
    set(keys, Slot::LongPrefix, long_prefix);
    set(keys, Slot::Suffix, suffix);
    set(keys, Slot::Shape, shape);
}

/// The hashes of a word's first `count` characters, of those and one more, and of its last three.
fn affixes(word: &str, count: usize) -> [u64; 3] {
    [text::prefix(word, count), text::prefix(word, count + 1), text::suffix(word, 3)].map(hash)
}

/// The same in a fixed number of steps, since a word's length cannot be predicted. `count` is at most 3.
fn ascii_affixes(word: &[u8], count: usize) -> [u64; 3] {
    let (mut hashes, last) = ([hash(""); 3], word.len() - 1);
    for step in 0..4 {
        let in_suffix = word.len().saturating_sub(3) + step;
        for (hash, (at, end)) in
            hashes.iter_mut().zip([(step, count), (step, count + 1), (in_suffix, word.len())])
        {
            *hash =
                select_unpredictable(at < end.min(word.len()), hash_on(*hash, &[word[at.min(last)]]), *hash);
        }
    }
    hashes
}

/// Where a word's highest letter stands in Unicode, which tells its script and often its language.
fn alphabet(kind: Kind, folded: &str) -> u64 {
    if kind != Kind::Letters || folded.is_ascii() {
        return 0;
    }
    folded.chars().max().map_or(0, |letter| u64::from(letter) >> 4)
}

/// 0 for no capital, 1 for a first one, 2 for more.
fn case(typed: &str) -> u64 {
    typed.chars().filter(|character| character.is_uppercase()).take(2).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_words_have_the_affixes_that_any_word_has() {
        for word in (1..=7).map(|length| &"kenanga"[..length]) {
            assert_eq!(
                [1, 3].map(|count| ascii_affixes(word.as_bytes(), count)),
                [1, 3].map(|count| affixes(word, count))
            );
        }
    }
}

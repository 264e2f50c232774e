//! The ways in which people's typing departs from the proper form.

use std::ops::Range;

use alamat_parser::text::{Gap, Kind, Words};
use rand::{Rng, seq::IndexedRandom};

use crate::corpus::{Example, Random};

#[derive(Debug, Clone, Copy)]
pub enum Noise {
    /// One letter dropped, doubled, swapped or changed.
    Typo,
    /// Two words written as one.
    Join,
    /// One word written as two.
    Split,
    /// One word without its vowels.
    Consonants,
    /// One word cut to its first letters.
    Cut,
    /// Each word's first letter, as one word.
    Initials,
    /// No space after punctuation.
    Glue,
    /// Spaces in place of the punctuation between words.
    Bare,
    /// Spaces in place of line breaks.
    Flatten,
}

/// Bytes of a text, and what takes their place.
pub type Edit = (Range<usize>, String);

/// Makes edits, given in text order and counted from `start`, and moves the labels along.
pub fn edit(example: &mut Example, start: usize, edits: Vec<Edit>) {
    for (bytes, with) in edits.into_iter().rev() {
        let bytes = start + bytes.start..start + bytes.end;
        let inside = |offset: usize| bytes.start < offset && offset < bytes.end;
        let mut ranges = example.spans.iter().map(|span| &span.bytes).chain(&example.unsure);
        if !ranges.any(|range| inside(range.start) || inside(range.end)) {
            example.replace(bytes, &with);
        }
    }
}

impl Noise {
    /// None where the text has nothing that this noise applies to.
    pub fn edits(self, text: &str, random: &mut Random) -> Vec<Edit> {
        let words = Words::split(text);
        let gaps = words.windows(2).map(|pair| (pair[0].bytes.end..pair[1].bytes.start, &pair[0], &pair[1]));
        match self {
            Self::Typo => respell(&words, 4, random, typo),
            Self::Split => respell(&words, 7, random, split),
            Self::Consonants => respell(&words, 5, random, |word, _| {
                word[..1].chars().chain(word[1..].chars().filter(|&letter| !is_vowel(letter))).collect()
            }),
            Self::Cut => respell(&words, 6, random, |word, random| word[..random.random_range(3..=4)].into()),
            Self::Initials if words.len() < 2 => Vec::new(),
            Self::Initials => {
                let initials = (0..words.len()).filter_map(|index| words.typed(index).chars().next());
                vec![(words.bytes(0..words.len()), initials.collect())]
            }
            Self::Join => {
                let spaces: Vec<_> = gaps.filter(|(_, word, _)| word.after == Gap::SPACE).collect();
                spaces.choose(random).map(|(gap, ..)| (gap.clone(), String::new())).into_iter().collect()
            }
            Self::Glue => gaps
                .filter(|(gap, ..)| !text[gap.clone()].trim().is_empty())
                .map(|(gap, ..)| (gap.clone(), text[gap].replace(' ', "")))
                .collect(),
            Self::Bare => gaps
                .filter(|(_, word, next)| word.kind != Kind::Digits || next.kind != Kind::Digits)
                .filter(|(_, word, _)| word.after.has(Gap::COMMA | Gap::DOT | Gap::COLON))
                .map(|(gap, word, _)| (gap, if word.after.has(Gap::LINE) { "\n" } else { " " }.into()))
                .collect(),
            Self::Flatten => text.match_indices('\n').map(|(at, _)| (at..at + 1, " ".into())).collect(),
        }
    }
}

/// Changes one of the words that have at least `length` letters.
fn respell(
    words: &Words,
    length: usize,
    random: &mut Random,
    change: impl Fn(&str, &mut Random) -> String,
) -> Vec<Edit> {
    let fits = |word: &str| word.len() >= length && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    let fitting: Vec<_> = (0..words.len()).filter(|&index| fits(words.typed(index))).collect();
    let Some(&index) = fitting.choose(random) else { return Vec::new() };
    vec![(words[index].bytes.clone(), change(words.typed(index), random))]
}

fn typo(word: &str, random: &mut Random) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let at = random.random_range(1..letters.len());
    let others = if is_vowel(letters[at]) { "aeiou" } else { "bcdghjklmnprstwy" }.as_bytes();
    match random.random_range(0..7) {
        0..=2 => _ = letters.remove(at),
        3 => letters.insert(at, letters[at]),
        4 if at > 1 => letters.swap(at - 1, at),
        _ => letters[at] = others[random.random_range(0..others.len())].into(),
    }
    letters.into_iter().collect()
}

/// Parts a word before a syllable near its middle.
fn split(word: &str, random: &mut Random) -> String {
    let opens = |&at: &usize| !word[at..].starts_with(is_vowel) && word[at + 1..].starts_with(is_vowel);
    let syllables: Vec<_> = (3..word.len() - 3).filter(opens).collect();
    syllables.choose(random).map_or_else(|| word.into(), |&at| format!("{} {}", &word[..at], &word[at..]))
}

fn is_vowel(letter: char) -> bool {
    "aeiou".contains(letter.to_ascii_lowercase())
}

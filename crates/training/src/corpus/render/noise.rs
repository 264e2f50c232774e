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
    /// Other digits in each number. A long one keeps its start, which tells a phone from a price.
    Digits,
    /// Some characters as the ones that they look like, as OCR reads them.
    Misread,
    /// Nothing between words but their capitals.
    Camel,
    /// One punctuation mark in place of every space.
    Dotted,
    /// Most long words without most of their vowels, as in an SMS.
    Vowelless,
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
            Self::Digits => renumber(&words, random),
            Self::Misread => misread(text, random),
            Self::Camel => camel(&words),
            Self::Dotted => {
                let mark = [".", ".", "_", "-", ",", ",,", "/", ".."].choose(random).copied().unwrap_or(".");
                gaps.filter(|(_, word, _)| word.after.has(Gap::SPACE))
                    .map(|(gap, ..)| (gap, mark.into()))
                    .collect()
            }
            Self::Vowelless => vowelless(&words, random),
            Self::Flatten => text.match_indices('\n').map(|(at, _)| (at..at + 1, " ".into())).collect(),
        }
    }
}

fn renumber(words: &Words, random: &mut Random) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, word) in words.iter().enumerate().filter(|(_, word)| word.kind == Kind::Digits) {
        let typed = words.typed(index);
        let follows_digits = index > 0 && words[index - 1].kind == Kind::Digits;
        let kept = match typed.len() {
            _ if !typed.is_ascii() || word.before.has(Gap::PLUS) && typed.len() <= 3 => continue,
            3..=5 if follows_digits && typed.starts_with('8') => 2,
            3..=5 if follows_digits && typed.len() > 3 => 0,
            length => (length - 1).min(3),
        };
        let lowest = u32::from(typed.len() <= 3 && typed[..kept].bytes().all(|digit| digit == b'0'));
        let digits =
            (kept..typed.len()).filter_map(|_| char::from_digit(random.random_range(lowest..10), 10));
        edits.push((word.bytes.start + kept..word.bytes.end, digits.collect()));
    }
    edits
}

fn misread(text: &str, random: &mut Random) -> Vec<Edit> {
    const LOOKALIKES: [(char, char, f64); 6] = [
        ('0', 'o', 0.4),
        ('o', '0', 0.15),
        ('1', 'l', 0.1),
        ('1', 'i', 0.05),
        ('l', 'i', 0.1),
        ('i', '1', 0.02),
    ];
    let mut edits = Vec::new();
    for (at, character) in text.char_indices() {
        let character = character.to_ascii_lowercase();
        let read =
            LOOKALIKES.iter().find(|&&(typed, _, chance)| typed == character && random.random_bool(chance));
        edits.extend(read.map(|&(_, read, _)| (at..at + 1, read.to_string())));
    }
    edits
}

fn camel(words: &Words) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if index > 0 && (word.kind, words[index - 1].kind) != (Kind::Digits, Kind::Digits) {
            edits.push((words[index - 1].bytes.end..word.bytes.start, String::new()));
        }
        let mut letters = words.typed(index).to_lowercase();
        if let Some(first) = letters.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        edits.push((word.bytes.clone(), letters));
    }
    edits.retain(|(bytes, _)| !bytes.is_empty());
    edits
}

fn vowelless(words: &Words, random: &mut Random) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, word) in words.iter().enumerate().filter(|(_, word)| word.kind == Kind::Letters) {
        if word.bytes.len() >= 4 && random.random_bool(0.6) {
            let mut letters = words.typed(index).chars();
            let mut short = String::from_iter(letters.next());
            short.extend(letters.filter(|&letter| !is_vowel(letter) || random.random_bool(0.25)));
            edits.push((word.bytes.clone(), short));
        }
    }
    edits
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

//! Numbers that are not typed in digits: dictated as words, or misread by OCR.

use std::ops::Range;

use super::rules::Spoken;
use crate::{
    region::WordMap,
    text::{Gap, Kind, Words},
};

/// The most words of one number: those of a dictated phone number.
const LONGEST: usize = 16;

#[derive(Clone)]
enum Meaning {
    /// A digit, or a number that is one word, such as `sebelas`.
    Number(u32),
    /// What multiplies the digit before it, such as `puluh`.
    Scale(u32),
    /// What adds ten to the digit before it.
    Teen,
    Letter(String),
}

pub struct Numerals(WordMap<Meaning>);

impl Numerals {
    pub fn new(spoken: &Spoken) -> Self {
        let numbers = spoken.numbers.iter().map(|(word, &number)| (word, Meaning::Number(number)));
        let scales = spoken.scales.iter().map(|(word, &scale)| (word, Meaning::Scale(scale)));
        let letters = spoken.letters.iter().map(|(word, letter)| (word, Meaning::Letter(letter.clone())));
        Self(WordMap::new(numbers.chain(scales).chain(letters).chain([(&spoken.teen, Meaning::Teen)])))
    }

    /// The digits and letters that some words spell: `5A` for `lima a`, `002` for `0O2`.
    /// `None` where they are typed as they should be, or where a word is no part of a number.
    pub fn read(&self, words: &Words, range: Range<usize>) -> Option<String> {
        if range.len() > LONGEST || words[range.clone()].iter().all(|word| word.kind == Kind::Digits) {
            return None;
        }
        misread(words, range.clone()).or_else(|| self.dictated(words, range))
    }

    /// The digits of a number that has no letters, however it is typed.
    pub fn digits(&self, words: &Words, range: Range<usize>) -> Option<String> {
        let digits =
            self.read(words, range.clone()).unwrap_or_else(|| range.map(|at| words.folded(at)).collect());
        digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits)
    }

    /// Adds up a number while its parts get smaller (`seratus dua puluh` is 120), and otherwise
    /// starts the next one (`kosong empat` is 04).
    fn dictated(&self, words: &Words, mut range: Range<usize>) -> Option<String> {
        let (mut value, mut has_number) = (String::new(), false);
        let mut sum: Option<u32> = None;
        while let Some(at) = range.next() {
            let Some(&Meaning::Number(mut part)) = self.0.get(&words[at]) else {
                value.extend(sum.take().map(|sum| sum.to_string()));
                match self.0.get(&words[at]) {
                    Some(Meaning::Letter(letter)) => value.push_str(letter),
                    None if words[at].kind == Kind::Digits || words.folded(at).len() <= 2 => {
                        value.push_str(&words.folded(at).to_uppercase());
                    }
                    _ => return None,
                }
                continue;
            };
            has_number = true;
            match range.clone().next().and_then(|next| self.0.get(&words[next])) {
                Some(Meaning::Scale(scale)) => (part, range.start) = (part.saturating_mul(*scale), at + 2),
                Some(Meaning::Teen) => (part, range.start) = (part.saturating_add(10), at + 2),
                _ => {}
            }
            let unit = 10_u32.saturating_pow(part.max(1).ilog10() + 1);
            match sum.filter(|&sum| part > 0 && sum > 10 && sum.is_multiple_of(unit)) {
                Some(larger) => sum = Some(larger.saturating_add(part)),
                None => value.extend(sum.replace(part).map(|sum| sum.to_string())),
            }
        }
        value.extend(sum.map(|sum| sum.to_string()));
        has_number.then_some(value)
    }
}

/// The digits of a number with O for 0, or with I or l for 1 before its last digit.
fn misread(words: &Words, range: Range<usize>) -> Option<String> {
    let last_digits = range.clone().rfind(|&at| words[at].kind == Kind::Digits)?;
    let mut digits = String::new();
    for at in range.clone() {
        let (word, is_apart) =
            (&words[at], at > range.start && words[at].before.has(Gap::SLASH | Gap::COMMA));
        let touches = word.before.is_empty() || word.after.is_empty() || words.folded(at).len() > 2;
        for character in words.folded(at).chars() {
            digits.push(match character {
                _ if is_apart => return None,
                '0'..='9' => character,
                'o' if touches => '0',
                'i' | 'l' if touches && at < last_digits => '1',
                _ => return None,
            });
        }
    }
    Some(digits)
}

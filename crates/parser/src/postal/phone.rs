//! What a phone number looks like.

use std::ops::Range;

use super::rules::{Phone, Plan};
use crate::text::{Gap, Kind, Words};

/// The most groups of digits in one number.
pub const GROUPS: usize = 8;
/// The digits of a foreign number, with its country's code.
const FOREIGN_DIGITS: Range<usize> = 9..16;

/// What most countries dial in place of the plus sign.
const EXIT_CODE: &str = "00";

impl Plan {
    fn holds(&self, national: &str) -> bool {
        (self.digits[0]..=self.digits[1]).contains(&national.len())
            && self.starts.iter().any(|start| national.starts_with(start))
    }
}

/// Whether a word goes on with the number that the word before it is part of.
pub fn continues(words: &Words, word: usize) -> bool {
    let parting = Gap(!(Gap::SPACE | Gap::DASH | Gap::DOT | Gap::OPEN | Gap::CLOSE).0);
    let is_digits = |word: usize| words.get(word).is_some_and(|word| word.kind == Kind::Digits);
    word > 0 && is_digits(word - 1) && is_digits(word) && !words[word].before.has(parting)
}

impl Phone {
    /// The E.164 form of some digits, if they are a whole phone number.
    pub fn international(&self, digits: &str, has_plus: bool) -> Option<String> {
        if let Some(rest) = digits.strip_prefix(EXIT_CODE).filter(|rest| !rest.starts_with('0')) {
            return self.international(rest, true);
        }
        let abroad = digits.strip_prefix(&self.country_code);
        // People write the trunk prefix after the country's code too, and spreadsheets drop it.
        let national = match abroad.unwrap_or(digits).strip_prefix(&self.trunk).or(abroad) {
            Some(national) => {
                Some(national).filter(|national| self.mobile.holds(national) || self.fixed.holds(national))
            }
            None if has_plus => {
                return FOREIGN_DIGITS.contains(&digits.len()).then(|| format!("+{digits}"));
            }
            None => Some(digits).filter(|national| self.mobile.holds(national)),
        };
        Some(["+", &self.country_code, national?].concat())
    }

    /// Whether a word starts as a phone number does.
    pub fn may_start(&self, word: &str) -> bool {
        word.starts_with(&self.trunk) || word.starts_with(&self.country_code)
    }

    fn national<'a>(&self, international: &'a str) -> Option<&'a str> {
        international.strip_prefix('+')?.strip_prefix(&self.country_code)
    }

    pub fn is_mobile(&self, international: &str) -> bool {
        self.national(international).is_some_and(|national| self.mobile.holds(national))
    }

    /// An E.164 number as it is dialled at home, in groups. A foreign one keeps its plus sign.
    pub fn local(&self, international: &str) -> String {
        let (start, digits, first) = match self.national(international) {
            Some(national) => {
                let plan = if self.mobile.holds(national) { &self.mobile } else { &self.fixed };
                let group = plan.first_group.iter().rfind(|(start, _)| national.starts_with(*start));
                (&*self.trunk, national, group.map_or(3, |(_, digits)| *digits as usize))
            }
            None => ("+", international.trim_start_matches('+'), 3),
        };
        let mut local = start.to_owned();
        for (at, digit) in digits.chars().enumerate() {
            if at == first || (at == first + 4 && digits.len() > at + 2) {
                local.push('-');
            }
            local.push(digit);
        }
        local
    }
}

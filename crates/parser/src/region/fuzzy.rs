//! Names with mistakes in them, and names shortened in ways that no table lists.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Id, Level, Regions,
    mentions::misread_letter,
    names::{Entry, Key},
    tree::letter_set,
};
use crate::text::Words;

/// The fewest letters of a name in which one, two and three mistakes are forgiven.
const LETTERS_FOR_MISTAKES: [usize; 3] = [4, 8, 15];
/// The most letters that are compared.
const LETTERS: usize = 48;
/// The most ways to write out the short forms of some words.
const SPELLINGS: usize = 4;

/// A name's letters and digits, in lower case.
pub type Letters = SmallVec<[u8; LETTERS]>;
pub type Spellings = SmallVec<[Letters; SPELLINGS]>;

/// How some words spell a region's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Exact,
    /// The words only hint at the region, as a capital's name does at its regency.
    Loose,
    /// Exact, but the words and their title are a regency's name, and the region is a smaller place.
    Namesake,
    Misspelt {
        mistakes: u8,
    },
    /// So many of the name's letters are left out.
    Shortened {
        vowels: u8,
        consonants: u8,
    },
}

impl Spelling {
    /// Orders the spellings of one name, the closest first.
    pub fn distance(self) -> usize {
        match self {
            Self::Exact | Self::Loose | Self::Namesake => 0,
            Self::Misspelt { mistakes } => 3 * usize::from(mistakes),
            Self::Shortened { vowels, consonants } => 2 + usize::from(vowels) + 2 * usize::from(consonants),
        }
    }
}

pub fn letters(name: &str) -> Letters {
    each_letter(name.as_bytes()).collect()
}

pub fn each_letter(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase)
}

impl Regions {
    /// The letters of some words as they were typed, then with their short forms written out.
    pub(super) fn spellings(&self, words: &Words, range: Range<usize>) -> Spellings {
        let mut spellings = Spellings::from_elem(Letters::new(), 1);
        for word in range {
            let typed = misread_letter(words, word).unwrap_or_else(|| self.unglue(words.folded(word)).1);
            for at in 0..spellings.len() {
                for (_, long) in self.short_forms.all(&words[word]).iter().take(SPELLINGS - spellings.len()) {
                    spellings.push(spellings[at].iter().copied().chain(long.bytes()).collect());
                }
                spellings[at].extend_from_slice(typed.as_bytes());
            }
        }
        spellings.retain(|spelling| spelling.len() <= LETTERS);
        spellings
    }

    /// Whether the words that name a rural regency are a town's in it, rather than a form of its name.
    pub fn is_town(&self, regency: Id, typed: &str) -> bool {
        let (typed, name) = (letters(typed), letters(self.bare(regency, &self.name(regency))));
        self.tree.level(regency) == Level::Regency
            && self.log_weight(regency) == 0.0
            && typed.len() > LETTERS_FOR_MISTAKES[0]
            && compare(&typed, &name).is_none()
            && !is_shortening(&typed, &name)
            && !is_shortening(&name, &typed)
    }

    /// Reports the regions, anywhere, of each name that is one mistake away.
    pub(super) fn near(&self, typed: &[u8], mut found: impl FnMut(&[Entry])) {
        let mut keys = Vec::with_capacity(54 * typed.len());
        let mut report = |key| keys.push(key);
        // People seldom get the first letter wrong, and a number is never a slip.
        for at in (1..=typed.len()).filter(|&at| !typed.get(at).is_some_and(u8::is_ascii_digit)) {
            let (start, rest) = (Key::default().then(&typed[..at]), &typed[at..]);
            // Putting a letter before its twin is the same as putting it after.
            let others = (b'a'..=b'z').filter(|letter| rest.first() != Some(letter));
            for key in others.map(|letter| start.then([letter])) {
                report(key.then(rest));
                rest.get(1..).into_iter().for_each(|rest| report(key.then(rest)));
            }
            match rest {
                [a, b, ..] if a == b => {}
                [a, b, rest @ ..] => {
                    report(start.then([*b, *a]).then(rest));
                    report(start.then([*b]).then(rest));
                }
                [_] => report(start),
                [] => {}
            }
        }
        self.names.get_all(&keys, |_, entries| found(self.names.entries(entries)));
    }
}

/// Rules out most names by their letters alone: each typed one that a name lacks is a mistake.
pub struct Sieve {
    letters: u32,
    forgiven: usize,
}

impl Sieve {
    pub fn new(typed: &[u8]) -> Self {
        Self { letters: letter_set(typed), forgiven: forgiven(typed.len()) }
    }

    pub fn passes(&self, name: u32) -> bool {
        (self.letters & !name).count_ones() as usize <= self.forgiven
    }
}

fn forgiven(letters: usize) -> usize {
    LETTERS_FOR_MISTAKES.iter().filter(|&&least| letters >= least).count()
}

/// How the typed letters differ from a name's, if they are alike at all.
pub fn compare(typed: &[u8], name: &[u8]) -> Option<Spelling> {
    let has_same_start = typed.first() == name.first();
    let forgiven = forgiven(typed.len().min(name.len()));
    let forgiven = forgiven.saturating_sub(usize::from(!has_same_start && typed.len() < 6));
    let mistakes = (0..=forgiven).find(|&mistakes| is_within(typed, name, mistakes));
    let spelling = match mistakes {
        Some(mistakes @ (0 | 1)) => Spelling::Misspelt { mistakes: mistakes as u8 },
        _ if has_same_start && is_shortening(typed, name) => {
            let vowels = count_vowels(name) - count_vowels(typed);
            Spelling::Shortened {
                vowels: vowels as u8,
                consonants: (name.len() - typed.len() - vowels) as u8,
            }
        }
        _ => Spelling::Misspelt { mistakes: mistakes? as u8 },
    };
    let [own, other] = [typed, name].map(|letters| letters.iter().filter(|byte| byte.is_ascii_digit()));
    own.eq(other).then_some(spelling)
}

pub fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
}

fn count_vowels(letters: &[u8]) -> usize {
    letters.iter().filter(|&&letter| is_vowel(letter)).count()
}

/// Whether so many letters put in, left out, replaced or swapped turn one into the other.
fn is_within(a: &[u8], b: &[u8], mistakes: usize) -> bool {
    if a.len().abs_diff(b.len()) > mistakes {
        return false;
    }
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same..], &b[same..]);
    if a.is_empty() || b.is_empty() {
        return true;
    }
    let after = |in_a: usize, in_b: usize| is_within(&a[in_a..], &b[in_b..], mistakes - 1);
    let is_swapped = a.get(1) == b.first() && a.first() == b.get(1);
    mistakes > 0 && (after(1, 1) || after(1, 0) || after(0, 1) || (is_swapped && after(2, 2)))
}

/// Whether the typed letters are the name's with some left out.
fn is_shortening(typed: &[u8], name: &[u8]) -> bool {
    let mut rest = name.iter();
    typed.len() >= 3 && typed.iter().all(|letter| rest.any(|other| other == letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelling(typed: &str, name: &str) -> Option<Spelling> {
        compare(&letters(typed), &letters(name))
    }

    #[test]
    fn forgives_more_in_longer_names() {
        for typed in ["cilandk", "cilandakk", "cilnadak", "cilandek", "silandak"] {
            assert_eq!(spelling(typed, "Cilandak"), Some(Spelling::Misspelt { mistakes: 1 }), "{typed}");
        }
        assert_eq!(spelling("pesangrahen", "Pesanggrahan"), Some(Spelling::Misspelt { mistakes: 2 }));
        assert_eq!(spelling("tibit", "Tebet"), None);
        assert_eq!(spelling("bato", "Wato"), None);
    }

    #[test]
    fn takes_shortenings_but_no_other_number() {
        assert_eq!(spelling("mtrmn", "Matraman"), Some(Spelling::Shortened { vowels: 3, consonants: 0 }));
        assert_eq!(spelling("mtr", "Matraman"), Some(Spelling::Shortened { vowels: 3, consonants: 2 }));
        assert_eq!(spelling("traman", "Matraman"), None);
        assert_eq!(spelling("sukadamai 2", "Sukadamai 1"), None);
    }
}

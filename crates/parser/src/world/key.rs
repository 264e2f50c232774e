//! A string that is equal for two texts that name one door.
//!
//! It is the country's code and a hash of the door's parts, each without its spaces and punctuation and with
//! its terms in one spelling: `12 N. Main St, Apt 4` and `12 North Main Street #4` are `northmainstreet12|4`.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::conventions::{Country, Language};
use crate::{
    Address, Element,
    labels::*,
    region::WordMap,
    text::{Kind, Word, Words, combine, hash, hex_digits},
};

/// The fewest characters of a whole postcode, in the countries where one tells the town.
const WHOLE_POSTCODE: usize = 5;

/// A language's terms.
pub struct Speller {
    terms: Vec<String>,
    /// For each spelling, an index into the terms.
    spellings: WordMap<usize>,
    endings: Vec<(String, String)>,
    letters: Vec<(String, String)>,
    number_words: WordMap<()>,
}

impl Speller {
    pub fn new(Language { terms, endings, letters, number_words }: Language) -> Self {
        Self {
            spellings: WordMap::new(terms.values().zip(0..)),
            terms: terms.into_keys().collect(),
            endings,
            letters,
            number_words: WordMap::of(&number_words),
        }
    }
}

/// Those of a country's languages, the main one first.
type Spellers<'a> = SmallVec<[&'a Speller; 3]>;

pub fn of<'a>(
    words: &'a Words<'a>,
    address: &'a Address,
    code: &str,
    country: &Country,
    spellers: Spellers<'a>,
) -> Option<String> {
    let mut door = Door { words, address, spellers, text: String::with_capacity(64) };
    if !(door.add_premises() && door.add_town(country)) {
        return None;
    }
    let digest = combine(hash(&door.text), 0);
    let mut key = door.text;
    key.clear();
    key.extend([code, "-"]);
    key.extend(hex_digits(digest));
    Some(key)
}

/// A door's parts, as they are written down for the hash.
struct Door<'a> {
    words: &'a Words<'a>,
    address: &'a Address,
    spellers: Spellers<'a>,
    text: String,
}

impl<'a> Door<'a> {
    /// Returns whether the address names one building or box.
    fn add_premises(&mut self) -> bool {
        if self.has(PO_BOX) {
            self.text.push('#');
            self.add_numbers(PO_BOX);
            return self.text.contains(char::is_numeric);
        }
        // In Japan and in many villages, houses are numbered within a quarter.
        let way = if self.has(STREET) { STREET } else { SUBURB };
        self.add_names(way);
        if self.elements(HOUSE_NUMBER).any(|number| number.text.contains(char::is_numeric)) {
            self.add_numbers(HOUSE_NUMBER);
        } else if self.has(POI) {
            self.text.push('@');
            self.add_names(POI);
        } else {
            return false;
        }
        for label in [STAIRCASE, FLOOR, UNIT] {
            self.text.push('|');
            self.add_numbers(label);
        }
        self.has(way)
    }

    /// Returns whether the address names a town.
    fn add_town(&mut self, country: &Country) -> bool {
        self.text.push('|');
        let start = self.text.len();
        for postcode in self.elements(POSTCODE).take(1) {
            self.text.extend(self.phrase(postcode).split(' '));
        }
        // A postcode's extension, as in `45402-1234`, is often left out.
        if let Some(length) = country.postcode_length.filter(|_| self.text.len() - start >= WHOLE_POSTCODE) {
            self.text.truncate(self.text.floor_char_boundary(start + length));
            return true;
        }
        self.text.push('|');
        self.add_names(CITY);
        if self.has(POSTCODE) {
            return true;
        }
        // Without a postcode, only the other levels tell a town or a street from its namesakes.
        for label in [SUBURB, DISTRICT, COUNTY] {
            self.text.push('|');
            if label != SUBURB || self.has(STREET) {
                self.add_names(label);
            }
        }
        for state in self.elements(STATE) {
            let name = self.phrase(state);
            self.text.push('|');
            self.text.extend(country.states.get(name).map_or(name, String::as_str).split(' '));
        }
        self.has(CITY) || self.has(DISTRICT)
    }

    fn add_names(&mut self, label: &'static str) {
        for element in self.elements(label) {
            for at in self.words.overlapping(element.start..element.end) {
                let word = &self.words[at];
                // The `st` of `1st` is no street.
                let is_ending = at > 0 && word.before.is_empty() && self.words[at - 1].kind == Kind::Digits;
                match self.term(word).filter(|term| !is_ending || term.is_empty()) {
                    Some(term) => self.push(term),
                    None if word.kind == Kind::Letters => self.add_name(self.words.folded(at)),
                    None => self.push(self.words.folded(at)),
                }
            }
        }
    }

    /// Adds a word that is no term, with its letters and its ending in one spelling.
    fn add_name(&mut self, name: &str) {
        let mut name = Cow::from(name);
        for (typed, plain) in self.spellers.iter().flat_map(|speller| &speller.letters) {
            if name.contains(typed) {
                name = name.replace(typed, plain).into();
            }
        }
        for (ending, short) in self.spellers.iter().flat_map(|speller| &speller.endings) {
            if let Some(stem) = name.strip_suffix(ending) {
                return self.text.extend([stem, short]);
            }
        }
        self.text.push_str(&name);
    }

    /// Adds numbers without the words that say what they are: `4b` for `Apt. 4-B`.
    fn add_numbers(&mut self, label: &'static str) {
        for element in self.elements(label) {
            for at in self.words.overlapping(element.start..element.end) {
                if !self.spellers.iter().any(|speller| speller.number_words.has(&self.words[at])) {
                    self.push(self.words.folded(at));
                }
            }
        }
    }

    /// Two numbers stay apart, so that `1-23` is not `12-3`.
    fn push(&mut self, word: &str) {
        if word.starts_with(char::is_numeric) && self.text.ends_with(char::is_numeric) {
            self.text.push('-');
        }
        let significant = word.trim_start_matches('0');
        self.text.push_str(if significant.is_empty() { word } else { significant });
    }

    fn term(&self, word: &Word) -> Option<&'a str> {
        self.spellers.iter().find_map(|speller| Some(speller.terms[*speller.spellings.get(word)?].as_str()))
    }

    fn phrase(&self, element: &Element) -> &'a str {
        self.words.phrase(self.words.overlapping(element.start..element.end))
    }

    fn elements(&self, label: &'static str) -> impl Iterator<Item = &'a Element> + use<'a> {
        self.address.elements.iter().filter(move |element| element.label == label)
    }

    fn has(&self, label: &str) -> bool {
        self.address.get(label).is_some()
    }
}

//! One spelling for each name and number.

use std::collections::BTreeMap;

use super::door::{Door, Role};
use crate::{
    Element,
    labels::*,
    region::WordMap,
    shipping::{rules::KeyRules, typed_words, value_words},
    text::{Gap, Kind, Words, fold},
};

/// The most letters of a person's initials, as in `Jl. RP Soeroso`, and of a letter that numbers something.
const INITIALS: usize = 2;

#[derive(Clone, PartialEq)]
enum Meaning {
    /// A word that starts a name and is no part of it, such as `Gang`.
    Type(Role),
    /// Such a word for a single building.
    Building,
    Title,
    Synonym(String),
}

pub struct Names {
    meanings: WordMap<Meaning>,
    estate_names: WordMap<()>,
    common_names: WordMap<()>,
    pub door_words: WordMap<()>,
    /// Without the word lists, every name is taken for a common one and every building for an estate.
    has_lists: bool,
    spellings: Vec<(String, String)>,
    /// For each first letter of an old spelling, a bit for each second one.
    old_starts: [u32; 32],
}

/// How well an element's names tell their place from others.
#[derive(Default)]
pub struct Strength {
    pub has_letters: bool,
    /// A district is unlikely to have the name twice.
    pub is_distinctive: bool,
}

/// One name of an element, while it is read.
struct Name {
    role: Role,
    spelling: String,
    is_distinctive: bool,
}

impl Names {
    pub fn new(rules: &KeyRules, abbreviations: Option<&BTreeMap<String, String>>) -> Self {
        let lists = [
            (&rules.streets, Meaning::Type(Role::Street)),
            (&rules.alleys, Meaning::Type(Role::Alley)),
            (&rules.estates, Meaning::Type(Role::Estate)),
            (&rules.towers, Meaning::Type(Role::Tower)),
            (&rules.buildings, Meaning::Building),
            (&rules.titles, Meaning::Title),
        ];
        let synonyms = rules.synonyms.iter().chain(abbreviations.into_iter().flatten());
        let synonyms = synonyms.map(|(long, short)| (short, Meaning::Synonym(fold(long))));
        let (mut spellings, mut old_starts) = (Vec::new(), [0; 32]);
        for (old, new) in rules.spellings.iter().filter(|(old, _)| !old.is_empty()) {
            let seconds = old.as_bytes().get(1).map_or(u32::MAX, |second| 1 << (second % 32));
            old_starts[usize::from(old.as_bytes()[0] % 32)] |= seconds;
            spellings.push((old.clone(), new.clone()));
        }
        Self {
            meanings: WordMap::new(lists.into_iter().chain(synonyms)),
            estate_names: WordMap::of(&rules.estate_names),
            common_names: WordMap::of(&rules.common_names),
            door_words: WordMap::of(&rules.door_words),
            has_lists: !rules.common_names.is_empty(),
            spellings,
            old_starts,
        }
    }

    /// Adds an element's names to a door. `Jl. Kartini Gg. III` has two: the street `kartini` and the alley `3`.
    pub fn add(&self, words: &Words, element: &Element, door: &mut Door) -> Strength {
        let role = match &*element.label {
            STREET => Role::Street,
            ALLEY => Role::Alley,
            POI => Role::Estate,
            HAMLET => Role::Hamlet,
            _ => Role::Tower,
        };
        // The typed words count, since the completion of a cut-off word depends on the words around it.
        let range = typed_words(words, element);
        let mut name =
            Name { role, spelling: String::with_capacity(element.value.len() + 8), is_distinctive: false };
        let mut strength = Strength::default();
        for at in range.clone() {
            let (word, folded) = (&words[at], words.folded(at));
            let precedes_name = at + 1 < range.end && is_name_word(words, at + 1);
            let may_be_title = name.spelling.is_empty() && precedes_name && name.role != Role::Estate;
            match self.meanings.get(word) {
                Some(Meaning::Type(role)) => name.end(*role, door, &mut strength),
                Some(Meaning::Building) => name.end(Role::Estate, door, &mut strength),
                Some(Meaning::Title)
                    if may_be_title
                        || (name.spelling.is_empty() && self.starts_initials(words, at + 1, range.end)) => {}
                None if name.spelling.is_empty()
                    && name.role != Role::Estate
                    && self.starts_initials(words, at, range.end) => {}
                Some(Meaning::Synonym(long)) => {
                    long.split(' ').for_each(|part| self.spell(part, &mut name.spelling));
                    name.is_distinctive |= self.has_lists
                        && !self.common_names.has(word)
                        && !long.starts_with(|first: char| first.is_ascii_digit());
                }
                _ => {
                    match roman_value(folded) {
                        Some(number) => write_number(&number.to_string(), &mut name.spelling),
                        None => self.spell(folded, &mut name.spelling),
                    }
                    name.is_distinctive |=
                        self.has_lists && is_name_word(words, at) && !self.common_names.has(word);
                }
            }
        }
        name.end(role, door, &mut strength);
        strength
    }

    /// Writes a block or a number: `E-12` and `e 012` are both `e12.`.
    pub fn write_code(&self, words: &Words, element: &Element, code: &mut String) {
        if element.value.bytes().all(|byte| byte.is_ascii_digit()) {
            return write_number(&element.value, code);
        }
        let (words, range) = value_words(words, element);
        for at in range {
            let folded = words.folded(at);
            // One letter is a letter: block V is not block 5.
            match roman_value(folded).filter(|_| folded.len() > 1 && element.label != UNIT) {
                Some(number) => write_number(&number.to_string(), code),
                None if words[at].kind == Kind::Digits => write_number(folded, code),
                None if self.door_words.has(&words[at]) => {}
                None => code.push_str(folded),
            }
        }
    }

    /// Whether a named place may have doors that share its street's number, as an estate or `Gedung B` does.
    pub fn has_many_doors(&self, words: &Words, element: &Element) -> bool {
        let own = &words[typed_words(words, element)];
        let is_wing = own.len() == 2
            && self.meanings.get(&own[0]) == Some(&Meaning::Building)
            && own[1].bytes.len() <= INITIALS;
        let is_estate =
            |word| self.estate_names.has(word) || matches!(self.meanings.get(word), Some(Meaning::Type(_)));
        !self.has_lists || is_wing || own.iter().any(is_estate)
    }

    /// Whether a block or a unit is a tower's name.
    pub fn follows_tower(&self, words: &Words, element: &Element) -> bool {
        let before =
            words[..typed_words(words, element).start].last().filter(|word| !word.after.has(Gap::COMMA));
        before.is_some_and(|word| self.meanings.get(word) == Some(&Meaning::Type(Role::Tower)))
    }

    /// Whether up to three initials start at a word, and a name follows them before `end`.
    fn starts_initials(&self, words: &Words, first: usize, end: usize) -> bool {
        let is_initial = |&at: &usize| words[at].kind == Kind::Letters && words.folded(at).len() <= INITIALS;
        let after = first + (first..end).take(3).take_while(is_initial).count();
        after > first && after < end && is_name_word(words, after)
    }

    /// Writes a word in today's spelling, without doubled letters: `djoeanda` as `juanda`.
    fn spell(&self, word: &str, name: &mut String) {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            return write_number(word, name);
        }
        if word.len() <= INITIALS {
            return name.push_str(word);
        }
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let old = self.old_spelling(rest.as_bytes());
            let (length, new) =
                old.map_or((first.len_utf8(), &rest[..first.len_utf8()]), |(old, new)| (old.len(), new));
            for letter in new.chars() {
                if !name.ends_with(letter) {
                    name.push(letter);
                }
            }
            rest = &rest[length..];
        }
    }

    /// The old spelling that some letters start with. Their first two rule most out.
    fn old_spelling(&self, letters: &[u8]) -> Option<&(String, String)> {
        let second = letters.get(1).map_or(0, |letter| letter % 32);
        if self.old_starts[usize::from(letters[0] % 32)] >> second & 1 == 0 {
            return None;
        }
        self.spellings.iter().find(|(old, _)| letters.starts_with(old.as_bytes()))
    }
}

impl Name {
    /// Adds this name to the door, if it has any words, and starts the next.
    fn end(&mut self, next: Role, door: &mut Door, strength: &mut Strength) {
        if !self.spelling.is_empty() {
            let is_place = matches!(self.role, Role::Street | Role::Estate);
            door.add(if is_place && self.is_distinctive { Role::Name } else { self.role }, &self.spelling);
            strength.has_letters |=
                self.spelling.bytes().filter(|byte| !matches!(byte, b'0'..=b'9' | b'.')).count() > INITIALS;
            strength.is_distinctive |= self.is_distinctive && self.role != Role::Tower;
        }
        self.spelling.clear();
        (self.role, self.is_distinctive) = (next, false);
    }
}

/// Whether a word is a name, rather than a number or a letter that counts.
fn is_name_word(words: &Words, at: usize) -> bool {
    words[at].kind != Kind::Digits
        && words.folded(at).len() > INITIALS
        && roman_value(words.folded(at)).is_none()
}

/// The dot keeps `1 2` apart from `12`.
fn write_number(digits: &str, text: &mut String) {
    text.extend([digits.trim_start_matches('0'), "."]);
}

/// The value of a Roman numeral up to 39, in lower case.
pub fn roman_value(word: &str) -> Option<usize> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    if !word.starts_with(['i', 'v', 'x']) {
        return None;
    }
    let units = word.trim_start_matches('x');
    let tens = word.len() - units.len();
    UNITS.iter().position(|&numeral| numeral == units).filter(|_| tens <= 3).map(|units| 10 * tens + units)
}

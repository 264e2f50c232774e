//! The other names of a region that follow from its own by rule.

use std::collections::HashSet;

use alamat_parser::{
    region::{Code, LOOSE, Level, fuzzy::is_vowel},
    text::fold,
};

use super::{Atlas, numerals::Numerals};
use crate::corpus::parts::squash;

/// The fewest letters of a name that a rule makes.
const SHORTEST: usize = 4;

/// A folded name, and whether it only hints at its region.
pub type Spelling = (String, bool);

pub struct Speller<'a> {
    atlas: &'a Atlas,
    numerals: Numerals,
    /// Every official name, without spaces.
    official: HashSet<String>,
}

impl<'a> Speller<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        let official = atlas.places.keys().map(|code| squash(atlas.bare_name(code))).collect();
        Self { atlas, numerals: Numerals::new(&atlas.vocabulary.numerals), official }
    }

    /// Every way to write a region's name.
    pub fn spellings(&self, code: &Code) -> Vec<Spelling> {
        let typed = self.atlas.bare_name(code);
        let name = fold(typed);
        let mut exact = vec![name.clone()];
        let mut loose: Vec<String> =
            typed.split(['/', '(']).map(fold).filter(|part| part.len() >= SHORTEST).collect();
        loose.extend(self.without_qualifier(code, &name));
        if code.level() < Level::Village {
            exact.extend(self.by_patterns(&name));
        }
        if matches!(code.level(), Level::Regency | Level::District) {
            loose.extend(self.shortenings(code, &name));
            loose.extend(self.blends(code, &name));
        }
        for consonants in consonants(&name).into_iter().filter(|_| code.level() == Level::Regency) {
            if consonants.len() > SHORTEST { &mut exact } else { &mut loose }.push(consonants);
        }
        for other in self.respellings(&name) {
            // Beringin and Bringin are two villages.
            if self.official.contains(&other.replace(' ', "")) { &mut loose } else { &mut exact }.push(other);
        }
        for alias in &self.atlas.places[code].aliases {
            if alias.starts_with(LOOSE) { &mut loose } else { &mut exact }.push(fold(alias));
        }
        let mut spellings = Vec::new();
        for (names, is_loose) in [(exact, false), (loose, true)] {
            let numbered = names.iter().flat_map(|name| self.numerals.spellings(name));
            spellings.extend(numbered.map(|name| (name, is_loose)));
        }
        spellings
    }

    /// `jakarta selatan` is also `south jakarta`.
    fn by_patterns(&self, name: &str) -> Vec<String> {
        let mut names = Vec::new();
        for (pattern, others) in &self.atlas.vocabulary.patterns {
            if let Some((start, end)) = pattern.split_once('*')
                && let Some(rest) = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end))
            {
                names.extend(others.iter().map(|other| other.replace('*', rest)));
            }
        }
        names
    }

    /// `cipete utara` is also `cipete`, and a part of a split regency goes by the old name.
    /// Not so where the rest is the name of the region above, or of a village beside it.
    fn without_qualifier(&self, code: &Code, name: &str) -> Option<String> {
        let (stem, last) = name.rsplit_once(' ')?;
        let (vocabulary, parent) = (&self.atlas.vocabulary, code.parent()?);
        if !vocabulary.qualifiers.split_whitespace().any(|word| word == last) || !self.is_name(stem) {
            return None;
        }
        let squashed = squash(stem);
        let is_taken = squash(self.atlas.bare_name(&parent)).contains(&squashed)
            || (code.level() == Level::Village
                && self.atlas.inside(&parent).any(|(_, other)| squash(&other.name) == squashed));
        (!is_taken).then(|| stem.to_owned())
    }

    /// A name without an optional word or its city's name, and a regency's initials.
    fn shortenings(&self, code: &Code, name: &str) -> Vec<String> {
        let mut rests = Vec::new();
        for word in &self.atlas.vocabulary.optional {
            rests.extend(name.strip_prefix(&format!("{word} ")));
            rests.extend(name.strip_suffix(&format!(" {word}")));
        }
        rests.extend(self.after_city(code, name));
        let mut names: Vec<String> =
            rests.into_iter().filter(|rest| self.is_name(rest)).map(str::to_owned).collect();
        let words: Vec<&str> = name.split(' ').collect();
        if code.level() == Level::Regency && words.len() > 2 {
            names.push(words.iter().filter_map(|word| word.chars().next()).collect());
        }
        names
    }

    /// `denpasar selatan` is also `densel`. Only regencies, and districts that bear theirs' name, are known so.
    fn blends(&self, code: &Code, name: &str) -> Option<String> {
        let (_, last) = name.rsplit_once(' ')?;
        let is_known = code.level() == Level::Regency || self.after_city(code, name) == Some(last);
        let blend = format!("{}{}", name.get(..3)?, self.atlas.vocabulary.blends.get(last)?);
        (is_known && !self.official.contains(&blend)).then_some(blend)
    }

    /// What follows the regency's name in a district's: `tuntungan` in `medan tuntungan`.
    fn after_city<'n>(&self, code: &Code, name: &'n str) -> Option<&'n str> {
        let city = squash(self.atlas.bare_name(&code.parent().filter(|_| code.level() == Level::District)?));
        let (space, _) =
            name.match_indices(' ').find(|&(space, _)| name[..space].replace(' ', "") == city)?;
        Some(&name[space + 1..])
    }

    /// The name with the start of one word in its other spelling: `dauh puri klod`.
    fn respellings(&self, name: &str) -> Vec<String> {
        let mut names = Vec::new();
        for start in [0].into_iter().chain(name.match_indices(' ').map(|(space, _)| space + 1)) {
            for (long, short) in &self.atlas.vocabulary.respellings {
                for (from, to) in [(long, short), (short, long)] {
                    if let Some(rest) = name[start..]
                        .strip_prefix(from)
                        .filter(|rest| rest.bytes().next().is_some_and(is_vowel))
                    {
                        names.push(format!("{}{to}{rest}", &name[..start]));
                    }
                }
            }
        }
        names
    }

    /// Whether what is left of a name still names something.
    fn is_name(&self, rest: &str) -> bool {
        let first = rest.split(' ').next().unwrap_or_default();
        first.len() >= SHORTEST && !self.atlas.vocabulary.generic.iter().any(|word| word == first)
    }
}

/// A one-word name as text messages have it: `balikpapan` is `blkppn` and `blkpn`.
fn consonants(name: &str) -> Vec<String> {
    let kept = name.char_indices().filter(|&(at, letter)| at == 0 || !is_vowel(letter as u8));
    let all: Vec<char> = kept.map(|(_, letter)| letter).collect();
    let mut single = all.clone();
    single.dedup();
    let forms = [all, single].into_iter().filter(|form| form.len() >= SHORTEST && !name.contains(' '));
    forms.map(String::from_iter).collect()
}

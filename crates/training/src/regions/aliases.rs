//! The other names of a region that follow from its own, or from an older list.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::{
    region::{Code, LOOSE, Level, roman},
    text::fold,
};

use super::{Atlas, Place};

/// The highest numeral that is looked for in a name.
const HIGHEST: u32 = 50;

impl Atlas {
    /// Carries over what an older list knew, also to regions that have moved to a new code.
    /// Returns how many are gone.
    pub(super) fn inherit(&mut self, former: BTreeMap<Code, Place>) -> usize {
        let key = |code: &Code, name: &str| fold(self.bare(code, name)).replace(' ', "");
        // A regency may move to any province; a district or a village stays in its regency.
        let home = |code: &Code| code.0.get(..2).filter(|_| code.level() > Level::Regency).map(<[_]>::to_vec);
        let mut newcomers: HashMap<_, Vec<&Code>> = HashMap::new();
        for (code, place) in self.places.iter().filter(|(code, _)| !former.contains_key(code)) {
            newcomers.entry((code.level(), home(code), key(code, &place.name))).or_default().push(code);
        }
        let mut heirs: BTreeMap<&Code, Code> = BTreeMap::new();
        let mut aliases = Vec::new();
        for (code, place) in &former {
            let parent = code.parent().and_then(|parent| heirs.get(&parent).cloned());
            let name = key(code, &place.name);
            let heir = self.places.contains_key(code).then_some(code).or_else(|| {
                let home = home(code).and(parent.as_ref()).map(|parent| parent.0[..2].to_vec());
                let found = newcomers.get(&(code.level(), home, name.clone()))?;
                let stayed = found.iter().find(|heir| heir.parent() == parent);
                stayed.or(found.first().filter(|_| found.len() == 1)).copied()
            });
            let Some(heir) = heir else { continue };
            if key(heir, &self.places[heir].name) != name {
                aliases.push((heir.clone(), self.bare(code, &place.name).to_owned()));
            }
            // People go on writing the district or province that theirs was split from.
            if let (Some(new), Some(old)) = (heir.parent(), code.parent())
                && parent.is_some_and(|parent| parent != new)
            {
                aliases.push((new, format!("{LOOSE}{}", self.bare(&old, &former[&old].name))));
            }
            heirs.insert(code, heir.clone());
        }
        let gone = former.len() - heirs.len();
        for (code, heir) in heirs {
            let known = former[code].clone();
            self.places.entry(heir).and_modify(|place| *place = Place { name: place.name.clone(), ..known });
        }
        for (code, alias) in aliases {
            self.places.entry(code).or_default().aliases.insert(alias);
        }
        gone
    }

    /// Every way to write a region's name, each with whether it is loose.
    pub(super) fn spellings(&self, code: &Code, numerals: &Numerals) -> Vec<(String, bool)> {
        let place = &self.places[code];
        let name = self.bare(code, &place.name);
        let mut spellings = vec![(fold(name), false)];
        let parts = name.split(['/', '(']).map(fold).filter(|part| part.len() > 3);
        spellings.extend(parts.map(|part| (part, true)));
        spellings.extend(self.shortenings(code, &fold(name)).into_iter().map(|name| (name, true)));
        spellings.extend(place.aliases.iter().map(|alias| (fold(alias), alias.starts_with(LOOSE))));
        let renumbered = |(name, is_loose): &(String, bool)| {
            numerals.spellings(name).into_iter().zip(std::iter::repeat(*is_loose))
        };
        spellings.iter().flat_map(renumbered).collect()
    }

    /// The regular ways in which people shorten a regency's or a district's name.
    fn shortenings(&self, code: &Code, name: &str) -> Vec<String> {
        let Some(parent) = code.parent().filter(|_| code.level() != Level::Village) else {
            return Vec::new();
        };
        let mut names = Vec::new();
        let mut add_rest = |rest: Option<&str>| {
            let is_name = |rest: &&str| {
                let first = rest.split(' ').next().unwrap_or_default();
                first.len() > 3 && !self.vocabulary.generic.iter().any(|word| word == first)
            };
            names.extend(rest.filter(is_name).map(str::to_owned));
        };
        for word in &self.vocabulary.optional {
            add_rest(name.strip_prefix(&format!("{word} ")));
            add_rest(name.strip_suffix(&format!(" {word}")));
        }
        let words: Vec<&str> = name.split(' ').collect();
        if code.level() == Level::District {
            let city = fold(self.bare(&parent, &self.places[&parent].name)).replace(' ', "");
            let count = (1..words.len()).find(|&count| words[..count].concat() == city);
            add_rest(count.map(|count| words[count..].join(" ")).as_deref());
        } else if words.len() > 2 {
            names.push(words.iter().filter_map(|word| word.chars().next()).collect());
        } else if let [word] = words[..] {
            let kept = word.char_indices().filter(|&(at, letter)| at == 0 || !"aeiou".contains(letter));
            let mut consonants: Vec<char> = kept.map(|(_, letter)| letter).collect();
            consonants.dedup();
            names.extend((consonants.len() > 3).then(|| consonants.into_iter().collect()));
        }
        names
    }
}

/// Each number in digits, in Roman numerals and in words, all without spaces.
pub struct Numerals {
    forms: Vec<[String; 3]>,
    numbers: HashMap<String, usize>,
}

impl Numerals {
    pub fn new(words: &BTreeMap<String, u32>) -> Self {
        let word =
            |number| words.iter().find(|(_, value)| **value == number).map(|(word, _)| word.replace(' ', ""));
        let spoken = |number| word(number).or_else(|| Some(word(number / 10 * 10)? + &word(number % 10)?));
        let forms =
            (1..=HIGHEST).map(|n| [n.to_string(), roman(n), spoken(n).unwrap_or_else(|| n.to_string())]);
        let forms: Vec<_> = forms.collect();
        let numbers = forms.iter().enumerate().flat_map(|(at, forms)| forms.clone().map(|form| (form, at)));
        Self { numbers: numbers.collect(), forms }
    }

    /// A folded name, and the same with its numerals in each style.
    fn spellings(&self, name: &str) -> Vec<String> {
        let words: Vec<&str> = name.split(' ').collect();
        let restyle = |style: usize| {
            let (mut rest, mut restyled) = (&words[..], Vec::new());
            while let Some(&first) = rest.first() {
                let number = |count: usize| {
                    let forms = &self.forms[*self.numbers.get(&rest.get(..count)?.concat())?];
                    // Only a number in words may take several: `I II` is two numbers.
                    (count == 1 || forms[2].starts_with(first)).then_some((count, &*forms[style]))
                };
                let (count, word) = (1..=3).rev().find_map(number).unwrap_or((1, first));
                restyled.push(word);
                rest = &rest[count..];
            }
            (restyled.len() > 1).then(|| restyled.join(" ")).filter(|restyled| restyled != name)
        };
        (0..3).filter_map(restyle).chain([name.to_owned()]).collect()
    }
}

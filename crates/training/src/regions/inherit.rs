//! Carries what was known of each region over to a new list, in which it may have another code or name.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use alamat_parser::region::{Code, LOOSE, Level, fuzzy, other_codes};

use super::{Atlas, Place};
use crate::corpus::parts::squash;

/// Each old code's new one. No two have the same.
#[derive(Default)]
struct Heirs {
    of: BTreeMap<Code, Code>,
    taken: BTreeSet<Code>,
}

impl Heirs {
    fn claim(&mut self, old: &Code, new: &Code) {
        if !self.of.contains_key(old) && self.taken.insert(new.clone()) {
            self.of.insert(old.clone(), new.clone());
        }
    }

    /// The code that a region would have if only those above it had moved.
    fn expected(&self, old: &Code) -> Code {
        let Some(mut code) = old.parent().and_then(|parent| self.of.get(&parent)).cloned() else {
            return old.clone();
        };
        code.0.extend(old.0.last().copied());
        code
    }
}

impl Atlas {
    pub(super) fn inherit(&mut self, mut former: BTreeMap<Code, Place>) {
        let mut heirs = Heirs::default();
        for level in Level::ALL {
            self.find_heirs(level, &former, &mut heirs);
        }
        self.gone = former.len() - heirs.of.len();
        let mut aliases = Vec::new();
        for (old, new) in &heirs.of {
            let name = self.bare(old, &former[old].name);
            if squash(name) != squash(self.bare_name(new)) {
                aliases.push((new.clone(), name.to_owned()));
            }
            // People go on writing the district or province that theirs was split from.
            if let (Some(left), Some(joined)) = (old.parent(), new.parent())
                && heirs.of.get(&left).is_some_and(|heir| *heir != joined)
            {
                aliases.push((joined, format!("{LOOSE}{}", self.bare(&left, &former[&left].name))));
            }
        }
        for (old, new) in heirs.of {
            let (known, former_code) =
                (former.remove(&old).unwrap_or_default(), other_codes::number(&self.dotted(&old)));
            let place = self.place(&new);
            *place = Place { name: std::mem::take(&mut place.name), former_code, ..known };
        }
        for (code, alias) in aliases {
            self.place(&code).aliases.insert(alias);
        }
    }

    /// Names come before codes, so that two villages that swap codes keep what is their own.
    fn find_heirs(&self, level: Level, former: &BTreeMap<Code, Place>, heirs: &mut Heirs) {
        let olds: Vec<_> = former.iter().filter(|(code, _)| code.level() == level).collect();
        let mut namesakes = HashMap::<_, Vec<&Code>>::new();
        for (code, place) in self.places.iter().filter(|(code, _)| code.level() == level) {
            namesakes.entry(self.identity(code, place)).or_default().push(code);
        }
        let olds: Vec<_> = olds
            .into_iter()
            .map(|(old, place)| {
                (
                    old,
                    place,
                    heirs.expected(old),
                    namesakes.get(&self.identity(old, place)).map_or(&[][..], Vec::as_slice),
                )
            })
            .collect();
        // It has stayed, or has a new number beside its old one.
        for (old, _, expected, namesakes) in &olds {
            if namesakes.contains(&expected) {
                heirs.claim(old, expected);
            }
        }
        for (old, _, expected, namesakes) in &olds {
            for new in namesakes.iter().filter(|new| new.parent() == expected.parent()) {
                heirs.claim(old, new);
            }
        }
        // Its spelling has changed.
        for (old, place, expected, _) in &olds {
            if !heirs.of.contains_key(*old) && self.places.contains_key(expected) {
                let [was, is] = [self.bare(old, &place.name), self.bare_name(expected)].map(fuzzy::letters);
                if matches!(fuzzy::compare(&was, &is), Some(fuzzy::Spelling::Misspelt { .. })) {
                    heirs.claim(old, expected);
                }
            }
        }
        // It has moved: a regency to any province, and a district or a village within its regency.
        for (old, _, expected, namesakes) in &olds {
            let is_near = |new: &Code| level <= Level::Regency || new.0[..2] == expected.0[..2];
            let free: Vec<_> =
                namesakes.iter().filter(|new| is_near(new) && !heirs.taken.contains(**new)).collect();
            if let [new] = free[..] {
                heirs.claim(old, new);
            }
        }
        // It has been renamed.
        for (old, _, expected, _) in &olds {
            if self.places.contains_key(expected) {
                heirs.claim(old, expected);
            }
        }
    }

    /// A region's title, if it is a regency, and its name without spaces.
    pub(super) fn identity(&self, code: &Code, place: &Place) -> (Option<usize>, String) {
        let title = self.vocabulary.split_title(&place.name).0.filter(|_| code.level() == Level::Regency);
        (title, squash(self.bare(code, &place.name)))
    }
}

//! The parts that each country's rows have, to be drawn again.

use std::{collections::HashMap, ops::Range};

use alamat_parser::text::{Kind, Words};
use rand::seq::IndexedRandom;

use super::{
    Tables,
    row::{Row, label},
};
use crate::corpus::{Example, Random};

/// The fewest letters of a word that is taken for a name.
const NAME_LETTERS: usize = 4;
/// The most uses of a word that is taken for a name. Words such as "street" have more.
const NAME_USES: usize = 2;
/// How many draws may fail to give a rare name.
const DRAWS: usize = 8;

#[derive(Default)]
pub struct Pools {
    /// By country, label and fold. A part stays in its fold, and so out of the lexicon that its new row sees.
    parts: HashMap<(String, String), [Vec<String>; Example::FOLDS]>,
    /// How many parts have each word.
    uses: HashMap<u64, usize>,
}

impl Pools {
    pub fn gather<'a>(rows: impl Iterator<Item = &'a Row>, tables: &Tables) -> Self {
        let mut pools = Self::default();
        for row in rows {
            row.parts
                .iter()
                .for_each(|part| pools.add(&row.country, &part.label, row.fold..row.fold + 1, &part.text));
        }
        for (code, country) in &tables.countries.0 {
            country.cities.iter().for_each(|city| pools.add(code, label::CITY, 0..Example::FOLDS, city));
            tables
                .templates
                .states(code)
                .iter()
                .for_each(|(_, state)| pools.add(code, label::STATE, 0..Example::FOLDS, state));
        }
        pools
    }

    fn add(&mut self, country: &str, label: &str, folds: Range<usize>, text: &str) {
        Words::split(text).iter().for_each(|word| *self.uses.entry(word.hash).or_default() += 1);
        let parts = self.parts.entry((country.to_owned(), label.to_owned())).or_default();
        parts[folds].iter_mut().for_each(|fold| fold.push(text.to_owned()));
    }

    pub fn folds(&self, country: &str, label: &str) -> &[Vec<String>] {
        self.parts.get(&(country.to_owned(), label.to_owned())).map_or(&[], |folds| folds)
    }

    /// A part that this row may take.
    pub fn draw(&self, row: &Row, label: &str, random: &mut Random) -> Option<&str> {
        self.folds(&row.country, label).get(row.fold)?.choose(random).map(String::as_str)
    }

    /// A part with a rare name, such as a village among the cities.
    pub fn draw_rare(&self, row: &Row, label: &str, random: &mut Random) -> Option<&str> {
        (0..DRAWS).find_map(|_| self.draw(row, label, random).filter(|text| !self.names(text).is_empty()))
    }

    /// Where the words stand that are rare enough to be names.
    pub fn names(&self, text: &str) -> Vec<Range<usize>> {
        let words = Words::split(text);
        let names = words.iter().filter(|word| {
            word.kind == Kind::Letters
                && text[word.bytes.clone()].chars().count() >= NAME_LETTERS
                && self.uses.get(&word.hash).is_some_and(|&uses| uses <= NAME_USES)
        });
        names.map(|word| word.bytes.clone()).collect()
    }
}

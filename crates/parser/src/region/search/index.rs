//! Every name, and every later word of one, in alphabetical order.
//!
//! It is built for the first search, so that a pack does not carry it and a parse does not pay for it.

use crate::{
    region::{
        Id, LOOSE, Level, Regions,
        fuzzy::{self, each_letter},
        tree::Text,
    },
    sort,
};

/// How many letters of a name its key holds, as digits of base 37: none, `0` to `9`, and `a` to `z`.
const LETTERS: usize = 12;
const BASE: u64 = 37;
/// What a later word of a name, or an alias, costs against the start of a name.
pub const WEAK: f32 = -3.0;
/// What each letter of a name costs, so that shorter ones come first.
const LETTER: f32 = -0.02;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    id: Id,
    score: f32,
}

pub struct Index(Vec<Entry>);

impl Index {
    pub fn new(regions: &Regions) -> Self {
        let (tree, mut buffer, mut index) = (&regions.tree, Text::default(), Self(Vec::new()));
        for (id, record) in tree.all(tree.extent(None)) {
            index.add(id, regions.bare(id, tree.text(record, &mut buffer).0), 0.0);
        }
        for (code, alias) in regions.aliases().filter(|(_, alias)| !alias.starts_with(LOOSE)) {
            if let Some(id) = regions.find(code) {
                // Short forms abound, and should not push names aside. A province's are its usual names.
                index.add(id, alias, if tree.level(id) == Level::Province { 0.0 } else { WEAK });
            }
        }
        sort::by_key(&mut index.0, |entry| entry.key);
        index.0.shrink_to_fit();
        index
    }

    fn add(&mut self, id: Id, name: &str, score: f32) {
        let (name, score) = (name.as_bytes(), score + LETTER * name.len() as f32);
        for start in (0..name.len()).filter(|&at| name[at].is_ascii_alphanumeric()) {
            if start == 0 || b" -/(".contains(&name[start - 1]) {
                let score = if start == 0 { score } else { score + WEAK };
                self.0.push(Entry { key: key(each_letter(&name[start..])), id, score });
            }
        }
    }

    /// Reports each region with a name, or a word of one, that starts with these letters.
    pub fn continuing(&self, regions: &Regions, typed: &[u8], mut found: impl FnMut(Id, f32)) {
        if typed.is_empty() || !typed.iter().all(u8::is_ascii_alphanumeric) {
            return;
        }
        let first = key(typed.iter().copied());
        let end = first + BASE.pow(LETTERS.saturating_sub(typed.len()) as u32);
        let from = &self.0[self.0.partition_point(|entry| entry.key < first)..];
        for entry in from.iter().take_while(|entry| entry.key < end) {
            if typed.len() <= LETTERS
                || fuzzy::letters(&regions.name(entry.id)).windows(typed.len()).any(|own| own == typed)
            {
                found(entry.id, entry.score);
            }
        }
    }
}

fn key(letters: impl Iterator<Item = u8>) -> u64 {
    let digits =
        letters.map(|letter| char::from(letter).to_digit(36).map_or(0, |digit| u64::from(digit) + 1));
    digits.chain(std::iter::repeat(0)).take(LETTERS).fold(0, |key, digit| key * BASE + digit)
}

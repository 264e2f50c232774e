//! The words that region names are made of, and how people shorten them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CodeShape, Level, WordMap, padded};
use crate::text::fold;

pub const SECTION: &str = "regions.vocabulary";

/// No name starts with a marker of this many letters.
pub const LONG_MARKER: usize = 8;

/// See `models/id/regions.toml`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    pub code_digits: CodeShape,
    pub postcode_digits: u8,
    pub titles: Vec<Title>,
    pub optional: Vec<String>,
    pub generic: Vec<String>,
    pub qualifiers: String,
    pub streets: String,
    pub fillers: String,
    pub abroad: String,
    pub markers: BTreeMap<Level, String>,
    pub markers_after: BTreeMap<Level, String>,
    pub patterns: BTreeMap<String, Vec<String>>,
    pub blends: BTreeMap<String, String>,
    pub respellings: BTreeMap<String, String>,
    pub numerals: BTreeMap<String, u32>,
    pub short_forms: BTreeMap<String, String>,
}

/// A pack of format 1 states no digits, and has these.
impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            code_digits: CodeShape::FORMAT_1,
            postcode_digits: 5,
            titles: Vec::new(),
            optional: Vec::new(),
            generic: Vec::new(),
            qualifiers: String::new(),
            streets: String::new(),
            fillers: String::new(),
            abroad: String::new(),
            markers: BTreeMap::new(),
            markers_after: BTreeMap::new(),
            patterns: BTreeMap::new(),
            blends: BTreeMap::new(),
            respellings: BTreeMap::new(),
            numerals: BTreeMap::new(),
            short_forms: BTreeMap::new(),
        }
    }
}

/// A kind of regency, and the ways in which lists write it before a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    pub forms: Vec<String>,
    #[serde(default)]
    pub markers: String,
    #[serde(default)]
    pub markers_after: String,
    /// How much likelier than a plain regency one of this kind is to be meant by its bare name.
    pub weight: f32,
}

impl Vocabulary {
    /// The index of the title that a name starts with, and the rest of the name.
    pub fn split_title<'a>(&self, name: &'a str) -> (Option<usize>, &'a str) {
        let rest = |form: &String| {
            let (start, rest) = name.split_at_checked(form.len())?;
            rest.strip_prefix(' ').filter(|_| start.eq_ignore_ascii_case(form))
        };
        let titles = self.titles.iter().enumerate();
        let splits = titles.flat_map(|(index, title)| {
            title.forms.iter().filter_map(rest).map(move |rest| (Some(index), rest))
        });
        splits.min_by_key(|(_, rest)| rest.len()).unwrap_or((None, name))
    }

    /// The long forms of each short one.
    pub fn short_forms(&self) -> WordMap<String> {
        WordMap::new(self.short_forms.iter().map(|(long, shorts)| (shorts, fold(long).replace(' ', ""))))
    }

    /// Each list of markers, with what they say.
    pub fn markers(&self) -> impl Iterator<Item = (&String, Marker)> {
        let mut lists = Vec::new();
        for (markers, follows) in [(&self.markers, false), (&self.markers_after, true)] {
            lists.extend(
                markers.iter().map(|(&level, words)| (words, Marker { level, title: None, follows })),
            );
        }
        for (index, title) in self.titles.iter().enumerate() {
            for (words, follows) in [(&title.markers, false), (&title.markers_after, true)] {
                lists.push((words, Marker { level: Level::Regency, title: Some(index), follows }));
            }
        }
        lists.into_iter()
    }

    pub fn postcode(&self, number: i32) -> String {
        padded(number, self.postcode_digits)
    }

    pub fn long_markers(&self) -> Vec<(String, Marker)> {
        let all = self
            .markers()
            .flat_map(|(words, marker)| words.split_whitespace().map(move |word| (word, marker)));
        all.filter(|(word, marker)| word.len() >= LONG_MARKER && !marker.follows)
            .map(|(word, marker)| (word.to_owned(), marker))
            .collect()
    }
}

/// What a word beside a name says of the region.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker {
    pub level: Level,
    pub title: Option<usize>,
    /// Whether it stands after the name, as English ones do.
    pub follows: bool,
}

/// A number in Roman numerals, in lower case.
pub fn roman(number: u32) -> String {
    const ROMAN: [(u32, &str); 7] =
        [(50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")];
    let first = ROMAN.iter().find(|(value, _)| *value <= number);
    first.map_or_else(String::new, |(value, letters)| format!("{letters}{}", roman(number - value)))
}

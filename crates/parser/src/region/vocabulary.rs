//! The words that region names are made of, and how people shorten them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Level, WordMap};
use crate::text::fold;

pub const SECTION: &str = "regions.vocabulary";

/// No name starts with a marker of this many letters.
pub const LONG_MARKER: usize = 8;

/// See `models/id/regions.toml`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub titles: Vec<Title>,
    pub optional: Vec<String>,
    pub generic: Vec<String>,
    #[serde(default)]
    pub markers: BTreeMap<Level, String>,
    pub numerals: BTreeMap<String, u32>,
    pub short_forms: BTreeMap<String, String>,
}

/// A kind of regency, and the ways in which lists write it before a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    pub forms: Vec<String>,
    #[serde(default)]
    pub markers: String,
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
        let plain = self.markers.iter().map(|(&level, words)| (words, Marker { level, title: None }));
        let titled = |index| Marker { level: Level::Regency, title: Some(index) };
        plain.chain(self.titles.iter().enumerate().map(move |(at, title)| (&title.markers, titled(at))))
    }

    pub fn long_markers(&self) -> Vec<(String, Marker)> {
        let all = self
            .markers()
            .flat_map(|(words, marker)| words.split_whitespace().map(move |word| (word, marker)));
        all.filter(|(word, _)| word.len() >= LONG_MARKER)
            .map(|(word, marker)| (word.to_owned(), marker))
            .collect()
    }
}

/// What a word beside a name says of the region.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marker {
    pub level: Level,
    pub title: Option<usize>,
}

/// A number in Roman numerals, in lower case.
pub fn roman(number: u32) -> String {
    const ROMAN: [(u32, &str); 7] =
        [(50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")];
    let first = ROMAN.iter().find(|(value, _)| *value <= number);
    first.map_or_else(String::new, |(value, letters)| format!("{letters}{}", roman(number - value)))
}

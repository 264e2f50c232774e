//! The words that region names are made of, and how people shorten them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::{fold, hash};

pub const SECTION: &str = "regions.vocabulary";

/// See `models/id/regions.toml`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub titles: Vec<Title>,
    pub optional: Vec<String>,
    pub generic: Vec<String>,
    pub numerals: BTreeMap<String, u32>,
    pub short_forms: BTreeMap<String, String>,
}

/// A kind of regency, and the ways in which lists write it before a name.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Title {
    pub forms: Vec<String>,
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
}

/// The long forms of each short one, sorted by the short one's hash.
pub struct ShortForms(Vec<(u64, String)>);

impl ShortForms {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut forms = Vec::new();
        for (long, shorts) in &vocabulary.short_forms {
            let long = fold(long).replace(' ', "");
            forms.extend(shorts.split_whitespace().map(|short| (hash(short), long.clone())));
        }
        forms.sort_unstable();
        Self(forms)
    }

    /// What the word with this hash may stand for.
    #[inline]
    pub fn of(&self, word: u64) -> &[(u64, String)] {
        let rest = &self.0[self.0.partition_point(|(short, _)| *short < word)..];
        &rest[..rest.iter().take_while(|(short, _)| *short == word).count()]
    }
}

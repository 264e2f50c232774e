//! Makes a pack's section of each country's conventions, from the templates and the terms.

use std::collections::{BTreeMap, BTreeSet};

use alamat_parser::{
    text::fold,
    world::conventions::{Conventions, Country, Language, Layout},
};
use anyhow::{Context, Result};
use serde::Deserialize;

use super::{
    Catalogue,
    layouts::{Habits, layout},
    terms::Terms,
};
use crate::corpus::Folders;

/// The kinds of term in a name, the one that wins a shared abbreviation first.
const NAME_TERMS: [&str; 4] = ["street_types", "directionals", "personal_titles", "synonyms"];
/// The kinds of term that say what a number is.
const NUMBER_TERMS: [&str; 5] = [Terms::UNITS, "level_types_numbered", "staircases", "post_office", "number"];
/// The kind of term that ends a compound name, and can stand apart from it.
const ENDINGS: &str = "concatenated_suffixes_separable";
/// A word with fewer letters may be a part of a number, as in `12 B`.
const NUMBER_WORD_LETTERS: usize = 2;

/// What the templates and the terms do not say. `models/world/conventions.toml` explains each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    sets: String,
    units_first: Vec<String>,
    unspaced: Vec<String>,
    before_number: BTreeMap<String, String>,
    postcode_lengths: BTreeMap<String, usize>,
    markers: BTreeMap<String, String>,
    languages: BTreeMap<String, Additions>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Additions {
    terms: BTreeMap<String, String>,
    letters: Vec<(String, String)>,
    number_words: String,
}

pub fn conventions(path: &str, folders: &Folders) -> Result<Conventions> {
    let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(folders.resolve(path))?)?);
    let mut settings: Settings = read().with_context(|| path.to_owned())?;
    let (_, tables) = Catalogue::open(&settings.sets, folders)?;
    let mut conventions = Conventions { markers: settings.markers, ..Conventions::default() };
    for (code, known) in &tables.countries.0 {
        let habits = Habits {
            puts_units_first: settings.units_first.contains(code),
            before_number: settings.before_number.get(code).map(String::as_str),
            is_unspaced: known.languages.iter().any(|language| settings.unspaced.contains(language)),
        };
        let states = tables.templates.states(code).iter().map(|(code, name)| (fold(name), fold(code)));
        let country = Country {
            latin_layout: intern(&mut conventions.layouts, layout(&tables.templates, code, true, &habits)),
            own_layout: intern(&mut conventions.layouts, layout(&tables.templates, code, false, &habits)),
            languages: known.languages.clone(),
            postcode_length: settings.postcode_lengths.get(code).copied(),
            // People type the codes that are letters, and not those that are numbers.
            states: states.filter(|(_, code)| code.starts_with(char::is_alphabetic)).collect(),
        };
        conventions.countries.insert(code.clone(), country);
        for code in &known.languages {
            if !conventions.languages.contains_key(code) {
                let additions = settings.languages.remove(code).unwrap_or_default();
                conventions.languages.insert(code.clone(), language(&tables.terms, code, additions));
            }
        }
    }
    Ok(conventions)
}

fn intern(layouts: &mut Vec<Layout>, layout: Layout) -> usize {
    layouts.iter().position(|known| *known == layout).unwrap_or_else(|| {
        layouts.push(layout);
        layouts.len() - 1
    })
}

fn language(terms: &Terms, code: &str, additions: Additions) -> Language {
    let mut language = Language { letters: additions.letters, ..Language::default() };
    let mut meanings: BTreeMap<String, String> = BTreeMap::new();
    for (term, spellings) in additions.terms {
        meanings.extend(spellings.split(' ').map(|spelling| (fold(spelling), term.clone())));
    }
    // An ending means its shortest spelling, whether it is joined to its name or stands apart.
    for ending in terms.of(code, ENDINGS).iter().map(|term| single_words(term)) {
        let Some(short) = ending.iter().take(2).min_by_key(|spelling| spelling.len()) else { continue };
        for spelling in &ending {
            meanings.entry(spelling.clone()).or_insert_with(|| short.clone());
            if spelling.len() > short.len() {
                language.endings.push((spelling.clone(), short.clone()));
            }
        }
    }
    for kind in NAME_TERMS {
        add_meanings(terms.of(code, kind), &mut meanings);
    }
    for (spelling, term) in meanings.into_iter().filter(|(spelling, term)| spelling != term) {
        let spellings = language.terms.entry(term).or_default();
        spellings.extend([if spellings.is_empty() { "" } else { " " }, &spelling]);
    }
    let spellings = NUMBER_TERMS.iter().flat_map(|kind| terms.of(code, kind)).flatten().map(|one| fold(one));
    let mut words: BTreeSet<String> = additions.number_words.split_whitespace().map(fold).collect();
    for spelling in spellings {
        let long = spelling.split(' ').filter(|word| word.chars().count() >= NUMBER_WORD_LETTERS);
        words.extend(long.filter(|word| !word.contains(char::is_numeric)).map(str::to_owned));
    }
    language.number_words = Vec::from_iter(words).join(" ");
    language
}

/// Gives each spelling of some terms of one kind a meaning, unless an earlier kind gave it one.
fn add_meanings(terms: &[Vec<String>], meanings: &mut BTreeMap<String, String>) {
    let mut claims = Vec::new();
    for spellings in terms.iter().map(|term| single_words(term)).filter(|spellings| spellings.len() > 1) {
        // `St` is a street's before it is a saint's, so `Saint` must mean the same.
        let meaning =
            spellings[..2].iter().find_map(|spelling| meanings.get(spelling)).unwrap_or(&spellings[0]);
        claims.extend(spellings.iter().enumerate().map(|(rank, one)| (rank, one.clone(), meaning.clone())));
    }
    // Of two terms with one abbreviation, that which lists it earlier has it.
    claims.sort_by_key(|(rank, ..)| *rank);
    for (_, spelling, meaning) in claims {
        meanings.entry(spelling).or_insert(meaning);
    }
}

/// A term's spellings that are one word, folded.
fn single_words(term: &[String]) -> Vec<String> {
    let mut words: Vec<_> = term.iter().map(|one| fold(one)).filter(|word| !word.contains(' ')).collect();
    words.dedup();
    words
}

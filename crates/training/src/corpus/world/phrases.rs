//! The grammar of what the sets have few of, filled with each country's names and each language's terms.

use std::{collections::HashMap, path::Path};

use alamat_parser::text::is_latin;
use anyhow::{Context, Result};
use rand::seq::IndexedRandom;

use super::{Pools, Tables, countries::Country, row::label, terms::Terms};
use crate::corpus::{Example, Random, render::Grammar};

/// The kinds of term that the grammar can use, as `<term.KIND>`.
const KINDS: [&str; 7] = [
    Terms::UNITS,
    "level_types_numbered",
    "staircases",
    "post_office",
    "place_names",
    "company_types",
    "building_types",
];
/// The language whose terms stand in for those that another lacks.
const FALLBACK: &str = "en";
/// How many of a term's spellings are used. Later ones are rare.
const SPELLINGS: usize = 3;

/// In a grammar's row, the text of a part that is to be drawn from elsewhere.
pub const DRAWN: &str = "*";

/// For each country, a grammar in each of its languages.
pub struct Phrases(HashMap<String, Vec<(String, Grammar)>>);

impl Phrases {
    pub fn read(folder: &Path, tables: &Tables, pools: &Pools) -> Result<Self> {
        let mut phrases: HashMap<_, Vec<_>> = HashMap::new();
        for (code, country) in &tables.countries.0 {
            let places =
                [label::STREET, label::CITY].iter().flat_map(|label| pools.folds(code, label)).flatten();
            let names =
                places.flat_map(|text| pools.names(text).into_iter().map(|name| text[name].to_owned()));
            let names: Vec<_> = names.chain(country.cities.iter().cloned()).collect();
            for language in &country.languages {
                let mut grammar = Grammar::read(folder)?;
                grammar.define("name", names.iter().cloned());
                define_places(&mut grammar, country);
                for kind in KINDS {
                    let terms = [language.as_str(), FALLBACK].map(|language| tables.terms.of(language, kind));
                    let terms = terms.into_iter().find(|terms| !terms.is_empty()).unwrap_or_default();
                    let spellings = terms.iter().flat_map(|term| term.iter().take(SPELLINGS).cloned());
                    grammar.define(&format!("term.{kind}"), spellings);
                }
                grammar.check()?;
                phrases.entry(code.clone()).or_default().push((language.clone(), grammar));
            }
        }
        Ok(Self(phrases))
    }

    /// One of the country's languages.
    pub fn language(&self, country: &str, random: &mut Random) -> Option<&str> {
        self.0.get(country)?.choose(random).map(|(language, _)| language.as_str())
    }

    /// A rule's row, with the alternatives for the locale, such as `fr-ca`. The language may be a foreign one.
    pub fn make(&self, rule: &str, language: &str, country: &str, random: &mut Random) -> Result<Example> {
        let grammars = self.0.get(country).with_context(|| format!("`{country}` is no known country"))?;
        let (_, grammar) = grammars.iter().find(|(own, _)| own == language).unwrap_or(&grammars[0]);
        grammar.phrase(rule, &format!("{language}-{country}"), random)
    }
}

/// Defines `<known.LABEL>`, in the country's own script, and `<latin.LABEL>`.
fn define_places(grammar: &mut Grammar, country: &Country) {
    for label in label::PLACES {
        let (mut latin, own): (Vec<_>, Vec<_>) =
            country.places(label).cloned().partition(|name| is_latin(name));
        if latin.is_empty() {
            latin.push(DRAWN.to_owned());
        }
        grammar.define(&format!("known.{label}"), if own.is_empty() { latin.clone() } else { own });
        grammar.define(&format!("latin.{label}"), latin);
    }
}

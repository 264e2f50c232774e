//! Makes up the parts that the sets have few of: POIs, units, floors, staircases and PO boxes.

use std::{collections::HashMap, path::Path};

use anyhow::Result;
use rand::seq::IndexedRandom;

use super::{Pools, Tables, row::label, terms::Terms};
use crate::corpus::{Random, render::Grammar};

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

    /// The grammar's rule for a label, in one of the country's languages.
    pub fn make(&self, country: &str, label: &str, random: &mut Random) -> Result<Option<String>> {
        let grammar = self.0.get(country).and_then(|grammars| grammars.choose(random));
        grammar.map(|(language, grammar)| grammar.phrase(label, language, random)).transpose()
    }
}

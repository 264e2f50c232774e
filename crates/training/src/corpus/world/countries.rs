//! Each country's languages, names and main cities.

use std::{collections::BTreeMap, path::Path};

use alamat_tables as table;
use anyhow::Result;

/// By ISO code.
pub struct Countries(pub BTreeMap<String, Country>);

pub struct Country {
    /// The main one first.
    pub languages: Vec<String>,
    pub names: Vec<String>,
    pub cities: Vec<String>,
}

impl Countries {
    pub fn read(path: &Path) -> Result<Self> {
        let list = |cell: String| cell.split('|').map(str::to_owned).collect();
        let rows = table::columns(path, &Default::default(), ["code", "languages", "names", "cities"])?;
        let countries = rows.into_iter().map(|(_, [code, languages, names, cities])| {
            (code, Country { languages: list(languages), names: list(names), cities: list(cities) })
        });
        Ok(Self(countries.collect()))
    }

    /// The code of the country with this code or name.
    pub fn code(&self, name: &str) -> Option<&str> {
        let is_named = |(code, country): &(&String, &Country)| {
            country.names.iter().chain([*code]).any(|known| known.eq_ignore_ascii_case(name))
        };
        self.0.iter().find(is_named).map(|(code, _)| code.as_str())
    }

    pub fn languages(&self, code: &str) -> &[String] {
        self.0.get(code).map_or(&[], |country| &country.languages)
    }
}

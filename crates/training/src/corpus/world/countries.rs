//! Each country's languages, names and known places.

use std::{collections::BTreeMap, path::Path};

use alamat_tables as table;
use anyhow::{Context, Result};

use super::row::label;

/// By ISO code.
pub struct Countries(pub BTreeMap<String, Country>);

pub struct Country {
    /// The main one first.
    pub languages: Vec<String>,
    pub names: Vec<String>,
    pub cities: Vec<String>,
    /// The names of further places, by label.
    places: BTreeMap<String, Vec<String>>,
}

impl Country {
    /// The known places with this label.
    pub fn places(&self, label: &str) -> impl Iterator<Item = &String> {
        let main = if label == label::CITY { &self.cities[..] } else { &[] };
        main.iter().chain(self.places.get(label).into_iter().flatten())
    }
}

impl Countries {
    pub fn read(path: &Path, places: &Path) -> Result<Self> {
        let mut countries = BTreeMap::new();
        let rows = table::columns(path, &Default::default(), ["code", "languages", "names", "cities"])?;
        for (_, [code, languages, names, cities]) in rows {
            let (languages, names, cities) = (list(&languages), list(&names), list(&cities));
            countries.insert(code, Country { languages, names, cities, places: BTreeMap::new() });
        }
        let rows = table::columns(places, &Default::default(), ["country", "label", "names"])?;
        for (_, [code, label, names]) in rows {
            let country =
                countries.get_mut(&code).with_context(|| format!("`{code}` is no known country"))?;
            country.places.insert(label, list(&names));
        }
        Ok(Self(countries))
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

fn list(cell: &str) -> Vec<String> {
    cell.split('|').map(str::to_owned).collect()
}

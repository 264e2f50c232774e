//! What follows from an address's country: the order of its parts, and its key. See `docs/world.md`.

pub mod conventions;
mod edges;
mod key;
mod layout;

use std::collections::BTreeMap;

use conventions::{Conventions, Country, Layout, SECTION};
pub use edges::without_separators;
use key::Speller;

use crate::{
    Address, Error, Pack, Result,
    region::WordMap,
    shipping::is_region,
    sort,
    text::{Words, hash, is_latin},
    unparsed::Markers,
};

pub struct World {
    layouts: Vec<Layout>,
    /// The hash of each country's code, in order, with the country and the indices of its spellers.
    countries: Vec<(u64, Country, Vec<usize>)>,
    spellers: Vec<Speller>,
    markers: BTreeMap<String, String>,
}

impl World {
    /// `None` for a pack without conventions.
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        if pack.get(SECTION).is_none() {
            return Ok(None);
        }
        let Conventions { layouts, countries, languages, markers } = pack.json(SECTION)?;
        if countries.values().any(|country| country.latin_layout.max(country.own_layout) >= layouts.len()) {
            return Err(Error::damaged("a country has no layout"));
        }
        let mut hashed = Vec::new();
        for (code, country) in countries {
            let own =
                country.languages.iter().filter_map(|own| languages.keys().position(|code| code == own));
            let spellers = own.collect();
            hashed.push((hash(code), country, spellers));
        }
        sort::by_key(&mut hashed, |(code, ..)| *code);
        let spellers = languages.into_values().map(Speller::new).collect();
        Ok(Some(Self { layouts, countries: hashed, spellers, markers }))
    }

    /// The words that announce each of a pack's labels.
    pub(crate) fn markers(&self, labels: &[String]) -> Markers {
        let lists = labels.iter().enumerate().filter_map(|(at, label)| Some((self.markers.get(label)?, at)));
        Markers { before: WordMap::new(lists), ..Markers::default() }
    }

    /// The address on one line.
    pub fn formatted(&self, address: &Address) -> String {
        layout::write(self.layout(address), address, ", ", |_| true)
    }

    /// The address below its suburb or city.
    pub fn street_line(&self, address: &Address) -> String {
        layout::write(self.layout(address), address, ", ", |label| !is_region(label))
    }

    /// The address as lines of any length.
    pub fn lines(&self, address: &Address) -> Vec<String> {
        layout::write(self.layout(address), address, "\n", |_| true).lines().map(str::to_owned).collect()
    }

    /// A string that is equal for two texts that name one door. `words` are those of the address's text.
    pub fn key(&self, words: &Words, address: &Address) -> Option<String> {
        let code = address.country.as_ref()?;
        let (country, spellers) = self.country(code)?;
        key::of(words, address, code, country, spellers.iter().map(|&at| &self.spellers[at]).collect())
    }

    fn country(&self, code: &str) -> Option<(&Country, &[usize])> {
        let at = self.countries.binary_search_by_key(&hash(code), |(code, ..)| *code).ok()?;
        Some((&self.countries[at].1, &self.countries[at].2))
    }

    /// An address whose country is not known, as a caller may give to `label`, takes the first layout.
    fn layout(&self, address: &Address) -> &[conventions::Slot] {
        let country = address.country.as_ref().and_then(|code| Some(self.country(code)?.0));
        let index = match country {
            Some(country) if country.latin_layout == country.own_layout => country.own_layout,
            Some(country) if address.elements.iter().all(|element| is_latin(&element.value)) => {
                country.latin_layout
            }
            Some(country) => country.own_layout,
            None => 0,
        };
        self.layouts.get(index).map_or(&[], Vec::as_slice)
    }
}

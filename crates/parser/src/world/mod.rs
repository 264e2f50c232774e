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
    text::{Words, is_latin},
    unparsed::Markers,
};

pub struct World {
    layouts: Vec<Layout>,
    countries: BTreeMap<String, Country>,
    spellers: BTreeMap<String, Speller>,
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
        let spellers = languages.into_iter().map(|(code, language)| (code, Speller::new(language))).collect();
        Ok(Some(Self { layouts, countries, spellers, markers }))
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
        let (code, country) = self.countries.get_key_value(address.country.as_ref()?)?;
        let spellers = country.languages.iter().filter_map(|language| self.spellers.get(language)).collect();
        key::of(words, address, code, country, spellers)
    }

    /// An address whose country is not known, as a caller may give to `label`, takes the first layout.
    fn layout(&self, address: &Address) -> &[conventions::Slot] {
        let country = address.country.as_ref().and_then(|code| self.countries.get(code));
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

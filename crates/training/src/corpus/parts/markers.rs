//! The words that announce a part of an address.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::labels;

/// What stands after a marker word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Marker {
    Poi,
    Street,
    Alley,
    HouseNumber,
    Block,
    Km,
    Rt,
    Rw,
    Hamlet,
    Village,
    District,
    Regency,
    Province,
    Postcode,
    /// Something whose label is not evident, such as a landmark.
    Other,
}

impl Marker {
    pub fn label(self) -> &'static str {
        match self {
            Self::Poi => labels::POI,
            Self::Street => labels::STREET,
            Self::Alley => labels::ALLEY,
            Self::HouseNumber => labels::HOUSE_NUMBER,
            Self::Block => labels::BLOCK,
            Self::Km => labels::KM,
            Self::Rt => labels::RT,
            Self::Rw => labels::RW,
            Self::Hamlet => labels::HAMLET,
            Self::Village => labels::VILLAGE,
            Self::District => labels::DISTRICT,
            Self::Regency => labels::REGENCY,
            Self::Province => labels::PROVINCE,
            Self::Postcode => labels::POSTCODE,
            Self::Other => "other",
        }
    }
}

/// Folded words, and what each announces.
#[derive(Debug, serde::Deserialize)]
#[serde(from = "BTreeMap<Marker, Vec<String>>")]
pub struct Markers(HashMap<String, Marker>);

impl Markers {
    pub fn get(&self, word: &str) -> Option<Marker> {
        self.0.get(word).copied()
    }
}

impl From<BTreeMap<Marker, Vec<String>>> for Markers {
    fn from(lists: BTreeMap<Marker, Vec<String>>) -> Self {
        let words =
            lists.into_iter().flat_map(|(marker, words)| words.into_iter().map(move |word| (word, marker)));
        Self(words.map(|(word, marker)| (alamat_parser::text::fold(&word), marker)).collect())
    }
}

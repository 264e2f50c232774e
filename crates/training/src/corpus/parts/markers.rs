//! The words that announce a part of an address.

use std::collections::{BTreeMap, HashMap};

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
            Self::Poi => "poi",
            Self::Street => "street",
            Self::Alley => "alley",
            Self::HouseNumber => "house_number",
            Self::Block => "block",
            Self::Km => "km",
            Self::Rt => "rt",
            Self::Rw => "rw",
            Self::Hamlet => "hamlet",
            Self::Village => "village",
            Self::District => "district",
            Self::Regency => "regency",
            Self::Province => "province",
            Self::Postcode => "postcode",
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

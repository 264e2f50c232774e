//! What a parse returns.

use serde::{Deserialize, Serialize};

/// A parsed address.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Address {
    /// The input, unchanged.
    pub text: String,
    /// The country, as a lower-case ISO 3166-1 code.
    pub country: Option<String>,
    /// The country's main language, from a pack that guesses the country.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// What the text asks for, from a pack with an intent head.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intent: Option<String>,
    /// The probability, from 0 to 1, that the elements are all right.
    pub confidence: f32,
    /// The parts of the address, in text order. They never overlap.
    pub elements: Vec<Element>,
    /// The deepest official region that the text supports.
    pub region: Option<Region>,
    /// What to check before shipping.
    pub problems: Vec<Problem>,
    /// The address in postal order.
    pub formatted: String,
}

impl Address {
    /// The first element with this label.
    pub fn get(&self, label: &str) -> Option<&Element> {
        self.elements.iter().find(|element| element.label == label)
    }
}

/// One labelled part of an address.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Element {
    /// One of the pack's labels, such as `street`.
    pub label: String,
    /// Exactly the input between `start` and `end`.
    pub text: String,
    /// The text with cut-off words completed, or its canonical form.
    pub value: String,
    /// Where the text starts in the input.
    pub start: usize,
    /// Where the text ends in the input, exclusive.
    pub end: usize,
    /// The probability, from 0 to 1, that the label, the extent and the value are right.
    pub confidence: f32,
    /// Other values that are possible, the likeliest first.
    pub suggestions: Vec<String>,
}

/// A region of the official list, with the levels above it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// The official dotted code, such as `31.74` or `31.74.01.1002`.
    pub code: String,
    /// The province's official name.
    pub province: String,
    /// The official name of the regency or city.
    pub regency: Option<String>,
    /// The district's official name.
    pub district: Option<String>,
    /// The village's official name.
    pub village: Option<String>,
    /// The postcode, where the region has exactly one.
    pub postcode: Option<String>,
    /// The latitude of the region's centre.
    pub latitude: Option<f64>,
    /// The longitude of the region's centre.
    pub longitude: Option<f64>,
    /// Your own id for the region, where the pack was given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_id: Option<String>,
    /// The probability, from 0 to 1, that the address lies in this region.
    pub confidence: f32,
    /// Other regions that the text could mean, the likeliest first. Theirs are empty.
    pub alternatives: Vec<Region>,
}

/// Something to check before a parcel ships.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Which problem it is.
    pub kind: ProblemKind,
    /// The problem in English.
    pub message: String,
    /// The problem in Indonesian.
    pub message_indonesian: String,
}

/// The kinds of problem. Their names are stable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(C)]
pub enum ProblemKind {
    /// The postcode belongs to another place.
    PostcodeMismatch = 0,
    /// The named levels do not lie in one another.
    RegionConflict = 1,
    /// The text fits several regions.
    AmbiguousRegion = 2,
    /// The address has no house number.
    NoHouseNumber = 3,
    /// The address names no known region.
    NoRegion = 4,
}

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
    /// Each stretch of words that is neither an element nor its marker, in text order.
    #[serde(default)]
    pub unparsed: Vec<Unparsed>,
    /// What to do with the order.
    #[serde(default)]
    pub verdict: Verdict,
    /// With the verdict `ask`, a message that the seller can send to the buyer as it is.
    pub question: Option<String>,
    /// A string that is equal for two texts that name one door, if the text names one.
    pub key: Option<String>,
    /// Where the door is, if the text has a Plus Code, a map link or coordinates.
    pub position: Option<Position>,
    /// The address below its region, tidied, for a form that has its own region fields.
    #[serde(default)]
    pub street_line: String,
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

/// Some words that are no part of the address.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unparsed {
    /// Exactly the input between `start` and `end`.
    pub text: String,
    /// Where the text starts in the input.
    pub start: usize,
    /// Where the text ends in the input, exclusive.
    pub end: usize,
}

/// What to do with an order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(C)]
pub enum Verdict {
    /// A person should look at it.
    #[default]
    Check = 0,
    /// Print the label.
    Ship = 1,
    /// Only the buyer can mend it.
    Ask = 2,
}

/// A point on the map that the text gives.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Position {
    /// Degrees north.
    pub latitude: f64,
    /// Degrees east.
    pub longitude: f64,
    /// What it was read from.
    pub source: PositionSource,
}

/// What a position was read from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(C)]
pub enum PositionSource {
    /// A Plus Code. A short one is recovered around the region.
    PlusCode = 0,
    /// A map link that holds coordinates. It is never followed.
    MapLink = 1,
    /// A latitude and a longitude.
    #[default]
    Coordinates = 2,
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
    /// The region's id at each courier whose area table the pack was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub couriers: Vec<CourierArea>,
}

/// A courier's own id for a region.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CourierArea {
    /// The name under which the courier's table was imported.
    pub courier: String,
    /// The id in that table.
    pub id: String,
}

/// Something to check before a parcel ships.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Which problem it is.
    pub kind: ProblemKind,
    /// The problem in English.
    pub message: String,
    /// The problem in Indonesian.
    pub message_indonesian: String,
    /// How much it matters.
    #[serde(default)]
    pub severity: Severity,
    /// The label of the element that is wrong or missing, if one is.
    pub element: Option<String>,
    /// The form's field that is at fault, in a result of `parse_fields`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// The places that the question offers, until it is written.
    #[serde(skip)]
    pub(crate) choices: Vec<crate::region::Id>,
}

/// How much a problem matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(C)]
pub enum Severity {
    /// The parcel can ship as it is.
    #[default]
    Info = 0,
    /// A person should look.
    Warning = 1,
    /// Only the buyer can mend it.
    Error = 2,
}

/// The kinds of problem. Their names are stable.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
    #[default]
    NoRegion = 4,
    /// The text holds further orders, which `parse_all` gives.
    MultipleAddresses = 5,
    /// The buyer corrected a part, and the result has the new value.
    Corrected = 6,
    /// The address lies in another country.
    Abroad = 7,
    /// The position lies far from the typed region.
    PositionMismatch = 8,
    /// No region has a name that the text gives as one.
    UnknownRegion = 9,
    /// The region is too large for a courier to find the door in.
    CoarseRegion = 10,
    /// The address has no street, hamlet, building or landmark to find inside its region.
    NothingToFind = 11,
    /// The phone number cannot be dialled.
    InvalidPhone = 12,
    /// Some digits of the phone number are hidden.
    MaskedPhone = 13,
    /// The order names no recipient.
    NoRecipient = 14,
    /// The order has no phone number.
    NoPhone = 15,
}

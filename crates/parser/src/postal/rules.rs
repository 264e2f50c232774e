//! A pack's postal rules, as `models/id/postal.toml` describes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Region, region::Level};

pub const SECTION: &str = "postal";

/// The labels that the rules know, under the names that a pack gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Label {
    Poi,
    Street,
    Alley,
    HouseNumber,
    Block,
    Km,
    Floor,
    Unit,
    Rt,
    Rw,
    Hamlet,
    Village,
    District,
    Regency,
    Province,
    Postcode,
    Country,
    Note,
    Recipient,
    Phone,
    PoBox,
    Sender,
    SenderPhone,
    /// One of a user's own.
    #[serde(other)]
    Other,
}

/// Its name in a pack.
impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

impl Label {
    pub fn of(level: Level) -> Self {
        [Self::Province, Self::Regency, Self::District, Self::Village][level as usize]
    }

    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| Self::of(level) == self)
    }

    /// What the official list has for it in a region.
    pub fn official(self, region: &Region) -> Option<&str> {
        if self == Self::Postcode { region.postcode.as_deref() } else { region.name(self.level()?) }
    }

    /// Whether it names a place, rather than numbering one.
    pub fn is_place(self) -> bool {
        matches!(self, Self::Poi | Self::Street | Self::Alley | Self::Hamlet | Self::PoBox | Self::Other)
            || self.level().is_some()
    }

    /// Whether an address has at most one.
    pub fn is_single(self) -> bool {
        use Label::*;
        matches!(self, Street | HouseNumber | Rt | Rw | Postcode | Recipient | Phone)
            || self.level().is_some()
    }

    /// Whether it tells where, rather than to whom or how.
    pub fn is_address(self) -> bool {
        !matches!(self, Self::Note | Self::Recipient | Self::Sender) && !self.is_phone()
    }

    pub fn is_phone(self) -> bool {
        matches!(self, Self::Phone | Self::SenderPhone)
    }

    /// Whether it is a number that is printed after a marker.
    pub fn is_number(self) -> bool {
        use Label::*;
        matches!(self, HouseNumber | Block | Km | Floor | Unit | Rt | Rw | PoBox)
    }
}

/// Lists of words are in lower case, parted by spaces.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub country: String,
    pub neighbourhood_digits: usize,
    pub other_numbers: String,
    pub senders: String,
    pub village_or_hamlet: String,
    #[serde(default)]
    pub premises: String,
    #[serde(default)]
    pub buildings: String,
    #[serde(default)]
    pub street_types: String,
    pub phone: Phone,
    pub order: Vec<Part>,
    pub markers: BTreeMap<Label, BTreeMap<String, String>>,
    pub abbreviations: BTreeMap<String, String>,
    pub messages: Messages,
    #[serde(default)]
    pub marker_words: MarkerWords,
    #[serde(default)]
    pub spoken: Spoken,
}

/// The words that only announce an element, besides the `markers` and those of the regions.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkerWords {
    pub any: String,
    pub before: BTreeMap<Label, String>,
    pub after: BTreeMap<Label, String>,
}

/// The words of dictated numbers.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spoken {
    pub numbers: BTreeMap<String, u32>,
    pub scales: BTreeMap<String, u32>,
    pub teen: String,
    pub letters: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phone {
    pub country_code: String,
    pub trunk: String,
    pub mobile: Plan,
    pub fixed: Plan,
}

/// The national numbers of one kind, which are without the trunk prefix.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub starts: Vec<String>,
    pub digits: [usize; 2],
    /// How many digits the first group has when one is written, by how the number starts.
    pub first_group: BTreeMap<String, u32>,
}

/// A label's place in postal order.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub label: Label,
    /// What stands before its value, unless the user typed one of its markers.
    #[serde(default)]
    pub marker: String,
    /// What joins it to the part before it, if that is one of `after`; else a comma does.
    #[serde(default)]
    pub joint: String,
    #[serde(default)]
    pub after: Vec<Label>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Messages {
    pub postcode_mismatch: Message,
    pub unknown_postcode: Message,
    pub region_conflict: Message,
    pub ambiguous_region: Message,
    pub no_house_number: Message,
    pub no_region: Message,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Message {
    pub en: String,
    pub id: String,
}

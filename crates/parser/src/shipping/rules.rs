//! A pack's shipping rules, as `models/id/shipping.toml` describes them.
//!
//! Lists of words are in lower case, parted by spaces.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Pack, ProblemKind, Result, Severity};

pub const SECTION: &str = "shipping";

/// The pack's section, or else the defaults, which know no language's words.
pub(crate) fn read(pack: &Pack) -> Result<Rules> {
    if pack.get(SECTION).is_some() { pack.json(SECTION) } else { Ok(Rules::default()) }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub verdict: VerdictRules,
    pub messages: BTreeMap<ProblemKind, String>,
    pub questions: Option<Questions>,
    pub label: LabelRules,
    pub key: KeyRules,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VerdictRules {
    pub ship_threshold: f32,
    pub region_threshold: f32,
    pub severities: BTreeMap<ProblemKind, Severity>,
    pub landmarks: String,
    pub estates: String,
    pub address_words: String,
    pub chat_words: String,
    pub quantities: String,
}

impl Default for VerdictRules {
    fn default() -> Self {
        Self {
            ship_threshold: 0.6,
            region_threshold: 0.8,
            severities: BTreeMap::new(),
            landmarks: String::new(),
            estates: String::new(),
            address_words: String::new(),
            chat_words: String::new(),
            quantities: String::new(),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Questions {
    pub greeting: String,
    pub thanks: String,
    pub request: String,
    pub and: String,
    pub or: String,
    pub another_place: String,
    pub whole_address: String,
    /// What to request, parted by commas, by the label of the element that is missing.
    pub missing: BTreeMap<String, String>,
    pub doubts: BTreeMap<ProblemKind, String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LabelRules {
    /// What starts a line, by the label of its first element.
    pub headings: BTreeMap<String, String>,
    pub ranks: String,
    pub fillers: String,
    /// Words that are always written in one way, parted by spaces.
    pub spellings: String,
    pub short_names: BTreeMap<String, String>,
    pub markers: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeyRules {
    pub streets: String,
    pub alleys: String,
    pub estates: String,
    pub towers: String,
    pub buildings: String,
    pub titles: String,
    pub estate_names: String,
    pub common_names: String,
    pub premises: String,
    pub door_words: String,
    pub synonyms: BTreeMap<String, String>,
    pub spellings: BTreeMap<String, String>,
}

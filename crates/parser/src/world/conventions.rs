//! What a pack knows of how each country writes its addresses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The section with the [`Conventions`].
pub const SECTION: &str = "conventions";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Conventions {
    /// Many countries share a layout.
    pub layouts: Vec<Layout>,
    /// By ISO code.
    pub countries: BTreeMap<String, Country>,
    /// By ISO code.
    pub languages: BTreeMap<String, Language>,
    /// For a label, the folded words that announce it, parted by spaces.
    pub markers: BTreeMap<String, String>,
}

/// Every label of an address, in the order in which they are written.
pub type Layout = Vec<Slot>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub label: String,
    /// What stands before it, unless it starts a line: a space, a comma or the like.
    pub joint: String,
    pub starts_line: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Country {
    /// An index into the layouts, for an address in Latin letters.
    pub latin_layout: usize,
    /// The same for an address in another script.
    pub own_layout: usize,
    pub languages: Vec<String>,
    /// Where a postcode tells the town, how many of its characters do.
    pub postcode_length: Option<usize>,
    /// The code of each state, by its folded name.
    pub states: BTreeMap<String, String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Language {
    /// Each term of a name, and its other spellings, parted by spaces. The empty term's are left out.
    pub terms: BTreeMap<String, String>,
    /// The endings of compound names, and their short forms: `strasse` and `str`.
    pub endings: Vec<(String, String)>,
    /// Letters that are typed in two ways, and the way that counts: `ß` and `ss`.
    pub letters: Vec<(String, String)>,
    /// The words that only say what a number is, such as `apt`, parted by spaces.
    pub number_words: String,
}

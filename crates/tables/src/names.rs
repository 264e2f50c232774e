//! What the columns of an order export are called. The names are a section of the pack.

use std::collections::BTreeMap;

use alamat_parser::{Pack, text::fold};
use serde::{Deserialize, Serialize};

use super::{TEXT_COLUMNS, column::NAME_BYTES, key};

/// What a column holds of an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Field {
    Recipient,
    Surname,
    Phone,
    Address,
    /// A part of the street line that has a column of its own, such as the house number.
    AddressPart,
    SecondLine,
    Village,
    District,
    City,
    Province,
    Postcode,
}

/// Whose address a column belongs to. A parcel goes to the first that a table has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Party {
    Shipping,
    /// The column's name does not say.
    Unnamed,
    Buyer,
    Billing,
    Sender,
}

/// What a column's name says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Meaning<'a> {
    pub party: Party,
    pub field: Option<Field>,
    /// What is written before the value of a [`Field::AddressPart`].
    pub marker: &'a str,
}

/// The contents of `models/columns.toml`, which explains each list.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ColumnNames {
    pub mentions: Vec<String>,
    fillers: Vec<String>,
    parties: BTreeMap<Party, Vec<String>>,
    fields: BTreeMap<Field, Vec<String>>,
    marked: BTreeMap<String, Vec<String>>,
}

impl ColumnNames {
    pub const SECTION: &str = "columns";

    /// A pack's names. Every pack knows the plain names of an address column.
    pub fn of(pack: &Pack) -> alamat_parser::Result<Self> {
        let mut names: Self =
            if pack.get(Self::SECTION).is_some() { pack.json(Self::SECTION)? } else { Self::default() };
        names.mentions.extend(TEXT_COLUMNS.map(String::from));
        names.fields.entry(Field::Address).or_default().extend(TEXT_COLUMNS.map(String::from));
        let lists =
            names.parties.values_mut().chain(names.fields.values_mut()).chain(names.marked.values_mut());
        for name in lists.flatten().chain(&mut names.fillers) {
            *name = key(name);
        }
        Ok(names)
    }

    /// Reads a name as a party and a field: `billing_address.city` is `billing`, the filler `address`, and `city`.
    pub fn meaning(&self, name: &str) -> Meaning<'_> {
        let words = words(name);
        let mut party = None;
        let mut rest = Vec::new();
        for word in &words {
            match listing(&self.parties, word) {
                // In "Shipping Warehouse", the sender's word counts.
                Some(&named) => party = party.max(Some(named)),
                None => rest.push(word.as_str()),
            }
        }
        let mut readings = vec![words.concat(), rest.concat()];
        while rest.first().is_some_and(|first| self.fillers.iter().any(|filler| filler == first)) {
            rest.remove(0);
            readings.push(rest.concat());
        }
        let party = party.unwrap_or(Party::Unnamed);
        for reading in &readings {
            if let Some(&field) = listing(&self.fields, reading) {
                return Meaning { party, field: Some(field), marker: "" };
            }
            if let Some(marker) = listing(&self.marked, reading) {
                return Meaning { party, field: Some(Field::AddressPart), marker };
            }
        }
        match name.split_once('(').filter(|_| !words.is_empty()) {
            // A form's question may end in a hint, as in "Postcode (if you know it)".
            Some((start, _)) => Meaning { party, ..self.meaning(start) },
            None => Meaning { party, field: None, marker: "" },
        }
    }
}

/// The key of the list that has a name.
fn listing<'a, Key>(lists: &'a BTreeMap<Key, Vec<String>>, name: &str) -> Option<&'a Key> {
    lists.iter().find(|(_, names)| names.iter().any(|listed| listed == name)).map(|(key, _)| key)
}

/// The words of a name, folded. A capital starts one, as in `shippingPostCode`.
fn words(name: &str) -> Vec<String> {
    if name.len() > NAME_BYTES {
        return Vec::new();
    }
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    fold(&spaced).split_whitespace().map(str::to_owned).collect()
}

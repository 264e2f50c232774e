//! Real informal text that holds no address.

use std::collections::HashSet;

use alamat_parser::text::Words;
use alamat_tables::{self as table, Dialect};
use anyhow::Result;

use super::{Parts, markers::Marker, places::Places, squash};

/// The most words of a regency's or a province's name.
const LONGEST_NAME: usize = 3;

/// The texts of the `talk` table, less those that name a regency or a province, or mark a region.
pub fn read(parts: &Parts, places: &Places) -> Result<Vec<String>> {
    let Some(path) = &parts.talk else { return Ok(Vec::new()) };
    let upper = places.regions.iter().filter(|(code, _)| code.split('.').count() <= 2);
    let names: HashSet<String> = upper.map(|(_, region)| squash(&region.name)).collect();
    let mut texts = Vec::new();
    for (_, [text]) in table::columns(path, &Dialect::default(), ["text"])? {
        if !names_a_place(&Words::split(&text), parts, &names) {
            texts.push(text);
        }
    }
    Ok(texts)
}

fn names_a_place(words: &Words, parts: &Parts, names: &HashSet<String>) -> bool {
    for start in 0..words.len() {
        if matches!(parts.markers.get(words.folded(start)), Some(Marker::District | Marker::Province)) {
            return true;
        }
        let mut ends = start + 1..=words.len().min(start + LONGEST_NAME);
        if ends.any(|end| names.contains(&words.phrase(start..end).replace(' ', ""))) {
            return true;
        }
    }
    false
}

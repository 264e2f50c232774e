//! Real street lines whose districts are known, and the clean names that they hold.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::{labels, text::Words};
use alamat_tables as table;
use anyhow::Result;

use super::{
    Parts,
    line::Line,
    markers::Markers,
    places::{self, LEVELS, Places},
    squash,
};
use crate::corpus::Example;

/// The labels whose spans become lists of real names.
const NAMED: [&str; 4] = [labels::STREET, labels::ALLEY, labels::HAMLET, labels::POI];

#[derive(Debug)]
pub struct Institution {
    pub name: String,
    /// The district's code.
    pub district: String,
    pub line: Example,
}

/// The institutions whose district is on the official list, with their lines labelled.
pub fn read(parts: &Parts, places: &Places) -> Result<Vec<Institution>> {
    let key =
        |district: &str, regency: &str| (squash(parts.untitled(district)), squash(parts.untitled(regency)));
    let mut districts = HashMap::new();
    for (code, district) in places.regions.iter().filter(|(code, _)| code.split('.').count() == 3) {
        let villages = places.within(code);
        let Some(first) = villages.first() else { continue };
        let own = villages.iter().map(|village| (village, 3)).chain((0..3).map(|depth| (first, depth)));
        let names = own.flat_map(|(village, depth)| {
            let places::Region { name, aliases } = places.region(village, depth);
            aliases.iter().chain([name]).map(move |name| (squash(name), LEVELS[depth]))
        });
        districts
            .insert(key(&district.name, &places.region(first, 1).name), (code, names.collect::<Vec<_>>()));
    }
    let label = |(_, [name, line, district, regency]): (usize, [String; 4])| {
        let (code, names) = districts.get(&key(&district, &regency))?;
        Some(Institution { name, district: (*code).clone(), line: Line::label(&line, &parts.markers, names) })
    };
    let columns = ["name", "address", "district", "regency"];
    let rows = table::columns(&parts.institutions, &table::Dialect::default(), columns)?;
    Ok(rows.into_iter().filter_map(label).collect())
}

/// Real names without their markers, by label, and the institutions' own under `institution`.
pub fn names(institutions: &[Institution], markers: &Markers) -> BTreeMap<&'static str, Vec<String>> {
    let named = |label: &'static str| {
        let lines = institutions.iter().map(|institution| &institution.line);
        let spans = lines.flat_map(|line| line.spans.iter().map(move |span| (line, span)));
        let names = spans.filter(|(_, span)| span.label == label).filter_map(|(line, span)| {
            let words = Words::split(line.value(span));
            let first = (0..words.len()).find(|&word| markers.get(words.folded(word)).is_none())?;
            Some(words.text[words[first].bytes.start..].to_owned())
        });
        (label, names.collect())
    };
    let own = institutions.iter().map(|institution| institution.name.clone()).collect();
    NAMED.into_iter().map(named).chain([("institution", own)]).collect()
}

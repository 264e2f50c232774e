//! The columns of CSV and `.xlsx` output: the user's own, then ours.
//!
//! A script may find a column by its place, so a new one goes at the end.

use std::collections::HashSet;

use alamat_parser::{Address, Pack, Parser, Region, pack::ClassKind, postal::rules};
use alamat_tables::key;

use super::{
    entry::{Entry, name_of},
    selection::Selection,
};

/// What stands between several values in one cell.
const BETWEEN: &str = "; ";
/// The labels that postal packs gained after the columns up to `error` were fixed.
const LATER_LABELS: [&str; 3] = ["po_box", "sender", "sender_phone"];
const PHONE_LABELS: [&str; 2] = ["phone", "sender_phone"];

/// A column's name, and how a result fills it.
type Value = (&'static str, fn(&Address) -> Option<String>);

const COUNTRY: [Value; 2] =
    [("country_code", |address| address.country.clone()), ("language", |address| address.language.clone())];
const INTENT: Value = ("intent", |address| address.intent.clone());
const CONFIDENCE: Value = ("confidence", |address| Some(address.confidence.to_string()));
const POSTAL: [Value; 12] = [
    ("region_code", |address| Some(region(address)?.code.clone())),
    ("region_village", |address| region(address)?.village.clone()),
    ("region_district", |address| region(address)?.district.clone()),
    ("region_regency", |address| region(address)?.regency.clone()),
    ("region_province", |address| Some(region(address)?.province.clone())),
    ("region_postcode", |address| region(address)?.postcode.clone()),
    ("region_latitude", |address| Some(region(address)?.latitude?.to_string())),
    ("region_longitude", |address| Some(region(address)?.longitude?.to_string())),
    ("region_external_id", |address| region(address)?.external_id.clone()),
    ("region_confidence", |address| Some(region(address)?.confidence.to_string())),
    ("formatted", |address| Some(address.formatted.clone())),
    ("problems", |address| joined(&address.problems, |problem| name_of(problem.kind))),
];
const ADVICE: [Value; 7] = [
    ("verdict", |address| Some(name_of(address.verdict))),
    ("question", |address| address.question.clone()),
    ("unparsed", |address| joined(&address.unparsed, |words| words.text.clone())),
    ("key", |address| address.key.clone()),
    ("position_latitude", |address| Some(address.position.as_ref()?.latitude.to_string())),
    ("position_longitude", |address| Some(address.position.as_ref()?.longitude.to_string())),
    ("position_source", |address| Some(name_of(address.position.as_ref()?.source))),
];
const POSTAL_ADVICE: [Value; 4] = [
    ("street_line", |address| Some(address.street_line.clone())),
    ("problem_severities", |address| joined(&address.problems, |problem| name_of(problem.severity))),
    ("problem_messages", |address| joined(&address.problems, |problem| problem.message_indonesian.clone())),
    ("region_couriers", |address| {
        joined(&region(address)?.couriers, |area| format!("{}={}", area.courier, area.id))
    }),
];

enum Column {
    Label(String),
    Value(Value),
    Error,
    Row,
    DuplicateOf,
}

pub struct Columns {
    /// The names of all the columns.
    pub names: Vec<String>,
    /// How many of them are the user's.
    pub own: usize,
    /// The user's names as the keys of a JSON object, where no two may be the same.
    pub own_keys: Vec<String>,
    /// Whether the address column holds each order's stretch of its row's text.
    pub is_split: bool,
    added: Vec<Column>,
}

impl Columns {
    pub fn new(own: &[String], pack: &Pack, is_split: bool, marks_duplicates: bool) -> Self {
        let mut added = pack_columns(pack);
        added.extend((is_split || marks_duplicates).then_some(Column::Row));
        added.extend(marks_duplicates.then_some(Column::DuplicateOf));

        let mut names = own.to_vec();
        let mut taken: HashSet<String> = own.iter().map(|name| key(name)).collect();
        for column in &added {
            let mut name = column.name().to_owned();
            while !taken.insert(key(&name)) {
                name.insert_str(0, "parsed_");
            }
            names.push(name);
        }
        Self { names, own: own.len(), own_keys: distinct(own), is_split, added }
    }

    pub fn cells(&self, entry: &Entry, selection: &Selection, parser: &Parser) -> Vec<String> {
        let address = entry.outcome.as_ref().ok();
        let stretch_column = selection.text_column().filter(|_| self.is_split);
        let mut cells = Vec::with_capacity(self.names.len());
        for column in 0..self.own {
            cells.push(match address {
                Some(address) if stretch_column == Some(column) => address.text.clone(),
                // The cells that a bad row has too many of are kept in its last column.
                None if column + 1 == self.own => {
                    entry.row.cells().skip(column).collect::<Vec<_>>().join(",")
                }
                _ => entry.row.get(column).to_owned(),
            });
        }
        for column in &self.added {
            let cell = match column {
                Column::Label(label) => address.map(|address| values(address, label, parser)),
                Column::Value((_, fill)) => address.and_then(fill),
                Column::Error => entry.outcome.as_ref().err().cloned(),
                Column::Row => Some(entry.number.to_string()),
                Column::DuplicateOf => entry.duplicate_of.map(|first| first.to_string()),
            };
            cells.push(cell.unwrap_or_default());
        }
        cells
    }
}

impl Column {
    fn name(&self) -> &str {
        match self {
            Self::Label(label) => label,
            Self::Value((name, _)) => name,
            Self::Error => "error",
            Self::Row => "row",
            Self::DuplicateOf => "duplicate_of",
        }
    }
}

fn pack_columns(pack: &Pack) -> Vec<Column> {
    let is_postal = pack.get(rules::SECTION).is_some();
    let labels = pack.manifest.element_labels().into_iter();
    let (later_labels, labels): (Vec<_>, Vec<_>) =
        labels.partition(|label| is_postal && LATER_LABELS.contains(&label.as_str()));
    let mut columns: Vec<Column> = labels.into_iter().map(Column::Label).collect();
    match pack.manifest.classes.as_ref().map(|classes| classes.kind) {
        Some(ClassKind::Country) => columns.extend(COUNTRY.map(Column::Value)),
        Some(ClassKind::Intent) => columns.push(Column::Value(INTENT)),
        None => {}
    }
    if is_postal {
        columns.extend(POSTAL.map(Column::Value));
    }
    columns.extend([Column::Value(CONFIDENCE), Column::Error]);
    columns.extend(ADVICE.map(Column::Value));
    if is_postal {
        columns.extend(POSTAL_ADVICE.map(Column::Value));
    }
    columns.extend(later_labels.into_iter().map(Column::Label));
    columns
}

/// The names, with its column's number after each that an earlier column has too.
fn distinct(names: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let numbered = names.iter().zip(1..);
    numbered
        .map(|(name, number)| if seen.insert(name) { name.clone() } else { format!("{name}_{number}") })
        .collect()
}

fn values(address: &Address, label: &str, parser: &Parser) -> String {
    let mut values = Vec::new();
    for element in address.elements.iter().filter(|element| element.label == label) {
        // A spreadsheet would take an E.164 number for a quantity.
        values.push(if PHONE_LABELS.contains(&label) {
            parser.local_phone(&element.value)
        } else {
            element.value.clone()
        });
    }
    values.join(BETWEEN)
}

fn joined<T>(items: &[T], text: fn(&T) -> String) -> Option<String> {
    Some(items.iter().map(text).collect::<Vec<_>>().join(BETWEEN))
}

fn region(address: &Address) -> Option<&Region> {
    address.region.as_ref()
}

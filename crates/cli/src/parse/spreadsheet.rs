//! The `csv` format: the user's own columns, then ours.

use std::io::Write;

use alamat_parser::{Address, Pack, Region, pack::ClassKind, postal::Postal};
use alamat_tables::{Row, key};
use csv::{Result, Writer};

use super::format::Outcome;
use crate::output::inert;

/// A column that is no label: its name, and how to fill it.
type Field = (&'static str, fn(&Address) -> Option<String>);

const COUNTRY: [Field; 2] =
    [("country_code", |address| address.country.clone()), ("language", |address| address.language.clone())];
const INTENT: Field = ("intent", |address| address.intent.clone());
const CONFIDENCE: Field = ("confidence", |address| Some(address.confidence.to_string()));
const POSTAL: [Field; 12] = [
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
    ("problems", |address| {
        let kinds = address.problems.iter().filter_map(|problem| serde_json::to_value(problem.kind).ok());
        Some(kinds.filter_map(|kind| kind.as_str().map(str::to_owned)).collect::<Vec<_>>().join(BETWEEN))
    }),
];
/// What stands between several values in one cell.
const BETWEEN: &str = "; ";

pub struct Columns {
    own: Vec<String>,
    labels: Vec<String>,
    fields: Vec<Field>,
    postal: Option<Postal>,
}

impl Columns {
    pub fn new(own: &[String], pack: &Pack) -> alamat_parser::Result<Self> {
        let mut fields = match pack.manifest.classes.as_ref().map(|classes| classes.kind) {
            Some(ClassKind::Country) => COUNTRY.to_vec(),
            Some(ClassKind::Intent) => vec![INTENT],
            None => Vec::new(),
        };
        let postal = Postal::open(pack)?;
        if postal.is_some() {
            fields.extend(POSTAL);
        }
        fields.push(CONFIDENCE);
        Ok(Self { own: own.to_vec(), labels: pack.manifest.labels.clone(), fields, postal })
    }

    pub fn write_header(&self, writer: &mut Writer<impl Write>) -> Result<()> {
        let mut names = self.own.clone();
        let ours = self.labels.iter().map(String::as_str).chain(self.fields.iter().map(|(name, _)| *name));
        for name in ours.chain(["error"]) {
            let mut name = name.to_owned();
            while names.iter().any(|taken| key(taken) == key(&name)) {
                name.insert_str(0, "parsed_");
            }
            names.push(name);
        }
        writer.write_record(names.iter().map(|name| inert(name).into_owned()))
    }

    pub fn write(&self, row: &Row, outcome: &Outcome, writer: &mut Writer<impl Write>) -> Result<()> {
        let mut write = |cell: &str| writer.write_field(&*inert(cell));
        for column in 0..self.own.len() {
            if outcome.is_err() && column + 1 == self.own.len() {
                // The cells that a bad row has too many of are kept in its last column.
                write(&row.cells().skip(column).collect::<Vec<_>>().join(","))?;
            } else {
                write(row.get(column))?;
            }
        }
        let address = outcome.as_ref().ok();
        for label in &self.labels {
            let elements = address.into_iter().flat_map(|address| &address.elements);
            let values =
                elements.filter(|element| element.label == *label).map(|element| match &self.postal {
                    // A spreadsheet would take an E.164 number for a quantity.
                    Some(postal) if label == "phone" => postal.local_phone(&element.value),
                    _ => element.value.clone(),
                });
            write(&values.collect::<Vec<_>>().join(BETWEEN))?;
        }
        for (_, fill) in &self.fields {
            write(&address.and_then(fill).unwrap_or_default())?;
        }
        write(outcome.as_ref().err().map_or("", String::as_str))?;
        writer.write_record(None::<&[u8]>)
    }
}

fn region(address: &Address) -> Option<&Region> {
    address.region.as_ref()
}

//! The columns of a table, which have the names of those in the command's CSV.

use std::{borrow::Cow, sync::Arc};

use alamat::Address;
use arrow_array::{ArrayRef, Float64Array, LargeStringArray, RecordBatch};

use crate::{enums::Named, types::SINGLE_COLUMNS};

/// What stands between several values in one cell.
const BETWEEN: &str = "; ";

/// A column's name, and how a result fills it.
pub enum Column {
    Text(&'static str, fn(&Address) -> Option<Cow<str>>),
    Number(&'static str, fn(&Address) -> Option<f64>),
}

const LIST_COLUMNS: &[Column] = &[
    Column::Text("region_couriers", |address| {
        joined(address.region.as_ref()?.couriers.iter().map(|area| format!("{}={}", area.courier, area.id)))
    }),
    Column::Text("problems", |address| joined(address.problems.iter().map(|problem| problem.kind.name()))),
    Column::Text("problem_severities", |address| {
        joined(address.problems.iter().map(|problem| problem.severity.name()))
    }),
    Column::Text("problem_messages", |address| {
        joined(address.problems.iter().map(|problem| &problem.message_indonesian))
    }),
    Column::Text("unparsed", |address| joined(address.unparsed.iter().map(|words| &words.text))),
];

/// A null has none of these.
#[derive(Default)]
pub struct Row<'a> {
    pub text: Option<&'a str>,
    pub address: Option<&'a Address>,
    pub error: Option<&'a str>,
}

pub fn record_batch(labels: &[String], rows: &[Row]) -> RecordBatch {
    let addresses = || rows.iter().map(|row| row.address);
    let mut columns = Columns::default();
    columns.add("text", texts(rows.iter().map(|row| row.text)));
    for label in labels {
        columns.add(label, texts(addresses().map(|address| values(address?, label))));
    }
    for column in SINGLE_COLUMNS.iter().chain(LIST_COLUMNS) {
        match column {
            Column::Text(name, fill) => columns.add(name, texts(addresses().map(|address| fill(address?)))),
            Column::Number(name, fill) => {
                columns
                    .add(name, Arc::new(Float64Array::from_iter(addresses().map(|address| fill(address?)))));
            }
        }
    }
    columns.add("error", texts(rows.iter().map(|row| row.error)));
    RecordBatch::try_from_iter_with_nullable(columns.0).expect("each column has every row")
}

/// Each column's name, its cells, and that it may have nulls.
#[derive(Default)]
struct Columns(Vec<(String, ArrayRef, bool)>);

impl Columns {
    fn add(&mut self, name: &str, cells: ArrayRef) {
        let mut name = name.to_owned();
        // A pack of your own may have a label such as `key`.
        while self.0.iter().any(|(taken, ..)| *taken == name) {
            name.insert_str(0, "parsed_");
        }
        self.0.push((name, cells, true));
    }
}

/// With 32-bit offsets, a round of very long texts would overflow.
fn texts(cells: impl Iterator<Item = Option<impl AsRef<str>>>) -> ArrayRef {
    Arc::new(LargeStringArray::from_iter(cells))
}

fn values<'a>(address: &'a Address, label: &str) -> Option<Cow<'a, str>> {
    joined(address.elements.iter().filter(|element| element.label == label).map(|element| &element.value))
}

fn joined<'a>(mut values: impl Iterator<Item = impl Into<Cow<'a, str>>>) -> Option<Cow<'a, str>> {
    let mut cell = values.next()?.into();
    for value in values {
        cell.to_mut().extend([BETWEEN, &value.into()]);
    }
    Some(cell)
}

//! JSON objects as the rows of a table, whose columns are their keys.

use std::collections::{HashMap, VecDeque};

use anyhow::Result;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::{
    Row, SAMPLE_BYTES, SAMPLE_ROWS,
    json::{Object, Objects, told},
    key, located,
};

/// Objects whose keys are ids would otherwise have a column for each row.
const MOST_COLUMNS: usize = 2000;
/// An object that lies deeper than this is one cell.
const MOST_DEPTH: usize = 4;

/// A key, with those of the objects around it as in `address.city`, and its value as a cell.
type Member = (String, String);

pub struct JsonRows {
    objects: Objects,
    ahead: VecDeque<Object>,
    pub header: Vec<String>,
    /// The column of each spelling of a key.
    columns: HashMap<String, usize>,
}

impl JsonRows {
    /// Takes the columns from `survey`, a second reader of the same file. A pipe has none, and
    /// gets the columns of its first objects.
    pub fn open(objects: Objects, survey: Option<Objects>) -> Result<Self> {
        let mut rows = Self { objects, ahead: VecDeque::new(), header: Vec::new(), columns: HashMap::new() };
        if let Some(mut survey) = survey {
            while let Some(object) = survey.read()? {
                rows.add_columns(&object);
            }
        }
        let mut bytes = 0;
        while rows.ahead.len() < SAMPLE_ROWS
            && bytes < SAMPLE_BYTES
            && (rows.header.is_empty() || !rows.objects.lines.would_wait())
            && let Some(object) = rows.objects.read()?
        {
            bytes += object.text.len();
            rows.add_columns(&object);
            rows.ahead.push_back(object);
        }
        if let (true, Some(Object { line, fault: Some(cause), .. })) =
            (rows.header.is_empty(), rows.ahead.front())
        {
            return Err(located(&rows.objects.lines.name, *line, cause));
        }
        Ok(rows)
    }

    /// A key that differs from an earlier object's only in case or spacing shares its column.
    fn add_columns(&mut self, object: &Object) {
        let members = members(object).unwrap_or_default();
        for (name, _) in &members {
            if self.columns.contains_key(name) || self.columns.len() == MOST_COLUMNS {
                continue;
            }
            let folded = key(name);
            let alike = self.header.iter().position(|other| key(other) == folded);
            let is_taken = members.iter().any(|(other, _)| self.columns.get(other).copied() == alike);
            let column = alike.filter(|_| !is_taken).unwrap_or(self.header.len());
            if column == self.header.len() {
                self.header.push(name.clone());
            }
            self.columns.insert(name.clone(), column);
        }
    }

    pub fn would_wait(&self) -> bool {
        self.ahead.is_empty() && self.objects.lines.would_wait()
    }

    pub fn read(&mut self) -> Result<Option<Row>> {
        let object = self.ahead.pop_front().map(Ok).or_else(|| self.objects.read().transpose());
        Ok(object.transpose()?.map(|object| self.row(object)))
    }

    /// A member that has no column becomes a cell past the last column.
    fn row(&self, object: Object) -> Row {
        let mut row = Row::new(object.line, object.text.len());
        let members = match members(&object) {
            Ok(members) => members,
            Err(cause) => {
                row.push(&object.text);
                row.fault = Some(cause);
                return row;
            }
        };
        let mut cells = vec![None; self.header.len()];
        for (name, value) in members {
            match self.columns.get(&name) {
                Some(&column) if cells[column].is_none() => cells[column] = Some(value),
                _ => cells.push(Some(format!("{name}: {value}"))),
            }
        }
        for cell in cells {
            match cell {
                Some(cell) => row.push(&cell),
                None => row.skip(),
            }
        }
        row.json = Some(object.text);
        row
    }
}

fn members(object: &Object) -> Result<Vec<Member>, String> {
    if let Some(fault) = &object.fault {
        return Err(fault.clone());
    }
    let mut members = Vec::new();
    flatten(&object.text, "", 1, &mut members).map_err(|cause| told(&cause))?;
    Ok(members)
}

/// Adds the members of a valid object. Numbers and arrays stay as written, so that no digit changes.
fn flatten(object: &str, path: &str, depth: usize, members: &mut Vec<Member>) -> serde_json::Result<()> {
    let mut rest = object.trim_start().strip_prefix('{').unwrap_or_default().trim_start();
    while rest.starts_with('"') {
        let name = format!("{path}{}", serde_json::from_str::<String>(take_value(&mut rest)?)?);
        let value = take_value(&mut rest)?;
        if value.starts_with('{') && value.contains(':') && depth < MOST_DEPTH {
            flatten(value, &format!("{name}."), depth + 1, members)?;
        } else if value.starts_with('"') {
            members.push((name, serde_json::from_str(value)?));
        } else {
            members.push((name, if value == "null" { String::new() } else { value.to_owned() }));
        }
    }
    Ok(())
}

/// Takes the key or value that `rest` starts with, and the colon or comma after it.
fn take_value<'a>(rest: &mut &'a str) -> serde_json::Result<&'a str> {
    let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
    values.next().transpose()?;
    let (value, after) = rest.split_at(values.byte_offset());
    *rest = after.trim_start().trim_start_matches([':', ',']).trim_start();
    Ok(value)
}

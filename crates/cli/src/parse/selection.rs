//! The columns that make up an order's address, and how a row's cells become a form's fields.

use std::borrow::Cow;

use alamat_parser::Fields;
use alamat_tables::{ColumnNames, Field, Row, Table, key};
use anyhow::Result;
use clap::ValueEnum;

pub struct Part {
    pub column: usize,
    pub field: Field,
    /// What is written before the cell, as `RT` is before `003`.
    pub marker: String,
}

/// One column of whole texts, or several that each hold a field.
pub struct Selection(Vec<Part>);

impl Selection {
    pub fn new(mut parts: Vec<Part>) -> Self {
        parts.sort_by_key(|part| part.field);
        Self(parts)
    }

    pub fn text(column: usize) -> Self {
        Self(vec![Part { column, field: Field::Address, marker: String::new() }])
    }

    /// The columns of `--column`. One whose field neither the flag nor its name gives is a part of the street line.
    pub fn given(table: &Table, flags: &[String], names: &ColumnNames) -> Result<Self> {
        let mut parts = Vec::new();
        for flag in flags {
            let (field, name) = split_field(flag);
            let column = table.column(name)?;
            if field.is_none() && flags.len() == 1 {
                return Ok(Self::text(column));
            }
            let meaning = names.meaning(&table.header[column]);
            let marker = if field.is_none() { meaning.marker } else { "" };
            let field = field.or(meaning.field).unwrap_or(Field::Address);
            parts.push(Part { column, field, marker: marker.to_owned() });
        }
        Ok(Self::new(parts))
    }

    /// The column of whole texts, unless the address is split.
    pub fn text_column(&self) -> Option<usize> {
        match self.0[..] {
            [Part { column, field: Field::Address, .. }] => Some(column),
            _ => None,
        }
    }

    /// Whether a row has any of the columns. A JSON object may leave some out.
    pub fn is_in(&self, row: &Row) -> bool {
        self.0.iter().any(|part| row.has(part.column))
    }

    /// A row's address, or what it has in place of one.
    pub fn text_of<'a>(&self, row: &'a Row) -> Cow<'a, str> {
        match self.text_column() {
            _ if !self.is_in(row) => row.get(0).into(),
            Some(column) => row.get(column).into(),
            None => {
                let cells = self.0.iter().map(|part| row.get(part.column)).filter(|cell| !cell.is_empty());
                cells.collect::<Vec<_>>().join("\n").into()
            }
        }
    }

    pub fn fields(&self, row: &Row) -> Fields {
        let mut fields = Fields::default();
        for part in &self.0 {
            let Some(cell) = filled(row.get(part.column)) else { continue };
            let (value, gap) = match part.field {
                Field::Recipient | Field::Surname => (&mut fields.recipient, " "),
                Field::Phone => (&mut fields.phone, ", "),
                Field::Address => (&mut fields.address, ", "),
                Field::AddressPart => (&mut fields.address, " "),
                Field::SecondLine => (&mut fields.second_line, ", "),
                Field::Village => (&mut fields.village, ", "),
                Field::District => (&mut fields.district, ", "),
                Field::City => (&mut fields.city, ", "),
                Field::Province => (&mut fields.province, ", "),
                Field::Postcode => (&mut fields.postcode, ", "),
            };
            let cell =
                if part.field == Field::Postcode { postcode(cell) } else { marked(cell, &part.marker) };
            match value {
                Some(value) if *value != cell => value.extend([gap, &cell]),
                _ => *value = Some(cell),
            }
        }
        fields
    }

    /// The columns as standard error names them.
    pub fn describe(&self, table: &Table) -> String {
        let mut parts = Vec::new();
        for part in &self.0 {
            let field = part.field.to_possible_value().unwrap_or_default();
            parts.push(format!("{} from {}", field.get_name(), table.listed([part.column].into_iter())));
        }
        parts.join(", ")
    }
}

/// Parts `city=Destination` into its field and its column's name.
pub fn split_field(flag: &str) -> (Option<Field>, &str) {
    match flag.split_once('=').map(|(field, name)| (Field::from_str(field, true), name)) {
        Some((Ok(field), name)) => (Some(field), name),
        _ => (None, flag),
    }
}

/// A cell's text, unless it is blank or a dash. Exports put an apostrophe before digits, to keep them text.
pub fn filled(cell: &str) -> Option<&str> {
    let cell = cell.trim();
    let number = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
    Some(number.unwrap_or(cell)).filter(|cell| cell.contains(char::is_alphanumeric))
}

/// A postcode that a spreadsheet may have saved as a quantity: `40.135`, `40,135` and `40135.0` are `40135`.
fn postcode(cell: &str) -> String {
    let groups: Vec<&str> = cell.split(|c: char| c == '.' || c == ',' || c.is_whitespace()).collect();
    let is_number = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    match groups[..] {
        [whole, "0" | "00"] if is_number && whole.len() > 3 => whole.to_owned(),
        [thousands, rest] if is_number && thousands.len() == 2 && rest.len() == 3 => groups.concat(),
        _ => cell.to_owned(),
    }
}

fn marked(cell: &str, marker: &str) -> String {
    let is_marked = marker.is_empty() || key(cell).starts_with(&key(marker));
    if is_marked { cell.to_owned() } else { format!("{marker} {cell}") }
}

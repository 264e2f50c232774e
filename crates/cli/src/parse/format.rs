//! The formats in which results come out.

use std::path::Path;

use alamat_parser::{Address, Pack};
use alamat_tables::{Dialect, Kind, Row, Table};
use anyhow::{Result, bail};
use serde::Serialize;

use super::{listing, shopee, spreadsheet::Columns};
use crate::output::{inert, is_control};

/// A row's result, or why it has none.
pub type Outcome = Result<Address, String>;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For people to read
    Table,
    /// One object a line
    Json,
    /// Your own columns, and one for each label
    Csv,
    /// The competition's `id,POI/street`
    Shopee,
}

impl Format {
    /// The format that was asked for, or else the one that the output's name promises.
    pub fn choose(asked: Option<Self>, output: Option<&Path>) -> Result<Self> {
        let packed = output.and_then(Path::extension).is_some_and(|extension| extension == "gz");
        Ok(match (asked, output.and_then(|path| Dialect::default().kind(path))) {
            (_, kind) if packed || kind == Some(Kind::Workbook) => {
                bail!("--output writes plain text: name a .csv file, which spreadsheets open")
            }
            (Some(format), _) => format,
            (None, Some(Kind::Csv)) => Self::Csv,
            (None, Some(Kind::Jsonl)) => Self::Json,
            (None, _) => Self::Table,
        })
    }
}

/// A format, fitted to one table and one pack.
pub struct Layout {
    format: Format,
    text_column: usize,
    id_column: Option<usize>,
    columns: Columns,
    is_terminal: bool,
}

#[derive(Serialize)]
struct BadRow<'a> {
    text: &'a str,
    error: &'a str,
}

impl Layout {
    pub fn new(
        format: Format,
        table: &Table,
        text_column: usize,
        pack: &Pack,
        is_terminal: bool,
    ) -> Result<Self> {
        let columns = Columns::new(&table.header, pack)?;
        Ok(Self { format, text_column, id_column: table.find("id"), columns, is_terminal })
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.format {
            Format::Table | Format::Json => {}
            Format::Csv => self.columns.write_header(&mut csv::Writer::from_writer(&mut bytes))?,
            Format::Shopee => bytes.extend(b"id,POI/street\n"),
        }
        self.disarm(&mut bytes, 0);
        Ok(bytes)
    }

    /// Appends some rows' results. `first` is how many rows came before them.
    pub fn write(&self, rows: &[Row], outcomes: &[Outcome], first: usize, bytes: &mut Vec<u8>) -> Result<()> {
        let (results, start) = (rows.iter().zip(outcomes), bytes.len());
        match self.format {
            Format::Table => {
                for (index, (row, outcome)) in (first..).zip(results) {
                    bytes.extend((index > 0).then_some(b'\n'));
                    listing::write(self.text(row), outcome, bytes)?;
                }
            }
            Format::Json => {
                for (row, outcome) in results {
                    match outcome {
                        Ok(address) => serde_json::to_writer(&mut *bytes, address)?,
                        Err(error) => {
                            serde_json::to_writer(&mut *bytes, &BadRow { text: self.text(row), error })?
                        }
                    }
                    bytes.push(b'\n');
                }
            }
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(&mut *bytes);
                for (row, outcome) in results {
                    self.columns.write(row, outcome, &mut writer)?;
                }
            }
            Format::Shopee => {
                let mut writer = csv::Writer::from_writer(&mut *bytes);
                for (index, (row, outcome)) in (first..).zip(results) {
                    let id = self.id_column.map_or_else(|| index.to_string().into(), |id| inert(row.get(id)));
                    let answer = outcome.as_ref().map(shopee::answer).unwrap_or_default();
                    writer.write_record([&*id, &*inert(&answer)])?;
                }
            }
        }
        self.disarm(bytes, start);
        Ok(())
    }

    /// Appends one of the orders of the row at `index`.
    pub fn write_order(&self, row: &Row, outcome: Outcome, index: usize, bytes: &mut Vec<u8>) -> Result<()> {
        let start = bytes.len();
        self.write(std::slice::from_ref(row), &[outcome], index, bytes)?;
        if matches!(self.format, Format::Json) {
            bytes.splice(start + 1..start + 1, format!("\"row\":{},", index + 1).into_bytes());
        }
        Ok(())
    }

    /// A row's address, or what it has in place of one.
    fn text<'a>(&self, row: &'a Row) -> &'a str {
        row.get(if row.has(self.text_column) { self.text_column } else { 0 })
    }

    /// On a terminal, writes the control characters from `start` on as JSON does.
    fn disarm(&self, bytes: &mut Vec<u8>, start: usize) {
        if self.is_terminal {
            let shown = |c: char| match c {
                _ if c != '\n' && is_control(c) => format!("\\u{:04x}", u32::from(c)),
                _ => c.to_string(),
            };
            let safe: String = String::from_utf8_lossy(&bytes.split_off(start)).chars().map(shown).collect();
            bytes.extend(safe.as_bytes());
        }
    }
}

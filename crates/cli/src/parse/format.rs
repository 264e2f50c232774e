//! The formats in which results come out.

use std::{
    ffi::OsStr,
    io::Write,
    path::{Path, PathBuf},
};

use alamat_parser::{Address, Parser};
use alamat_tables::{Dialect, Kind, Row};
use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::{
    entry::Entry, label, listing, selection::Selection, shopee, spreadsheet::Columns, workbook::SheetRow,
};
use crate::output::{inert, is_control};

/// The characters in a line of a 58 mm thermal printer.
const LABEL_WIDTH: usize = 32;
/// Without it, Excel reads a CSV file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A longer row is kept only with its first order, so that the output stays in proportion to the input.
const REPEATED_ROW_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormatName {
    /// For people to read
    Table,
    /// One object a line
    Json,
    /// Your own columns, then the result's
    Csv,
    /// The lines to print on each parcel
    Label,
    /// The competition's `id,POI/street`
    Shopee,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// How to write the results [default: table, or what the name of --output says]
    #[arg(short, long, help_heading = "Output")]
    format: Option<FormatName>,
    /// Write to this file, whole or not at all. Name an .xlsx file to get a workbook
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// The most characters in a line of a label [default: 32]
    #[arg(long, value_name = "N", help_heading = "Output")]
    width: Option<usize>,
    /// Give each JSON result its row's own fields, as `input`
    #[arg(long, help_heading = "Output")]
    pub keep_input: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    Json,
    Csv { separator: u8, is_file: bool },
    Workbook,
    Label { width: usize },
    Shopee { separator: u8 },
}

impl FormatArgs {
    /// The format that was asked for, or else the one that the output's name promises.
    pub fn choose(&self) -> Result<Format> {
        let path = self.output.as_deref().unwrap_or(Path::new(""));
        let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase();
        let kind = Dialect::default().kind(path);
        if extension == "gz" || (kind == Some(Kind::Workbook) && extension != "xlsx") {
            bail!("--output cannot write a .{extension} file; name an .xlsx, .csv or .jsonl file");
        }
        let separator = match extension.as_str() {
            "tsv" | "tab" => b'\t',
            "psv" => b'|',
            _ => b',',
        };
        let format = match (self.format, kind) {
            (None | Some(FormatName::Csv), Some(Kind::Workbook)) => Format::Workbook,
            (_, Some(Kind::Workbook)) => {
                bail!("an .xlsx file holds the columns of --format csv, and no other format")
            }
            (Some(FormatName::Csv), _) | (None, Some(Kind::Csv)) => {
                Format::Csv { separator, is_file: kind == Some(Kind::Csv) }
            }
            (Some(FormatName::Json), _) | (None, Some(Kind::Jsonl)) => Format::Json,
            (Some(FormatName::Label), _) => Format::Label { width: self.width.unwrap_or(LABEL_WIDTH) },
            (Some(FormatName::Shopee), _) => Format::Shopee { separator },
            (Some(FormatName::Table) | None, _) => Format::Table,
        };
        ensure!(
            self.width.is_none() || self.format == Some(FormatName::Label),
            "--width is for --format label"
        );
        ensure!(!self.keep_input || format == Format::Json, "--keep-input is for --format json");
        Ok(format)
    }
}

impl Format {
    /// Whether the results are of no use without the row's recipient and phone.
    pub fn needs_contacts(self) -> bool {
        matches!(self, Self::Label { .. })
    }
}

/// The formatted results of a batch: text, or the rows of a workbook.
#[derive(Default)]
pub struct Page {
    pub bytes: Vec<u8>,
    pub sheet_rows: Vec<SheetRow>,
}

/// A format, fitted to one table and one pack.
pub struct Layout<'a> {
    pub format: Format,
    pub parser: &'a Parser,
    pub selection: &'a Selection,
    pub columns: Columns,
    pub id_column: Option<usize>,
    /// Whether each result says which row it is of.
    pub numbers_rows: bool,
    pub keeps_input: bool,
    pub is_terminal: bool,
}

#[derive(Serialize)]
struct BadRow<'a> {
    text: &'a str,
    error: &'a str,
}

impl Layout<'_> {
    pub fn header(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.format {
            Format::Csv { separator, is_file } => {
                bytes.extend(if is_file { BYTE_ORDER_MARK } else { "" }.as_bytes());
                write_record(&mut csv_writer(separator, &mut bytes), &self.columns.names)?;
            }
            Format::Shopee { separator } => {
                write_record(&mut csv_writer(separator, &mut bytes), &["id", "POI/street"])?
            }
            // A width that the parser refuses is an error before any row is read.
            Format::Label { width } => drop(self.parser.label(&Address::default(), width)?),
            Format::Table | Format::Json | Format::Workbook => {}
        }
        self.disarm(&mut bytes, 0);
        Ok(bytes)
    }

    /// Why a row can have no result.
    pub fn fault(&self, row: &Row) -> Option<String> {
        let has_columns = matches!(self.format, Format::Csv { .. } | Format::Workbook);
        if row.fault.is_some() {
            row.fault.clone()
        } else if !self.selection.is_in(row) {
            Some("the row lacks the address column".to_owned())
        } else if has_columns && row.json.is_some() && row.count() > self.columns.own {
            Some(
                "the object has a key that the first ones lack; give the file with --input, not in a pipe"
                    .to_owned(),
            )
        } else {
            None
        }
    }

    pub fn write<'r>(&self, entries: impl Iterator<Item = Entry<'r>>, page: &mut Page) -> Result<()> {
        let Page { bytes, sheet_rows } = page;
        let start = bytes.len();
        match self.format {
            Format::Json => {
                for entry in entries {
                    self.write_json(&entry, bytes)?;
                }
            }
            Format::Table => {
                for entry in entries {
                    write_gap(&entry, bytes);
                    listing::write(&entry, &self.selection.text_of(entry.row), self.numbers_rows, bytes)?;
                }
            }
            Format::Label { width } => {
                for entry in entries {
                    write_gap(&entry, bytes);
                    label::write(&entry, self.parser, width, bytes)?;
                }
            }
            Format::Csv { separator, .. } => {
                let mut writer = csv_writer(separator, bytes);
                for entry in entries {
                    write_record(&mut writer, &self.columns.cells(&entry, self.selection, self.parser))?;
                }
            }
            Format::Workbook => {
                for entry in entries {
                    let cells = self.columns.cells(&entry, self.selection, self.parser);
                    sheet_rows.push(SheetRow { cells, verdict: entry.verdict() });
                }
            }
            Format::Shopee { separator } => {
                let mut writer = csv_writer(separator, bytes);
                for Entry { row, number, outcome, .. } in entries {
                    let id =
                        self.id_column.map_or_else(|| (number - 1).to_string(), |id| row.get(id).to_owned());
                    write_record(
                        &mut writer,
                        &[id, outcome.as_ref().map(shopee::answer).unwrap_or_default()],
                    )?;
                }
            }
        }
        self.disarm(bytes, start);
        Ok(())
    }

    /// The library's result, and then the members that only the command has.
    fn write_json(&self, entry: &Entry, bytes: &mut Vec<u8>) -> Result<()> {
        match &entry.outcome {
            // It writes what `serde_json` does, in less than half the time.
            Ok(address) => sonic_rs::to_writer(&mut *bytes, address)?,
            Err(error) => serde_json::to_writer(
                &mut *bytes,
                &BadRow { text: &self.selection.text_of(entry.row), error },
            )?,
        }
        bytes.pop();
        if self.numbers_rows {
            write!(bytes, ",\"row\":{}", entry.number)?;
        }
        if let Some(first) = entry.duplicate_of {
            write!(bytes, ",\"duplicate_of\":{first}")?;
        }
        if self.keeps_input && (entry.order == 0 || entry.row.bytes() <= REPEATED_ROW_BYTES) {
            bytes.extend(b",\"input\":");
            self.write_input(entry.row, bytes)?;
        }
        bytes.extend(b"}\n");
        Ok(())
    }

    /// A JSON row exactly as it was written, or any other as an object of strings.
    fn write_input(&self, row: &Row, bytes: &mut Vec<u8>) -> Result<()> {
        match &row.json {
            Some(object) => bytes.extend(object.trim().as_bytes()),
            None => {
                let members = self.columns.own_keys.iter().zip(row.cells());
                serde::Serializer::collect_map(&mut serde_json::Serializer::new(bytes), members)?;
            }
        }
        Ok(())
    }

    /// On a terminal, writes the control characters from `start` on as JSON does.
    fn disarm(&self, bytes: &mut Vec<u8>, start: usize) {
        if !self.is_terminal {
            return;
        }
        for character in String::from_utf8_lossy(&bytes.split_off(start)).chars() {
            if character != '\n' && is_control(character) {
                bytes.extend(format!("\\u{:04x}", u32::from(character)).as_bytes());
            } else {
                bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
    }
}

/// A blank line before each entry but the first.
fn write_gap(entry: &Entry, bytes: &mut Vec<u8>) {
    if entry.number > 1 || entry.order > 0 {
        bytes.push(b'\n');
    }
}

fn csv_writer(separator: u8, bytes: &mut Vec<u8>) -> csv::Writer<&mut Vec<u8>> {
    csv::WriterBuilder::new().delimiter(separator).from_writer(bytes)
}

fn write_record(writer: &mut csv::Writer<impl Write>, cells: &[impl AsRef<str>]) -> csv::Result<()> {
    for cell in cells {
        writer.write_field(&*inert(cell.as_ref()))?;
    }
    writer.write_record(None::<&[u8]>)
}

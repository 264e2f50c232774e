//! The flags that say what to read.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use alamat_parser::{Pack, Parser};
use alamat_tables::{ColumnNames, Dialect, Expected, Field, Kind, Row, Table};
use anyhow::Result;

use super::{
    detect::Detector,
    selection::{Selection, split_field},
};
use crate::output::note;

#[derive(clap::Args)]
pub struct InputArgs {
    /// Addresses, each in quotes. Without any, they are read from --input
    #[arg(value_name = "TEXT", conflicts_with_all = ["input", "column"])]
    texts: Vec<OsString>,
    /// Plain text with one address a line, CSV, JSON lines or a workbook [default: -, standard input]
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    input: Option<PathBuf>,
    /// A column of the address, by name or number. Repeat it for an address that is split over several.
    /// Where the name does not say what it holds, write `city=NAME`; the other fields are recipient, phone,
    /// address, second_line, village, district, province and postcode [default: the evident ones]
    #[arg(short, long, value_name = "NAME", help_heading = "Input")]
    column: Vec<String>,
    /// The first row holds the columns' names, whatever it looks like
    #[arg(long, help_heading = "Input", conflicts_with = "no_header")]
    header: bool,
    /// The first row is an order, whatever it looks like
    #[arg(long, help_heading = "Input")]
    no_header: bool,
    #[command(flatten)]
    dialect: Dialect,
}

impl InputArgs {
    /// The file to read, unless the texts are arguments.
    pub fn path(&self) -> Option<&Path> {
        self.texts.is_empty().then(|| self.input.as_deref().unwrap_or(Path::new("-")))
    }

    /// The table, and the columns of it that are parsed.
    pub fn open(
        &self,
        pack: &Pack,
        parser: &Parser,
        split: bool,
        needs_contacts: bool,
    ) -> Result<(Table, Selection)> {
        let Some(path) = self.path() else {
            let texts = self.texts.iter().map(|text| text.as_encoded_bytes().to_vec());
            return Ok((Table::list("the arguments", texts), Selection::text(0)));
        };
        let is_paste = split && self.dialect.input_format.is_none();
        if self.input.is_none() && io::stdin().is_terminal() {
            note(if is_paste {
                "paste the orders, and Ctrl-D to end"
            } else {
                "type one address a line, and Ctrl-D to end"
            });
        }
        let names = ColumnNames::of(pack)?;
        let detector = Detector::new(&names, parser);
        let mut table = self.table(path, &names, &detector)?;
        if is_paste {
            table.join_lines()?;
        }
        if table.kind == Kind::Lines || table.header.is_empty() {
            return Ok((table, Selection::text(0)));
        }
        let selection = if self.column.is_empty() {
            detector.select(&mut table, needs_contacts)?
        } else {
            Selection::given(&table, &self.column, &names)?
        };
        if !table.has_header && !self.no_header {
            note("the first row is read as an order; give --header if it holds the columns' names");
        }
        if self.column.is_empty() || selection.text_column().is_none() {
            note(format_args!("reading {}", selection.describe(&table)));
        }
        Ok((table, selection))
    }

    fn table(&self, path: &Path, names: &ColumnNames, detector: &Detector) -> Result<Table> {
        let given = self.column.iter().map(|column| split_field(column).1);
        let given: Vec<&str> = given.filter(|name| name.parse::<usize>().is_err()).collect();
        let is_open = given.is_empty();
        let mentions: Vec<&str> = names.mentions.iter().map(String::as_str).collect();
        let expected = Expected {
            names: if is_open { &mentions } else { &given },
            is_name: &|cell: &str| is_open && names.meaning(cell).field == Some(Field::Address),
            is_data: &|row: &Row| self.no_header || (!self.header && is_open && detector.is_data(row)),
            fallback: if self.column.is_empty() && !self.header { Kind::Lines } else { Kind::Csv },
            is_ragged: false,
        };
        Table::open_expecting(path, &self.dialect, &expected)
    }
}

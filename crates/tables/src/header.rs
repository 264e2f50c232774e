//! Tells a table's header from the titles above it and the rows below.

use std::cmp::Reverse;

use anyhow::Result;

use super::{
    Kind, Row,
    column::{NAME_BYTES, key, looks_like_address, mentions},
    delimited::{Delimited, SEPARATORS},
    lines::Line,
    located,
};

/// What a reader knows of a file before it is opened.
pub struct Expected<'a> {
    /// Columns to expect, any one of which tells the header from a title above it.
    pub names: &'a [&'a str],
    /// Whether a cell is another such name.
    pub is_name: &'a dyn Fn(&str) -> bool,
    /// Whether the row that stands where a header would is data, so that the table has no header.
    pub is_data: &'a dyn Fn(&Row) -> bool,
    /// The kind of a file that shows no sign of its kind.
    pub fallback: Kind,
    /// Whether the rows of a table without a header may have any number of cells.
    pub is_ragged: bool,
}

impl<'a> Expected<'a> {
    /// A table with a header that has one of these names.
    pub fn table(names: &'a [&'a str]) -> Self {
        Self { names, is_name: &|_| false, is_data: &|_| false, fallback: Kind::Csv, is_ragged: false }
    }

    fn has(&self, cell: &str) -> bool {
        if cell.is_empty() || cell.len() > NAME_BYTES {
            return false;
        }
        let folded = key(cell);
        self.names.iter().any(|name| key(name) == folded) || (self.is_name)(cell)
    }
}

/// The names of a table's columns, and where they came from.
#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
    /// `None` where the file has no header.
    pub line: Option<usize>,
    /// How many rows with something in them stand above it.
    pub titles: usize,
}

impl Header {
    pub fn of(found: &Found, file: &str) -> Result<Self> {
        let Found { row, titles, .. } = found;
        if let Some(fault) = &row.fault {
            return Err(located(file, row.line, fault));
        }
        let names = row.cells().map(|cell| cell.trim().to_owned()).collect();
        Ok(Self { names, line: Some(row.line), titles: *titles })
    }

    /// Names for the columns of a table without a header.
    pub fn numbered(columns: usize) -> Self {
        Self { names: (1..=columns).map(|number| format!("column_{number}")).collect(), ..Self::default() }
    }
}

/// Why a row may be the header, the weakest reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Nothing stands above it.
    First,
    /// It is the first row that is as wide as those below.
    Wide,
    /// It is that, and a cell mentions an expected name.
    Mentioned,
    /// A cell is an expected name.
    Named,
    NamedAndWide,
}

pub struct Found {
    pub row: Row,
    titles: usize,
    /// The evidence, how many rows below have as many cells, the line, that it is no prose, and the number of cells.
    pub merit: (Evidence, usize, Reverse<usize>, bool, usize),
}

impl Found {
    pub fn is_named(&self) -> bool {
        self.merit.0 >= Evidence::Named
    }
}

/// The likeliest header among a table's first rows.
pub fn find(rows: &[Row], expected: &Expected) -> Option<Found> {
    let rows: Vec<&Row> = rows.iter().filter(|row| !row.is_blank()).collect();
    let is_wide = |index: usize| {
        let (width, below) = (rows[index].width(), &rows[index + 1..]);
        let wider = below.iter().filter(|row| row.width() > width).count();
        let single = below.iter().filter(|row| row.count() == 1).count();
        width > 1 && 2 * (wider + single) <= below.len()
    };
    let first_wide = (0..rows.len()).find(|&index| is_wide(index));
    let candidates = rows.iter().enumerate().filter_map(|(index, &row)| {
        let is_first_wide = first_wide == Some(index);
        let evidence = match is_named(row, expected)
            && (index == 0 || is_first_wide || !is_value(row, &rows, expected))
        {
            true if is_wide(index) => Evidence::NamedAndWide,
            true => Evidence::Named,
            _ if is_first_wide && row.cells().any(|cell| mentions(cell, expected.names)) => {
                Evidence::Mentioned
            }
            _ if is_first_wide && !is_prose(row) => Evidence::Wide,
            _ if index == 0 => Evidence::First,
            _ => return None,
        };
        let alike = rows[index + 1..].iter().filter(|other| other.count() == row.count()).count();
        // A header that a separator does not split says nothing for that separator.
        let alike = if row.count() > 1 { alike + 1 } else { 0 };
        Some(((evidence, alike, Reverse(row.line), !is_prose(row), row.count()), index))
    });
    candidates.max_by_key(|(merit, _)| *merit).map(|(merit, index)| Found {
        row: rows[index].clone(),
        titles: index,
        merit,
    })
}

/// Whether a file that may be a plain list starts as only a table does: with a header, or with titles
/// above a header and rows that all have tabs, as Excel's "Unicode Text" may.
pub fn starts_table(lines: &[Line], expected: &Expected) -> bool {
    let is_tabbed = |line: &Line| line.text.contains('\t') || line.text.is_empty();
    let tabbed = &lines[lines.iter().rposition(|line| !is_tabbed(line)).map_or(0, |title| title + 1)..];
    let above_rows = &tabbed[..tabbed.len().saturating_sub(1)];
    lines.iter().take(1).chain(above_rows).any(|line| is_evident(line, expected))
}

fn is_evident(line: &Line, expected: &Expected) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        Delimited::split([line.clone()], separator).iter().any(|row| {
            let is_mentioned = separator == '\t' && row.cells().any(|cell| mentions(cell, expected.names));
            let has_number = row.cells().any(|cell| {
                looks_like_address(cell) && cell.contains(char::is_numeric) && cell.contains(' ')
            });
            row.width() > 1 && (is_named(row, expected) || is_mentioned) && !is_prose(row) && !has_number
        })
    })
}

fn is_named(row: &Row, expected: &Expected) -> bool {
    // Above a table, "Address, 5 Main Street" is a caption with its value.
    let is_caption =
        row.width() == 2 && looks_like_address(row.get(1)) && row.get(1).contains(char::is_numeric);
    !is_caption && row.cells().any(|cell| expected.has(cell))
}

/// Whether the name in a row is just a value that its column has, as "text" is in a column of types.
fn is_value(row: &Row, rows: &[&Row], expected: &Expected) -> bool {
    let mut named = row.cells().enumerate().filter(|(_, cell)| expected.has(cell));
    let others = || rows.iter().filter(|other| other.width() >= row.width() && other.text != row.text);
    named.all(|(column, cell)| others().any(|other| other.get(column) == cell))
}

/// Whether the separators are followed by spaces, as the commas of an address are.
pub fn is_prose(row: &Row) -> bool {
    row.cells().skip(1).any(|cell| cell.starts_with(' '))
}

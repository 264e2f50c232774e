//! CSV with any separator.
//!
//! The `csv` crate lets one stray quote swallow every row after it. Here a quote that is not closed
//! as it should be costs its own line only, and the lines that it seemed to hold are read again.

use std::collections::VecDeque;

use anyhow::Result;

use super::{
    Kind, Row, SAMPLE_ROWS,
    header::{self, Expected, Found, Header},
    lines::{Line, Lines, MAX_ROW_BYTES},
};

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// No line holds this, so it splits none: the separator of a table with one column.
const NO_SEPARATOR: char = '\n';

pub struct Delimited {
    pub lines: Lines,
    separator: char,
    /// Whether a space follows each separator, and is no part of the cell.
    is_padded: bool,
    /// How many cells the header has, once that is known.
    columns: Option<usize>,
}

/// How a line left its row.
#[derive(PartialEq)]
enum End {
    Complete,
    InsideQuotes,
    StrayQuote,
}

impl Delimited {
    /// Finds the separator and the header, and stops after the header.
    pub fn open(mut lines: Lines, given: Option<char>, expected: &Expected) -> Result<(Header, Self)> {
        let mut best = find_header(lines.peek(1)?, given, expected);
        // Whoever feeds a pipe may wait for each row's result before sending the next.
        if !(lines.is_live && best.as_ref().is_some_and(|(found, _)| found.is_named())) {
            best = find_header(lines.peek(SAMPLE_ROWS)?, given, expected);
        }
        let Some((found, separator)) = best else {
            return Ok((Header::default(), Self::new(lines, NO_SEPARATOR)));
        };
        if (expected.is_data)(&found.row) {
            // Unless the user spoke of columns, the commas of "5 Main Street, Leeds" are the address's own.
            let is_list = given.is_none()
                && expected.fallback == Kind::Lines
                && separator == ','
                && header::is_prose(&found.row);
            let (header, rows) = Self::without_header(lines, if is_list { NO_SEPARATOR } else { separator });
            return Ok((header, Self { columns: rows.columns.filter(|_| !expected.is_ragged), ..rows }));
        }
        let header = Header::of(&found, &lines.name)?;
        let mut rows = Self::new(lines, if header.names.len() == 1 { NO_SEPARATOR } else { separator });
        rows.lines.ahead.retain(|line| line.number >= found.row.line);
        rows.read()?;
        rows.is_padded =
            header.names.len() > 1 && found.row.cells().skip(1).all(|cell| cell.starts_with(' '));
        rows.columns = Some(header.names.len());
        Ok((header, rows))
    }

    /// The table has as many columns as most of its first rows have.
    fn without_header(lines: Lines, separator: char) -> (Header, Self) {
        let sample = Self::split(lines.ahead.iter().cloned(), separator);
        let counts: Vec<usize> = sample.iter().filter(|row| !row.is_blank()).map(Row::count).collect();
        let commonest =
            counts.iter().rev().max_by_key(|&count| counts.iter().filter(|&other| other == count).count());
        let columns = commonest.copied().unwrap_or(1);
        let separator = if columns == 1 { NO_SEPARATOR } else { separator };
        (Header::numbered(columns), Self { columns: Some(columns), ..Self::new(lines, separator) })
    }

    /// The rows that some lines would make with a separator.
    pub fn split(lines: impl IntoIterator<Item = Line>, separator: char) -> Vec<Row> {
        let mut rows = Self::new(Lines::of("", lines), separator);
        std::iter::from_fn(|| rows.read().ok().flatten()).collect()
    }

    fn new(lines: Lines, separator: char) -> Self {
        Self { lines, separator, is_padded: false, columns: None }
    }

    pub fn read(&mut self) -> Result<Option<Row>> {
        let Some(first) = self.lines.next().transpose()? else { return Ok(None) };
        let mut row = Row::new(first.number, first.text.len());
        row.fault = first.fault.map(str::to_owned);
        if self.feed(&mut row, &first, false) == End::InsideQuotes {
            let mut whole = row.clone();
            if self.complete(&mut whole, first.ending)? {
                return Ok(Some(whole));
            }
            row.push("");
            row.fault.get_or_insert_with(|| "a quote is opened and never closed".to_owned());
        }
        if let Some(columns) = self.columns.filter(|&columns| row.count() > columns && row.width() > columns)
        {
            let (cells, separator) = (row.width(), self.separator);
            row.fault.get_or_insert_with(|| {
                format!(
                    "the row has {cells} cells and the table {columns}; quote a cell that holds {separator:?}"
                )
            });
        }
        Ok(Some(row))
    }

    /// Reads on to the end of a row with quoted line breaks. If there is none, puts the lines back.
    fn complete(&mut self, row: &mut Row, mut ending: &str) -> Result<bool> {
        let (mut taken, mut end) = (Vec::new(), End::InsideQuotes);
        let fits = |row: &Row, columns: Option<usize>| columns.is_none_or(|columns| row.width() <= columns);
        while end == End::InsideQuotes
            && row.bytes() < MAX_ROW_BYTES
            && fits(row, self.columns)
            && let Some(line) = self.lines.next().transpose()?
        {
            row.text.push_str(ending);
            end = self.feed(row, &line, true);
            row.fault = row.fault.take().or(line.fault.map(str::to_owned));
            ending = line.ending;
            taken.push(line);
        }
        let is_complete = end == End::Complete && fits(row, self.columns);
        if !is_complete {
            taken.into_iter().rev().for_each(|line| self.lines.ahead.push_front(line));
        }
        Ok(is_complete)
    }

    /// Adds one line's cells to a row. A line that `continues` the row starts inside quotes.
    fn feed(&self, row: &mut Row, line: &Line, mut continues: bool) -> End {
        let mut rest = line.text.as_str();
        loop {
            let quoted = if continues { Some(rest) } else { rest.trim_start_matches(' ').strip_prefix('"') };
            let start = row.text.len();
            let after = match quoted.map(|quoted| unquote(quoted, &mut row.text)) {
                Some(None) => return End::InsideQuotes,
                Some(Some(after)) => Some(after.trim_start_matches(|c| c == ' ' && c != self.separator)),
                None => None,
            };
            let next = match after {
                Some(after) if after.is_empty() || after.starts_with(self.separator) => {
                    row.push("");
                    after.strip_prefix(self.separator)
                }
                _ if continues => return End::StrayQuote,
                // Quotes around a part of a cell are the cell's own text.
                _ => {
                    let parts = rest.split_once(self.separator);
                    row.text.truncate(start);
                    row.push(parts.map_or(rest, |(cell, _)| cell));
                    parts.map(|(_, next)| next)
                }
            };
            let Some(next) = next else { return End::Complete };
            rest = next.strip_prefix(' ').filter(|_| self.is_padded).unwrap_or(next);
            continues = false;
        }
    }
}

/// The likeliest header among the first lines, with its separator.
fn find_header(sample: &VecDeque<Line>, given: Option<char>, expected: &Expected) -> Option<(Found, char)> {
    let separators = given.map_or([&[NO_SEPARATOR], &SEPARATORS[..]].concat(), |given| vec![given]);
    let found = separators.into_iter().filter_map(|separator| {
        let rows = Delimited::split(sample.iter().cloned(), separator);
        Some((header::find(&rows, expected)?, separator))
    });
    found.rev().max_by_key(|(found, _)| found.merit)
}

/// Copies what stands before the closing quote, and returns what follows it, if there is one.
fn unquote<'a>(mut quoted: &'a str, cell: &mut String) -> Option<&'a str> {
    while let Some((inside, after)) = quoted.split_once('"') {
        cell.push_str(inside);
        let Some(more) = after.strip_prefix('"') else { return Some(after) };
        cell.push('"');
        quoted = more;
    }
    cell.push_str(quoted);
    None
}

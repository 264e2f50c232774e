//! CSV with any separator.
//!
//! The `csv` crate lets one stray quote swallow every row after it. Here a quote that is not closed
//! as it should be costs its own line only, and the lines that it seemed to hold are read again.

use anyhow::Result;

use super::{
    Row, SAMPLE_ROWS, header,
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
    pub fn open(mut lines: Lines, separator: Option<char>, names: &[&str]) -> Result<(Vec<String>, Self)> {
        let separators = separator.map_or([&[NO_SEPARATOR], &SEPARATORS[..]].concat(), |given| vec![given]);
        let mut best = |count| -> Result<_> {
            let sample = lines.peek(count)?;
            let found = separators.iter().filter_map(|&separator| {
                header::find(&Self::split(sample.iter().cloned(), separator), names)
                    .map(|found| (found, separator))
            });
            Ok((found.rev().max_by_key(|(found, _)| found.merit), lines.is_live))
        };
        let found = match best(1)? {
            // Whoever feeds a pipe may wait for each row's result before sending the next.
            (Some((found, separator)), true) if found.is_named() => Some((found, separator)),
            _ => best(SAMPLE_ROWS)?.0,
        };
        let Some((found, separator)) = found else { return Ok((Vec::new(), Self::new(lines, NO_SEPARATOR))) };
        let header = found.row;
        let mut rows = Self::new(lines, if header.count() == 1 { NO_SEPARATOR } else { separator });
        rows.lines.ahead.retain(|line| line.number >= header.line);
        rows.read()?;
        rows.is_padded = header.count() > 1 && header.cells().skip(1).all(|cell| cell.starts_with(' '));
        rows.columns = Some(header.count());
        Ok((header::names(&header, &rows.lines.name)?, rows))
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
                format!("the row has {cells} cells and the header {columns}; quote a cell that holds {separator:?}")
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

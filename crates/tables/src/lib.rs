//! Reads tables and lines of text as people save them. Every file of a user's comes through here.

mod column;
mod delimited;
mod dialect;
mod header;
mod json;
mod lines;
mod row;
mod workbook;

use std::{collections::VecDeque, path::Path};

use anyhow::{Result, anyhow, bail};
pub use column::{TEXT_COLUMNS, key, mentions};
use delimited::Delimited;
pub use dialect::{Dialect, Kind};
use indicatif::ProgressBar;
pub use json::objects;
use json::{Objects, Rows};
pub use lines::Lines;
pub use row::Row;

/// How many rows are looked at to find the header and the text column.
const SAMPLE_ROWS: usize = 50;

/// A stream of rows under a header, without the blank ones.
///
/// An `Err` ends the file. A bad row is an `Ok` in its own place, with a [`Row::fault`].
pub struct Table {
    /// The file's name, for messages.
    pub name: String,
    /// The columns' names as typed, without the spaces around them.
    pub header: Vec<String>,
    pub kind: Kind,
    /// Follows the reading. It is hidden until it is given somewhere to draw.
    pub progress: ProgressBar,
    ahead: VecDeque<Row>,
    source: Source,
}

enum Source {
    Lines(Lines),
    Delimited(Delimited),
    Json(Rows),
    Sheet(workbook::Rows),
}

impl Table {
    /// Opens CSV with any separator, JSON lines or a workbook; `-` is standard input.
    /// `names` are columns to expect, any one of which tells the header from a title above it.
    pub fn open(path: &Path, dialect: &Dialect, names: &[&str]) -> Result<Self> {
        Self::open_or(Kind::Csv, path, dialect, names)
    }

    /// The same, but a file that shows no sign of being a table is a list with one text a line.
    pub fn open_or_list(path: &Path, dialect: &Dialect, names: &[&str]) -> Result<Self> {
        Self::open_or(Kind::Lines, path, dialect, names)
    }

    /// A list of texts that are already in memory.
    pub fn list(name: &str, texts: impl Iterator<Item = Vec<u8>>) -> Self {
        Self::of_lines(Lines::of(name, (1..).zip(texts).map(|(number, text)| lines::Line::new(number, text))))
    }

    fn of_lines(lines: Lines) -> Self {
        let (name, progress) = (lines.name.clone(), lines.progress.clone());
        let (header, source) = (vec!["text".to_owned()], Source::Lines(lines));
        Self { name, header, kind: Kind::Lines, progress, ahead: VecDeque::new(), source }
    }

    fn open_or(fallback: Kind, path: &Path, dialect: &Dialect, names: &[&str]) -> Result<Self> {
        let named = dialect.kind(path);
        if named == Some(Kind::Workbook) {
            let (name, header, rows) = workbook::open(path, dialect, names)?;
            let (progress, source) = (rows.progress.clone(), Source::Sheet(rows));
            return Ok(Self { name, header, kind: Kind::Workbook, progress, ahead: VecDeque::new(), source });
        }
        let mut lines = Lines::open(path, dialect)?;
        let (name, progress) = (lines.name.clone(), lines.progress.clone());
        let kind = match named {
            Some(kind) => kind,
            None => {
                lines.peek(if lines.is_live { 1 } else { SAMPLE_ROWS })?;
                match &*lines.ahead.make_contiguous() {
                    [first, ..] if json::is_object(&first.text) => Kind::Jsonl,
                    start if header::starts_table(start, names) => Kind::Csv,
                    _ => fallback,
                }
            }
        };
        let (header, source) = match kind {
            Kind::Jsonl => {
                Rows::open(Objects::new(lines)?).map(|(header, rows)| (header, Source::Json(rows)))?
            }
            Kind::Csv => Delimited::open(lines, dialect.separator, names)
                .map(|(header, rows)| (header, Source::Delimited(rows)))?,
            _ => return Ok(Self::of_lines(lines)),
        };
        Ok(Self { name, header, kind, progress, ahead: VecDeque::new(), source })
    }

    /// The row, or its fault as an error with the file and the line.
    pub fn check(&self, row: Row) -> Result<Row> {
        match &row.fault {
            Some(fault) => Err(located(&self.name, row.line, fault)),
            None => Ok(row),
        }
    }

    /// Whether the next row may have to wait for someone to type or send it.
    pub fn would_wait(&self) -> bool {
        self.ahead.is_empty()
            && match &self.source {
                Source::Lines(lines) => lines.would_wait(),
                Source::Delimited(rows) => rows.lines.would_wait(),
                Source::Json(rows) => rows.would_wait(),
                Source::Sheet(_) => false,
            }
    }

    /// The first rows, which are still to come out of the iterator.
    fn sample(&mut self) -> Result<&VecDeque<Row>> {
        while self.ahead.len() < SAMPLE_ROWS
            && let Some(row) = self.read()?
        {
            self.ahead.push_back(row);
        }
        Ok(&self.ahead)
    }

    fn read(&mut self) -> Result<Option<Row>> {
        loop {
            let row = match &mut self.source {
                Source::Lines(lines) => return Ok(lines.next().transpose()?.map(Row::from)),
                Source::Json(rows) => return rows.read(),
                Source::Delimited(rows) => rows.read()?,
                Source::Sheet(rows) => rows.next(),
            };
            if !row.as_ref().is_some_and(Row::is_blank) {
                return Ok(row);
            }
        }
    }
}

impl Iterator for Table {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        self.ahead.pop_front().map(Ok).or_else(|| self.read().transpose())
    }
}

/// Some columns of a table, trimmed, with each row's line. The first bad row is an error.
pub fn columns<const N: usize>(
    path: &Path,
    dialect: &Dialect,
    names: [&str; N],
) -> Result<Vec<(usize, [String; N])>> {
    let mut table = Table::open(path, dialect, &names)?;
    let indices = names.iter().map(|name| table.column(name)).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    while let Some(row) = table.next().transpose()? {
        let row = table.check(row)?;
        rows.push((row.line, std::array::from_fn(|index| row.get(indices[index]).trim().to_owned())));
    }
    Ok(rows)
}

/// Every line of a text file, blank ones too, with its number. The first bad line is an error.
pub fn lines(
    path: &Path,
    dialect: &Dialect,
) -> Result<impl Iterator<Item = Result<(usize, String)>> + use<>> {
    let lines = Lines::open(path, dialect)?;
    let name = lines.name.clone();
    Ok(lines.map(move |line| {
        let line = line?;
        if let Some(fault) = line.fault {
            bail!(located(&name, line.number, fault));
        }
        Ok((line.number, line.text))
    }))
}

/// An error that names its file and line.
pub fn located(file: impl std::fmt::Display, line: usize, cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("{file}, line {line}: {cause}")
}

#[cfg(test)]
mod tests;

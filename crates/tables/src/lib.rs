//! Reads tables and lines of text as people save them. Every file of a user's comes through here.

mod column;
mod delimited;
mod dialect;
mod header;
mod json;
mod json_rows;
mod lines;
mod names;
mod row;
mod workbook;

use std::{collections::VecDeque, path::Path};

use anyhow::{Result, anyhow, bail};
pub use column::{TEXT_COLUMNS, key, looks_like_address, mentions};
use delimited::Delimited;
pub use dialect::{Dialect, Kind};
pub use header::Expected;
use header::Header;
use indicatif::ProgressBar;
use json::Objects;
pub use json::objects;
use json_rows::JsonRows;
pub use lines::Lines;
pub use names::{ColumnNames, Field, Meaning, Party};
pub use row::Row;

/// How many rows, or bytes of them, are looked at to find the header and the columns.
const SAMPLE_ROWS: usize = 50;
const SAMPLE_BYTES: usize = 1 << 20;

/// A stream of rows under a header, without the blank ones.
///
/// An `Err` ends the file. A bad row is an `Ok` in its own place, with a [`Row::fault`].
pub struct Table {
    /// The file's name, for messages.
    pub name: String,
    /// The columns' names as typed, without the spaces around them.
    pub header: Vec<String>,
    /// Whether the names are the file's own, and not made up for a file without any.
    pub has_header: bool,
    /// How many rows above the header are left out.
    pub titles: usize,
    pub kind: Kind,
    /// Follows the reading. It is hidden until it is given somewhere to draw.
    pub progress: ProgressBar,
    ahead: VecDeque<Row>,
    source: Source,
}

enum Source {
    Lines(Lines),
    Delimited(Delimited),
    Json(JsonRows),
    Sheet(workbook::SheetRows),
}

impl Table {
    /// Opens CSV with any separator, JSON lines or a workbook; `-` is standard input.
    /// `names` are columns to expect, any one of which tells the header from a title above it.
    pub fn open(path: &Path, dialect: &Dialect, names: &[&str]) -> Result<Self> {
        Self::open_expecting(path, dialect, &Expected::table(names))
    }

    /// The same for a file that may have no header, or be a list with one text a line.
    pub fn open_expecting(path: &Path, dialect: &Dialect, expected: &Expected) -> Result<Self> {
        let named = dialect.kind(path);
        if named == Some(Kind::Workbook) {
            let (name, header, rows) = workbook::open(path, dialect, expected)?;
            return Ok(Self::new(name, rows.progress.clone(), header, Source::Sheet(rows)));
        }
        let mut lines = Lines::open(path, dialect)?;
        let (name, progress) = (lines.name.clone(), lines.progress.clone());
        let kind = match named {
            Some(kind) => kind,
            None => evident_kind(&mut lines, expected)?,
        };
        let (header, source) = match kind {
            Kind::Jsonl => {
                let survey =
                    if lines.is_live { None } else { Some(Objects::new(Lines::open(path, dialect)?)?) };
                let rows = JsonRows::open(Objects::new(lines)?, survey)?;
                (Header { names: rows.header.clone(), line: Some(0), titles: 0 }, Source::Json(rows))
            }
            Kind::Csv => {
                let (header, rows) = Delimited::open(lines, dialect.separator, expected)?;
                (header, Source::Delimited(rows))
            }
            _ => return Ok(Self::of_lines(lines)),
        };
        Ok(Self::new(name, progress, header, source))
    }

    /// A list of texts that are already in memory.
    pub fn list(name: &str, texts: impl Iterator<Item = Vec<u8>>) -> Self {
        Self::of_lines(Lines::of(name, (1..).zip(texts).map(|(number, text)| lines::Line::new(number, text))))
    }

    fn of_lines(lines: Lines) -> Self {
        let header = Header { names: vec!["text".to_owned()], ..Header::default() };
        Self::new(lines.name.clone(), lines.progress.clone(), header, Source::Lines(lines))
    }

    fn new(name: String, progress: ProgressBar, header: Header, source: Source) -> Self {
        let kind = match source {
            Source::Lines(_) => Kind::Lines,
            Source::Delimited(_) => Kind::Csv,
            Source::Json(_) => Kind::Jsonl,
            Source::Sheet(_) => Kind::Workbook,
        };
        let Header { names: header, line, titles } = header;
        Self {
            name,
            header,
            has_header: line.is_some(),
            titles,
            kind,
            progress,
            ahead: VecDeque::new(),
            source,
        }
    }

    /// Makes the lines of plain text into one row. A table stays as it is.
    pub fn join_lines(&mut self) -> Result<()> {
        if let Source::Lines(lines) = &mut self.source {
            self.ahead.push_back(lines.joined()?.into());
        }
        Ok(())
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
        self.ahead.is_empty() && self.source.would_wait()
    }

    /// The first rows, or on a pipe those that have arrived. They are still to come out of the iterator.
    pub fn sample(&mut self) -> Result<Vec<Row>> {
        while self.ahead.len() < SAMPLE_ROWS
            && self.ahead.iter().map(Row::bytes).sum::<usize>() < SAMPLE_BYTES
            && (self.ahead.is_empty() || !self.source.would_wait())
            && let Some(row) = self.read()?
        {
            self.ahead.push_back(row);
        }
        Ok(self.ahead.iter().cloned().collect())
    }

    fn read(&mut self) -> Result<Option<Row>> {
        loop {
            let row = match &mut self.source {
                Source::Lines(lines) => return Ok(lines.next().transpose()?.map(Row::from)),
                Source::Json(rows) => return rows.read(),
                Source::Delimited(rows) => rows.read()?,
                Source::Sheet(rows) => rows.read()?,
            };
            if !row.as_ref().is_some_and(Row::is_blank) {
                return Ok(row);
            }
        }
    }
}

impl Source {
    fn would_wait(&self) -> bool {
        match self {
            Self::Lines(lines) => lines.would_wait(),
            Self::Delimited(rows) => rows.lines.would_wait(),
            Self::Json(rows) => rows.would_wait(),
            Self::Sheet(_) => false,
        }
    }
}

/// The kind that the start of a file shows.
fn evident_kind(lines: &mut Lines, expected: &Expected) -> Result<Kind> {
    if json::starts_array(lines)? {
        return Ok(Kind::Jsonl);
    }
    lines.peek(if lines.is_live { 1 } else { SAMPLE_ROWS })?;
    Ok(match &*lines.ahead.make_contiguous() {
        [first, ..] if json::is_object(&first.text) => Kind::Jsonl,
        start if header::starts_table(start, expected) => Kind::Csv,
        _ => expected.fallback,
    })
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

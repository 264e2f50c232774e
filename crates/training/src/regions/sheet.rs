//! A user's table about regions, of which every row is accounted for.

use std::path::Path;

use alamat_tables::{self as tables, Dialect, Expected, Table};
use anyhow::{Result, bail, ensure};

/// What became of a file's rows.
#[derive(Debug, Default)]
pub struct Report {
    pub file: String,
    pub applied: usize,
    /// The line of each sound row that could not be used, and why.
    pub skipped: Vec<(usize, String)>,
    /// The same for the rows that are wrong. With any, no pack is written.
    pub refused: Vec<(usize, String)>,
}

impl Report {
    /// The report, or its first refused row as an error.
    pub fn checked(self) -> Result<Self> {
        match self.refused.first() {
            Some((line, cause)) => Err(tables::located(&self.file, *line, cause)),
            None => Ok(self),
        }
    }
}

pub struct Line {
    pub number: usize,
    /// With each run of whitespace as one space.
    pub cells: Vec<String>,
}

impl Line {
    /// A cell that must hold something.
    pub fn cell(&self, column: usize, name: &str) -> Result<&str> {
        match self.cells.get(column) {
            Some(cell) if !cell.is_empty() => Ok(cell),
            _ => bail!("it has no {name}"),
        }
    }
}

pub struct Sheet {
    /// Empty where the file has none.
    pub header: Vec<String>,
    pub lines: Vec<Line>,
    pub report: Report,
}

impl Sheet {
    /// The rows are those from the first that `is_data` on. The one above that is the header, in whatever
    /// language, and any further above are reported.
    pub fn read(
        path: &Path,
        dialect: &Dialect,
        is_ragged: bool,
        is_data: impl Fn(&[String]) -> bool,
    ) -> Result<Self> {
        let expected = Expected { is_data: &|_| true, is_ragged, ..Expected::table(&["code"]) };
        let mut table = Table::open_expecting(path, dialect, &expected)?;
        let mut sheet = Self {
            header: if table.has_header { table.header.clone() } else { Vec::new() },
            lines: Vec::new(),
            report: Report { file: table.name.clone(), ..Report::default() },
        };
        while let Some(row) = table.next().transpose()? {
            let cells =
                row.cells().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
            match row.fault {
                Some(fault) => sheet.report.refused.push((row.line, fault)),
                None => sheet.lines.push(Line { number: row.line, cells }),
            }
        }
        if !table.has_header {
            let first =
                sheet.lines.iter().position(|line| is_data(&line.cells)).unwrap_or(1).min(sheet.lines.len());
            let mut above: Vec<Line> = sheet.lines.drain(..first).collect();
            sheet.header = above.pop().map(|header| header.cells).unwrap_or_default();
            let titles =
                above.into_iter().map(|title| (title.number, "it stands above the header".to_owned()));
            sheet.report.skipped.extend(titles);
        }
        ensure!(
            !sheet.lines.is_empty() || !sheet.report.refused.is_empty(),
            "{}: it has no rows",
            table.name
        );
        Ok(sheet)
    }

    /// The column with one of these names, or else the only one with such a word in its name.
    pub fn named(&self, names: &[&str]) -> Option<usize> {
        if let Some(exact) = self.header.iter().position(|own| names.contains(&tables::key(own).as_str())) {
            return Some(exact);
        }
        let has_word =
            |own: &str| alamat_parser::text::fold(own).split(' ').any(|word| names.contains(&word));
        let mut columns = (0..self.header.len()).filter(|&column| has_word(&self.header[column]));
        columns.next().filter(|_| columns.next().is_none())
    }

    /// The columns that hold something in any row.
    pub fn filled(&self) -> Vec<usize> {
        let width = self.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        (0..width).filter(|&column| self.lines.iter().any(|line| line.cell(column, "").is_ok())).collect()
    }

    /// Calls `apply` for each row. It returns why the row is skipped, if it is.
    pub fn apply(mut self, mut apply: impl FnMut(&Line) -> Result<Option<String>>) -> Report {
        for line in &self.lines {
            match apply(line) {
                Ok(None) => self.report.applied += 1,
                Ok(Some(cause)) => self.report.skipped.push((line.number, cause)),
                Err(cause) => self.report.refused.push((line.number, cause.to_string())),
            }
        }
        self.report
    }
}

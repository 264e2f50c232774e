//! Excel and OpenDocument workbooks. Unlike text, a sheet is held in memory whole.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use calamine::{Data, Range, Reader, SheetType, SheetVisible};
use indicatif::ProgressBar;

use super::{
    Dialect, Row, SAMPLE_ROWS,
    header::{self, Evidence},
    key,
    lines::Input,
};

pub struct Rows {
    pub progress: ProgressBar,
    cells: Range<Data>,
    next: usize,
}

/// The file's name, and the header and rows of the one sheet that has the expected columns.
pub fn open(path: &Path, dialect: &Dialect, names: &[&str]) -> Result<(String, Vec<String>, Rows)> {
    let Input { name: file, mut bytes, .. } = Input::open(path)?;
    let mut whole = Vec::new();
    bytes.read_to_end(&mut whole).context(file.clone())?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&whole[..])).with_context(|| {
        format!("{file} is no workbook, or a damaged or locked one; if it is text, give --input-format csv")
    })?;
    let chosen = workbook.sheets_metadata().iter().filter(|sheet| match &dialect.sheet {
        Some(wanted) => key(wanted) == key(&sheet.name),
        None => sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible,
    });
    let chosen: Vec<String> = chosen.map(|sheet| sheet.name.clone()).collect();
    if let (Some(wanted), []) = (&dialect.sheet, &chosen[..]) {
        bail!("{file}: no sheet {wanted:?} among {:?}", workbook.sheet_names());
    }
    let mut sheets = Vec::new();
    for name in chosen {
        let mut rows =
            Rows::new(workbook.worksheet_range(&name).with_context(|| format!("{file}, sheet {name:?}"))?);
        let sample: Vec<Row> = rows.by_ref().take(SAMPLE_ROWS).collect();
        if let Some(found) = header::find(&sample, names) {
            rows.next = found.row.line + 1 - sample[0].line;
            sheets.push((name, found, rows));
        }
    }
    if sheets.iter().any(|(_, found, _)| found.merit.0 >= Evidence::Mentioned) {
        sheets.retain(|(_, found, _)| found.merit.0 >= Evidence::Mentioned);
    }
    if sheets.len() > 1 {
        let names: Vec<&String> = sheets.iter().map(|(name, ..)| name).collect();
        bail!("{file}: the rows may be in any of the sheets {names:?}; choose one with --sheet");
    }
    let (header, rows) = match sheets.pop() {
        Some((_, found, rows)) => (header::names(&found.row, &file)?, rows),
        None => (Vec::new(), Rows::new(Range::empty())),
    };
    Ok((file, header, rows))
}

impl Rows {
    fn new(cells: Range<Data>) -> Self {
        let progress = ProgressBar::hidden();
        progress.set_length(cells.height() as u64);
        Self { progress, cells, next: 0 }
    }
}

impl Iterator for Rows {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (top, _) = self.cells.start().filter(|_| self.next < self.cells.height())?;
        let mut row = Row::new(top as usize + self.next + 1, 0);
        self.cells[self.next].iter().for_each(|cell| row.push(&shown(cell)));
        self.next += 1;
        self.progress.set_position(self.next as u64);
        Some(row)
    }
}

/// A cell as text. A date is stored as a count of days, which nobody would recognise.
fn shown(cell: &Data) -> String {
    match cell {
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            let (day, time) =
                (format!("{year}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
            match date.as_f64() {
                days if days < 1.0 => time,
                days if days.fract() == 0.0 => day,
                _ => format!("{day} {time}"),
            }
        }
        other => other.to_string(),
    }
}

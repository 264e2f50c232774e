//! Excel and OpenDocument workbooks.
//!
//! A sheet is read twice, a cell at a time: once to find its columns, and once for its rows.

use std::{
    io::{Cursor, Read},
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, sync_channel},
    },
};

use anyhow::{Context, Result, bail};
use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use indicatif::ProgressBar;

use super::{
    Dialect, Row, SAMPLE_BYTES, SAMPLE_ROWS,
    header::{self, Evidence, Expected, Header},
    key,
    lines::Input,
};

/// How many rows the reading thread may be ahead.
const ROWS_AHEAD: usize = 64;

type Workbook = Sheets<Cursor<Arc<[u8]>>>;
/// The cells of a row that hold something, each with its column.
type Cells = Vec<(usize, String)>;

pub struct SheetRows {
    pub progress: ProgressBar,
    rows: Receiver<Result<Row>>,
}

/// What the first reading of a sheet finds.
#[derive(Default)]
struct Survey {
    sheet: String,
    first_column: usize,
    columns: usize,
    last_line: usize,
    sample: Vec<Row>,
}

/// The file's name, and the header and rows of the one sheet that has the expected columns.
pub fn open(path: &Path, dialect: &Dialect, expected: &Expected) -> Result<(String, Header, SheetRows)> {
    let Input { name: file, mut bytes, .. } = Input::open(path)?;
    let mut whole = Vec::new();
    bytes.read_to_end(&mut whole).context(file.clone())?;
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(Arc::from(whole))).with_context(|| {
            format!(
                "{file} is no workbook, or a damaged or locked one; if it is text, give --input-format csv"
            )
        })?;
    let mut sheets = Vec::new();
    for name in sheet_names(&workbook, dialect, &file)? {
        let survey = Survey::of(&mut workbook, &name).with_context(|| format!("{file}, sheet {name:?}"))?;
        if let Some(found) = header::find(&survey.sample, expected) {
            sheets.push((survey, found));
        }
    }
    if sheets.iter().any(|(_, found)| found.merit.0 >= Evidence::Mentioned) {
        sheets.retain(|(_, found)| found.merit.0 >= Evidence::Mentioned);
    }
    if sheets.len() > 1 {
        let names: Vec<&String> = sheets.iter().map(|(survey, _)| &survey.sheet).collect();
        bail!("{file}: the rows may be in any of the sheets {names:?}; choose one with --sheet");
    }
    let Some((survey, found)) = sheets.pop() else {
        return Ok((
            file,
            Header::default(),
            SheetRows { progress: ProgressBar::hidden(), rows: sync_channel(0).1 },
        ));
    };
    let header = if (expected.is_data)(&found.row) {
        Header::numbered(survey.columns)
    } else {
        Header::of(&found, &file)?
    };
    let rows = SheetRows::start(workbook, survey, header.line.unwrap_or(0), file.clone());
    Ok((file, header, rows))
}

/// The sheet that was asked for, or else the visible ones.
fn sheet_names(workbook: &Workbook, dialect: &Dialect, file: &str) -> Result<Vec<String>> {
    let chosen = workbook.sheets_metadata().iter().filter(|sheet| match &dialect.sheet {
        Some(wanted) => key(wanted) == key(&sheet.name),
        None => sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible,
    });
    let chosen: Vec<String> = chosen.map(|sheet| sheet.name.clone()).collect();
    if let (Some(wanted), []) = (&dialect.sheet, &chosen[..]) {
        bail!("{file}: no sheet {wanted:?} among {:?}", workbook.sheet_names());
    }
    Ok(chosen)
}

impl Survey {
    fn of(workbook: &mut Workbook, sheet: &str) -> Result<Self> {
        let mut survey = Self { sheet: sheet.to_owned(), first_column: usize::MAX, ..Self::default() };
        let (mut sample, mut bytes, mut end) = (Vec::new(), 0, 0);
        read_rows(workbook, sheet, |line, cells| {
            for (column, text) in &cells {
                survey.first_column = survey.first_column.min(*column);
                end = end.max(column + 1);
                bytes += text.len();
            }
            survey.last_line = line;
            if sample.is_empty() || (sample.len() < SAMPLE_ROWS && bytes < SAMPLE_BYTES) {
                sample.push((line, cells));
            }
            Ok(())
        })?;
        survey.columns = end.saturating_sub(survey.first_column);
        survey.sample = sample.into_iter().map(|(line, cells)| survey.row(line, cells)).collect();
        Ok(survey)
    }

    fn row(&self, line: usize, cells: Cells) -> Row {
        let mut row = Row::new(line, 0);
        for (column, text) in cells {
            row.pad(column - self.first_column);
            row.push(&text);
        }
        row.pad(self.columns);
        row
    }
}

impl SheetRows {
    /// A sheet's reader borrows its workbook, so a thread holds both and sends the rows below a line.
    fn start(mut workbook: Workbook, survey: Survey, header_line: usize, file: String) -> Self {
        let progress = ProgressBar::hidden();
        progress.set_length(survey.last_line as u64);
        let (sender, rows) = sync_channel(ROWS_AHEAD);
        std::thread::spawn(move || {
            let outcome = read_rows(&mut workbook, &survey.sheet, |line, cells| {
                if line > header_line {
                    sender.send(Ok(survey.row(line, cells)))?;
                }
                Ok(())
            });
            if let Err(error) = outcome {
                sender.send(Err(error.context(file))).ok();
            }
        });
        Self { progress, rows }
    }

    pub fn read(&mut self) -> Result<Option<Row>> {
        let row = self.rows.recv().ok().transpose()?;
        Ok(row.inspect(|row| self.progress.set_position(row.line as u64)))
    }
}

/// Gives each row that holds something, with its line.
fn read_rows(
    workbook: &mut Workbook,
    sheet: &str,
    mut take: impl FnMut(usize, Cells) -> Result<()>,
) -> Result<()> {
    let (mut line, mut cells) = (0, Cells::new());
    read_cells(workbook, sheet, |(row, column), cell| {
        let text = shown(cell);
        if text.is_empty() {
            return Ok(());
        }
        if row as usize + 1 != line && !cells.is_empty() {
            take(line, std::mem::take(&mut cells))?;
        }
        line = row as usize + 1;
        cells.push((column as usize, text));
        Ok(())
    })?;
    if cells.is_empty() { Ok(()) } else { take(line, cells) }
}

fn read_cells(
    workbook: &mut Workbook,
    sheet: &str,
    mut take: impl FnMut((u32, u32), Data) -> Result<()>,
) -> Result<()> {
    match workbook {
        Sheets::Xlsx(workbook) => {
            let mut cells = workbook.worksheet_cells_reader(sheet)?;
            while let Some(cell) = cells.next_cell()? {
                take(cell.get_position(), cell.get_value().clone().into())?;
            }
        }
        Sheets::Xlsb(workbook) => {
            let mut cells = workbook.worksheet_cells_reader(sheet)?;
            while let Some(cell) = cells.next_cell()? {
                take(cell.get_position(), cell.get_value().clone().into())?;
            }
        }
        // The library reads the other formats only whole.
        _ => {
            let cells = workbook.worksheet_range(sheet)?;
            let (top, left) = cells.start().unwrap_or_default();
            for (row, column, cell) in cells.used_cells() {
                take((top + row as u32, left + column as u32), cell.clone())?;
            }
        }
    }
    Ok(())
}

/// A cell as text. A date is stored as a count of days, which nobody would recognise.
fn shown(cell: Data) -> String {
    match cell {
        Data::String(text) => text,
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

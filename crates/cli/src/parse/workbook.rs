//! `.xlsx` output. Every cell is text, so Excel leaves `003` and `3-5` as they are.

use std::io::{BufWriter, Write};

use alamat_parser::Verdict;
use anyhow::{Context, Result};
use rust_xlsxwriter::Format;

const CHECK_COLOUR: u32 = 0xFF_EB_9C;
const ASK_COLOUR: u32 = 0xFF_C7_CE;
const COLUMN_WIDTH: u8 = 18;
/// Excel's number format for text, which also keeps a cell text when it is edited.
const TEXT: &str = "@";

pub struct SheetRow {
    pub cells: Vec<String>,
    /// `None` for a bad row.
    pub verdict: Option<Verdict>,
}

/// A workbook whose rows wait in a nameless temporary file, and not in memory.
pub struct Workbook {
    book: Box<rust_xlsxwriter::Workbook>,
    rows: u32,
    columns: u16,
    ship: Format,
    check: Format,
    ask: Format,
}

impl Workbook {
    pub fn new(names: &[String]) -> Result<Self> {
        let mut book = Box::new(rust_xlsxwriter::Workbook::new());
        let columns = u16::try_from(names.len()).context("too many columns for a workbook")?;
        let text = Format::new().set_num_format(TEXT);
        let sheet = book.add_worksheet_with_constant_memory().context("cannot make a temporary file")?;
        sheet.set_freeze_panes(1, 0)?.set_column_range_width(0, columns - 1, COLUMN_WIDTH)?;
        sheet.write_row_with_format(0, 0, names, &text.clone().set_bold())?;
        let check = text.clone().set_background_color(CHECK_COLOUR);
        let ask = text.clone().set_background_color(ASK_COLOUR);
        Ok(Self { book, rows: 1, columns, ship: text, check, ask })
    }

    pub fn add(&mut self, row: &SheetRow) -> Result<()> {
        let format = match row.verdict {
            Some(Verdict::Ship) => &self.ship,
            Some(Verdict::Ask) | None => &self.ask,
            Some(_) => &self.check,
        };
        let sheet = self.book.worksheet_from_index(0)?;
        sheet
            .write_row_with_format(self.rows, 0, &row.cells, format)
            .with_context(|| format!("result {} does not fit in a workbook; write a .csv file", self.rows))?;
        self.rows += 1;
        Ok(())
    }

    pub fn save(mut self, output: impl Write + Send) -> Result<()> {
        self.book.worksheet_from_index(0)?.autofilter(0, 0, self.rows - 1, self.columns - 1)?;
        let mut output = BufWriter::new(output);
        self.book.save_to_writer(&mut output)?;
        Ok(output.flush()?)
    }
}

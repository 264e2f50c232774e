//! Where the pages go, in order: straight to the output, or into a workbook that is saved at the end.

use std::io::Write;

use anyhow::Result;

use super::{
    format::{Format, Layout, Page},
    workbook::Workbook,
};
use crate::output::Output;

pub struct Sink {
    output: Output,
    workbook: Option<Workbook>,
}

impl Sink {
    /// Writes the header.
    pub fn start(mut output: Output, layout: &Layout) -> Result<Self> {
        let is_workbook = layout.format == Format::Workbook;
        let workbook = is_workbook.then(|| Workbook::new(&layout.columns.names)).transpose()?;
        output.write_all(&layout.header()?)?;
        Ok(Self { output, workbook })
    }

    pub fn is_terminal(&self) -> bool {
        self.output.is_terminal()
    }

    pub fn write(&mut self, page: &Page) -> Result<()> {
        if let Some(workbook) = &mut self.workbook {
            return page.sheet_rows.iter().try_for_each(|row| workbook.add(row));
        }
        self.output.write_all(&page.bytes)?;
        Ok(self.output.flush()?)
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(workbook) = self.workbook {
            workbook.save(&mut self.output)?;
        }
        self.output.finish()
    }
}

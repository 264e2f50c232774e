//! Parses a batch of rows, and formats their results.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use alamat_parser::{Address, Hints, MAX_TEXT_BYTES};
use alamat_tables::Row;
use anyhow::Result;
use parking_lot::Mutex;

use super::{
    entry::{Entry, Tally},
    format::{Layout, Page},
};

pub struct Job<'a> {
    layout: &'a Layout<'a>,
    hints: &'a Hints,
    split: bool,
    /// With `--duplicates`, the row and the order in which each key was first seen.
    doors: Option<Mutex<HashMap<String, (usize, usize)>>>,
}

impl<'a> Job<'a> {
    pub fn new(layout: &'a Layout<'a>, hints: &'a Hints, split: bool, duplicates: bool) -> Self {
        Self { layout, hints, split, doors: duplicates.then(Mutex::default) }
    }

    /// Adds some rows' results to a page. `first` is the number of the first row.
    /// Should a text ever make the parser panic, halving the batch finds it and saves the others.
    pub fn render(&self, rows: &[Row], first: usize, page: &mut Page) -> Result<Tally> {
        let before = (page.bytes.len(), page.sheet_rows.len());
        if let Ok(tally) = catch_unwind(AssertUnwindSafe(|| self.parse(rows, first, page))) {
            return tally;
        }
        page.bytes.truncate(before.0);
        page.sheet_rows.truncate(before.1);
        if let [row] = rows {
            let fault = Err("the parser failed on this text, which is a fault in alamat".to_owned());
            return self.write(std::iter::once(self.entry(row, first, 0, fault)), page);
        }
        let (left, right) = rows.split_at(rows.len() / 2);
        let mut tally = self.render(left, first, page)?;
        tally.add(self.render(right, first + left.len(), page)?);
        Ok(tally)
    }

    /// Each result is formatted and dropped before the next is made, while it is still in the cache.
    fn parse(&self, rows: &[Row], first: usize, page: &mut Page) -> Result<Tally> {
        let Layout { parser, selection, .. } = self.layout;
        let numbered = rows.iter().zip(first..);
        match selection.text_column() {
            Some(column) if self.split => {
                self.write(numbered.flat_map(|(row, number)| self.order_entries(row, number, column)), page)
            }
            Some(column) => {
                let texts: Vec<&str> = rows.iter().map(|row| row.get(column)).collect();
                let results = numbered.zip(parser.parse_chunk(&texts, self.hints));
                self.write(results.map(|((row, number), result)| self.row_entry(row, number, result)), page)
            }
            None => {
                let entries = numbered.map(|(row, number)| {
                    self.row_entry(row, number, parser.parse_fields_with(&selection.fields(row), self.hints))
                });
                self.write(entries, page)
            }
        }
    }

    fn write<'r>(&self, entries: impl Iterator<Item = Entry<'r>>, page: &mut Page) -> Result<Tally> {
        let mut tally = Tally::default();
        self.layout.write(entries.inspect(|entry| tally.count(entry)), page)?;
        Ok(tally)
    }

    fn row_entry<'r>(
        &self,
        row: &'r Row,
        number: usize,
        result: alamat_parser::Result<Address>,
    ) -> Entry<'r> {
        let outcome = match self.layout.fault(row) {
            Some(fault) => Err(fault),
            None => result.map_err(|error| error.to_string()),
        };
        self.entry(row, number, 0, outcome)
    }

    /// An entry for each order of a row. A row without any still gets one, with an empty result.
    fn order_entries<'r>(&self, row: &'r Row, number: usize, column: usize) -> Vec<Entry<'r>> {
        let text = row.get(column);
        let result = match self.orders(text) {
            Ok(orders) if !orders.is_empty() && self.layout.fault(row).is_none() => {
                let orders = orders.into_iter().enumerate();
                return orders.map(|(order, address)| self.entry(row, number, order, Ok(address))).collect();
            }
            Ok(_) => self.empty_result(text),
            Err(error) => Err(error),
        };
        vec![self.row_entry(row, number, result)]
    }

    fn empty_result(&self, text: &str) -> alamat_parser::Result<Address> {
        let mut address = self.layout.parser.parse_with("", self.hints)?;
        address.text = text.to_owned();
        Ok(address)
    }

    /// A paste that is too long for one call is read in pieces that end at a line's end.
    /// A piece's last order may be cut off, so the next piece starts with it.
    fn orders(&self, mut text: &str) -> alamat_parser::Result<Vec<Address>> {
        let parser = self.layout.parser;
        let mut orders = Vec::new();
        while text.len() > MAX_TEXT_BYTES
            && let Some(line_end) = text[..text.floor_char_boundary(MAX_TEXT_BYTES)].rfind('\n')
        {
            let piece = &text[..=line_end];
            let mut found = parser.parse_all_with(piece, self.hints)?;
            let last_start = found.last().and_then(|last| piece.rfind(&last.text)).filter(|&start| start > 0);
            if last_start.is_some() {
                found.pop();
            }
            orders.append(&mut found);
            text = &text[last_start.unwrap_or(piece.len())..];
        }
        orders.extend(parser.parse_all_with(text, self.hints)?);
        Ok(orders)
    }

    fn entry<'r>(
        &self,
        row: &'r Row,
        number: usize,
        order: usize,
        outcome: Result<Address, String>,
    ) -> Entry<'r> {
        let mut duplicate_of = None;
        if let (Some(doors), Ok(Address { key: Some(key), .. })) = (&self.doors, &outcome) {
            let first = *doors.lock().entry(key.clone()).or_insert((number, order));
            duplicate_of = (first != (number, order)).then_some(first.0);
        }
        Entry { row, number, order, outcome, duplicate_of }
    }
}

//! One row of a table.

use smallvec::{SmallVec, smallvec};

use super::lines::Line;

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// The line on which the row starts, from 1.
    pub line: usize,
    /// Why the row cannot be trusted. Its cells are then the best that could be made of it.
    pub fault: Option<String>,
    /// The object that the row was made of, as it was written.
    pub json: Option<String>,
    /// All the cells in one allocation.
    pub(super) text: String,
    ends: SmallVec<[usize; 4]>,
    /// The columns that a JSON object has no key for.
    skipped: Vec<usize>,
}

impl Row {
    pub(super) fn new(line: usize, capacity: usize) -> Self {
        Self { line, text: String::with_capacity(capacity), ..Self::default() }
    }

    /// Adds the last of a cell's text, and ends the cell.
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    /// Adds empty cells until the row has `count`.
    pub(super) fn pad(&mut self, count: usize) {
        self.ends.resize(count.max(self.count()), self.text.len());
    }

    pub(super) fn skip(&mut self) {
        self.skipped.push(self.count());
        self.push("");
    }

    /// Whether the row has this cell, if only an empty one.
    pub fn has(&self, column: usize) -> bool {
        column < self.count() && self.skipped.binary_search(&column).is_err()
    }

    /// A cell, as typed. One that the row lacks is empty.
    pub fn get(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else { return "" };
        &self.text[column.checked_sub(1).map_or(0, |last| self.ends[last])..end]
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.count()).map(|column| self.get(column))
    }

    /// How many cells the row has.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that the cells take.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of::<usize>() * self.ends.len() + self.json.as_ref().map_or(0, String::len)
    }

    /// How many cells there are up to the last that holds something.
    pub(super) fn width(&self) -> usize {
        (0..self.count()).rfind(|&column| !self.get(column).trim().is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.fault.is_none() && holds_nothing(&self.text)
    }
}

/// Whether a line is blank, or is the fence that a chat puts around a pasted file.
pub fn holds_nothing(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.strip_prefix("```").is_some_and(|format| format.chars().all(char::is_alphabetic))
}

impl From<Line> for Row {
    fn from(line: Line) -> Self {
        let ends = smallvec![line.text.len()];
        Self {
            line: line.number,
            fault: line.fault.map(str::to_owned),
            text: line.text,
            ends,
            ..Self::default()
        }
    }
}

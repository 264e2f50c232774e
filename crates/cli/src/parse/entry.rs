//! One result on its way to the output, and the counts of a run.

use alamat_parser::{Address, Verdict};
use alamat_tables::Row;

/// How many bad rows standard error names.
const FAULTS_NAMED: usize = 5;

pub struct Entry<'a> {
    pub row: &'a Row,
    /// The row's place among the table's rows, from 1.
    pub number: usize,
    /// How many of the row's orders came before this one.
    pub order: usize,
    /// The result, or why the row has none.
    pub outcome: Result<Address, String>,
    /// The number of the first row that names the same door.
    pub duplicate_of: Option<usize>,
}

impl Entry<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.as_ref().ok().map(|address| address.verdict)
    }

    /// The verdict as JSON spells it, or `error`.
    pub fn status(&self) -> String {
        self.verdict().map_or_else(|| "error".to_owned(), name_of)
    }
}

/// A verdict, a severity or a kind, as JSON spells it.
pub fn name_of(variant: impl serde::Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

#[derive(Default)]
pub struct Tally {
    pub rows: usize,
    pub faults: usize,
    /// The line and the cause of the first bad rows.
    pub first_faults: Vec<(usize, String)>,
    ship: usize,
    check: usize,
    ask: usize,
    duplicates: usize,
}

impl Tally {
    pub fn count(&mut self, entry: &Entry) {
        self.rows += usize::from(entry.order == 0);
        self.duplicates += usize::from(entry.duplicate_of.is_some());
        match &entry.outcome {
            Ok(address) if address.verdict == Verdict::Ship => self.ship += 1,
            Ok(address) if address.verdict == Verdict::Ask => self.ask += 1,
            Ok(_) => self.check += 1,
            Err(cause) => {
                self.faults += 1;
                self.first_faults.push((entry.row.line, cause.clone()));
            }
        }
    }

    /// Adds the counts of later rows.
    pub fn add(&mut self, later: Self) {
        self.rows += later.rows;
        self.faults += later.faults;
        self.ship += later.ship;
        self.check += later.check;
        self.ask += later.ask;
        self.duplicates += later.duplicates;
        self.first_faults.extend(later.first_faults);
        self.first_faults.truncate(FAULTS_NAMED);
    }

    pub fn summary(&self) -> String {
        let Self { ship, check, ask, duplicates, .. } = self;
        let verdicts = format!("{ship} ship, {check} check, {ask} ask");
        if *duplicates == 0 { verdicts } else { format!("{verdicts}; duplicates: {duplicates}") }
    }
}

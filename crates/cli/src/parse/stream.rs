//! Takes a table through the parser a batch at a time, on several threads and in order.
//!
//! Each thread reads a batch, parses it and formats it. The output is a baton that goes from the
//! thread with one batch to the thread with the next, so no thread holds more than one batch.

use std::{
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::mpsc::{Receiver, Sender, channel},
    thread::ScopedJoinHandle,
};

use alamat_parser::{Hints, Parser};
use alamat_tables::{Row, Table};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use super::format::{Layout, Outcome};
use crate::output::Output;

const BATCH_ROWS: usize = 2048;
const BATCH_BYTES: usize = 1 << 20;
/// A file is long, and gets a progress bar, once this many rows of it are done.
const LONG_ROWS: usize = 4 * BATCH_ROWS;
const FAULTS_NAMED: usize = 5;
/// How many results are formatted at a time, while they are still in the cache.
const HELD_RESULTS: usize = 16;

/// The line and the cause of each bad row.
type Faults = Vec<(usize, String)>;

pub struct Job<'a> {
    pub parser: &'a Parser,
    pub hints: &'a Hints,
    pub layout: &'a Layout,
    pub column: usize,
    pub split: bool,
}

#[derive(Default)]
pub struct Tally {
    pub rows: usize,
    pub faults: usize,
    pub first_faults: Faults,
}

struct Baton<'a> {
    output: &'a mut Output,
    tally: Tally,
    progress: ProgressBar,
}

struct Feed<'a> {
    table: Table,
    rows: usize,
    has_ended: bool,
    /// Where the baton arrives once the last batch that was handed out is written.
    turn: Receiver<Baton<'a>>,
}

struct Batch<'a> {
    rows: Vec<Row>,
    first: usize,
    /// What ended the table early. The rows before it are still written.
    failure: Option<anyhow::Error>,
    turn: Receiver<Baton<'a>>,
    next: Sender<Baton<'a>>,
}

impl Job<'_> {
    pub fn run(&self, table: Table, output: &mut Output, threads: usize) -> Result<Tally> {
        let progress = table.progress.clone();
        progress.set_style(ProgressStyle::with_template("{wide_bar} {percent}%, {msg} rows, {eta} left")?);
        let (start, turn) = channel();
        start.send(Baton { output, tally: Tally::default(), progress: progress.clone() }).ok();
        let feed = Mutex::new(Feed { table, rows: 0, has_ended: false, turn });
        let outcome = std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(|| self.work(&feed))).collect();
            let own = self.work(&feed);
            let join = |other: ScopedJoinHandle<_>| other.join().unwrap_or_else(|panic| resume_unwind(panic));
            own.and(others.into_iter().try_for_each(join))
        });
        progress.finish_and_clear();
        outcome?;
        Ok(feed.into_inner().turn.recv()?.tally)
    }

    fn work(&self, feed: &Mutex<Feed>) -> Result<()> {
        let mut bytes = Vec::new();
        loop {
            let Some(Batch { rows, first, failure, turn, next }) = feed.lock().batch() else { return Ok(()) };
            let mut faults = Vec::new();
            bytes.clear();
            self.render(&rows, first, &mut bytes, &mut faults)?;
            // The thread that dropped the baton has the error to report.
            let Ok(mut baton) = turn.recv() else { return Ok(()) };
            baton.write(&bytes, rows.len(), faults)?;
            failure.map_or(Ok(()), Err)?;
            next.send(baton).ok();
        }
    }

    /// Appends the results of some rows. Should a text ever make the parser panic, halving the
    /// batch finds it and saves the others.
    fn render(&self, rows: &[Row], first: usize, bytes: &mut Vec<u8>, faults: &mut Faults) -> Result<()> {
        let before = (bytes.len(), faults.len());
        let texts: Vec<&str> = rows.iter().map(|row| row.get(self.column)).collect();
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            if self.split {
                return self.write_orders(rows, first, bytes, faults);
            }
            let results = self.parser.parse_chunk(&texts, self.hints);
            self.write(
                rows,
                results.map(|result| result.map_err(|error| error.to_string())),
                first,
                bytes,
                faults,
            )
        }));
        attempt.unwrap_or_else(|_| {
            bytes.truncate(before.0);
            faults.truncate(before.1);
            let (left @ [_, ..], right) = rows.split_at(rows.len() / 2) else {
                let fault = Err("the parser failed on this text, which is a fault in alamat".to_owned());
                return self.write(rows, std::iter::once(fault), first, bytes, faults);
            };
            self.render(left, first, bytes, faults)?;
            self.render(right, first + left.len(), bytes, faults)
        })
    }

    fn write_orders(
        &self,
        rows: &[Row],
        first: usize,
        bytes: &mut Vec<u8>,
        faults: &mut Faults,
    ) -> Result<()> {
        for (index, row) in (first..).zip(rows) {
            let text = row.get(self.column);
            let orders = match &row.fault {
                Some(fault) => Err(fault.clone()),
                None => self.parser.parse_all_with(text, self.hints).map_err(|error| error.to_string()),
            };
            match orders {
                Ok(mut orders) => {
                    if orders.is_empty() {
                        orders.push(Default::default());
                        orders[0].text = text.to_owned();
                    }
                    for order in orders {
                        self.layout.write_order(row, Ok(order), index, bytes)?;
                    }
                }
                Err(cause) => {
                    faults.push((row.line, cause.clone()));
                    self.layout.write_order(row, Err(cause), index, bytes)?;
                }
            }
        }
        Ok(())
    }

    fn write(
        &self,
        rows: &[Row],
        mut results: impl Iterator<Item = Outcome>,
        first: usize,
        bytes: &mut Vec<u8>,
        faults: &mut Faults,
    ) -> Result<()> {
        let outcome = |(row, parsed): (&Row, Outcome)| match &row.fault {
            Some(fault) => Err(fault.clone()),
            None if !row.has(self.column) => Err("the row lacks the address column".to_owned()),
            None => parsed,
        };
        for (first, rows) in (first..).step_by(HELD_RESULTS).zip(rows.chunks(HELD_RESULTS)) {
            let outcomes: Vec<_> = rows.iter().zip(&mut results).map(outcome).collect();
            self.layout.write(rows, &outcomes, first, bytes)?;
            faults.extend(
                rows.iter().zip(outcomes).filter_map(|(row, outcome)| Some((row.line, outcome.err()?))),
            );
        }
        Ok(())
    }
}

impl<'a> Feed<'a> {
    /// The next rows: as many as a batch holds, or as have arrived.
    fn batch(&mut self) -> Option<Batch<'a>> {
        let (mut rows, mut bytes, mut failure) = (Vec::new(), 0, None);
        while !self.has_ended && rows.len() < BATCH_ROWS && bytes < BATCH_BYTES {
            if !rows.is_empty() && self.table.would_wait() {
                break;
            }
            match self.table.next() {
                Some(Ok(row)) => {
                    bytes += row.bytes();
                    rows.push(row);
                }
                end => (self.has_ended, failure) = (true, end.and_then(Result::err)),
            }
        }
        if rows.is_empty() && failure.is_none() {
            return None;
        }
        let (next, turn) = channel();
        let first = self.rows;
        self.rows += rows.len();
        Some(Batch { rows, first, failure, turn: std::mem::replace(&mut self.turn, turn), next })
    }
}

impl Baton<'_> {
    fn write(&mut self, bytes: &[u8], rows: usize, faults: Faults) -> Result<()> {
        let Self { output, tally, progress } = self;
        output.write_all(bytes)?;
        output.flush()?;
        let becomes_long = (tally.rows..tally.rows + rows).contains(&LONG_ROWS);
        if becomes_long && progress.length().is_some() && !output.is_terminal() {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        tally.rows += rows;
        tally.faults += faults.len();
        tally.first_faults.extend(faults.into_iter().take(FAULTS_NAMED - tally.first_faults.len()));
        progress.set_message(tally.rows.to_string());
        Ok(())
    }
}

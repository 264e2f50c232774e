//! Takes a table through the parser a batch at a time, on several threads and in order.
//!
//! Each thread reads a batch, parses it and formats it. The output is a baton that goes from the
//! thread with one batch to the thread with the next, so no thread holds more than one batch.

use std::{
    panic::resume_unwind,
    sync::mpsc::{Receiver, Sender, channel},
};

use alamat_tables::{Row, Table};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use super::{entry::Tally, format::Page, job::Job, sink::Sink};

const BATCH_ROWS: usize = 2048;
const BATCH_BYTES: usize = 128 * 1024;
/// A text takes a hundred times its size to parse, so only one batch with a longer row is parsed at a time.
const LONG_ROW_BYTES: usize = 16 * 1024;
/// The most memory that a thread keeps for its next page.
const KEPT_PAGE_BYTES: usize = 4 << 20;
/// A file gets a progress bar once this many rows of it are done.
const PROGRESS_ROWS: usize = 4 * BATCH_ROWS;

struct Baton<'a> {
    sink: &'a mut Sink,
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
    /// The number of the first row.
    first: usize,
    /// What ended the table early. The rows before it are still written.
    failure: Option<anyhow::Error>,
    turn: Receiver<Baton<'a>>,
    next: Sender<Baton<'a>>,
}

pub fn run(job: &Job, table: Table, sink: &mut Sink, threads: usize) -> Result<Tally> {
    let progress = table.progress.clone();
    progress.set_style(ProgressStyle::with_template("{wide_bar} {percent}%, {msg} rows, {eta} left")?);
    let (start, turn) = channel();
    start.send(Baton { sink, tally: Tally::default(), progress: progress.clone() }).ok();
    let feed = Mutex::new(Feed { table, rows: 0, has_ended: false, turn });
    let outcome = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(|| work(job, &feed))).collect();
        let mut outcome = work(job, &feed);
        for other in others {
            outcome = outcome.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        outcome
    });
    progress.finish_and_clear();
    outcome?;
    Ok(feed.into_inner().turn.recv()?.tally)
}

fn work(job: &Job, feed: &Mutex<Feed>) -> Result<()> {
    let mut page = Page::default();
    loop {
        let mut feed = feed.lock();
        let Some(Batch { rows, first, failure, turn, next }) = feed.batch() else { return Ok(()) };
        // While the feed stays locked, no other thread starts a batch.
        let _locked = rows.iter().any(|row| row.bytes() > LONG_ROW_BYTES).then_some(feed);
        let tally = job.render(&rows, first, &mut page)?;
        // The thread that dropped the baton has the error to report.
        let Ok(mut baton) = turn.recv() else { return Ok(()) };
        baton.write(&page, tally)?;
        if let Some(failure) = failure {
            return Err(failure);
        }
        next.send(baton).ok();
        page.sheet_rows.clear();
        page.bytes.clear();
        page.bytes.shrink_to(KEPT_PAGE_BYTES);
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
        let first = self.rows + 1;
        self.rows += rows.len();
        Some(Batch { rows, first, failure, turn: std::mem::replace(&mut self.turn, turn), next })
    }
}

impl Baton<'_> {
    fn write(&mut self, page: &Page, later: Tally) -> Result<()> {
        let Self { sink, tally, progress } = self;
        sink.write(page)?;
        let becomes_long = (tally.rows..tally.rows + later.rows).contains(&PROGRESS_ROWS);
        if becomes_long && progress.length().is_some() && !sink.is_terminal() {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        tally.add(later);
        progress.set_message(tally.rows.to_string());
        Ok(())
    }
}

//! `alamat parse`.
//!
//! `input` opens the table, `detect` finds its address columns, `job` turns rows into entries,
//! `format` writes them, and `stream` runs the last two a batch at a time.

mod detect;
mod entry;
mod format;
mod input;
mod job;
mod label;
mod listing;
mod overwrite;
mod selection;
pub mod shopee;
mod sink;
mod spreadsheet;
mod stream;
mod workbook;

use alamat_tables::located;
use anyhow::{Result, bail};
use format::{FormatArgs, Layout};
use input::InputArgs;
use job::Job;
use sink::Sink;

use super::{
    output::{Output, note},
    setup::{HintArgs, ParserArgs},
};

/// Parse addresses: those given here, or each row of a file
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Give a result for each order in a text. Plain text is then one paste, and not a list
    #[arg(long)]
    split: bool,
    /// Mark each row that names the same door as an earlier one
    #[arg(long)]
    duplicates: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    hints: HintArgs,
    #[command(flatten)]
    parser: ParserArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.format.choose()?;
    let pack = args.parser.pack.open()?;
    let parser = args.parser.load(&pack, 1)?;
    let hints = args.hints.checked(&parser)?;
    let (table, selection) = args.input.open(&pack, &parser, args.split, format.needs_contacts())?;
    let name = table.name.clone();

    let path = args.format.output.as_deref();
    let output = Output::create(path)?;
    let layout = Layout {
        format,
        parser: &parser,
        selection: &selection,
        columns: spreadsheet::Columns::new(&table.header, &pack, args.split, args.duplicates),
        id_column: table.find("id"),
        numbers_rows: args.split || args.duplicates,
        keeps_input: args.format.keep_input,
        is_terminal: output.is_terminal(),
    };
    overwrite::spare_pack(&args.parser.pack.pack, &output)?;
    let is_in_place = overwrite::is_in_place(args.input.path(), &table, &layout, &output)?;

    let mut sink = Sink::start(output, &layout)?;
    let job = Job::new(&layout, &hints, args.split, args.duplicates);
    // Which of two rows is the earlier one is only known where they are parsed in order.
    let threads = if args.duplicates { 1 } else { args.parser.threads() };
    let tally = stream::run(&job, table, &mut sink, threads)?;

    for (line, cause) in &tally.first_faults {
        note(located(&name, *line, cause));
    }
    if is_in_place && tally.faults > 0 {
        bail!("{} of {} rows could not be parsed, so {name} is left as it was", tally.faults, tally.rows);
    }
    sink.finish()?;
    if tally.faults > 0 {
        bail!("{} of {} rows could not be parsed; the others: {}", tally.faults, tally.rows, tally.summary());
    }
    if args.input.path().is_some() {
        note(tally.summary());
    }
    Ok(())
}

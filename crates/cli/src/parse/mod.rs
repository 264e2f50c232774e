//! `alamat parse`.

mod format;
mod listing;
pub mod shopee;
mod spreadsheet;
mod stream;

use std::{
    ffi::OsString,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use alamat_tables::{Dialect, TEXT_COLUMNS, Table, located, mentions};
use anyhow::{Result, bail};
use format::{Format, Layout};

use super::{
    output::{Output, note},
    setup::{HintArgs, ParserArgs},
};

/// Parse addresses: those given here, or each row of a file
#[derive(clap::Args)]
pub struct Args {
    /// Addresses, each in quotes. Without any, they are read from --input
    #[arg(value_name = "TEXT", conflicts_with_all = ["input", "column"])]
    texts: Vec<OsString>,
    /// Plain text with one address a line, CSV, JSON lines or a workbook [default: -, standard input]
    #[arg(short, long, value_name = "FILE", help_heading = "Input")]
    input: Option<PathBuf>,
    /// The name or number of the column with the addresses [default: the evident one]
    #[arg(short, long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
    #[command(flatten)]
    dialect: Dialect,
    /// Give a result for each order in a text
    #[arg(long)]
    split: bool,
    /// How to write the results [default: table, or what the name of --output says]
    #[arg(short, long)]
    format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    hints: HintArgs,
    #[command(flatten)]
    parser: ParserArgs,
}

pub fn run(args: Args) -> Result<()> {
    let format = Format::choose(args.format, args.output.as_deref())?;
    let pack = args.parser.pack.open()?;
    let parser = args.parser.load(&pack, 1)?;
    let hints = args.hints.checked(&parser)?;
    let mut table = open(&args)?;
    let column = table.text_column(args.column.as_deref())?;
    if let (None, Some(name)) = (&args.column, table.header.get(column))
        && !mentions(name, &TEXT_COLUMNS)
    {
        note(format_args!("taking the addresses from {name:?}; --column chooses another column"));
    }
    let mut output = Output::create(args.output.as_deref())?;
    let layout = Layout::new(format, &table, column, &pack, output.is_terminal())?;
    output.write_all(&layout.header()?)?;
    let name = table.name.clone();
    let job = stream::Job { parser: &parser, hints: &hints, layout: &layout, column, split: args.split };
    let tally = job.run(table, &mut output, args.parser.threads())?;
    output.finish()?;
    for (line, cause) in &tally.first_faults {
        note(located(&name, *line, cause));
    }
    if tally.faults > 0 {
        bail!("{} of {} rows could not be parsed", tally.faults, tally.rows);
    }
    Ok(())
}

fn open(args: &Args) -> Result<Table> {
    if !args.texts.is_empty() {
        return Ok(Table::list(
            "the arguments",
            args.texts.iter().map(|text| text.as_encoded_bytes().to_vec()),
        ));
    }
    if args.input.is_none() && io::stdin().is_terminal() {
        note("type one address a line, and Ctrl-D to end");
    }
    let path = args.input.as_deref().unwrap_or(Path::new("-"));
    match args.column.as_deref() {
        Some(column) if column.parse::<usize>().is_err() => Table::open(path, &args.dialect, &[column]),
        Some(_) => Table::open(path, &args.dialect, &TEXT_COLUMNS),
        None => Table::open_or_list(path, &args.dialect, &TEXT_COLUMNS),
    }
}

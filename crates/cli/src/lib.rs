//! The `alamat` command: one module for each subcommand.

mod eval;
mod import;
mod info;
mod output;
mod parse;
mod prepare;
mod regions;
mod setup;
mod train;
mod update;

use std::process::ExitCode;

use clap::Parser as _;

/// Parses addresses, offline.
#[derive(clap::Parser)]
#[command(name = "alamat", version)]
enum Command {
    Parse(parse::Args),
    Info(info::Args),
    Eval(eval::Args),
    Regions(regions::Args),
    Update(update::Args),
    Prepare(prepare::Args),
    Train(train::Args),
    Import(import::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Parse(args) => parse::run(args),
        Command::Info(args) => info::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Regions(args) => regions::run(args),
        Command::Update(args) => update::run(args),
        Command::Prepare(args) => prepare::run(args),
        Command::Train(args) => train::run(args),
        Command::Import(args) => import::run(args),
    };
    match outcome {
        Err(error) if !output::is_closed_pipe(&error) => {
            output::note(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

//! The `alamat` command: one module for each subcommand.

mod import;
mod output;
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
    Regions(regions::Args),
    Update(update::Args),
    Prepare(prepare::Args),
    Train(train::Args),
    Import(import::Args),
}

pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Regions(args) => regions::run(args),
        Command::Update(args) => update::run(args),
        Command::Prepare(args) => prepare::run(args),
        Command::Train(args) => train::run(args),
        Command::Import(args) => import::run(args),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("alamat: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

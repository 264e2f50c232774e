//! `alamat info`.

use alamat_parser::Info;
use anyhow::Result;

use super::{
    output::{self, Format, printable},
    setup::{ENGINES, PROVIDERS, ParserArgs, name_of},
};

/// Show the pack, and the engine and provider that really run
#[derive(clap::Args)]
pub struct Args {
    /// How to write it
    #[arg(short, long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    parser: ParserArgs,
}

pub fn run(args: Args) -> Result<()> {
    let parser = args.parser.open()?;
    output::write(None, args.format.render(parser.info(), listing)?)
}

fn listing(info: &Info) -> String {
    let lines = [
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("pack", format!("{} ({:.1} MB)", info.pack, info.pack_bytes as f64 / 1e6)),
        ("description", info.description.clone()),
        ("architecture", info.architecture.clone()),
        ("labels", info.labels.join(" ")),
        ("engine", format!("{} ({})", name_of(&ENGINES, info.engine), info.engine_version)),
        ("provider", name_of(&PROVIDERS, info.provider).to_owned()),
        ("reason", info.reason.clone()),
        ("threads", info.threads.to_string()),
    ];
    lines.map(|(name, value)| format!("{name:14}{}\n", printable(&value))).concat()
}

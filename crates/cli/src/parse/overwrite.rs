//! Keeps the output from replacing a file that the command reads with one that holds less.

use std::path::Path;

use alamat_tables::{Kind, Table};
use anyhow::{Result, bail, ensure};
use same_file::Handle;

use super::format::{Format, Layout};
use crate::output::Output;

/// Whether the output replaces the input. That is an error unless it keeps all that the input holds.
pub fn is_in_place(input: Option<&Path>, table: &Table, layout: &Layout, output: &Output) -> Result<bool> {
    if !input.is_some_and(|input| is_same_file(input, output)) {
        return Ok(false);
    }
    let loss = match (table.kind, layout.format) {
        _ if !matches!(output, Output::File { .. }) => "the results would be read again as rows",
        (Kind::Jsonl, Format::Json) if layout.keeps_input && !layout.columns.is_split => return Ok(true),
        (Kind::Jsonl, Format::Json) if !layout.keeps_input => {
            "its own fields would be lost without --keep-input"
        }
        (Kind::Csv, Format::Csv { .. }) if table.titles > 0 => "the rows above its header would be lost",
        (Kind::Csv, Format::Csv { .. }) if !layout.columns.is_split => return Ok(true),
        _ => "the results do not hold all that it does",
    };
    bail!("{} is both the input and the output, and {loss}; write to another file", table.name)
}

pub fn spare_pack(pack: &Path, output: &Output) -> Result<()> {
    let is_pack = pack.extension().is_some() && is_same_file(pack, output);
    ensure!(!is_pack, "{} is both the pack and the output; write to another file", pack.display());
    Ok(())
}

/// It sees through links and redirections, as in `< orders.csv`.
fn is_same_file(input: &Path, output: &Output) -> bool {
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { regular_file(input) };
    let output = match output {
        Output::Standard(_) => Handle::stdout().ok(),
        Output::Device(file) => file.try_clone().and_then(Handle::from_file).ok(),
        Output::File { path, .. } => regular_file(path),
    };
    let is_regular =
        input.as_ref().is_some_and(|input| input.as_file().metadata().is_ok_and(|file| file.is_file()));
    is_regular && input == output
}

/// Opening a named pipe to look at it would block.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

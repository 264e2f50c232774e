//! The `label` format: the lines to print on each parcel.

use std::io::Write;

use alamat_parser::{Parser, Verdict};
use anyhow::Result;

use super::entry::Entry;
use crate::output::printable;

/// A label that should not go on a parcel unread starts with a line such as `[check] row 7`.
pub fn write(entry: &Entry, parser: &Parser, width: usize, out: &mut impl Write) -> Result<()> {
    if entry.verdict() != Some(Verdict::Ship) {
        writeln!(out, "[{}] row {}", entry.status(), entry.number)?;
    }
    if let Some(first) = entry.duplicate_of {
        writeln!(out, "[duplicate] of row {first}")?;
    }
    if let Ok(address) = &entry.outcome {
        for line in parser.label(address, width)? {
            writeln!(out, "{}", printable(&line))?;
        }
    }
    Ok(())
}

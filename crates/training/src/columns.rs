//! Makes a pack's section of column names from a readable file.

use std::path::Path;

use alamat_tables::ColumnNames;
use anyhow::{Context, Result};

use crate::PackWriter;

/// A recipe's `[columns]`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub names: String,
}

/// Puts the names of a file into a pack.
pub fn set_names(path: &Path, pack: &mut PackWriter) -> Result<()> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let names: ColumnNames = toml::from_str(&text).with_context(|| path.display().to_string())?;
    pack.set_json(ColumnNames::SECTION, &names);
    Ok(())
}

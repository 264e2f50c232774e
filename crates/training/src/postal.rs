//! Makes a pack's postal section from a readable file.

use std::path::Path;

use alamat_parser::postal::rules::{self, Rules};
use anyhow::{Context, Result};

use crate::PackWriter;

/// A recipe's `[postal]`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub rules: String,
}

/// Puts the rules of a file into a pack.
pub fn set_rules(path: &Path, pack: &mut PackWriter) -> Result<()> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let rules: Rules = toml::from_str(&text).with_context(|| path.display().to_string())?;
    pack.set_json(rules::SECTION, &rules);
    Ok(())
}

//! Makes a pack's postal and shipping sections from readable files.

use std::path::Path;

use alamat_parser::{postal, shipping};
use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};

use crate::PackWriter;

/// A recipe's `[postal]` or `[shipping]`.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub rules: String,
}

/// Puts the postal rules of a file into a pack.
pub fn set_rules(path: &Path, pack: &mut PackWriter) -> Result<()> {
    set_section::<postal::rules::Rules>(postal::rules::SECTION, path, pack)
}

/// Puts the shipping rules of a file into a pack.
pub fn set_shipping_rules(path: &Path, pack: &mut PackWriter) -> Result<()> {
    set_section::<shipping::rules::Rules>(shipping::rules::SECTION, path, pack)
}

fn set_section<Rules: Serialize + DeserializeOwned>(
    name: &str,
    path: &Path,
    pack: &mut PackWriter,
) -> Result<()> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let rules: Rules = toml::from_str(&text).with_context(|| path.display().to_string())?;
    pack.set_json(name, &rules);
    Ok(())
}

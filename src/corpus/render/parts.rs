//! The file that says where a country's real parts and words are.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::corpus::{Folders, distant::Markers};

/// Its paths are resolved as a recipe's are.
#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    /// The folder of the `.grammar` files.
    pub grammar: String,
    /// Columns `code` and `name`.
    pub regions: String,
    /// Rows of a code and its aliases.
    pub aliases: String,
    /// Columns `village_code` and `postcode`.
    pub postcodes: String,
    /// Columns `name`, `address`, `district` and `regency`.
    pub institutions: String,
    /// Words that start a region's name in those files, and are no part of it.
    pub titles: Vec<String>,
    /// Patterns of codes, and how much likelier each makes a village.
    #[serde(default)]
    pub weights: BTreeMap<String, f64>,
    pub markers: Markers,
}

impl Parts {
    pub fn read(path: &str, folders: &Folders) -> Result<Self> {
        let path = folders.resolve(path);
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
        read().with_context(|| path.display().to_string())
    }

    /// A region's name without the titles before it.
    pub fn untitled<'a>(&self, name: &'a str) -> &'a str {
        match name.trim().split_once(' ') {
            Some((first, rest)) if self.titles.iter().any(|title| title.eq_ignore_ascii_case(first)) => {
                self.untitled(rest)
            }
            _ => name.trim(),
        }
    }
}

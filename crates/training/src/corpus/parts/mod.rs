//! The real parts that rows are made of: regions, marker words, and institutions' street lines.

pub mod institutions;
pub mod line;
pub mod markers;
pub mod places;
pub mod talk;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Context, Result};
use markers::Markers;

use crate::corpus::Folders;

/// The file that says where they are. In it, a path that starts with `./` lies beside it, and any other in the data folder.
#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parts {
    /// The folder of the `.grammar` files.
    pub grammar: PathBuf,
    /// Columns `code` and `name`.
    pub regions: PathBuf,
    /// Rows of a code and its aliases.
    pub aliases: PathBuf,
    /// Columns `village_code` and `postcode`.
    pub postcodes: PathBuf,
    /// Columns `name`, `address`, `district` and `regency`.
    pub institutions: PathBuf,
    /// The column `text`: informal sentences, nearly all without an address.
    pub talk: Option<PathBuf>,
    /// A given name on each line.
    pub given_names: Option<PathBuf>,
    /// The folder of the [marked](super::marked) messages.
    pub messages: Option<PathBuf>,
    /// Words that start a region's name in those files, and are no part of it.
    pub titles: Vec<String>,
    /// Patterns of codes, and how much likelier each makes a village.
    #[serde(default)]
    pub weights: BTreeMap<String, f64>,
    pub markers: Markers,
    /// The labels that enriched rows have all of.
    #[serde(default)]
    pub exhaustive: Vec<String>,
}

impl Parts {
    pub fn read(path: &str, folders: &Folders) -> Result<Self> {
        let path = folders.resolve(path);
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
        let mut parts: Self = read().with_context(|| path.display().to_string())?;
        let own = Folders { recipe: path.with_file_name(""), data: folders.data.clone() };
        let Self { grammar, regions, aliases, postcodes, institutions, talk, given_names, messages, .. } =
            &mut parts;
        let optional = [talk, given_names, messages].into_iter().flatten();
        for path in [grammar, regions, aliases, postcodes, institutions].into_iter().chain(optional) {
            *path = own.resolve(&path.to_string_lossy());
        }
        Ok(parts)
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

/// A name folded and without spaces, so that split and joined spellings are equal.
pub fn squash(name: &str) -> String {
    alamat_parser::text::fold(name).replace(' ', "")
}

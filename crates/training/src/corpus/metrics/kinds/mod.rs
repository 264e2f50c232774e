//! Scores whole results: regions, orders, keys and positions. `docs/accuracy.md` defines each figure.

mod orders;
mod places;
mod world;

use std::{collections::BTreeMap, path::Path};

use alamat_parser::{Address, Hints, Parser};
use alamat_tables::{Dialect, located};
use anyhow::{Result, ensure};
use serde::{Serialize, de::DeserializeOwned};

use super::{Groups, Tally};

/// What a file's rows say, and so which figures they give.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Columns `address` and `code`: is the region right?
    Region,
    /// A column `address`, typed in full: is a name rewritten?
    Intact,
    /// Columns `address`, `latitude` and `longitude`: is the position near?
    Position,
    /// A column `text`, without addresses: is one found?
    Chatter,
    /// JSON lines with `text` and `fields`: are the elements right?
    Elements,
    /// JSON lines with `text`, `code`, `fields`, `keep` and `shippable`: is the label safe to print?
    Pastes,
    /// JSON lines with `text` and `orders`: does splitting give each order?
    Orders,
    /// JSON lines with the lists `same` and `different`: does one door get one key?
    Same,
    /// JSON lines with `text`, `country`, and `fields` or `spans`: is the whole address right?
    World,
}

/// The figures of one file.
#[derive(Debug, Default, Serialize)]
pub struct Scores {
    #[serde(flatten)]
    pub overall: Tally,
    #[serde(skip_serializing_if = "Groups::is_empty")]
    pub groups: Groups,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Mistake>,
}

#[derive(Debug, Serialize)]
pub struct Mistake {
    pub line: usize,
    pub what: String,
}

impl Scores {
    fn of(rows: usize) -> Self {
        let mut scores = Self::default();
        scores.overall.rows = rows;
        scores
    }

    fn mistake(&mut self, line: usize, what: String) {
        self.mistakes.push(Mistake { line, what });
    }
}

/// A file, and the parser to score on it.
pub struct Scorer<'a> {
    pub parser: &'a Parser,
    pub hints: &'a Hints,
    pub path: &'a Path,
    pub dialect: &'a Dialect,
    /// The column with the text, if it has another name than the kind's.
    pub column: Option<&'a str>,
    /// Labels that count as others, in the file and in the results of [`Kind::World`].
    pub label_map: BTreeMap<String, String>,
}

impl Scorer<'_> {
    pub fn score(&self, kind: Kind) -> Result<Scores> {
        let scores = match kind {
            Kind::Region => places::region(self),
            Kind::Intact => places::intact(self),
            Kind::Position => places::position(self),
            Kind::Chatter => places::chatter(self),
            Kind::Elements => orders::elements(self),
            Kind::Pastes => orders::pastes(self),
            Kind::Orders => orders::orders(self),
            Kind::Same => orders::same(self),
            Kind::World => world::world(self),
        }?;
        ensure!(scores.overall.rows > 0, "{}: no labelled rows", self.path.display());
        Ok(scores)
    }

    /// The rows of a table, each with its line. The first of `names` is the text's column.
    fn columns<'a, const N: usize>(&'a self, mut names: [&'a str; N]) -> Result<Vec<(usize, [String; N])>> {
        names[0] = self.column.unwrap_or(names[0]);
        alamat_tables::columns(self.path, self.dialect, names)
    }

    /// The rows of a file of JSON lines, each with its line.
    fn objects<T: DeserializeOwned>(&self) -> Result<Vec<(usize, T)>> {
        alamat_tables::objects(self.path, self.dialect)?.collect()
    }

    fn parse(&self, line: usize, text: &str) -> Result<Address> {
        self.at(line, self.parser.parse_with(text, self.hints))
    }

    /// Gives an error the file's name and a line.
    fn at<T>(&self, line: usize, result: Result<T, impl std::fmt::Display>) -> Result<T> {
        result.map_err(|cause| located(self.path.display(), line, cause))
    }
}

/// Only the letters and digits, in lower case: `Jl. Mawar-2` gives `jlmawar2`.
fn squash(text: &str) -> String {
    text.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

/// The code of the result's region, or an empty one.
fn region_code(result: &Address) -> &str {
    result.region.as_ref().map_or("", |region| &region.code)
}

/// Whether neither region lies inside the other. An empty code contradicts none.
fn contradicts(code: &str, other: &str) -> bool {
    !code.starts_with(other) && !other.starts_with(code)
}

//! Makes labelled rows by expanding a grammar over real parts.

mod doors;
mod expand;
mod grammar;
mod noise;
#[cfg(test)]
pub(super) mod tests;
mod written;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
pub(crate) use expand::Row;
use grammar::Choice;
pub(crate) use grammar::Grammar;

use super::{
    Example, Folders, Random, marked,
    parts::{
        Parts,
        institutions::{self, Institution},
        places::{Places, Village},
        talk,
    },
};

/// How many times in a row a rule may fail to give a usable row.
const ATTEMPTS: usize = 100;

/// A recipe source's `render` table.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The file that names the grammar and the real parts.
    pub parts: String,
    /// Rules, and how many rows to make from each.
    pub rows: BTreeMap<String, usize>,
}

pub fn examples(recipe: &Recipe, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
    let renderer = Renderer::open(&recipe.parts, folders)?;
    let mut examples = Vec::new();
    for (name, &count) in &recipe.rows {
        let rule = renderer.grammar.named(name)?;
        for _ in 0..count {
            examples.push(renderer.render(rule, random).with_context(|| format!("rule `{name}`"))?);
        }
    }
    Ok(examples)
}

/// A grammar with the real parts that it draws on.
pub(crate) struct Renderer {
    pub grammar: Grammar,
    pub places: Places,
    pub institutions: Vec<Institution>,
}

impl Renderer {
    pub fn open(parts: &str, folders: &Folders) -> Result<Self> {
        let parts = Parts::read(parts, folders)?;
        let places = Places::read(&parts)?;
        let institutions = institutions::read(&parts, &places)?;
        let mut grammar = Grammar::read(&parts.grammar)?;
        for (label, names) in institutions::names(&institutions, &parts.markers) {
            grammar.define(&format!("real.{label}"), names);
        }
        if parts.talk.is_some() {
            grammar.define("real.talk", talk::read(&parts, &places)?);
        }
        if let Some(path) = &parts.given_names {
            let names = alamat_tables::lines(path, &Default::default())?.map(|line| Ok(line?.1));
            grammar.define("real.given", names.collect::<Result<Vec<_>>>()?);
        }
        if let Some(folder) = &parts.messages {
            written::define(&mut grammar, &marked::read(folder)?);
        }
        grammar.check()?;
        Ok(Self { grammar, places, institutions })
    }

    /// An empty row that lies in this village.
    pub fn row<'a>(&'a self, village: &'a Village, random: &'a mut Random) -> Row<'a> {
        Row::new(&self.grammar, &self.places, village, random)
    }

    fn render(&self, rule: &Choice, random: &mut Random) -> Result<Example> {
        for _ in 0..ATTEMPTS {
            let mut row = self.row(self.places.draw(random), random);
            row.expand(rule)?;
            if let Some(example) = row.finish() {
                return Ok(example);
            }
        }
        anyhow::bail!("its rows have no words, or spans that are empty or cut a word")
    }
}

//! Labelled addresses of many countries: public sets in our labels, and new rows made of their parts.

mod countries;
mod phrases;
mod pools;
mod records;
mod relabel;
mod row;
mod templates;
mod terms;
mod vary;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use countries::Countries;
use phrases::Phrases;
use pools::Pools;
use row::Row;
use serde::Deserialize;
use templates::Templates;
use terms::Terms;
use vary::{Chances, Varier};

use super::{Example, Folders, Random};

/// A recipe source's `world` table.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The file that describes the sets.
    pub sets: String,
    /// The sets whose rows are taken as they are.
    #[serde(default)]
    pub real: Vec<String>,
    /// Sets, and how many rows to make by varying theirs. Parts move between all of these sets.
    #[serde(default)]
    pub varied: BTreeMap<String, usize>,
    /// The `validation` share of the sources with the real rows. Those rows are not varied.
    #[serde(default)]
    pub held_out: f64,
}

/// The file that describes the sets, and names the tables that go with them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogue {
    countries: String,
    templates: String,
    terms: String,
    /// Terms that mean something other than their kind says.
    #[serde(default)]
    skipped_terms: Vec<String>,
    /// The folder of the grammar.
    grammar: String,
    chances: Chances,
    #[serde(default)]
    labelled: BTreeMap<String, relabel::Set>,
    #[serde(default)]
    records: BTreeMap<String, records::Set>,
}

/// What is known of addresses besides the sets.
struct Tables {
    countries: Countries,
    templates: Templates,
    terms: Terms,
}

pub fn examples(recipe: &Recipe, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
    let path = folders.resolve(&recipe.sets);
    let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
    let catalogue: Catalogue = read().with_context(|| path.display().to_string())?;
    let tables = Tables {
        countries: Countries::read(&folders.resolve(&catalogue.countries))?,
        templates: Templates::read(&folders.resolve(&catalogue.templates))?,
        terms: Terms::read(&folders.resolve(&catalogue.terms), &catalogue.skipped_terms)?,
    };
    let mut examples = Vec::new();
    for name in &recipe.real {
        examples.extend(catalogue.read(name, &tables, folders, random)?);
    }
    if recipe.varied.is_empty() {
        return Ok(examples);
    }
    let sets = recipe.varied.keys().map(|name| {
        let examples = catalogue.read(name, &tables, folders, random)?;
        let kept = examples.iter().filter(|example| !example.is_held_out(recipe.held_out));
        let rows: Vec<Row> = kept.filter_map(Row::of).collect();
        ensure!(!rows.is_empty(), "the set `{name}` has no fully labelled row with a country");
        Ok(rows)
    });
    let sets = sets.collect::<Result<Vec<_>>>()?;
    let pools = Pools::gather(sets.iter().flatten(), &tables);
    let phrases = Phrases::read(&folders.resolve(&catalogue.grammar), &tables, &pools)?;
    let mut varier =
        Varier { chances: &catalogue.chances, tables: &tables, pools: &pools, phrases: &phrases, random };
    for (rows, &count) in sets.iter().zip(recipe.varied.values()) {
        examples.extend(varier.make(rows, count)?);
    }
    Ok(examples)
}

impl Catalogue {
    fn read(
        &self,
        name: &str,
        tables: &Tables,
        folders: &Folders,
        random: &mut Random,
    ) -> Result<Vec<Example>> {
        let examples = match (self.labelled.get(name), self.records.get(name)) {
            (Some(set), _) => set.read(folders),
            (_, Some(set)) => set.read(tables, folders, random),
            _ => Err(anyhow::anyhow!("it is neither under `labelled` nor under `records`")),
        };
        examples.with_context(|| format!("the set `{name}`"))
    }
}

#[cfg(test)]
mod tests;

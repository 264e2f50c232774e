//! Labelled addresses of many countries: public sets in our labels, and new rows made of their parts.

mod conventions;
mod countries;
mod layouts;
mod messages;
mod phrases;
mod pools;
mod prose;
mod punctuation;
mod records;
mod relabel;
mod row;
mod styles;
mod templates;
mod terms;
mod vary;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
pub use conventions::conventions;
use countries::Countries;
use phrases::Phrases;
use pools::Pools;
use row::{Row, label};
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
    /// Locales such as `fr-ca`, and how many rows the grammar writes for each, with the parts of those sets.
    #[serde(default)]
    pub styled: BTreeMap<String, usize>,
    /// The grammar's rule for the message that each varied or styled row is set in.
    pub frame: Option<String>,
    /// The `validation` share of the sources with the real rows. Those rows are not varied.
    #[serde(default)]
    pub held_out: f64,
}

/// The file that describes the sets, and names the tables that go with them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Catalogue {
    countries: String,
    places: String,
    templates: String,
    terms: String,
    /// Terms that mean something other than their kind says.
    #[serde(default)]
    skipped_terms: Vec<String>,
    /// The folder of the grammar.
    grammar: String,
    chances: Chances,
    prose: Option<prose::Set>,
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
    prose: Vec<Example>,
}

pub fn examples(recipe: &Recipe, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
    let (catalogue, tables) = Catalogue::open(&recipe.sets, folders)?;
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
    let (chances, frame) = (&catalogue.chances, recipe.frame.as_deref());
    let mut varier = Varier { chances, tables: &tables, pools: &pools, phrases: &phrases, frame, random };
    for (rows, &count) in sets.iter().zip(recipe.varied.values()) {
        examples.extend(varier.make(rows, count)?);
    }
    for (locale, &count) in &recipe.styled {
        examples.extend(varier.make_styled(locale, count)?);
    }
    Ok(examples)
}

impl Tables {
    /// Each known place as a row of its own.
    fn places(&self) -> Vec<Example> {
        let mut examples = Vec::new();
        for (code, country) in &self.countries.0 {
            for label in label::PLACES {
                let rows = country.places(label).map(|name| Example::labelled(label, name));
                examples.extend(rows.map(|row| Example { class: Some(code.clone()), ..row }));
            }
        }
        examples
    }
}

impl Catalogue {
    fn open(path: &str, folders: &Folders) -> Result<(Self, Tables)> {
        let path = folders.resolve(path);
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(&path)?)?);
        let catalogue: Self = read().with_context(|| path.display().to_string())?;
        let tables = Tables {
            countries: Countries::read(
                &folders.resolve(&catalogue.countries),
                &folders.resolve(&catalogue.places),
            )?,
            templates: Templates::read(&folders.resolve(&catalogue.templates))?,
            terms: Terms::read(&folders.resolve(&catalogue.terms), &catalogue.skipped_terms)?,
            prose: catalogue.prose.as_ref().map(|set| set.read(folders)).transpose()?.unwrap_or_default(),
        };
        Ok((catalogue, tables))
    }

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
            _ if name == "prose" => Ok(tables.prose.clone()),
            _ if name == "places" => Ok(tables.places()),
            _ => Err(anyhow::anyhow!("it is neither under `labelled` nor under `records`")),
        };
        examples.with_context(|| format!("the set `{name}`"))
    }
}

#[cfg(test)]
mod tests;

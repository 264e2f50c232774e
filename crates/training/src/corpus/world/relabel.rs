//! Reads a labelled set, and turns its own labels into ours.

use std::collections::HashMap;

use alamat_parser::text;
use alamat_tables as table;
use anyhow::{Context, Result};
use serde::Deserialize;

use super::row::label;
use crate::corpus::{
    Annotation, Example, Folders,
    read::{self, Corpus},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    file: String,
    /// The country of the rows that name none.
    country: Option<String>,
    /// The table from the set's labels to ours, where they differ.
    labels: Option<String>,
    /// The words that make a unit a floor.
    #[serde(default)]
    floor_words: Vec<String>,
    /// The countries where a house number such as `4/62` is a unit and a house number.
    #[serde(default)]
    slashed_units: Vec<String>,
}

impl Set {
    pub fn read(&self, folders: &Folders) -> Result<Vec<Example>> {
        let table = self.labels.as_ref().map(|path| {
            let rows = table::columns(&folders.resolve(path), &Default::default(), ["theirs", "ours"])?;
            anyhow::Ok(rows.into_iter().map(|(_, [theirs, ours])| (theirs, ours)).collect())
        });
        let table = table.transpose()?;
        let Corpus { mut examples, labels, .. } = read::read(&folders.resolve(&self.file))?;
        for example in &mut examples {
            // A row whose values were all found has no other element.
            example.complete.take_if(|complete| *complete == labels);
            example.class = example.class.take().or_else(|| self.country.clone());
            if let Some(table) = &table {
                example.spans = self.relabel(example, table)?;
            }
            if example.class.as_ref().is_some_and(|country| self.slashed_units.contains(country)) {
                part_slashed_unit(example);
            }
        }
        Ok(examples)
    }

    /// These sets label each token: neighbours with one label of ours become one span.
    fn relabel(&self, example: &Example, table: &HashMap<String, String>) -> Result<Vec<Annotation>> {
        let text = &example.text;
        let mut spans: Vec<Annotation> = Vec::new();
        for theirs in &example.spans {
            let ours =
                table.get(&theirs.label).with_context(|| format!("the table lacks `{}`", theirs.label))?;
            let start = theirs.bytes.start;
            let end = start + text[theirs.bytes.clone()].trim_end_matches([',', ';', ' ']).len();
            match spans.last_mut() {
                Some(last) if last.label == *ours && text[last.bytes.end..start].trim().is_empty() => {
                    last.bytes.end = end;
                }
                _ => spans.push(Annotation::new(ours, start..end)),
            }
        }
        spans.retain_mut(|span| {
            let folded = text::fold(&text[span.bytes.clone()]);
            let is_floor_word = |word| self.floor_words.iter().any(|known| known == word);
            if span.label == label::UNIT && folded.split(' ').any(is_floor_word) {
                label::FLOOR.clone_into(&mut span.label);
            }
            !span.label.is_empty() && !folded.is_empty()
        });
        Ok(spans)
    }
}

fn part_slashed_unit(example: &mut Example) {
    let Some(index) = example.spans.iter().position(|span| span.label == label::HOUSE_NUMBER) else { return };
    let number = &mut example.spans[index].bytes;
    if let Some((unit, _)) = example.text[number.clone()].split_once('/') {
        let unit = number.start..number.start + unit.len();
        number.start = unit.end + 1;
        example.spans.insert(index, Annotation::new(label::UNIT, unit));
    }
}

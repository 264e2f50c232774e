//! Reads records that have fields but no text, and writes each as its country does.

use std::collections::BTreeMap;

use alamat_parser::text;
use alamat_tables as table;
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Tables,
    row::{Part, Row, label},
    terms::Terms,
};
use crate::corpus::{Example, Folders, Random};

/// The field that holds a house number, a street and perhaps a unit.
const LINE: &str = "line";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    /// One JSON object a line.
    file: String,
    /// A country's code, or the JSON pointer to each record's country.
    country: String,
    /// The JSON pointer to each label's value, and to the `line`.
    fields: BTreeMap<String, String>,
    /// For a label, the names that its codes stand for.
    #[serde(default)]
    names: BTreeMap<String, BTreeMap<String, String>>,
    /// For a label, how its digits are grouped, such as `#####-###`.
    #[serde(default)]
    masks: BTreeMap<String, String>,
}

impl Set {
    /// Leaves out the records of other countries, and those whose line cannot be split for sure.
    pub fn read(&self, tables: &Tables, folders: &Folders, random: &mut Random) -> Result<Vec<Example>> {
        let records: Vec<_> =
            table::objects(&folders.resolve(&self.file), &Default::default())?.collect::<Result<_>>()?;
        let rows =
            records.iter().filter_map(|(line, record)| self.row(record, line % Example::FOLDS, tables));
        Ok(rows.map(|row| tables.templates.lay_out(&row, ", ", random).to_example()).collect())
    }

    fn row(&self, record: &Value, fold: usize, tables: &Tables) -> Option<Row> {
        let field = |pointer: &str| record.pointer(pointer)?.as_str().map(str::trim);
        let country = tables.countries.code(field(&self.country).unwrap_or(&self.country))?;
        let mut parts = Vec::new();
        for (label, pointer) in &self.fields {
            match field(pointer).filter(|value| !text::fold(value).is_empty()) {
                None => {}
                Some(line) if label == LINE => parts.extend(split_line(line, country, tables)?),
                Some(value) => parts.push(Part::new(" ", label, &self.written(label, value))),
            }
        }
        (!parts.is_empty()).then(|| Row { country: country.to_owned(), fold, parts, ..Row::default() })
    }

    fn written(&self, label: &str, value: &str) -> String {
        let value = self.names.get(label).and_then(|names| names.get(value)).map_or(value, String::as_str);
        let mask = self.masks.get(label).filter(|mask| mask.matches('#').count() == value.chars().count());
        let mut digits = value.chars();
        mask.map_or(value.to_owned(), |mask| {
            mask.chars().filter_map(|mark| if mark == '#' { digits.next() } else { Some(mark) }).collect()
        })
    }
}

/// A unit is its word and one token more, at the end. The house number is the first token or the last.
fn split_line(line: &str, country: &str, tables: &Tables) -> Option<Vec<Part>> {
    let units = tables
        .countries
        .languages(country)
        .iter()
        .flat_map(|language| tables.terms.of(language, Terms::UNITS));
    let is_unit_word = |token: &str| {
        let word = text::fold(token);
        token == "#" || (word.len() > 2 && units.clone().flatten().any(|known| *known == word))
    };
    let mut tokens: Vec<_> = line.split_whitespace().map(|token| token.trim_end_matches(',')).collect();
    let unit_tokens = match tokens[..] {
        [_, _, .., word, id] if is_unit_word(word) && (id.len() == 1 || id.contains(char::is_numeric)) => 2,
        [_, _, .., id] if id.starts_with('#') => 1,
        _ => 0,
    };
    let unit = tokens.split_off(tokens.len() - unit_tokens).join(" ");
    let is_number = |token: &&str| token.starts_with(char::is_numeric);
    let first = tokens.split_first().filter(|(number, _)| is_number(number));
    let last = tokens.split_last().filter(|(number, _)| is_number(number));
    let (number, street) = if tables.templates.puts_number_first(country) { first } else { last.or(first) }?;
    let doubtful = |token: &&str| token.contains(['(', '#', '/']) || is_unit_word(token);
    if street.is_empty() || street.iter().skip(1).any(doubtful) || text::fold(&street.concat()).is_empty() {
        return None;
    }
    let parts = [(label::HOUSE_NUMBER, *number), (label::STREET, &street.join(" ")), (label::UNIT, &unit)];
    Some(
        parts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(label, text)| Part::new(" ", label, text))
            .collect(),
    )
}

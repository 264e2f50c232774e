//! OpenCage's address formats: the order in which each country writes the parts.

use std::{collections::HashMap, path::Path};

use alamat_parser::text::is_latin;
use anyhow::{Context, Result};
use rand::Rng;
use yaml_rust2::{Yaml, YamlLoader};

use super::row::{Part, Row, label};
use crate::corpus::Random;

/// The component that takes a state's code.
const STATE_CODE: &str = "state_code";
/// How often a state is written as its code, where the format allows one.
const CODED: f64 = 0.8;

/// OpenCage's components, and our labels for them. We have nothing to fill its others with.
const COMPONENTS: [(&str, &str); 11] = [
    ("house", label::POI),
    ("house_number", label::HOUSE_NUMBER),
    ("road", label::STREET),
    ("suburb", label::SUBURB),
    ("city_district", label::DISTRICT),
    ("city", label::CITY),
    ("county", label::COUNTY),
    ("state", label::STATE),
    (STATE_CODE, label::STATE),
    ("postcode", label::POSTCODE),
    ("country", label::COUNTRY),
];

pub struct Templates {
    formats: Yaml,
    /// For each country, its states' codes and names.
    states: HashMap<String, Vec<(String, String)>>,
}

impl Templates {
    pub fn read(folder: &Path) -> Result<Self> {
        let codes = load(&folder.join("state_codes.yaml"))?;
        let states = entries(&codes).map(|(country, states)| {
            let states = entries(states).filter_map(|(code, name)| {
                Some((code.to_owned(), name.as_str().or(name["default"].as_str())?.to_owned()))
            });
            (country.to_lowercase(), states.collect())
        });
        Ok(Self { formats: load(&folder.join("worldwide.yaml"))?, states: states.collect() })
    }

    pub fn states(&self, country: &str) -> &[(String, String)] {
        self.states.get(country).map_or(&[], Vec::as_slice)
    }

    pub fn puts_number_first(&self, country: &str) -> bool {
        let format = self.format(country, None);
        format.find("{house_number}") < format.find("{road}")
    }

    /// The row in its country's order, with `line_break` between lines. A part that the format has
    /// no place for is left out, unless it says where in a building.
    pub fn lay_out(&self, row: &Row, line_break: &str, random: &mut Random) -> Row {
        let is_latin = row.parts.iter().all(|part| is_latin(&part.text));
        let mut laid =
            lay_out(self.format(&row.country, Some(is_latin)), row, line_break, |component, part| {
                let code = self.states(&row.country).iter().find(|(_, name)| *name == part.text);
                let code = code.filter(|_| component == STATE_CODE && random.random_bool(CODED));
                code.map_or(&part.text, |(code, _)| code).clone()
            });
        for part in row.parts.iter().filter(|part| label::INDOORS.contains(&part.label.as_str())) {
            laid.insert_after_street(Part::new(" ", &part.label, &part.text));
        }
        if laid.parts.is_empty() { row.clone() } else { laid }
    }

    /// The main labels in the order of a country's format, each with its gap or a line break.
    pub fn order(&self, country: &str, is_latin: bool) -> Vec<Part> {
        use label::*;
        let parts = [POI, HOUSE_NUMBER, STREET, CITY, COUNTY, STATE, POSTCODE, COUNTRY];
        let row = Row { parts: parts.map(|label| Part::new("", label, "")).into(), ..Row::default() };
        lay_out(self.format(country, Some(is_latin)), &row, "\n", |_, _| String::new()).parts
    }

    /// Countries with a script of their own can have a second format, for Latin letters or for it.
    fn format(&self, country: &str, is_latin: Option<bool>) -> &str {
        let country = country.to_uppercase();
        let country = self.formats[&*country]["use_country"].as_str().unwrap_or(&country);
        let variant = entries(&self.formats).find(|(name, _)| {
            let language = name.strip_prefix(country).and_then(|rest| rest.strip_prefix('_'));
            language.is_some_and(|language| is_latin == Some(language == "en"))
        });
        let formats = variant.map(|(_, format)| format).into_iter();
        let mut formats = formats.chain([&self.formats[country], &self.formats["default"]]);
        formats.find_map(|format| format["address_template"].as_str()).unwrap_or_default()
    }
}

/// The parts that a format has a place for. `write` gives the text of a component's part.
fn lay_out(format: &str, row: &Row, line_break: &str, mut write: impl FnMut(&str, &Part) -> String) -> Row {
    let mut laid = Row { country: row.country.clone(), fold: row.fold, ..Row::default() };
    for line in format.lines() {
        let start = laid.parts.len();
        for (gap, component) in components(&choose_first(line, row)) {
            let Some(part) = fill(component, row).filter(|part| !laid.has(&part.label)) else { continue };
            let gap = if laid.parts.len() == start { line_break } else { spaced(gap) };
            laid.parts.push(Part::new(gap, &part.label, &write(component, part)));
        }
    }
    laid
}

fn load(path: &Path) -> Result<Yaml> {
    let read = || YamlLoader::load_from_str(&std::fs::read_to_string(path)?)?.pop().context("it is empty");
    read().with_context(|| path.display().to_string())
}

fn entries(map: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    map.as_hash().into_iter().flatten().filter_map(|(key, value)| Some((key.as_str()?, value)))
}

/// The line with each `{{#first}} a || b {{/first}}` reduced to the first choice that the row can fill.
fn choose_first(line: &str, row: &Row) -> String {
    let can_fill = |choice: &&str| components(choice).any(|(_, component)| fill(component, row).is_some());
    let pieces = line.split("{{#first}}").map(|piece| match piece.split_once("{{/first}}") {
        Some((choices, rest)) => {
            choices.split("||").find(can_fill).unwrap_or_default().trim().to_owned() + rest
        }
        None => piece.to_owned(),
    });
    pieces.collect()
}

/// Each `{{{component}}}`, with the text before it.
fn components(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split("}}}").filter_map(|piece| piece.split_once("{{{"))
}

fn fill<'a>(component: &str, row: &'a Row) -> Option<&'a Part> {
    let (_, label) = COMPONENTS.iter().find(|(known, _)| *known == component)?;
    row.position(label).map(|index| &row.parts[index])
}

/// The punctuation of a format's gap, without its words.
fn spaced(gap: &str) -> &'static str {
    [(',', ", "), ('-', " - ")].iter().find(|(mark, _)| gap.contains(*mark)).map_or(" ", |(_, gap)| gap)
}

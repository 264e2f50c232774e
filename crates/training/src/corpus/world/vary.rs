//! Makes new rows from real ones, a step at a time.

use std::{collections::BTreeMap, mem::take};

use anyhow::Result;
use rand::{Rng, seq::IndexedRandom};
use serde::Deserialize;

use super::{
    Phrases, Pools, Tables,
    row::{Part, Row, label},
};
use crate::corpus::{Example, Random};

/// The kinds of term that are abbreviated in a street, and whether they end a compound word.
const ABBREVIATED: [(&str, bool); 3] =
    [("street_types", false), ("directionals", false), ("concatenated_suffixes_separable", true)];

/// The chance of each step, from 0 to 1.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chances {
    /// The row is drawn from a country that is picked evenly, however few rows it has.
    even_country: f64,
    /// The row is only a town of any country, with the code of its own state or country.
    bare_town: f64,
    /// A part is swapped for that of another row of the country.
    swap: f64,
    /// A part's names are spliced with others, or its numbers are drawn again.
    invent: f64,
    abbreviate: f64,
    /// The country's name is added, or takes the place of its code.
    country_name: f64,
    /// The row is laid out by its country's template.
    template: f64,
    /// For each label, the chance that such a row gains one if it has none.
    borrowed: BTreeMap<String, f64>,
    /// For each label, the chance that a row gains one from the grammar.
    made_up: BTreeMap<String, f64>,
    /// The street has no number.
    no_number: f64,
    /// Some parts are dropped.
    missing: f64,
    /// A suburb is put before the city.
    suburb: f64,
    /// A comma stands between all parts.
    pub all_commas: f64,
    pub no_commas: f64,
    /// Another mark stands for the commas, or ends the row.
    pub other_marks: f64,
    /// No space stands beside the characters of a script that needs none.
    pub unspaced: f64,
    /// A message is in English, whatever the country.
    pub english: f64,
    /// A message's further address is of any country.
    abroad: f64,
}

pub struct Varier<'a> {
    pub chances: &'a Chances,
    pub tables: &'a Tables,
    pub pools: &'a Pools,
    pub phrases: &'a Phrases,
    /// The grammar's rule for the message that each row is set in.
    pub frame: Option<&'a str>,
    pub random: &'a mut Random,
}

impl Varier<'_> {
    /// Makes `count` rows from some, one at least.
    pub fn make(&mut self, rows: &[Row], count: usize) -> Result<Vec<Example>> {
        let mut sorted: Vec<_> = rows.iter().collect();
        sorted.sort_by_key(|row| &row.country);
        let countries: Vec<_> = sorted.chunk_by(|a, b| a.country == b.country).collect();
        let mut examples = Vec::with_capacity(count);
        for _ in 0..count {
            let among =
                if self.happens(self.chances.even_country) { self.pick(&countries) } else { &sorted[..] };
            let real = self.pick(among);
            let mut row = real.clone();
            if self.happens(self.chances.bare_town) {
                let elsewhere = self.pick(&sorted).country.clone();
                self.keep_bare_town(&mut row, &elsewhere);
            }
            let row = self.vary(row)?;
            examples.push(self.finish(&row, |varier| {
                let other = varier.companion(real, rows);
                varier.vary(other.clone())
            })?);
        }
        Ok(examples)
    }

    /// The row as it is, or in a message. `another` makes the message's further addresses.
    pub fn finish(&mut self, row: &Row, another: impl FnMut(&mut Self) -> Result<Row>) -> Result<Example> {
        match self.frame {
            Some(rule) => self.message(rule, row, another),
            None => Ok(row.to_example()),
        }
    }

    fn vary(&mut self, mut row: Row) -> Result<Row> {
        self.swap_parts(&mut row);
        self.rewrite(&mut row);
        self.name_country(&mut row);
        self.lay_out(&mut row);
        self.make_up(&mut row)?;
        self.drop_number(&mut row);
        self.drop_parts(&mut row);
        self.punctuate(&mut row);
        self.add_suburb(&mut row);
        Ok(row)
    }

    /// A row to share a message with this one: of the same fold, and mostly of the same country.
    fn companion<'a>(&mut self, row: &'a Row, rows: &'a [Row]) -> &'a Row {
        let abroad = self.happens(self.chances.abroad);
        let (before, after) = rows.split_at(self.random.random_range(0..rows.len()));
        let mut others = after.iter().chain(before);
        others.find(|other| other.fold == row.fold && (abroad || other.country == row.country)).unwrap_or(row)
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        self.random.random::<f64>() < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    /// Most rows give their country away. Only a hint tells how to read these, so they teach its use.
    fn keep_bare_town(&mut self, row: &mut Row, elsewhere: &str) {
        let towns = self.pools.folds(elsewhere, label::CITY).get(row.fold);
        let Some(town) = towns.and_then(|towns| towns.choose(self.random)) else { return };
        let has_state = row.has(label::STATE) && self.happens(0.8);
        let state = self
            .tables
            .templates
            .states(&row.country)
            .choose(self.random)
            .filter(|(code, _)| has_state && code.starts_with(char::is_alphabetic));
        let (label, text) = state.map_or((label::COUNTRY, &row.country), |(code, _)| (label::STATE, code));
        row.parts = vec![Part::new(", ", label::CITY, town), Part::new(", ", label, text)];
    }

    fn swap_parts(&mut self, row: &mut Row) {
        for index in 0..row.parts.len() {
            if self.happens(self.chances.swap)
                && let Some(other) = self.pools.draw(row, &row.parts[index].label, self.random)
            {
                other.clone_into(&mut row.parts[index].text);
            }
        }
    }

    /// Changes what the parts say, and leaves their order.
    pub fn rewrite(&mut self, row: &mut Row) {
        let mut parts = take(&mut row.parts);
        for Part { label, text, .. } in &mut parts {
            if self.happens(self.chances.invent) {
                match label.as_str() {
                    label::HOUSE_NUMBER => self.redraw_digits(text, 1),
                    label::POSTCODE => self.redraw_digits(text, 2),
                    label::STATE | label::COUNTRY => {}
                    _ => self.splice(text, row, label),
                }
            }
            if label == label::STREET && self.happens(self.chances.abbreviate) {
                *text = text
                    .split(' ')
                    .map(|word| self.abbreviate(word, &row.country))
                    .collect::<Vec<_>>()
                    .join(" ");
            }
        }
        row.parts = parts;
    }

    fn redraw_digits(&mut self, text: &mut String, kept: usize) {
        let redrawn = text.chars().enumerate().map(|(index, character)| match character {
            '0'..='9' if index >= kept => self.random.random_range('0'..='9'),
            _ => character,
        });
        *text = redrawn.collect();
    }

    /// Gives each name the beginning of another. Most names that a parser meets are new to it, and
    /// these teach it what to do then.
    fn splice(&mut self, text: &mut String, row: &Row, label: &str) {
        let middle = |name: &str| name.char_indices().nth(name.chars().count() / 2).map_or(0, |(at, _)| at);
        for name in self.pools.names(text).into_iter().rev() {
            let other = self.pools.draw(row, label, self.random).unwrap_or_default();
            if let Some(donor) = self.pools.names(other).choose(self.random) {
                let (donor, end) = (&other[donor.clone()], name.start + middle(&text[name.clone()]));
                text.replace_range(name.start..end, &donor[..middle(donor)]);
            }
        }
    }

    fn abbreviate(&mut self, word: &str, country: &str) -> String {
        let (lower, tables) = (word.to_lowercase(), self.tables);
        let languages = tables.countries.languages(country).iter();
        let found = languages.flat_map(|language| ABBREVIATED.map(|kind| (language, kind))).find_map(
            |(language, (kind, ends_compound))| {
                tables.terms.of(language, kind).iter().find_map(|term| {
                    let stem =
                        lower.strip_suffix(&term[0]).filter(|stem| ends_compound || stem.is_empty())?;
                    term.get(1..term.len().min(3))
                        .filter(|short| !short.is_empty())
                        .map(|short| (stem, short))
                })
            },
        );
        found.map_or(word.to_owned(), |(stem, short)| {
            let short = &short[self.random.random_range(0..short.len())];
            let dot = if short.ends_with('.') { "" } else { self.pick(&["", "."]) };
            format!("{stem}{short}{dot}")
        })
    }

    pub fn name_country(&mut self, row: &mut Row) {
        if self.happens(self.chances.country_name)
            && let Some(country) = self.tables.countries.0.get(&row.country)
            && let Some(name) = country.names.choose(self.random)
        {
            match row.position(label::COUNTRY) {
                Some(index) => name.clone_into(&mut row.parts[index].text),
                None => row.parts.push(Part::new(&(take(&mut row.tail) + ", "), label::COUNTRY, name)),
            }
        }
    }

    /// Adds parts that other rows have, and changes the order.
    fn lay_out(&mut self, row: &mut Row) {
        // A row with a PO box keeps its order, as the templates have no place for one.
        if !self.happens(self.chances.template) || row.has(label::PO_BOX) {
            return;
        }
        for (label, &chance) in &self.chances.borrowed {
            if !row.has(label)
                && self.happens(chance)
                && let Some(text) = self.pools.draw(row, label, self.random)
            {
                row.parts.push(Part::new(", ", label, text));
            }
        }
        let line_break = self.pick(&[", ", ", ", "\n"]);
        *row = self.tables.templates.lay_out(row, line_break, self.random);
    }

    fn make_up(&mut self, row: &mut Row) -> Result<()> {
        for (label, &chance) in &self.chances.made_up {
            let Some(line) = row.street_line().filter(|_| !row.has(label) && self.happens(chance)) else {
                continue;
            };
            let Some(language) = self.phrases.language(&row.country, self.random) else { continue };
            let text = self.phrases.make(label, language, &row.country, self.random)?.text;
            let mut part = Part::new(", ", label, &text);
            // Where the region comes first, the address runs from large to small.
            let descends = row.position(label::CITY).is_some_and(|city| city < line.start);
            let replaces_street = self.happens(match label.as_str() {
                label::PO_BOX => 0.7,
                label::POI => 0.35,
                _ => 0.0,
            });
            let leads = match label.as_str() {
                label::POI => !descends && !replaces_street && self.happens(0.85),
                label::PO_BOX => false,
                _ => {
                    self.happens(if row.parts[line.start].label == label::HOUSE_NUMBER { 0.3 } else { 0.05 })
                }
            };
            if leads {
                row.insert_before(line.start, part);
                continue;
            }
            self.pick(&[", ", " "]).clone_into(&mut part.gap);
            row.insert_after_street(part);
            if replaces_street {
                row.parts[line.end].gap = row.parts[line.start].gap.clone();
                row.parts.drain(line);
            }
        }
        Ok(())
    }

    /// Leaves a street with no number, and often no postcode.
    fn drop_number(&mut self, row: &mut Row) {
        if !row.has(label::STREET) || !self.happens(self.chances.no_number) {
            return;
        }
        let postcode = self.happens(0.6).then_some(label::POSTCODE);
        for label in label::INDOORS.into_iter().chain([label::HOUSE_NUMBER]).chain(postcode) {
            while let Some(index) = row.position(label) {
                row.remove(index);
            }
        }
    }

    /// Puts a place between the street and the city, where commas show that it is a part of its own.
    fn add_suburb(&mut self, row: &mut Row) {
        let Some(line) = row.street_line().filter(|_| self.happens(self.chances.suburb)) else { return };
        let is_parted = row.parts.get(line.end).is_some_and(|next| next.gap.contains([',', '\n']));
        if is_parted
            && !row.has(label::SUBURB)
            && row.position(label::CITY).is_some_and(|city| city >= line.end)
            && let Some(name) = self.pools.draw_rare(row, label::CITY, self.random)
        {
            row.parts.insert(line.end, Part::new(&row.parts[line.end].gap, label::SUBURB, name));
        }
    }

    /// Keeps the start of the row, its end, or all but one part.
    pub fn drop_parts(&mut self, row: &mut Row) {
        if row.parts.len() < 2 || !self.happens(self.chances.missing) {
            return;
        }
        let cut = self.random.random_range(1..row.parts.len());
        match self.random.random_range(0..4) {
            // In a message, a lone number or name is no address.
            _ if self.frame.is_some() && row.parts.len() < 4 => return,
            0 if self.frame.is_none() => row.parts.truncate(cut),
            1 if self.frame.is_none() => drop(row.parts.drain(..cut)),
            _ => row.remove(self.random.random_range(0..row.parts.len())),
        }
        // A bare number is a floor or a unit only beside a house number, and that only beside a street.
        for (needs, labels) in
            [(label::STREET, &[label::HOUSE_NUMBER][..]), (label::HOUSE_NUMBER, &label::INDOORS)]
        {
            let is_bare = |part: &Part| labels.contains(&part.label.as_str()) && !part.text.contains(' ');
            while let Some(bare) =
                row.parts.iter().position(is_bare).filter(|_| !row.has(needs) && row.parts.len() > 1)
            {
                row.remove(bare);
            }
        }
    }
}

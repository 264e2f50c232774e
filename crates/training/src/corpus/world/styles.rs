//! Writes whole addresses from the grammar, in the styles that the sets have few of.

use anyhow::{Context, Result};
use rand::Rng;

use super::{phrases::DRAWN, row::Row, vary::Varier};
use crate::corpus::Example;

/// The grammar's rule for a whole address.
const RULE: &str = "address";

impl Varier<'_> {
    /// Makes `count` rows for a locale, such as `fr-ca`.
    pub fn make_styled(&mut self, locale: &str, count: usize) -> Result<Vec<Example>> {
        let mut examples = Vec::with_capacity(count);
        for _ in 0..count {
            let fold = self.random.random_range(0..Example::FOLDS);
            let row = self.styled(locale, fold)?;
            examples.push(self.finish(&row, |varier| varier.styled(locale, fold))?);
        }
        Ok(examples)
    }

    fn styled(&mut self, locale: &str, fold: usize) -> Result<Row> {
        let (language, country) = locale.split_once('-').context("a locale is written as `fr-ca`")?;
        let mut example = self.phrases.make(RULE, language, country, self.random)?;
        (example.class, example.origin) = (Some(country.to_owned()), Some(fold));
        let mut row =
            Row::of(&example).with_context(|| format!("the grammar has no address for {locale}"))?;
        self.draw_parts(&mut row);
        self.rewrite(&mut row);
        self.name_country(&mut row);
        self.drop_parts(&mut row);
        self.punctuate(&mut row);
        Ok(row)
    }

    /// Fills each `*` with a real part of its own label, and each `*city` with a little-known city.
    /// A part that cannot be filled is removed.
    fn draw_parts(&mut self, row: &mut Row) {
        for index in (0..row.parts.len()).rev() {
            let part = &row.parts[index];
            let drawn = match part.text.strip_prefix(DRAWN) {
                None => continue,
                Some("") => self.pools.draw(row, &part.label, self.random),
                Some(label) => self.pools.draw_rare(row, label, self.random),
            };
            match drawn {
                Some(text) => text.clone_into(&mut row.parts[index].text),
                None => row.remove(index),
            }
        }
    }
}

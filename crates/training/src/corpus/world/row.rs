//! An address as a list of parts, which is easier to rearrange than a text with offsets.

use crate::corpus::{Annotation, Example};

/// The labels, and the groups of them that rendering treats specially.
pub mod label {
    pub use alamat_parser::labels::*;

    /// The parts that say where in a building, which no template has a place for.
    pub const INDOORS: [&str; 3] = [STAIRCASE, FLOOR, UNIT];
    /// The levels of place, from small to large.
    pub const PLACES: [&str; 5] = [SUBURB, DISTRICT, CITY, COUNTY, STATE];
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row {
    pub country: String,
    /// The lexicon's fold that all of its parts come from.
    pub fold: usize,
    pub parts: Vec<Part>,
    /// What stands after the last part.
    pub tail: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub label: String,
    pub text: String,
    /// What stands between the part before and this one.
    pub gap: String,
}

impl Part {
    pub fn new(gap: &str, label: &str, text: &str) -> Self {
        Self { label: label.to_owned(), text: text.to_owned(), gap: gap.to_owned() }
    }
}

impl Row {
    /// `None` for a row without a country, or labelled only in part.
    pub fn of(example: &Example) -> Option<Self> {
        let whole = example.complete.is_none() && example.unsure.is_empty() && !example.spans.is_empty();
        let parts = example.spans.iter().scan(None, |end, span| {
            let gap = end.replace(span.bytes.end).map_or(", ", |end| &example.text[end..span.bytes.start]);
            Some(Part::new(gap, &span.label, &example.text[span.bytes.clone()]))
        });
        Some(Self {
            country: example.class.clone().filter(|_| whole)?,
            fold: example.fold(),
            parts: parts.collect(),
            tail: example.text[example.spans.last()?.bytes.end..].to_owned(),
        })
    }

    pub fn to_example(&self) -> Example {
        let mut example =
            Example { class: Some(self.country.clone()), origin: Some(self.fold), ..Example::default() };
        for part in &self.parts {
            if !example.text.is_empty() {
                example.text.push_str(&part.gap);
            }
            let start = example.text.len();
            example.text.push_str(&part.text);
            example.spans.push(Annotation::new(&part.label, start..example.text.len()));
        }
        example.text.push_str(&self.tail);
        example
    }

    pub fn position(&self, label: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.label == label)
    }

    pub fn has(&self, label: &str) -> bool {
        self.position(label).is_some()
    }

    /// Where the parts stand that name the door: from the first of them to the last.
    pub fn street_line(&self) -> Option<std::ops::Range<usize>> {
        let in_line = |part: &Part| {
            [label::HOUSE_NUMBER, label::STREET]
                .iter()
                .chain(&label::INDOORS)
                .any(|label| part.label == *label)
        };
        Some(self.parts.iter().position(in_line)?..self.parts.iter().rposition(in_line)? + 1)
    }

    /// Puts a part before the one at `index`, with its gap between the two.
    pub fn insert_before(&mut self, index: usize, mut part: Part) {
        if let Some(next) = self.parts.get_mut(index) {
            std::mem::swap(&mut part.gap, &mut next.gap);
        }
        self.parts.insert(index, part);
    }

    /// Puts a part at the end of the street line, or first in a row without one.
    pub fn insert_after_street(&mut self, part: Part) {
        match self.street_line() {
            Some(line) => self.parts.insert(line.end, part),
            None => self.insert_before(0, part),
        }
    }

    /// Takes a part out. A comma that stood before it stays.
    pub fn remove(&mut self, index: usize) {
        let removed = self.parts.remove(index);
        if let Some(next) = self.parts.get_mut(index).filter(|next| !next.gap.contains([',', '\n'])) {
            next.gap = if removed.gap.is_empty() { " ".to_owned() } else { removed.gap };
        }
    }
}

//! Compares one result with what its row wants.

use std::ops::Range;

use alamat_parser::{
    Address,
    text::{Words, on_one_line},
};

use crate::corpus::{Example, align::same_text, read::Unaligned};

/// When an element is the entity that was wanted, besides having its label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Compare {
    /// It covers the same words, as in seqeval
    Spans,
    /// It has the same value, whatever kind of space is in it
    Values,
    /// It is the surest of its label and has the same value, but for case and spaces
    Fields,
    /// It has the same value in the answer of `parse --format shopee`
    Shopee,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entity {
    pub label: String,
    pub value: String,
    /// `None` for a wanted value that the text does not seem to hold.
    pub bytes: Option<Range<usize>>,
    /// Whether the other side has it too.
    pub is_right: bool,
}

/// One row: what was wanted and what was found, each in text order.
#[derive(Debug)]
pub struct Comparison<'a> {
    pub text: &'a str,
    pub line: usize,
    pub wanted: Vec<Entity>,
    pub found: Vec<Entity>,
    pub confidence: f32,
}

impl Entity {
    fn new(label: &str, value: &str, bytes: Option<Range<usize>>) -> Self {
        Self { label: label.to_owned(), value: on_one_line(value).into(), bytes, is_right: false }
    }

    pub fn overlaps(&self, other: &Range<usize>) -> bool {
        self.bytes.as_ref().is_some_and(|bytes| bytes.start < other.end && other.start < bytes.end)
    }

    /// The indices of the words that it covers.
    fn extent(&self, words: &Words) -> Option<Range<usize>> {
        Some(words.overlapping(self.bytes.clone()?))
    }

    fn is_same(&self, other: &Self, compare: Compare, words: &Words) -> bool {
        self.label == other.label
            && match compare {
                Compare::Spans => self.extent(words) == other.extent(words),
                Compare::Values => self.value == other.value,
                Compare::Fields => same_text(&self.value, &other.value),
                Compare::Shopee => self.value.to_lowercase() == other.value.to_lowercase(),
            }
    }
}

impl<'a> Comparison<'a> {
    /// `unaligned` are the row's values that were not found in its text, which are wanted all the same.
    pub fn new(example: &'a Example, unaligned: &[Unaligned], result: &Address, compare: Compare) -> Self {
        let mut found = Vec::new();
        for element in &result.elements {
            found.push(Entity::new(&element.label, &element.value, Some(element.start..element.end)));
        }
        let mut wanted = Vec::new();
        for span in &example.spans {
            wanted.push(Entity::new(&span.label, example.value(span), Some(span.bytes.clone())));
        }
        for miss in unaligned {
            // It has no place of its own, so it takes that of an element with its label, or the last.
            let alike = result.get(&miss.label).map_or(usize::MAX, |element| element.start);
            let after = wanted
                .iter()
                .position(|entity| entity.bytes.as_ref().is_some_and(|bytes| bytes.start > alike));
            wanted.insert(after.unwrap_or(wanted.len()), Entity::new(&miss.label, &miss.value, None));
        }
        let words = Words::split(&example.text);
        for entity in &mut wanted {
            let mut others = found.iter_mut().filter(|other| !other.is_right);
            if let Some(same) = others.find(|other| other.is_same(entity, compare, &words)) {
                (entity.is_right, same.is_right) = (true, true);
            }
        }
        // A row that is labelled in part cannot say that an element of another label is wrong,
        // and a value that the text repeats may be marked more than once.
        found.retain(|entity| {
            let is_known =
                example.has_all(&entity.label) || unaligned.iter().any(|miss| miss.label == entity.label);
            let is_unsure = example.unsure.iter().any(|unsure| entity.overlaps(unsure))
                && (compare == Compare::Spans
                    || wanted.iter().any(|other| same_text(&other.value, &entity.value)));
            entity.is_right || (is_known && !is_unsure)
        });
        Self { text: &example.text, line: 0, wanted, found, confidence: result.confidence }
    }

    /// How many entities are missing or extra.
    pub fn mistakes(&self) -> usize {
        self.wanted.iter().chain(&self.found).filter(|entity| !entity.is_right).count()
    }

    /// The wanted and the found label of each mistake. A missed or an extra entity lacks one.
    pub fn confusions(&self) -> Vec<(Option<&str>, Option<&str>)> {
        let mut extra: Vec<&Entity> = self.found.iter().filter(|entity| !entity.is_right).collect();
        let mut pairs = Vec::new();
        for missed in self.wanted.iter().filter(|entity| !entity.is_right) {
            let instead = extra.iter().position(|other| match &missed.bytes {
                Some(bytes) => other.overlaps(bytes),
                None => other.label == missed.label,
            });
            pairs.push((Some(&*missed.label), instead.map(|index| &*extra.remove(index).label)));
        }
        pairs.extend(extra.into_iter().map(|entity| (None, Some(&*entity.label))));
        pairs
    }
}

//! One labelled text, whatever file or generator it came from.

use std::ops::Range;

use alamat_parser::text::{combine, hash};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub text: String,
    /// In text order, and apart.
    pub spans: Vec<Annotation>,
    /// For a row labelled in part, the labels that it has all of: a word outside the spans has none
    /// of them, but may have any other. `None` for a row labelled in full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<Vec<String>>,
    /// Bytes outside the spans whose words may have any label at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsure: Vec<Range<usize>>,
    /// The intent or the country.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// For a row made out of other rows, the [`Example::fold`] that they all share.
    #[serde(skip)]
    pub origin: Option<usize>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Annotation {
    pub label: String,
    pub bytes: Range<usize>,
    /// The wanted value, where it is not the text itself: its words in full, or spelled right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

impl Annotation {
    pub fn new(label: &str, bytes: Range<usize>) -> Self {
        Self { label: label.to_owned(), bytes, value: None }
    }
}

impl Example {
    pub const FOLDS: usize = 10;

    /// A row that is one span.
    pub fn labelled(label: &str, text: &str) -> Self {
        Self { text: text.to_owned(), spans: vec![Annotation::new(label, 0..text.len())], ..Self::default() }
    }

    /// Appends a text that has its labels already.
    pub fn append(&mut self, other: &Self) {
        let start = self.text.len();
        let moved = |bytes: &Range<usize>| start + bytes.start..start + bytes.end;
        self.text.push_str(&other.text);
        self.spans.extend(other.spans.iter().map(|span| Annotation::new(&span.label, moved(&span.bytes))));
        self.unsure.extend(other.unsure.iter().map(moved));
    }

    /// A row's lexicon features come from the rows of the other folds, so its labels cannot leak.
    pub fn fold(&self) -> usize {
        self.origin.unwrap_or_else(|| combine(hash(&self.text), 0) as usize % Self::FOLDS)
    }

    /// Whether the row is in a validation split of this share. Equal texts fall on one side.
    pub fn is_held_out(&self, share: f64) -> bool {
        ((combine(hash(&self.text), 1) >> 32) as f64) < share * f64::from(u32::MAX)
    }

    /// What a parser should give for one of the spans.
    pub fn value<'a>(&'a self, span: &'a Annotation) -> &'a str {
        span.value.as_deref().unwrap_or(&self.text[span.bytes.clone()])
    }

    /// Whether the row has every span of this label.
    pub fn has_all(&self, label: &str) -> bool {
        self.complete.as_ref().is_none_or(|labels| labels.iter().any(|known| known == label))
    }

    /// Replaces bytes that lie inside one span, or outside all, and moves every offset along.
    pub fn replace(&mut self, bytes: Range<usize>, with: &str) {
        self.text.replace_range(bytes.clone(), with);
        let ranges = self.spans.iter_mut().map(|span| &mut span.bytes).chain(&mut self.unsure);
        for offset in ranges.flat_map(|range| [&mut range.start, &mut range.end]) {
            if *offset >= bytes.end {
                *offset = *offset - bytes.len() + with.len();
            }
        }
    }
}

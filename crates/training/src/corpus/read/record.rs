//! One row of a table, or one JSON object: a text with field values, spans or a tag for each token.

use std::ops::Range;

use alamat_parser::pack::ClassKind;
use alamat_tables::key;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Layout, Row, conll::Tag};
use crate::corpus::{Annotation, Example, align::Field};

/// The names of the text's column, most likely first.
pub const TEXT_NAMES: [&str; 4] = ["text", "raw_address", "address", "alamat"];
/// The competition's one column for its two labels.
const POI_AND_STREET: &str = "POI/street";

/// A span as files have it. Offsets count code points, as Python's do.
#[derive(Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub label: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

/// A row's cells with the names of their columns.
pub struct Record(pub Vec<(String, Value)>);

impl Record {
    pub fn into_row(mut self, line: usize, layout: &Layout) -> Result<Row> {
        let text = self.text(layout)?;
        let is_nested = self.0.iter().any(|(_, value)| value.is_object() || value.is_array());
        let class = self.class(layout, is_nested)?;
        let mut row =
            Row { line, example: Example { text, ..Example::default() }, ..Row::default() }.with_class(class);
        if let Some(spans) = self.take_list("spans") {
            self.read_spans(spans, &mut row.example)?;
        } else if let Some(tags) = self.take_list("tags") {
            read_tags(tags, &mut row.example)?;
        } else {
            let nested = self.0.iter().position(|(name, value)| name == "fields" && value.is_object());
            if let Some(Value::Object(fields)) = nested.map(|at| self.0.remove(at).1) {
                self.0 = fields.into_iter().collect();
            } else {
                self.take("id");
            }
            row.fields = Some(self.fields(layout)?);
        }
        Ok(row)
    }

    fn take(&mut self, name: &str) -> Option<Value> {
        let name = key(name);
        let at = self.0.iter().position(|(known, _)| key(known) == name)?;
        Some(self.0.remove(at).1)
    }

    fn take_list(&mut self, name: &str) -> Option<Value> {
        let at = self.0.iter().position(|(known, value)| known == name && value.is_array())?;
        Some(self.0.remove(at).1)
    }

    fn require(&mut self, name: &str) -> Result<Value> {
        self.take(name).with_context(|| format!("there is no column {name:?}, only {}", self.names()))
    }

    fn names(&self) -> String {
        self.0.iter().map(|(name, _)| format!("{name:?}")).collect::<Vec<_>>().join(", ")
    }

    fn text(&mut self, layout: &Layout) -> Result<String> {
        let value = match &layout.text {
            Some(name) => self.require(name)?,
            None => TEXT_NAMES
                .iter()
                .find_map(|name| self.take(name))
                .with_context(|| format!("which of {} is the text? Name it with --column", self.names()))?,
        };
        cell(value).context("the text")
    }

    /// Among flat columns, `country` is more likely a field than the class.
    fn class(&mut self, layout: &Layout, is_nested: bool) -> Result<Option<(ClassKind, String)>> {
        let (kind, value) = if let Some(name) = &layout.class {
            (super::class_kind(name).unwrap_or(ClassKind::Intent), self.require(name)?)
        } else if let Some(intent) = self.take("intent") {
            (ClassKind::Intent, intent)
        } else if is_nested && let Some(country) = self.take("country") {
            (ClassKind::Country, country)
        } else {
            return Ok(None);
        };
        Ok(Some((kind, cell(value).context("the class")?.trim().to_owned())))
    }

    /// Every label of the row, even those whose value is empty.
    fn fields(self, layout: &Layout) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        for (name, value) in self.0 {
            let name = name.trim();
            if name.eq_ignore_ascii_case(POI_AND_STREET) {
                let both = cell(value)?;
                let (poi, street) = both.split_once('/').with_context(|| format!("{both:?} has no `/`"))?;
                fields.extend([field("poi", poi), field("street", street)]);
            } else if !name.is_empty() && layout.wants(name) {
                let values = if let Value::Array(values) = value { values } else { vec![value] };
                for value in values {
                    fields.push(field(name, &cell(value).with_context(|| format!("the field {name:?}"))?));
                }
            }
        }
        Ok(fields)
    }

    fn read_spans(&mut self, spans: Value, example: &mut Example) -> Result<()> {
        let text = &example.text;
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let spans: Vec<Span> = serde_json::from_value(spans).context("a span must be [start, end, label]")?;
        for Span { start, end, label, value } in spans {
            example.spans.push(Annotation { label, bytes: bytes(&offsets, start, end)?, value });
        }
        example.spans.sort_by_key(|span| span.bytes.start);
        if let Some(pair) = example.spans.windows(2).find(|pair| pair[0].bytes.end > pair[1].bytes.start) {
            bail!("the spans of {:?} and {:?} overlap", pair[0].label, pair[1].label);
        }
        if let Some(unsure) = self.take_list("unsure") {
            let unsure: Vec<(usize, usize)> = serde_json::from_value(unsure).context("`unsure`")?;
            example.unsure =
                unsure.into_iter().map(|(start, end)| bytes(&offsets, start, end)).collect::<Result<_>>()?;
        }
        example.complete =
            self.take_list("complete").map(serde_json::from_value).transpose().context("`complete`")?;
        Ok(())
    }
}

fn field(label: &str, value: &str) -> Field {
    Field { label: label.to_owned(), value: value.trim().to_owned() }
}

/// The bytes of a span of code points. `offsets` has the byte of each code point, and the text's length.
fn bytes(offsets: &[usize], start: usize, end: usize) -> Result<Range<usize>> {
    let length = offsets.len() - 1;
    ensure!(start < end && end <= length, "{start}..{end} is no span of a text of {length} characters");
    Ok(offsets[start]..offsets[end])
}

/// A tag for each run between spaces: BIO, or bare labels whose neighbours join.
fn read_tags(tags: Value, example: &mut Example) -> Result<()> {
    let tags: Vec<String> = serde_json::from_value(tags).context("`tags`")?;
    let tokens: Vec<_> = example.text.split_whitespace().collect();
    ensure!(tags.len() == tokens.len(), "{} tags for {} tokens", tags.len(), tokens.len());
    let mut in_span = false;
    for (token, tag) in tokens.into_iter().zip(&tags) {
        let start = token.as_ptr().addr() - example.text.as_ptr().addr();
        in_span = Tag::parse(tag).unwrap_or(Tag::Inside(tag)).apply(
            start..start + token.len(),
            in_span,
            &mut example.spans,
        );
    }
    Ok(())
}

fn cell(value: Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Null => Ok(String::new()),
        Value::Number(number) => Ok(number.to_string()),
        other => bail!("{other} is not text"),
    }
}

//! Reads labelled files: tables, JSON lines and CoNLL.

pub mod conll;
pub mod record;

use std::{collections::BTreeSet, path::Path};

use alamat_parser::{Error, MAX_TEXT_BYTES, pack::ClassKind};
use alamat_tables::{self as table, Dialect, Kind, Table, key, located};
use anyhow::{Result, ensure};
use record::Record;

use super::{
    Example,
    align::{Field, align},
};

/// The rows of a labelled file.
#[derive(Debug, Default)]
pub struct Corpus {
    pub examples: Vec<Example>,
    /// The line on which each example starts.
    pub lines: Vec<usize>,
    /// The values that were not found in their text.
    pub unaligned: Vec<Unaligned>,
    /// Every label that the file names, in alphabetical order.
    pub labels: Vec<String>,
    /// What the examples' classes are, if any has one.
    pub class_kind: Option<ClassKind>,
    /// Whether the file gives values, which were aligned, and not spans.
    pub has_values: bool,
}

#[derive(Debug)]
pub struct Unaligned {
    /// An index into the examples. That row lacks the span, and counts as labelled in part.
    pub example: usize,
    pub line: usize,
    pub label: String,
    pub value: String,
    pub reason: String,
}

// Which columns, or JSON keys, hold what.
#[derive(Debug, Clone, Default, serde::Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
pub struct Layout {
    /// The column with the text [default: text, raw_address or address]
    #[arg(long = "column", value_name = "NAME", help_heading = "Input")]
    pub text: Option<String>,
    /// The columns with field values, each named for its label [default: all others but id]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Input")]
    pub fields: Vec<String>,
    /// The column with each text's intent or country [default: intent]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub class: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    pub dialect: Dialect,
}

impl Layout {
    fn wants(&self, field: &str) -> bool {
        self.fields.is_empty() || self.fields.iter().any(|name| key(name) == key(field))
    }
}

/// One row of a file, before alignment.
#[derive(Default)]
pub struct Row {
    line: usize,
    example: Example,
    class_kind: Option<ClassKind>,
    /// The values to find, for a row that came without spans.
    fields: Option<Vec<Field>>,
}

impl Row {
    fn with_class(mut self, class: Option<(ClassKind, String)>) -> Self {
        (self.class_kind, self.example.class) = class.filter(|(_, name)| !name.is_empty()).unzip();
        self
    }
}

fn class_kind(name: &str) -> Option<ClassKind> {
    match &*key(name) {
        "intent" => Some(ClassKind::Intent),
        "country" => Some(ClassKind::Country),
        _ => None,
    }
}

/// Reads a file of any labelled format.
pub fn read(path: &Path) -> Result<Corpus> {
    read_with(path, &Layout::default())
}

/// Reads a file whose columns or encoding need naming.
pub fn read_with(path: &Path, layout: &Layout) -> Result<Corpus> {
    let mut rows = rows(path, layout)?;
    if let Some(row) = rows.iter().find(|row| row.example.text.len() > MAX_TEXT_BYTES) {
        let cause = Error::TextTooLong { found: row.example.text.len(), limit: MAX_TEXT_BYTES };
        return Err(located(path.display(), row.line, cause));
    }
    let mut labels = BTreeSet::new();
    for row in &rows {
        labels.extend(row.fields.iter().flatten().map(|field| &field.label));
        labels.extend(row.example.spans.iter().map(|span| &span.label));
    }
    let labels: Vec<String> = labels.into_iter().cloned().collect();
    for name in &layout.fields {
        let is_known = labels.iter().any(|label| key(label) == key(name));
        ensure!(is_known, "{}: no row has a field {name:?}", path.display());
    }
    let unaligned = find_values(&mut rows, &labels);
    Ok(Corpus {
        unaligned,
        labels,
        lines: rows.iter().map(|row| row.line).collect(),
        class_kind: rows.iter().find_map(|row| row.class_kind),
        has_values: rows.iter().any(|row| row.fields.is_some()),
        examples: rows.into_iter().map(|row| row.example).collect(),
    })
}

fn rows(path: &Path, layout: &Layout) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    match kind(path, &layout.dialect)? {
        Kind::Lines => {
            let mut reader = conll::Reader::default();
            for line in table::lines(path, &layout.dialect)? {
                let (line, text) = line?;
                reader.read_line(line, &text).map_err(|cause| at(path, line, cause))?;
            }
            rows = reader.rows;
        }
        Kind::Jsonl => {
            for object in table::objects::<serde_json::Map<_, _>>(path, &layout.dialect)? {
                let (line, object) = object?;
                rows.push(
                    Record(object.into_iter().collect())
                        .into_row(line, layout)
                        .map_err(|cause| at(path, line, cause))?,
                );
            }
        }
        Kind::Csv | Kind::Workbook => {
            let names = layout.text.as_deref().map_or(record::TEXT_NAMES.to_vec(), |name| vec![name]);
            let mut table = Table::open(path, &layout.dialect, &names)?;
            while let Some(row) = table.next().transpose()? {
                let row = table.check(row)?;
                let cells =
                    table.header.iter().enumerate().map(|(at, name)| (name.clone(), row.get(at).into()));
                rows.push(
                    Record(cells.collect())
                        .into_row(row.line, layout)
                        .map_err(|cause| at(path, row.line, cause))?,
                );
            }
        }
    }
    Ok(rows)
}

fn at(path: &Path, line: usize, cause: anyhow::Error) -> anyhow::Error {
    located(path.display(), line, format!("{cause:#}"))
}

/// The first line that is not blank, or an empty one.
fn first_line(path: &Path, dialect: &Dialect) -> Result<String> {
    for line in table::lines(path, dialect)? {
        let (_, text) = line?;
        if !text.trim().is_empty() {
            return Ok(text);
        }
    }
    Ok(String::new())
}

/// A file's layout, where plain lines stand for CoNLL. A pipe cannot be looked into beforehand.
fn kind(path: &Path, dialect: &Dialect) -> Result<Kind> {
    let named = dialect.kind(path);
    if dialect.input_format.is_some()
        || matches!(named, Some(Kind::Jsonl | Kind::Workbook))
        || !path.is_file()
    {
        return Ok(named.unwrap_or(Kind::Csv));
    }
    Ok(match first_line(path, dialect)?.trim() {
        first if first.starts_with('{') => Kind::Jsonl,
        first if conll::starts_with(first) && (named.is_none() || first.contains(['\t', '='])) => Kind::Lines,
        _ if path.extension().is_some_and(|extension| extension == "conll") => Kind::Lines,
        _ => Kind::Csv,
    })
}

/// A row with values has all of the file's labels but those whose value was not found.
fn find_values(rows: &mut [Row], labels: &[String]) -> Vec<Unaligned> {
    let mut indices = Vec::new();
    let mut wanting = Vec::new();
    for (index, Row { example, fields, .. }) in rows.iter_mut().enumerate() {
        if let Some(fields) = fields {
            fields.retain(|field| !field.value.is_empty());
            example.complete = Some(labels.to_vec());
            indices.push(index);
            wanting.push((example, fields.as_slice()));
        }
    }
    let mut unaligned = Vec::new();
    for miss in align(&mut wanting) {
        let (example, Field { label, value }) = (indices[miss.row], miss.field);
        let row = &mut rows[example];
        if let Some(complete) = &mut row.example.complete {
            complete.retain(|other| *other != label);
        }
        unaligned.push(Unaligned { example, line: row.line, label, value, reason: miss.reason.to_owned() });
    }
    unaligned
}

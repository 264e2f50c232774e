//! Splits a corpus, and writes it in the formats that trainers read.

use std::{collections::BTreeSet, fmt::Write, ops::Range};

use alamat_parser::{
    Result,
    pack::ClassKind,
    tagger::transformer::Splitter,
    text::{Words, combine, fold, hash},
};
use serde_json::{Value, json};

use super::{
    Example,
    read::{Corpus, record::Span},
};

/// The label id that PyTorch's losses skip.
const IGNORED: i64 = -100;

/// The training rows and the validation rows, each in the file's order.
/// Copies of one text stay together, so that validation never sees a text that was trained on.
pub fn split(examples: &[Example], validation: f64, seed: u64) -> (Vec<&Example>, Vec<&Example>) {
    let lots: Vec<u64> =
        examples.iter().map(|example| combine(combine(seed, hash(fold(&example.text))), 0)).collect();
    let mut sorted = lots.clone();
    sorted.sort_unstable();
    let bound = sorted.get((examples.len() as f64 * validation).round() as usize).or(sorted.last());
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (example, lot) in examples.iter().zip(&lots) {
        if Some(lot) >= bound { training.push(example) } else { held_out.push(example) }
    }
    (training, held_out)
}

/// Whether the row has every label of its file.
pub fn is_whole(example: &Example, corpus: &Corpus) -> bool {
    corpus.labels.iter().all(|label| example.has_all(label))
}

fn json_lines(rows: impl Iterator<Item = Value>) -> String {
    rows.map(|row| row.to_string() + "\n").collect()
}

fn class_key(corpus: &Corpus) -> &'static str {
    if corpus.class_kind == Some(ClassKind::Country) { "country" } else { "intent" }
}

/// The values that were not found, each with its line, its text and the reason.
pub fn unaligned(corpus: &Corpus) -> String {
    json_lines(corpus.unaligned.iter().map(|miss| {
        let text = &corpus.examples[miss.example].text;
        json!({"line": miss.line, "label": miss.label, "value": miss.value, "reason": miss.reason, "text": text})
    }))
}

/// JSONL with spans in code points, which reads back as the same examples.
pub fn spans(examples: &[&Example], corpus: &Corpus) -> String {
    json_lines(examples.iter().map(|example| span_row(example, corpus)))
}

fn span_row(example: &Example, corpus: &Corpus) -> Value {
    let offsets: Vec<usize> = example.text.char_indices().map(|(at, _)| at).collect();
    let mut spans = Vec::new();
    for span in &example.spans {
        let [start, end] = code_points(&offsets, &span.bytes);
        spans.push(Span { start, end, label: span.label.clone(), value: span.value.clone() });
    }
    let mut row = json!({"text": example.text, "spans": spans});
    if let Some(complete) = &example.complete {
        row["complete"] = json!(complete);
    }
    if !example.unsure.is_empty() {
        row["unsure"] = example.unsure.iter().map(|bytes| json!(code_points(&offsets, bytes))).collect();
    }
    if let Some(class) = &example.class {
        row[class_key(corpus)] = json!(class);
    }
    row
}

/// Where some bytes start and end in code points, given the byte of each code point.
fn code_points(offsets: &[usize], bytes: &Range<usize>) -> [usize; 2] {
    [bytes.start, bytes.end].map(|byte| offsets.partition_point(|&at| at < byte))
}

/// The whole rows as CoNLL. Tokens end at whitespace and at the edges of spans.
pub fn conll(examples: &[&Example], corpus: &Corpus) -> String {
    let mut out = String::new();
    for example in
        examples.iter().filter(|example| is_whole(example, corpus) && !example.text.trim().is_empty())
    {
        if let Some(class) = &example.class {
            let _ = writeln!(out, "# {} = {}", class_key(corpus), one_line(class));
        }
        let mut done = 0;
        for span in &example.spans {
            write_tokens(&mut out, &example.text[done..span.bytes.start], None);
            write_tokens(&mut out, &example.text[span.bytes.clone()], Some(&span.label));
            done = span.bytes.end;
        }
        write_tokens(&mut out, &example.text[done..], None);
        out.push('\n');
    }
    out
}

fn write_tokens(out: &mut String, text: &str, label: Option<&str>) {
    for (index, token) in text.split_whitespace().enumerate() {
        let _ = writeln!(out, "{token}\t{}", bio(label, index == 0));
    }
}

fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}

fn bio(label: Option<&str>, begins: bool) -> String {
    match label {
        None => "O".to_owned(),
        Some(label) => format!("{}-{}", if begins { 'B' } else { 'I' }, one_line(label)),
    }
}

/// Turns examples into the rows that Hugging Face's token classifiers train on.
pub struct Bert<'a> {
    splitter: Splitter,
    length: usize,
    corpus: &'a Corpus,
    classes: Vec<&'a str>,
}

impl<'a> Bert<'a> {
    pub fn new(splitter: Splitter, length: usize, corpus: &'a Corpus) -> Self {
        let classes: BTreeSet<_> =
            corpus.examples.iter().filter_map(|example| example.class.as_deref()).collect();
        Self { splitter, length, corpus, classes: classes.into_iter().collect() }
    }

    /// What each label id and class id stands for.
    pub fn names(&self) -> String {
        let mut labels = vec![bio(None, false)];
        for label in &self.corpus.labels {
            labels.extend([bio(Some(label), true), bio(Some(label), false)]);
        }
        json_lines(std::iter::once(json!({"labels": labels, "classes": self.classes})))
    }

    /// One padded row for each window. Only a word's first piece has a label.
    pub fn rows(&self, examples: &[&Example]) -> Result<String> {
        let mut rows = Vec::new();
        for example in examples {
            let words = Words::split(&example.text);
            let (tags, pieces) = (self.tags(example, &words), self.splitter.split(&words)?);
            for mut window in self.splitter.windows(&pieces, self.length) {
                let mask: Vec<_> = (0..self.length).map(|at| u8::from(at < window.ids.len())).collect();
                let mut labels = vec![IGNORED; self.length];
                for (&first, &tag) in window.firsts.iter().zip(&tags[window.words]) {
                    labels[first] = tag;
                }
                window.ids.resize(self.length, self.splitter.padding());
                let mut row = json!({"input_ids": window.ids, "attention_mask": mask, "labels": labels});
                if let Some(class) = example.class.as_deref() {
                    row["class"] = json!(self.classes.partition_point(|&name| name < class));
                }
                rows.push(row);
            }
        }
        Ok(json_lines(rows.into_iter()))
    }

    /// Each word's label id. A word that might belong to a value that was not found has none.
    fn tags(&self, example: &Example, words: &Words) -> Vec<i64> {
        let mut tags = vec![if is_whole(example, self.corpus) { 0 } else { IGNORED }; words.len()];
        for bytes in &example.unsure {
            tags[words.overlapping(bytes.clone())].fill(IGNORED);
        }
        for span in &example.spans {
            let begin = 1 + 2 * self.corpus.labels.partition_point(|label| *label < span.label) as i64;
            for (index, tag) in tags[words.overlapping(span.bytes.clone())].iter_mut().enumerate() {
                *tag = begin + i64::from(index > 0);
            }
        }
        tags
    }
}

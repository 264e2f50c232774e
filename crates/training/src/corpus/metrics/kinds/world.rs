//! Scores whole addresses of any country, as libpostal's and usaddress's test sets do.

use std::collections::BTreeMap;

use alamat_parser::Address;
use anyhow::Result;
use serde::Deserialize;

use super::{Scorer, Scores};
use crate::corpus::{metrics::Tally, read::record::Span};

/// An element that ends in one of these has a ragged edge.
const SEPARATORS: [char; 5] = [',', '-', '#', '/', ':'];

/// Each label's words, in lower case and in text order.
type Fields = BTreeMap<String, Vec<String>>;

#[derive(Deserialize)]
struct Row {
    text: String,
    country: Option<String>,
    #[serde(default)]
    fields: BTreeMap<String, String>,
    #[serde(default)]
    spans: Vec<Span>,
}

pub fn world(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.objects::<Row>()?;
    let mut scores = Scores::of(rows.len());
    for (line, row) in rows {
        let wanted = wanted_fields(scorer, &row);
        let result = scorer.parse(line, &row.text)?;
        let found = found_fields(scorer, &result);
        let bare = row.text.replace(',', " ").split_whitespace().collect::<Vec<_>>().join(" ");
        let is_exact = is_same(&wanted, &found);
        let mut checks = vec![
            ("exact", is_exact),
            ("exact_no_commas", is_same(&wanted, &found_fields(scorer, &scorer.parse(line, &bare)?))),
            ("ragged", result.elements.iter().any(|element| element.text.ends_with(SEPARATORS))),
        ];
        if let Some(country) = &row.country {
            checks.push(("country", result.country == row.country));
            let mut hints = scorer.hints.clone();
            hints.country = Some(country.clone());
            for (name, text) in [("hinted", &row.text), ("hinted_no_commas", &bare)] {
                // A country that the pack does not know is refused, which is no exact result.
                let hinted = scorer.parser.parse_with(text, &hints);
                checks.push((
                    name,
                    hinted.is_ok_and(|hinted| is_same(&wanted, &found_fields(scorer, &hinted))),
                ));
            }
            let group = scores.groups.entry(format!("country {country}")).or_default();
            group.rows += 1;
            count_row(group, &checks, &wanted, &found);
        }
        count_row(&mut scores.overall, &checks, &wanted, &found);
        count_labels(&mut scores, &wanted, &found);
        if !is_exact {
            scores.mistake(line, format!("wanted {wanted:?}, found {found:?}"));
        }
    }
    Ok(scores)
}

fn count_row(tally: &mut Tally, checks: &[(&'static str, bool)], wanted: &Fields, found: &Fields) {
    for &(name, holds) in checks {
        tally.count(name, holds);
    }
    for (label, words) in wanted {
        let mut unused = found.get(label).cloned().unwrap_or_default();
        for word in words {
            let index = unused.iter().position(|other| other == word);
            tally.count("token", index.is_some());
            if let Some(index) = index {
                unused.swap_remove(index);
            }
        }
    }
}

fn count_labels(scores: &mut Scores, wanted: &Fields, found: &Fields) {
    for label in wanted.keys().chain(found.keys().filter(|label| !wanted.contains_key(*label))) {
        let is_right = agrees(label, wanted, found);
        let group = scores.groups.entry(format!("label {label}")).or_default();
        group.rows += usize::from(wanted.contains_key(label));
        group.count_if(found.contains_key(label), "precision", is_right);
        group.count_if(wanted.contains_key(label), "recall", is_right);
    }
}

/// Whether both have the same letters and digits under a label, however they are spaced.
fn agrees(label: &str, wanted: &Fields, found: &Fields) -> bool {
    wanted.get(label).map(|words| words.concat()) == found.get(label).map(|words| words.concat())
}

fn is_same(wanted: &Fields, found: &Fields) -> bool {
    wanted.keys().chain(found.keys()).all(|label| agrees(label, wanted, found))
}

fn wanted_fields(scorer: &Scorer, row: &Row) -> Fields {
    let mut fields = Fields::new();
    for (label, text) in &row.fields {
        add_words(scorer, &mut fields, label, text);
    }
    for span in &row.spans {
        let text: String = row.text.chars().take(span.end).skip(span.start).collect();
        add_words(scorer, &mut fields, &span.label, &text);
    }
    fields
}

fn found_fields(scorer: &Scorer, result: &Address) -> Fields {
    let mut fields = Fields::new();
    for element in &result.elements {
        add_words(scorer, &mut fields, &element.label, &element.text);
    }
    fields
}

/// A label that is mapped to an empty one is not scored.
fn add_words(scorer: &Scorer, fields: &mut Fields, label: &str, text: &str) {
    let label = scorer.label_map.get(label).map_or(label, String::as_str);
    for word in text.to_lowercase().split(|character: char| !character.is_alphanumeric()) {
        if !word.is_empty() && !label.is_empty() {
            fields.entry(label.to_owned()).or_default().push(word.to_owned());
        }
    }
}

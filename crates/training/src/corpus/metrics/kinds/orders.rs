//! The kinds that score what buyers send: their elements, their orders and their keys.

use std::collections::{BTreeMap, BTreeSet};

use alamat_parser::{Address, Verdict};
use anyhow::Result;
use serde::Deserialize;

use super::{Scorer, Scores, contradicts, region_code, squash};
use crate::corpus::metrics::Calibration;

/// Labels that a paste's `fields` leave out. Where a name or a note starts and ends is a matter of
/// taste, so `keep` has the words of them that must be printed.
const FREE_LABELS: [&str; 3] = ["poi", "note", "country"];
/// A wrong one of these sends a parcel, or a call, to somebody else.
const CRITICAL_LABELS: [&str; 5] = ["house_number", "rt", "rw", "postcode", "phone"];

/// The squashed text of each label.
type Fields<'a> = BTreeMap<&'a str, String>;

/// What one order should give.
#[derive(Deserialize)]
struct Order {
    code: Option<String>,
    fields: BTreeMap<String, String>,
    /// Words that a courier needs, under whatever label.
    #[serde(default)]
    keep: Vec<String>,
}

#[derive(Deserialize)]
struct Labelled {
    text: String,
    #[serde(flatten)]
    order: Order,
}

#[derive(Deserialize)]
struct Paste {
    text: String,
    /// Whether a courier could find the door.
    shippable: bool,
    #[serde(flatten)]
    order: Order,
}

#[derive(Deserialize)]
struct Orders {
    text: String,
    orders: Vec<Order>,
}

/// One door typed in several ways, and other doors that look like it.
#[derive(Deserialize)]
struct Door {
    same: Vec<String>,
    different: Vec<String>,
}

impl Order {
    fn code(&self) -> &str {
        self.code.as_deref().unwrap_or_default()
    }

    fn wanted(&self) -> Fields<'_> {
        self.fields.iter().map(|(label, text)| (label.as_str(), squash(text))).collect()
    }

    /// What would misdirect the parcel. Words under another label are still printed, and do not.
    fn dangers(&self, result: &Address) -> Vec<String> {
        let mut dangers = Vec::new();
        let printed: String = result.elements.iter().map(|element| squash(&element.text)).collect();
        for needed in self.fields.values().chain(&self.keep) {
            if !printed.contains(&squash(needed)) {
                dangers.push(format!("lost {needed:?}"));
            }
        }
        let wanted = self.wanted();
        for element in &result.elements {
            let label = element.label.as_str();
            let is_spare_phone = label == "phone" && result.get(label) != Some(element);
            let is_right = wanted.get(label) == Some(&squash(&element.text));
            if CRITICAL_LABELS.contains(&label) && !is_spare_phone && !is_right {
                dangers.push(format!("wrong {label} {:?}", element.text));
            }
        }
        if contradicts(self.code(), region_code(result)) {
            dangers.push(format!("wrong region {}", region_code(result)));
        }
        dangers
    }
}

/// The first element of each label.
fn first_fields(result: &Address) -> Fields<'_> {
    let mut fields = Fields::new();
    for element in &result.elements {
        fields.entry(&element.label).or_insert_with(|| squash(&element.text));
    }
    fields
}

/// The fields that `other` lacks, or has with another text.
fn difference<'a>(fields: &Fields<'a>, other: &Fields) -> Fields<'a> {
    let mut difference = fields.clone();
    difference.retain(|label, text| other.get(label) != Some(text));
    difference
}

/// Counts one row's `f1` and `exact`, and tells whether it is exact.
fn count_fields(scores: &mut Scores, line: usize, wanted: &Fields, found: &Fields, has_region: bool) -> bool {
    let (missed, extra) = (difference(wanted, found), difference(found, wanted));
    let is_exact = missed.is_empty() && extra.is_empty() && has_region;
    scores.overall.add("f1", 2.0 * (wanted.len() - missed.len()) as f64, wanted.len() + found.len());
    scores.overall.count("exact", is_exact);
    if !is_exact {
        let region = if has_region { "" } else { ", another region" };
        scores.mistake(line, format!("missed {missed:?}, extra {extra:?}{region}"));
    }
    is_exact
}

pub fn elements(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.objects::<Labelled>()?;
    let labels: BTreeSet<&str> =
        rows.iter().flat_map(|(_, row)| row.order.fields.keys()).map(String::as_str).collect();
    let mut scores = Scores::of(rows.len());
    for (line, Labelled { text, order }) in &rows {
        let result = scorer.parse(*line, text)?;
        let mut found = first_fields(&result);
        found.retain(|label, _| labels.contains(label));
        let has_region = order.code.as_ref().is_none_or(|code| code == region_code(&result));
        count_fields(&mut scores, *line, &order.wanted(), &found, has_region);
    }
    Ok(scores)
}

pub fn pastes(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.objects::<Paste>()?;
    let mut scores = Scores::of(rows.len());
    let mut calibration = Calibration::default();
    for (line, Paste { text, shippable, order }) in rows {
        let result = scorer.parse(line, &text)?;
        let mut found = first_fields(&result);
        found.retain(|label, _| !FREE_LABELS.contains(label));
        let has_region = region_code(&result).starts_with(order.code());
        let is_exact = count_fields(&mut scores, line, &order.wanted(), &found, has_region);
        calibration.add(result.confidence, is_exact);

        let dangers = order.dangers(&result);
        let is_shipped = result.verdict == Verdict::Ship;
        let is_fit = shippable && dangers.is_empty();
        scores.overall.count_if(shippable, "safe", dangers.is_empty());
        scores.overall.count_if(shippable, "shipped", is_shipped);
        scores.overall.count_if(is_shipped, "misshipped", !is_fit);
        if is_shipped && !is_fit {
            scores.mistake(line, format!("misshipped: {dangers:?}"));
        } else if shippable && !is_fit {
            scores.mistake(line, format!("unsafe: {dangers:?}"));
        }
    }
    scores.overall.add("calibration_error", calibration.error(), 1);
    scores.groups = calibration.bands();
    Ok(scores)
}

pub fn orders(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.objects::<Orders>()?;
    let mut scores = Scores::of(rows.len());
    for (line, Orders { text, orders }) in rows {
        let results = scorer.at(line, scorer.parser.parse_all_with(&text, scorer.hints))?;
        let mut dangers = Vec::new();
        for (order, result) in orders.iter().zip(&results) {
            dangers.extend(order.dangers(result));
        }
        let is_whole = results.len() == orders.len() && dangers.is_empty();
        scores.overall.count("whole", is_whole);
        if !is_whole {
            scores
                .mistake(line, format!("{} results for {} orders, {dangers:?}", results.len(), orders.len()));
        }
    }
    Ok(scores)
}

pub fn same(scorer: &Scorer) -> Result<Scores> {
    let rows = scorer.objects::<Door>()?;
    let mut scores = Scores::of(rows.len());
    for (line, Door { same, different }) in rows {
        let texts = [&same[..], &different[..]].concat();
        let mut keys = Vec::new();
        for text in &texts {
            keys.push(scorer.parse(line, text)?.key);
        }
        for first in 0..same.len() {
            for second in first + 1..texts.len() {
                let is_one_door = second < same.len();
                let is_one_key = keys[first].is_some() && keys[first] == keys[second];
                scores.overall.count_if(is_one_door, "merged", is_one_key);
                scores.overall.count_if(!is_one_door, "confused", is_one_key);
                if is_one_door != is_one_key {
                    let fault = if is_one_key { "one key" } else { "no common key" };
                    scores.mistake(line, format!("{fault} for {:?} and {:?}", texts[first], texts[second]));
                }
            }
        }
    }
    Ok(scores)
}

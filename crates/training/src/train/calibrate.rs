//! Fits confidences to the share of held-out rows that are right.

use alamat_parser::{
    Address, Element, Options, Parser, confidence,
    labels::{NOTE, POI},
    pack::{Calibration, Manifest, Platt},
    text::{Words, fold},
};
use anyhow::Result;

use super::{
    logit::{self, Choice},
    sources::Rows,
};
use crate::{PackWriter, corpus::Example};

/// With fewer held-out rows, the model's own probabilities are the better guess.
const FEWEST_ROWS: usize = 100;

/// `None` where there are too few rows to tell.
pub fn fit(rows: &[Rows], repaired: &[String], pack: &PackWriter) -> Result<Option<Calibration>> {
    let examples = Rows::validation(rows);
    if examples.len() < FEWEST_ROWS {
        return Ok(None);
    }
    let mut raw = pack.clone();
    raw.set_json(
        Manifest::SECTION,
        &Manifest { calibration: Calibration::default(), ..pack.to_pack()?.manifest },
    );
    let parser = Parser::new(&raw.to_pack()?, &Options::default())?;
    let (mut addresses, mut orders, mut elements) = (Vec::new(), Vec::new(), Vec::new());
    for example in examples {
        let (address, evidence) = parser.parse_with_evidence(&example.text)?;
        let words = Words::split(&example.text);
        for element in address.elements.iter().filter(|element| example.has_all(&element.label)) {
            let features = [Platt::log_odds(element.confidence), 1.0];
            elements.push(Choice::binary(features, is_wanted(example, &words, element, repaired)));
        }
        let kind = if evidence.is_full_order { &mut orders } else { &mut addresses };
        kind.push(Choice::binary(evidence.features, is_right(example, &words, &address, repaired)));
    }
    if addresses.len().min(orders.len()) < FEWEST_ROWS {
        addresses.append(&mut orders);
    }
    let [slope, offset] = logit::fit(&elements, [1.0, 0.0]);
    let weights = |rows: &[_]| (!rows.is_empty()).then(|| logit::fit(rows, confidence::TAGGER_ONLY));
    let right = addresses.iter().chain(&orders).filter(|choice| choice.right == 1).count();
    eprintln!("{right} of {} held-out rows are exactly right", addresses.len() + orders.len());
    Ok(Some(Calibration {
        element: Platt { slope, offset },
        weights: weights(&addresses),
        order_weights: weights(&orders),
        ..Calibration::default()
    }))
}

/// Whether the elements are the row's. In a row that marks notes, the first element of each label
/// is judged, but for buildings and notes: they are printed alike, and people part them differently.
fn is_right(example: &Example, words: &Words, address: &Address, repaired: &[String]) -> bool {
    let is_order = example.has_all(NOTE) && address.region.is_some();
    let is_judged = |label: &str| example.has_all(label) && !(is_order && [POI, NOTE].contains(&label));
    let mut found: Vec<_> = address.elements.iter().filter(|element| is_judged(&element.label)).collect();
    let mut wanted: Vec<_> =
        example.spans.iter().map(|span| &span.label).filter(|label| is_judged(label)).collect();
    if is_order {
        found.sort_by_key(|element| &element.label);
        found.dedup_by_key(|element| &element.label);
        wanted.sort();
        wanted.dedup();
    }
    found.len() == wanted.len() && found.iter().all(|element| is_wanted(example, words, element, repaired))
}

/// The label and the words must match, and so must the value of a label that is repaired.
fn is_wanted(example: &Example, words: &Words, element: &Element, repaired: &[String]) -> bool {
    let own = words.overlapping(element.start..element.end);
    example.spans.iter().any(|span| {
        span.label == element.label
            && words.overlapping(span.bytes.clone()) == own
            && (!repaired.contains(&span.label) || fold(example.value(span)) == fold(&element.value))
    })
}

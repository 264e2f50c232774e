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
    let (mut addresses, mut elements) = (Vec::new(), Vec::new());
    for example in examples {
        let (address, evidence) = parser.parse_with_evidence(&example.text)?;
        let words = Words::split(&example.text);
        for element in address.elements.iter().filter(|element| example.has_all(&element.label)) {
            let features = [Platt::log_odds(element.confidence), 1.0];
            elements.push(Choice::binary(features, is_wanted(example, &words, element, repaired)));
        }
        addresses.push(Choice::binary(evidence, is_right(example, &words, &address, repaired)));
    }
    let exact = addresses.iter().filter(|choice| choice.right == 1).count();
    eprintln!("{exact} of {} held-out rows are exactly right", addresses.len());
    let [slope, offset] = logit::fit(&elements, [1.0, 0.0]);
    let weights = Some(logit::fit(&addresses, confidence::TAGGER_ONLY));
    Ok(Some(Calibration { element: Platt { slope, offset }, weights, ..Calibration::default() }))
}

/// Whether the elements are the row's. Where a row has notes, a building and a note are printed
/// alike, and are right as long as none of their words is lost.
fn is_right(example: &Example, words: &Words, address: &Address, repaired: &[String]) -> bool {
    let is_free =
        |label: &str| example.has_all(NOTE) && address.region.is_some() && [POI, NOTE].contains(&label);
    let is_judged = |label: &str| example.has_all(label) && !is_free(label);
    let found: Vec<_> = address.elements.iter().filter(|element| is_judged(&element.label)).collect();
    let wanted = example.spans.iter().filter(|span| is_judged(&span.label)).count();
    let free = example.spans.iter().filter(|span| is_free(&span.label));
    let mut free_words = free.flat_map(|span| &words[words.overlapping(span.bytes.clone())]);
    let is_kept =
        |byte: usize| address.elements.iter().any(|element| (element.start..element.end).contains(&byte));
    found.len() == wanted
        && found.iter().all(|element| is_wanted(example, words, element, repaired))
        && free_words.all(|word| is_kept(word.bytes.start))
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

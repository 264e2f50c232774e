//! Fits confidences to the share of held-out rows that are right.

use alamat_parser::{
    Element, Options, Parser,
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
    let texts: Vec<_> = examples.iter().map(|example| &example.text).collect();
    let choice = |confidence, right| Choice::binary([Platt::log_odds(confidence), 1.0], right);
    let (mut addresses, mut elements) = (Vec::new(), Vec::new());
    for (example, address) in examples.iter().zip(parser.parse_batch(&texts)) {
        let address = address?;
        let judged = address.elements.iter().filter(|element| example.has_all(&element.label));
        let verdicts: Vec<_> =
            judged.map(|element| (element.confidence, is_right(example, element, repaired))).collect();
        let wanted = example.spans.iter().filter(|span| example.has_all(&span.label)).count();
        addresses.push(choice(
            address.confidence,
            verdicts.len() == wanted && verdicts.iter().all(|verdict| verdict.1),
        ));
        elements.extend(verdicts.into_iter().map(|(confidence, right)| choice(confidence, right)));
    }
    let exact = addresses.iter().filter(|choice| choice.right == 1).count();
    eprintln!("{exact} of {} held-out rows are exactly right", addresses.len());
    let platt = |choices: &[Choice<2>]| {
        let [slope, offset] = logit::fit(choices, [1.0, 0.0]);
        Platt { slope, offset }
    };
    Ok(Some(Calibration { address: platt(&addresses), element: platt(&elements) }))
}

/// The label and the words must match, and so must the value of a label that is repaired.
fn is_right(example: &Example, element: &Element, repaired: &[String]) -> bool {
    let words = Words::split(&example.text);
    let own = words.overlapping(element.start..element.end);
    example.spans.iter().any(|span| {
        span.label == element.label
            && words.overlapping(span.bytes.clone()) == own
            && (!repaired.contains(&span.label) || fold(example.value(span)) == fold(&element.value))
    })
}

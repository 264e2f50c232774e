//! The one confidence of an address: a logistic model over what every stage found.
//! Training fits its weights on held-out rows.

use smallvec::SmallVec;

use crate::{
    Address,
    labels::*,
    pack::{Calibration, Platt},
    tagger::Span,
};

pub const FEATURES: usize = 10;

#[derive(Default)]
pub struct Evidence {
    /// The value of each feature, as [`Tally::evidence`] lists them.
    pub features: [f32; FEATURES],
    /// Whether there is a person, a town or a second line. Bare fragments of an address go wrong
    /// in other ways than full orders do, so each kind has its own weights.
    pub is_full_order: bool,
}

/// The weights that give the tagger's own probability.
pub const TAGGER_ONLY: [f32; FEATURES] = [0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// The most confidence of an order that the text leaves in doubt.
const DOUBTFUL: f32 = 0.4;

/// The probability that the elements are all right. A pack without fitted weights has only the tagger's.
pub fn of(calibration: &Calibration, evidence: &Evidence, is_doubtful: bool) -> f32 {
    let own = calibration.order_weights.filter(|_| evidence.is_full_order);
    let log_odds = match own.or(calibration.weights) {
        Some(weights) => weights.iter().zip(evidence.features).map(|(weight, value)| weight * value).sum(),
        None => calibration.address.offset + calibration.address.slope * evidence.features[1],
    };
    Platt::probability(log_odds).min(if is_doubtful { DOUBTFUL } else { 1.0 })
}

/// Gathers the evidence of an order, element by element.
pub struct Tally {
    /// The first word and the label of each span, as the tagger gave it.
    tagged: SmallVec<[(usize, usize); 16]>,
    /// The probability of all the tagger's spans and of the completed words.
    path: f32,
    /// The same for the names of buildings, and for all other elements but the notes.
    buildings: f32,
    others: f32,
    /// How many elements the tagger did not give.
    changed: usize,
}

impl Tally {
    /// `path` is the probability of exactly these spans, where they are all that their text has.
    pub fn new(tagged: &[Span], path: Option<f32>) -> Self {
        Self {
            tagged: tagged.iter().map(|span| (span.words.start, span.label)).collect(),
            path: path.unwrap_or_else(|| tagged.iter().map(|span| span.confidence).product()),
            buildings: 1.0,
            others: 1.0,
            changed: 0,
        }
    }

    /// Adds a final span. `repaired` is the probability of its value.
    pub fn add(&mut self, span: &Span, label: &str, repaired: f32) {
        self.path *= repaired;
        self.changed += usize::from(self.tagged.binary_search(&(span.words.start, span.label)).is_err());
        match label {
            NOTE => {}
            POI => self.buildings *= span.confidence * repaired,
            _ => self.others *= span.confidence * repaired,
        }
    }

    /// `outside` has, for each word, the tagger's probability that it is in no span.
    pub fn evidence(
        &self,
        address: &Address,
        spans: &[Span],
        discarded: &[Span],
        outside: &[f32],
    ) -> Evidence {
        let has_contact = address.elements.iter().any(|element| matches!(&*element.label, RECIPIENT | PHONE));
        let region = address.region.as_ref().filter(|region| region.district.is_some());
        let has_town = address.elements.iter().any(|element| matches!(&*element.label, REGENCY | PROVINCE));
        let features = [
            1.0,
            Platt::log_odds(self.path),
            Platt::log_odds(self.others),
            Platt::log_odds(self.buildings),
            Platt::log_odds(least_outside(spans.iter().chain(discarded), outside)),
            self.changed.min(3) as f32,
            f32::from(has_rivals(address)),
            f32::from(has_contact),
            region.map_or(0.0, |region| region.confidence),
            (1.0 + spans.len() as f32).ln(),
        ];
        Evidence { features, is_full_order: has_contact || has_town || address.text.contains('\n') }
    }
}

/// How sure the tagger is of the least sure word that it left out.
fn least_outside<'a>(spans: impl Iterator<Item = &'a Span>, outside: &[f32]) -> f32 {
    let mut outside = SmallVec::<[f32; 64]>::from_slice(outside);
    for span in spans {
        outside.get_mut(span.words.clone()).unwrap_or_default().fill(1.0);
    }
    outside.into_iter().fold(1.0, f32::min)
}

/// Whether a part that an address has only one of is there with two values.
fn has_rivals(address: &Address) -> bool {
    let mut first: [Option<&str>; 6] = [None; 6];
    for element in &address.elements {
        let single = [STREET, HOUSE_NUMBER, RT, RW, POSTCODE, RECIPIENT]
            .iter()
            .position(|label| *label == element.label);
        if single.is_some_and(|at| *first[at].get_or_insert(&element.value) != element.value) {
            return true;
        }
    }
    false
}

//! What to check before a parcel ships.

use super::{Label, Postal, rules::Message};
use crate::{
    Address, Problem, ProblemKind,
    region::{Id, Level, Resolution},
    tagger::Span,
    text::{Kind, Words, prefix},
};

/// What is left of an address's confidence when its parts contradict each other.
const CONTRADICTED: f32 = 0.7;
/// The most characters of the user's words that a message quotes.
const QUOTED: usize = 60;

impl Postal {
    /// Adds the problems, and returns what they leave of the address's confidence.
    pub(super) fn find_problems(
        &self,
        words: &Words,
        spans: &[Span],
        resolution: &Resolution,
        address: &mut Address,
    ) -> f32 {
        let messages = &self.rules.messages;
        let mut trust = 1.0;
        let mut add = |kind, message: &Message, parts: &[(&str, &str)]| {
            let fill = |text: &String| {
                parts.iter().fold(text.clone(), |text, (name, part)| text.replace(name, part))
            };
            address.problems.push(Problem {
                kind,
                message: fill(&message.en),
                message_indonesian: fill(&message.id),
                severity: Default::default(),
                element: None,
                field: None,
            });
        };
        let typed = spans.iter().find(|span| self.label(span) == Label::Postcode);
        if let Some(postcode) = typed.map(|span| words.phrase(span.words.clone())) {
            let region = resolution.region.map(|(region, _)| region);
            if !self.regions.may_have_postcode(region, postcode) {
                match self.regions.owner(postcode).zip(region) {
                    Some((owner, region)) => {
                        let (place, own) = (self.regions.describe(owner), self.regions.describe(region));
                        let parts = [("{postcode}", postcode), ("{place}", &place), ("{region}", &own)];
                        add(ProblemKind::PostcodeMismatch, &messages.postcode_mismatch, &parts);
                        // A neighbour's postcode is a common slip, and casts no doubt on the rest.
                        let around =
                            self.regions.around(region, owner).map(|around| self.regions.level(around));
                        trust = if around < Some(Level::Regency) { CONTRADICTED } else { trust };
                    }
                    None => add(
                        ProblemKind::PostcodeMismatch,
                        &messages.unknown_postcode,
                        &[("{postcode}", postcode)],
                    ),
                }
            }
        }
        if let Some((name, region)) = &resolution.conflict {
            let typed: Vec<&str> = name.clone().map(|word| words.typed(word)).collect();
            let (name, region) = (typed.join(" "), self.regions.describe(*region));
            let parts = [("{region}", &*region), ("{name}", prefix(&name, QUOTED))];
            add(ProblemKind::RegionConflict, &messages.region_conflict, &parts);
            trust = CONTRADICTED;
        }
        if resolution.is_ambiguous {
            let chosen = resolution.region.map(|(region, _)| region);
            let others = resolution.alternatives.iter().map(|&(id, _)| id);
            let is_candidate = |&chosen: &Id| !others.clone().any(|other| self.regions.holds(chosen, other));
            let places = chosen.filter(is_candidate).into_iter().chain(others.clone()).take(3);
            let places: Vec<String> = places.map(|id| self.regions.describe(id)).collect();
            add(
                ProblemKind::AmbiguousRegion,
                &messages.ambiguous_region,
                &[("{places}", &places.join("; "))],
            );
        }
        if !spans.is_empty() && !spans.iter().any(|span| self.numbers_a_door(words, span)) {
            add(ProblemKind::NoHouseNumber, &messages.no_house_number, &[]);
        }
        if resolution.region.is_none() {
            add(ProblemKind::NoRegion, &messages.no_region, &[]);
        }
        trust
    }

    /// A house number does, and so does a unit, or a block or plot with a number.
    fn numbers_a_door(&self, words: &Words, span: &Span) -> bool {
        match self.label(span) {
            Label::HouseNumber | Label::Unit => true,
            Label::Block => words[span.words.clone()].iter().any(|word| word.kind == Kind::Digits),
            _ => false,
        }
    }
}

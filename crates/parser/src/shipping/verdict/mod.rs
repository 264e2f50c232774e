//! Decides whether to ship an address, to check it, or to ask the buyer.

mod messages;
mod missing;
mod question;
mod strays;

use std::collections::BTreeMap;

pub use messages::{Messages, problem};
pub use question::culprit;
pub use strays::Strays;

use super::rules::{Questions, Rules};
use crate::{Address, ProblemKind, Severity, Verdict, labels, pack::Manifest, region::WordMap, text::Words};

pub struct Judge {
    pub messages: Messages,
    questions: Option<Questions>,
    ship_threshold: f32,
    region_threshold: f32,
    severities: BTreeMap<ProblemKind, Severity>,
    /// Whether the pack has streets. One for receipts, say, has no part of an address to miss.
    has_streets: bool,
    /// Whether regions and phones were checked against postal rules.
    has_postal_rules: bool,
    landmarks: WordMap<()>,
    estates: WordMap<()>,
    address_words: WordMap<()>,
    chat_words: WordMap<()>,
    quantities: WordMap<()>,
}

impl Judge {
    pub fn new(
        Rules { verdict, messages, questions, .. }: Rules,
        manifest: &Manifest,
        has_postal_rules: bool,
    ) -> Self {
        Self {
            messages: Messages { messages },
            questions,
            ship_threshold: verdict.ship_threshold,
            region_threshold: verdict.region_threshold,
            severities: verdict.severities,
            has_streets: manifest.label(labels::STREET).is_some(),
            has_postal_rules,
            landmarks: WordMap::of(&verdict.landmarks),
            estates: WordMap::of(&verdict.estates),
            address_words: WordMap::of(&verdict.address_words),
            chat_words: WordMap::of(&verdict.chat_words),
            quantities: WordMap::of(&verdict.quantities),
        }
    }

    /// Adds the problems of missing parts, and sets the verdict.
    pub fn decide(&self, words: &Words, strays: Strays, threshold: Option<f32>, address: &mut Address) {
        self.find_missing(words, address);
        for problem in &mut address.problems {
            if let Some(&severity) = self.severities.get(&problem.kind) {
                problem.severity = severity;
            }
            // The missing part may be among the stray words, and the buyer has then already given it.
            if strays != Strays::None && is_missing_part(problem.kind) {
                problem.severity = problem.severity.min(Severity::Warning);
            }
        }
        let is_sure = address.confidence >= threshold.unwrap_or(self.ship_threshold)
            && address.region.as_ref().is_none_or(|region| region.confidence >= self.region_threshold);
        address.verdict = match address.problems.iter().map(|problem| problem.severity).max() {
            Some(Severity::Error) if self.questions.is_some() => Verdict::Ask,
            Some(Severity::Error | Severity::Warning) => Verdict::Check,
            _ if is_sure && strays == Strays::None && !address.elements.is_empty() => Verdict::Ship,
            _ => Verdict::Check,
        };
    }
}

fn is_missing_part(kind: ProblemKind) -> bool {
    use ProblemKind::*;
    matches!(kind, NoRegion | CoarseRegion | NothingToFind | NoHouseNumber | NoRecipient | NoPhone)
}

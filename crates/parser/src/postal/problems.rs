//! What is wrong with the region and the postcode. The shipping stage adds what is missing elsewhere.

use std::ops::Range;

use super::{Label, Postal, rules::Message, spans::overlapping};
use crate::{
    Address, Problem, ProblemKind, Severity, labels,
    region::{Id, LEVELS, Level, Resolution},
    shipping,
    tagger::Span,
    text::{Words, prefix},
};

/// The most characters of the user's words that a message quotes.
const QUOTED: usize = 60;
/// The most places that a message lists, and the most postcodes that are checked.
const LISTED: usize = 3;

impl Postal {
    pub(super) fn find_problems(
        &self,
        words: &Words,
        spans: &[Span],
        resolution: &Resolution,
        address: &mut Address,
    ) {
        let problems = &mut address.problems;
        if resolution.abroad.is_some() {
            return problems.push(self.messages.problem(ProblemKind::Abroad, Some(labels::COUNTRY), &[]));
        }
        let region = resolution.region.map(|(region, _)| region);
        let level = region.map(|region| self.regions.level(region));
        // Couriers sort by district, so a doubt below it is one that a person can settle.
        let severity = if level >= Some(Level::District) { Severity::Warning } else { Severity::Error };

        let postcodes = spans.iter().filter(|span| self.label(span) == Label::Postcode).take(LISTED);
        let mismatches = postcodes.filter_map(|span| {
            self.check_postcode(&self.numerals.digits(words, span.words.clone())?, region)
        });
        problems.extend(mismatches.max_by_key(|problem| problem.severity));
        if let Some((name, other)) = &resolution.conflict {
            let level = spans[overlapping(spans, name)].first().and_then(|span| self.label(span).level());
            let parts = [("{region}", &*self.regions.describe(*other)), ("{name}", quote(words, name))];
            let element = level.map(|level| LEVELS[level as usize]);
            let problem =
                worded(ProblemKind::RegionConflict, &self.rules.messages.region_conflict, element, &parts);
            let choices = self.candidates(resolution).collect();
            problems.push(Problem { severity, choices, ..problem });
        }
        if let Some((name, level)) = &resolution.unknown {
            let parts = [("{name}", quote(words, name))];
            let problem =
                self.messages.problem(ProblemKind::UnknownRegion, Some(LEVELS[*level as usize]), &parts);
            problems.push(Problem { severity, ..problem });
        }
        if resolution.is_ambiguous {
            problems.push(self.ambiguity(spans, resolution, level));
        }
        if let Some(region) = region.filter(|_| resolution.position_mismatch.is_some()) {
            let parts = [("{region}", &*self.regions.describe(region))];
            problems.push(self.messages.problem(ProblemKind::PositionMismatch, None, &parts));
        }
        if region.is_none() {
            problems.push(worded(
                ProblemKind::NoRegion,
                &self.rules.messages.no_region,
                Some(labels::REGENCY),
                &[],
            ));
        }
    }

    fn check_postcode(&self, postcode: &str, region: Option<Id>) -> Option<Problem> {
        if self.regions.may_have_postcode(region, postcode) {
            return None;
        }
        let (kind, element) = (ProblemKind::PostcodeMismatch, Some(labels::POSTCODE));
        let Some((owner, region)) = self.regions.owner(postcode).zip(region) else {
            let problem =
                worded(kind, &self.rules.messages.unknown_postcode, element, &[("{postcode}", postcode)]);
            return Some(Problem { severity: Severity::Warning, ..problem });
        };
        let (place, own) = (self.regions.describe(owner), self.regions.describe(region));
        let parts = [("{postcode}", postcode), ("{place}", &place), ("{region}", &own)];
        let mut problem = worded(kind, &self.rules.messages.postcode_mismatch, element, &parts);
        // A neighbour's postcode is a common slip, and casts no doubt on the rest.
        if self
            .regions
            .around(region, owner)
            .is_some_and(|around| self.regions.level(around) >= Level::Regency)
        {
            problem.severity = Severity::Info;
        }
        Some(problem)
    }

    /// `level` is the deepest that is decided.
    fn ambiguity(&self, spans: &[Span], resolution: &Resolution, level: Option<Level>) -> Problem {
        let places: Vec<String> =
            self.candidates(resolution).take(LISTED).map(|id| self.regions.describe(id)).collect();
        let deepest = self.candidates(resolution).next().map(|id| LEVELS[self.regions.level(id) as usize]);
        let message = &self.rules.messages.ambiguous_region;
        let mut problem =
            worded(ProblemKind::AmbiguousRegion, message, deepest, &[("{places}", &places.join("; "))]);
        problem.choices = self.candidates(resolution).collect();
        // Inside one district, a courier finds a street without knowing its village.
        if level >= Some(Level::District) && spans.iter().any(|span| self.label(span) == Label::Street) {
            problem.severity = Severity::Info;
        }
        problem
    }

    /// The places that the text may mean: the alternatives, after the chosen region unless it only holds them.
    fn candidates(&self, resolution: &Resolution) -> impl Iterator<Item = Id> {
        let others = resolution.alternatives.iter().map(|&(id, _)| id);
        let chosen = resolution.region.map(|(region, _)| region);
        let own = chosen.filter(|&chosen| !others.clone().any(|other| self.regions.holds(chosen, other)));
        own.into_iter().chain(others)
    }
}

fn worded(kind: ProblemKind, message: &Message, element: Option<&str>, parts: &[(&str, &str)]) -> Problem {
    shipping::problem(kind, [&message.en, &message.id], element, parts)
}

fn quote<'a>(words: &Words<'a>, name: &Range<usize>) -> &'a str {
    prefix(&words.text[words.bytes(name.clone())], QUOTED)
}

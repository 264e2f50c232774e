//! Puts problems into words.

use std::collections::BTreeMap;

use crate::{
    Problem, ProblemKind, Severity,
    shipping::{label::printable, rules::Rules},
    text::prefix,
};

/// The most characters that a message puts in the place of one placeholder.
const QUOTED: usize = 240;

/// The Indonesian messages of a pack's shipping rules.
pub struct Messages {
    pub(super) messages: BTreeMap<ProblemKind, String>,
}

impl Messages {
    pub fn new(rules: &Rules) -> Self {
        Self { messages: rules.messages.clone() }
    }

    /// A problem of its kind's usual severity. Where the pack has no message, both are in English.
    pub fn problem(&self, kind: ProblemKind, element: Option<&str>, parts: &[(&str, &str)]) -> Problem {
        let english = english(kind);
        problem(kind, [english, self.messages.get(&kind).map_or(english, String::as_str)], element, parts)
    }
}

/// A problem of its kind's usual severity, from its English and its Indonesian template.
pub fn problem(
    kind: ProblemKind,
    templates: [&str; 2],
    element: Option<&str>,
    parts: &[(&str, &str)],
) -> Problem {
    let [message, message_indonesian] = templates.map(|template| fill(template, parts));
    let element = element.map(str::to_owned);
    Problem {
        kind,
        message,
        message_indonesian,
        severity: usual_severity(kind),
        element,
        field: None,
        choices: Vec::new(),
    }
}

/// Replaces placeholders such as `{name}`. Braces in what replaces them stay as they are.
pub(super) fn fill(template: &str, parts: &[(&str, &str)]) -> String {
    if parts.is_empty() {
        return template.to_owned();
    }
    let mut filled = String::with_capacity(
        template.len() + parts.iter().map(|(_, part)| part.len().min(QUOTED)).sum::<usize>(),
    );
    for piece in template.split_inclusive('}') {
        match parts.iter().find(|(name, _)| piece.ends_with(name)) {
            Some((name, part)) => {
                filled.extend([&piece[..piece.len() - name.len()], &printable(prefix(part, QUOTED))]);
            }
            None => filled.push_str(piece),
        }
    }
    filled
}

fn usual_severity(kind: ProblemKind) -> Severity {
    use ProblemKind::*;
    match kind {
        Corrected | NoRecipient | NoPhone => Severity::Info,
        MultipleAddresses | Abroad | PositionMismatch => Severity::Warning,
        PostcodeMismatch | RegionConflict | AmbiguousRegion | UnknownRegion | NoRegion | CoarseRegion
        | NothingToFind | NoHouseNumber | InvalidPhone | MaskedPhone => Severity::Error,
    }
}

/// Postal rules have messages of their own for the first five.
fn english(kind: ProblemKind) -> &'static str {
    use ProblemKind::*;
    match kind {
        PostcodeMismatch => "The postcode belongs to another place.",
        RegionConflict => "The regions do not lie in one another.",
        AmbiguousRegion => "The address fits several places.",
        NoHouseNumber => "The address has no house number.",
        NoRegion => "The address has no city or postcode.",
        MultipleAddresses => "The text holds more than one order, and this is only one of them.",
        Corrected => "The buyer changed {old} to {new}.",
        Abroad => "The address lies in another country.",
        PositionMismatch => "The map position is far from {region}.",
        UnknownRegion => "No region here is called {name}.",
        CoarseRegion => "{region} is too large an area to find the address in.",
        NothingToFind => "The address has no street, building or landmark to look for.",
        InvalidPhone => "The phone number {phone} cannot be dialled.",
        MaskedPhone => "Some digits of the phone number {phone} are hidden.",
        NoRecipient => "The order has no recipient's name.",
        NoPhone => "The order has no phone number.",
    }
}

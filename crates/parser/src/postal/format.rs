//! The address on one line, in postal order.

use super::{Label, Postal};
use crate::{
    Address, Element, ProblemKind,
    region::Id,
    tagger::Span,
    text::{Gap, Words, is_plain, on_one_line},
};

impl Postal {
    pub(super) fn format(
        &self,
        words: &Words,
        spans: &[Span],
        deepest: Option<Id>,
        address: &Address,
    ) -> String {
        let has_conflict = address.problems.iter().any(|problem| problem.kind == ProblemKind::RegionConflict);
        // Where the names contradict each other, nothing is implied.
        let region = address.region.as_ref().filter(|_| !has_conflict);
        let mut line = String::with_capacity(if spans.is_empty() { 0 } else { 160 });
        let mut last = Label::Other;
        let typed_labels = spans.iter().fold(0_u32, |labels, span| labels | 1 << self.label(span) as u32);
        for part in &self.rules.order {
            let mut write = |marker: &str, value: &str| {
                if !line.is_empty() {
                    line.push_str(if part.after.contains(&last) { &part.joint } else { ", " });
                }
                if !marker.is_empty() {
                    line.extend([marker, " "]);
                }
                line.push_str(value);
                last = part.label;
            };
            if typed_labels & 1 << part.label as u32 == 0 {
                if let Some(official) = region.and_then(|region| part.label.official(region)) {
                    write(&part.marker, official);
                }
                continue;
            }
            let mut previous: Option<&Element> = None;
            for (span, element) in
                spans.iter().zip(&address.elements).filter(|(span, _)| self.label(span) == part.label)
            {
                let typed = self.typed_marker(words, span);
                if previous.replace(element).is_none_or(|previous| previous.value != element.value) {
                    // An official name has its title already.
                    let is_titled = part.label == Label::Regency && self.regions.has_title(&element.value);
                    // A town that stands for its regency is all that tells where in it to go.
                    let phrase = words.phrase(span.words.clone());
                    if is_titled && deepest.is_some_and(|id| self.regions.is_town(id, phrase)) {
                        write("", &element.text);
                    }
                    write(typed.filter(|_| !is_titled).unwrap_or(&part.marker), &element.value);
                }
            }
        }
        if is_plain(&line) { line } else { on_one_line(&line).into_owned() }
    }

    /// How the marker that the user typed before a span is written.
    pub(super) fn typed_marker(&self, words: &Words, span: &Span) -> Option<&str> {
        let before =
            words.get(span.words.start.checked_sub(1)?).filter(|word| !word.after.has(Gap::COMMA))?;
        self.printed_markers[span.label].get(before).map(String::as_str)
    }
}

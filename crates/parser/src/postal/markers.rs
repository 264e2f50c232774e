//! The words that announce an element, and what they settle.

use std::collections::BTreeMap;

use super::{Label, Postal, rules::Rules};
use crate::{
    region::{Regions, WordMap},
    tagger::Span,
    text::{Words, fold},
    unparsed::Markers,
};

/// Every marker that the rules and the regions know. `labels` are the pack's.
pub fn gather(rules: &Rules, regions: &Regions, labels: &[Label]) -> Markers {
    let mut before = rules.marker_words.before.clone();
    let printed = rules
        .markers
        .iter()
        .flat_map(|(&label, forms)| forms.values().map(move |words| (label, words.clone())));
    let usual = rules.order.iter().map(|part| (part.label, fold(&part.marker)));
    let levels = regions.vocabulary.markers().map(|(words, marker)| (Label::of(marker.level), words.clone()));
    for (label, words) in printed.chain(usual).chain(levels) {
        before.entry(label).or_default().extend([" ", &words]);
    }
    Markers {
        before: by_index(&before, labels),
        after: by_index(&rules.marker_words.after, labels),
        any: WordMap::of(&rules.marker_words.any),
    }
}

fn by_index(lists: &BTreeMap<Label, String>, labels: &[Label]) -> WordMap<usize> {
    WordMap::new(labels.iter().enumerate().filter_map(|(index, label)| Some((lists.get(label)?, index))))
}

impl Postal {
    /// A number takes the label of the marker that was typed before it: `No.Km 7` is no house number.
    pub(super) fn heed_markers(&self, words: &Words, spans: &mut [Span]) {
        // Rules that list no markers cannot tell that `rt/rw 03/05` announces both numbers.
        if self.rules.marker_words.before.is_empty() {
            return;
        }
        let mut floor = 0;
        for span in spans {
            let free = std::mem::replace(&mut floor, span.words.end)..span.words.start;
            if !self.label(span).is_number() {
                continue;
            }
            let joined = free.rev().map(|word| &words[word]).take_while(|word| !word.after.separates());
            let Some(marker) = joined.take(2).find(|word| !self.markers.any.has(word)) else { continue };
            let marked = self.markers.before.all(marker).iter().map(|&(_, label)| label);
            if !marked.clone().any(|label| label == span.label) {
                span.label =
                    marked.clone().find(|&label| self.labels[label].is_number()).unwrap_or(span.label);
            }
        }
    }
}

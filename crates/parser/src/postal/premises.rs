//! Keeps the businesses and buildings that the tagger overlooks.
//!
//! Labelled rows often leave a plain one out. So the tagger does too, or takes it for the recipient,
//! but a shipping label needs it.

use std::ops::Range;

use super::{Label, Postal, spans::overlapping};
use crate::{
    tagger::Span,
    text::{Gap, Word, Words},
};

/// The most words of an address without a message around it.
const BARE_WORDS: usize = 40;
/// The confidence of a POI that only one of its words vouches for.
const OVERLOOKED: f32 = 0.2;
/// From this confidence on, a POI's name is left as the tagger gave it.
const KNOWN: f32 = 0.6;
/// The most words of a building's name.
const BUILDING_WORDS: usize = 5;

impl Postal {
    /// Makes one name of a building's untagged type word and what follows: `Apartemen Kalibata City`.
    pub(super) fn keep_buildings(&self, words: &Words, spans: &mut Vec<Span>) {
        if spans.is_empty() {
            return;
        }
        for word in (0..words.len()).filter(|&word| self.buildings.has(&words[word])) {
            if let Some(name) = self.building_from(words, spans, word) {
                self.put(spans, Label::Poi, name, OVERLOOKED);
            }
        }
    }

    fn building_from(&self, words: &Words, spans: &[Span], start: usize) -> Option<Range<usize>> {
        let opens_clause =
            start == 0 || words[start].before.separates() || span_at(spans, start - 1).is_some();
        if span_at(spans, start).is_some() || !opens_clause {
            return None;
        }
        let mut end = start + 1;
        while end < words.len() && !words[end].before.separates() && !self.buildings.has(&words[end]) {
            let is_first = end == start + 1;
            match span_at(spans, end) {
                Some(span) if self.label(span) == Label::Poi => {
                    return (span.confidence < KNOWN).then_some(start..span.words.end);
                }
                Some(span) if is_first && self.label(span).level().is_some() => end = span.words.end,
                Some(_) => break,
                None if span_at(spans, end + 1)
                    .is_some_and(|next| self.markers.announces(&words[end], next)) =>
                {
                    break;
                }
                None if end - start == BUILDING_WORDS => return None,
                None => end += 1,
            }
        }
        (end > start + 1).then_some(start..end)
    }

    pub(super) fn keep_premises(&self, words: &Words, spans: &mut Vec<Span>) {
        if words.len() > BARE_WORDS || spans.iter().any(|span| self.label(span) == Label::Phone) {
            return;
        }
        let is_message = |word: &Word| word.before.has(Gap::LINE | Gap::COLON) || self.senders.has(word);
        for word in (0..words.len()).filter(|&word| self.premises.has(&words[word])) {
            if let Some(name) = self.name_around(words, spans, word).filter(|_| !words.iter().any(is_message))
            {
                self.put(spans, Label::Poi, name, OVERLOOKED);
            }
        }
    }

    /// The unclaimed words around one, from a comma to the next comma, element or marker.
    fn name_around(&self, words: &Words, spans: &[Span], word: usize) -> Option<Range<usize>> {
        let is_free = |word| span_at(spans, word).is_none_or(|span| self.label(span) == Label::Recipient);
        let start = span_at(spans, word).map_or(word, |span| span.words.start);
        if !is_free(word) || (start > 0 && !words[start].before.separates()) {
            return None;
        }
        let is_marker = |word: usize| match span_at(spans, word + 1).map(|next| self.label(next)) {
            _ if words[word].after.separates() => false,
            None | Some(Label::Poi | Label::Street | Label::Note | Label::Recipient) => false,
            Some(label) => label.level().is_none() || self.regions.markers.has(&words[word]),
        };
        let goes_on = |&word: &usize| is_free(word) && !words[word].before.separates() && !is_marker(word);
        Some(start..word + 1 + (word + 1..words.len()).take_while(goes_on).count())
            .filter(|name| name.len() > 1)
    }
}

fn span_at(spans: &[Span], word: usize) -> Option<&Span> {
    spans[overlapping(spans, &(word..word + 1))].first()
}

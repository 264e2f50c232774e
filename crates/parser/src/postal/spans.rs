//! Edits a text's spans, which stay in text order and apart.

use std::ops::Range;

use super::{Label, Postal};
use crate::{tagger::Span, text::Words};

/// A span is unsure below this confidence, and gives way to one of its label that is this much surer.
const UNSURE: f32 = 0.6;
const SURER: f32 = 0.3;
/// The letters from which a word is a name rather than a part of a number.
const NAME_LETTERS: usize = 4;
/// The untagged words from which a text is a chat message rather than a careless address.
const CHAT_WORDS: usize = 9;

impl Postal {
    /// Words that cannot be what their label says are kept as a note, which claims nothing.
    pub(super) fn keep_misfits_as_notes(&self, words: &Words, spans: &mut Vec<Span>) {
        let note = self.index(Label::Note);
        spans.retain_mut(|span| {
            let mut own = span.words.clone().map(|word| words.folded(word));
            let is_name = |word: &str| {
                word.len() >= NAME_LETTERS
                    && !word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'i' | b'v' | b'x'))
            };
            let fits = match self.label(span) {
                Label::Country => own.any(|word| self.is_own_country(word)),
                Label::Rt | Label::Rw => {
                    !own.any(is_name) || self.numerals.digits(words, span.words.clone()).is_some()
                }
                Label::HouseNumber | Label::Block | Label::Km | Label::Floor | Label::Unit => {
                    span.confidence >= UNSURE
                        || self.numerals.read(words, span.words.clone()).is_some()
                        || !own.any(is_name)
                }
                _ => true,
            };
            if !fits && let Some(note) = note {
                (span.label, span.confidence) = (note, span.confidence / 2.0);
            }
            fits || note.is_some()
        });
    }

    /// Drops the unsure rivals of what an address has only one of, since callers take the first.
    pub(super) fn drop_rivals(&self, spans: &mut Vec<Span>) {
        let mut surest = [0.0_f32; Label::Other as usize + 1];
        for span in &*spans {
            let label = self.label(span) as usize;
            surest[label] = surest[label].max(span.confidence);
        }
        spans.retain(|span| {
            let label = self.label(span);
            !label.is_single() || span.confidence >= UNSURE.min(surest[label as usize] - SURER)
        });
    }

    /// Keeps a recipient once, in full, where a chat also has the first name as its speaker.
    pub(super) fn keep_fullest_name(&self, words: &Words, spans: &mut Vec<Span>) {
        let names = spans.iter().rev().filter(|span| self.label(span) == Label::Recipient);
        let Some(fullest) = names.max_by_key(|span| span.words.len()).cloned() else { return };
        let name = words.phrase(fullest.words.clone());
        spans.retain(|span| {
            span.label != fullest.label
                || *span == fullest
                || !name.starts_with(words.phrase(span.words.clone()))
        });
    }

    /// Whether the spans tell of a place at all. Names, phones and numbers alone do not,
    /// and neither does one bare town or one unsure street in a message of this `length`.
    pub fn is_address(&self, words: &Words, length: usize, spans: &[Span]) -> bool {
        let parts = || spans.iter().filter(|span| self.label(span).is_address());
        let size = |span: &Span| span.words.len();
        let is_most = 2 * parts().map(size).sum::<usize>() >= length;
        let is_chat = length - spans.iter().map(size).sum::<usize>() >= CHAT_WORDS;
        let mut places = parts().filter(|span| self.label(span).is_place());
        match (places.next(), places.next()) {
            (None, _) => is_most || parts().count() > 2,
            (Some(region), None) if self.label(region).level().is_some() => {
                is_most || spans.len() > 1 || self.regions.marker(words, &region.words).is_some()
            }
            (Some(place), None) => !is_chat || spans.len() > 1 || place.confidence >= UNSURE,
            _ => true,
        }
    }

    /// Gives some words a label, if the pack has it, and takes them from any other span.
    pub(super) fn put(&self, spans: &mut Vec<Span>, label: Label, words: Range<usize>, confidence: f32) {
        let Some(label) = self.index(label) else { return };
        let at = release(spans, &words);
        spans.insert(at, Span { label, words, confidence });
    }
}

/// Where the spans that share a word with `words` stand.
pub fn overlapping(spans: &[Span], words: &Range<usize>) -> Range<usize> {
    let first = spans.partition_point(|span| span.words.end <= words.start);
    first..first + spans[first..].iter().take_while(|span| span.words.start < words.end).count()
}

/// Takes some words out of their spans, and returns where a span of those words would stand.
pub fn release(spans: &mut Vec<Span>, words: &Range<usize>) -> usize {
    let found = overlapping(spans, words);
    let rest = |span: &Span, words: Range<usize>| (!words.is_empty()).then(|| Span { words, ..span.clone() });
    let before = spans[found.clone()].first().and_then(|span| rest(span, span.words.start..words.start));
    let after = spans[found.clone()].last().and_then(|span| rest(span, words.end..span.words.end));
    let at = found.start + usize::from(before.is_some());
    spans.splice(found, before.into_iter().chain(after));
    at
}

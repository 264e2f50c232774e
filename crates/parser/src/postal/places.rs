//! Resolves the region, and brings the spans into line with it.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Label, Postal,
    spans::{overlapping, release},
};
use crate::{
    region::{Level, Resolution, Scanned},
    tagger::Span,
    text::Words,
};

/// The confidence of a span that the region list alone vouches for.
const ADDED: f32 = 0.75;
/// The least confidence of a name that other levels bear out.
const BORNE_OUT: f32 = 0.9;

impl Postal {
    pub(super) fn review_places(&self, words: &Scanned, spans: &mut Vec<Span>) -> Resolution {
        let closed = spans.iter().filter(|span| !self.is_open(span)).map(|span| span.words.clone());
        let runs = closed
            .chain(std::iter::once(words.len()..words.len()))
            .scan(0, |start, closed| Some(std::mem::replace(start, closed.end)..closed.start));
        let lacks_village = !spans.iter().any(|span| self.label(span) == Label::Village);
        let names = spans.iter().filter(|span| match self.label(span) {
            Label::Hamlet => lacks_village && self.typed_marker(words, span).is_none(),
            label => label.level().is_some(),
        });
        let tagged: SmallVec<[Range<usize>; 8]> = names.map(|span| span.words.clone()).collect();
        let weigh = |name, is_postcode| self.clue(words, spans, name, is_postcode);
        let resolution = self.regions.resolve(words, runs, &tagged, weigh);
        self.relabel(words, spans, &resolution);
        resolution
    }

    fn relabel(&self, words: &Words, spans: &mut Vec<Span>, resolution: &Resolution) {
        let chain = &resolution.chain;
        let is_decided = |id| resolution.region.is_some_and(|(region, _)| self.regions.holds(id, region));
        for (at, link) in chain.iter().enumerate() {
            let label = if link.is_postcode { Label::Postcode } else { Label::of(link.level) };
            let mut name = link.words();
            let own = spans[overlapping(spans, &name)].first().cloned();
            if own.as_ref().is_some_and(|span| self.is_called_hamlet(words, span, &name)) {
                continue;
            }
            let tagged = own.filter(|span| self.label(span) == label || self.label(span).level().is_some());
            let is_repeat = chain.iter().enumerate().any(|(other, twin)| {
                other != at && twin.id == link.id && twin.is_postcode == link.is_postcode
            });
            let is_borne_out = chain.len() > 1 && (is_decided(link.id) || link.is_postcode);
            // A village may bear its district's name without being in the list.
            let is_marked = |span: &Span| {
                self.marker(words, &name).is_some_and(|marker| Label::of(marker.level) == self.label(span))
            };
            let confidence = match &tagged {
                Some(span) if is_repeat && self.label(span) != label && is_marked(span) => continue,
                Some(span) if is_borne_out => {
                    span.confidence.max(if span.words == name { BORNE_OUT } else { ADDED })
                }
                Some(span) if is_decided(link.id) => span.confidence,
                None if !is_repeat && (is_borne_out || is_decided(link.id)) => ADDED,
                _ => continue,
            };
            if let Some(span) = tagged.filter(|span| span.words != name) {
                // A span that holds only this region keeps the words that no list has.
                let is_shared = chain
                    .iter()
                    .any(|other| other.id != link.id && span.words.contains(&other.words().start));
                let is_name = |word: usize| !self.regions.markers.has(&words[word]) || name.contains(&word);
                if !is_shared
                    && span.words.clone().all(is_name)
                    && (is_repeat || span.confidence >= BORNE_OUT)
                {
                    name = span.words.start.min(name.start)..span.words.end.max(name.end);
                }
            }
            self.put(spans, label, name, confidence);
        }
        if chain.len() > 1 && resolution.region.is_some() {
            self.settle_leftovers(words, spans, resolution);
        }
    }

    /// A level has one name. Another that was tagged at the same level is a smaller place's, or none.
    fn settle_leftovers(&self, words: &Words, spans: &mut Vec<Span>, resolution: &Resolution) {
        let names = || resolution.chain.iter().filter(|link| !link.is_postcode);
        let is_named = |level: Level| names().any(|link| link.level == level);
        let is_leftover = |span: &&Span| {
            self.label(span).level().is_some_and(is_named)
                && !names().any(|link| {
                    span.words.contains(&link.words().start)
                        || words.phrase(link.words()) == words.phrase(span.words.clone())
                })
                && resolution.conflict.as_ref().is_none_or(|(name, _)| *name != span.words)
        };
        let leftovers: SmallVec<[Span; 2]> =
            spans.iter().filter(is_leftover).take(Level::ALL.len()).cloned().collect();
        for Span { words: name, confidence, .. } in leftovers {
            let next = names().find(|link| link.words().start >= name.end).map(|link| link.level);
            if name.clone().all(|word| self.regions.markers.has(&words[word])) {
                release(spans, &name);
            } else if let Some(next) = next.filter(|_| self.marker(words, &name).is_none()) {
                let smaller = Level::ALL.get(next as usize + 1).filter(|&&level| !is_named(level));
                self.put(
                    spans,
                    smaller.map_or(Label::Hamlet, |&level| Label::of(level)),
                    name,
                    confidence / 2.0,
                );
            }
        }
    }
}

//! Resolves the region, and brings the spans into line with it.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Label, Postal,
    spans::{overlapping, release},
};
use crate::{
    position::Pin,
    region::{Level, Match, Resolution, Scanned},
    tagger::Span,
    text::Words,
};

/// The confidence of a span that the region list alone vouches for.
const ADDED: f32 = 0.75;
/// The least confidence of a name that other levels support.
const SUPPORTED: f32 = 0.9;

impl Postal {
    pub(super) fn review_places(&self, words: &Scanned, pins: &[Pin], spans: &mut Vec<Span>) -> Resolution {
        self.find_country(words, spans);
        let resolution = self.resolver.resolve(words, spans, pins);
        for found in &resolution.chain {
            self.relabel(words, spans, found, &resolution);
        }
        if resolution.chain.len() > 1 && resolution.region.is_some() {
            self.settle_leftovers(words, spans, &resolution);
        }
        resolution
    }

    /// The country's own name is no region's or building's.
    fn find_country(&self, words: &Words, spans: &mut [Span]) {
        for span in spans {
            if self.label(span).is_place()
                && words.phrase(span.words.clone()).eq_ignore_ascii_case(&self.rules.country)
                && let Some(country) = self.index(Label::Country)
            {
                span.label = country;
            }
        }
    }

    /// Gives a name of the chain its level, if the region is decided or other names support it.
    fn relabel(&self, words: &Words, spans: &mut Vec<Span>, found: &Match, resolution: &Resolution) {
        let (chain, mut name) = (&resolution.chain, found.words());
        let label = if found.is_postcode { Label::Postcode } else { Label::of(found.level) };
        let own = spans[overlapping(spans, &name)].first().cloned();
        if own.as_ref().is_some_and(|span| self.is_called_hamlet(words, span, &name)) {
            return;
        }
        let is_repeat = chain
            .iter()
            .filter(|other| other.id == found.id && other.is_postcode == found.is_postcode)
            .count()
            > 1;
        let is_decided = resolution.region.is_some_and(|(region, _)| self.regions.holds(found.id, region));
        // Where the text leaves several villages of a district open, the name is still a village's.
        let is_supported = chain.len() > 1 && (found.is_postcode || resolution.region.is_some());
        let Some(span) = own.filter(|span| self.label(span) == label || self.label(span).level().is_some())
        else {
            if !is_repeat && (is_decided || (is_supported && found.is_postcode)) {
                self.put(spans, label, name, ADDED);
            }
            return;
        };
        // A village may bear its district's name without being in the list.
        let marked = self.regions.marker(words, &name).map(|marker| Label::of(marker.level));
        if !(is_decided || is_supported)
            || (is_repeat && self.label(&span) != label && marked == Some(self.label(&span)))
        {
            return;
        }
        let least = if span.words == name { SUPPORTED } else { ADDED };
        let confidence = if is_supported { span.confidence.max(least) } else { span.confidence };
        if span.words != name {
            // A span that holds only this region keeps the words that no list has.
            let is_shared = chain.iter().any(|other| other.id != found.id && other.overlaps(&span.words));
            let has_marker = span
                .words
                .clone()
                .any(|word| !name.contains(&word) && self.regions.markers.has(&words[word]));
            if !is_shared && !has_marker && (is_repeat || span.confidence >= SUPPORTED) {
                name = span.words.start.min(name.start)..span.words.end.max(name.end);
            }
        }
        self.put(spans, label, name, confidence);
    }

    /// Whether a name is just a hamlet's span, after a marker that no village has.
    fn is_called_hamlet(&self, words: &Words, span: &Span, name: &Range<usize>) -> bool {
        self.label(span) == Label::Hamlet
            && span.words == *name
            && self.typed_marker(words, span).is_some()
            && name.start.checked_sub(1).is_some_and(|before| !self.village_or_hamlet.has(&words[before]))
    }

    /// A level has one name. Another that was tagged at the same level is a smaller place's, or a marker.
    fn settle_leftovers(&self, words: &Words, spans: &mut Vec<Span>, resolution: &Resolution) {
        let names: SmallVec<[Match; 6]> =
            resolution.chain.iter().filter(|one| !one.is_postcode).copied().collect();
        let leftovers = spans.iter().filter(|span| self.is_leftover(words, span, &names, resolution));
        let leftovers: SmallVec<[Span; 2]> = leftovers.take(Level::ALL.len()).cloned().collect();
        for Span { words: name, confidence, .. } in leftovers {
            if name.clone().all(|word| self.regions.markers.has(&words[word])) {
                release(spans, &name);
            } else if self.regions.marker(words, &name).is_none()
                && let Some(next) = names.iter().find(|one| one.words().start >= name.end)
            {
                let smaller = Level::ALL.get(next.level as usize + 1).copied();
                let free = smaller.filter(|&level| names.iter().all(|one| one.level != level));
                self.put(spans, free.map_or(Label::Hamlet, Label::of), name, confidence / 2.0);
            }
        }
    }

    /// Whether a span has a level that the chain gives to other words.
    fn is_leftover(&self, words: &Words, span: &Span, names: &[Match], resolution: &Resolution) -> bool {
        let phrase = words.phrase(span.words.clone());
        names.iter().any(|one| Some(one.level) == self.label(span).level())
            && !names.iter().any(|one| one.overlaps(&span.words) || words.phrase(one.words()) == phrase)
            && resolution.conflict.as_ref().is_none_or(|(name, _)| *name != span.words)
    }
}

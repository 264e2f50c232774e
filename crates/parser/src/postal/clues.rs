//! What some words are worth as a region's name, given what the tagger made of them and their markers.
//!
//! Weights are log-odds. For scale: choosing one regency costs about 6, a district 9, a village 11.

use std::ops::Range;

use super::{Label, Postal, spans::overlapping};
use crate::{
    region::{Clue, Level, Marker},
    tagger::Span,
    text::{Gap, Words},
};

/// A whole span that the tagger calls a region, and what its confidence and its level add.
const TAGGED: f32 = 11.5;
const SURE: f32 = 2.5;
const TAGGED_LEVEL: f32 = 1.5;
/// Such a span with a part of the next, or a bare hamlet in place of a village; a part of a span;
/// words that the tagger left out or took for a hamlet's; and a name that the text calls a hamlet's.
const JOINED: f32 = 10.0;
const PART: f32 = 6.5;
const UNTAGGED: f32 = 6.5;
const HAMLET: f32 = 4.0;
/// What each letter of those can be worth, since short words are names by chance.
const LETTER: f32 = 1.1;
/// What each further word of a name adds.
const WORD: f32 = 1.5;
/// What a marker adds at its level and costs at another.
const MARKED: f32 = 4.0;
const MISMARKED: f32 = 2.5;
/// A postcode at its regency and at its district, when tagged and when not.
const POSTCODE: [[f32; 4]; 2] = [[0.0, 7.5, 13.0, 0.0], [0.0, 0.0, 4.0, 0.0]];
/// How many words may part an untagged name from the rest of the address.
const NEAR: usize = 3;
/// How many spans are looked through for a village, which keeps the time linear.
const SPANS: usize = 32;
/// The tagger's confidence from which an unmarked name can contradict others.
const FIRM: f32 = 0.8;

impl Postal {
    /// Whether a span's words may turn out to be a region's name. A street's never are.
    pub(super) fn is_open(&self, span: &Span) -> bool {
        let label = self.label(span);
        matches!(label, Label::Hamlet | Label::Postcode) || label.level().is_some()
    }

    pub(super) fn clue(
        &self,
        words: &Words,
        spans: &[Span],
        name: Range<usize>,
        is_postcode: bool,
    ) -> Option<Clue> {
        let found = overlapping(spans, &name);
        let is_near = || {
            let around = name.start.saturating_sub(NEAR + 1)..name.end + NEAR + 1;
            spans[overlapping(spans, &around)].iter().any(|span| self.label(span).is_address())
        };
        let own = &spans[found];
        let mut clue = Clue {
            words: name.clone(),
            weights: [0.0; 4],
            title: None,
            firm: None,
            is_marked: false,
            is_postcode,
        };
        if is_postcode {
            clue.weights = POSTCODE[usize::from(own.is_empty())];
            return (!own.is_empty() || (is_near() && self.is_postcode(words, &name))).then_some(clue);
        }
        let is_inside = |span: &Span| name.start <= span.words.start && span.words.end <= name.end;
        let is_whole = own.iter().all(is_inside);
        let tagged = own.iter().find_map(|span| Some((self.label(span).level()?, span.confidence)));
        let marker = self.marker(words, &name);
        let base = match (tagged, own.first()) {
            (Some((_, confidence)), _) if is_whole => TAGGED + SURE * confidence,
            _ if name.len() == 1 && self.is_common(words, name.start) && marker.is_none() => return None,
            (Some(_), _) if own.iter().any(is_inside) => JOINED,
            // Half of a name is not a name: there is no province in `Jakarta Selatan`.
            (Some(_), Some(span)) if span.words.contains(&name.end) && self.is_qualifier(words, name.end) => {
                return None;
            }
            (Some(_), _) => PART,
            (None, Some(hamlet)) if self.label(hamlet) == Label::Hamlet && name.end >= hamlet.words.end => {
                // A hamlet that is called one still points to the village of its name, if none is given.
                let has_village = || spans.iter().take(SPANS).any(|span| self.label(span) == Label::Village);
                if self.is_called_hamlet(words, hamlet, &name) {
                    clue.weights[Level::Village as usize] = HAMLET;
                    return (!has_village()).then_some(clue);
                }
                if name == hamlet.words && !has_village() { JOINED } else { UNTAGGED }
            }
            (None, None) if marker.is_some() || is_near() => UNTAGGED,
            (None, _) => return None,
        };
        let letters = words.phrase(name.clone()).len() as f32;
        let base = if base < TAGGED { base.min(LETTER * letters) } else { base };
        clue.weights = [base + WORD * (name.len() - 1) as f32; 4];
        if let Some((level, confidence)) = tagged.filter(|_| is_whole) {
            clue.weights[level as usize] += TAGGED_LEVEL;
            clue.firm = marker.map(|marker| marker.level).or((confidence >= FIRM).then_some(level));
        }
        if let Some(marker) = marker {
            for level in Level::ALL {
                clue.weights[level as usize] += if level == marker.level { MARKED } else { -MISMARKED };
            }
            (clue.title, clue.is_marked) = (marker.title, true);
        }
        Some(clue)
    }

    /// Whether a word is a marker, or one that many names hold.
    fn is_common(&self, words: &Words, word: usize) -> bool {
        self.regions.generic.has(&words[word]) || self.regions.markers.has(&words[word])
    }

    /// Whether a word only tells the name before it from its namesakes.
    fn is_qualifier(&self, words: &Words, word: usize) -> bool {
        let word = &words[word];
        !word.before.separates() && self.regions.generic.has(word) && !self.regions.markers.has(word)
    }

    /// Whether a name is just a hamlet's span, after a marker that no village has.
    pub(super) fn is_called_hamlet(&self, words: &Words, span: &Span, name: &Range<usize>) -> bool {
        self.label(span) == Label::Hamlet
            && span.words == *name
            && self.typed_marker(words, span).is_some()
            && name.start.checked_sub(1).is_some_and(|before| !self.village_or_hamlet.has(&words[before]))
    }

    /// The marker just before a name, or else one after it that no other name follows.
    pub(super) fn marker(&self, words: &Words, name: &Range<usize>) -> Option<Marker> {
        if let (Some(glued), _) = self.regions.unglue(words.folded(name.start)) {
            return Some(glued);
        }
        let is_joined =
            |word: usize| !words[word].after.separates() || words[word].after.has(Gap::COLON | Gap::DOT);
        let at = |word: usize| self.regions.markers.get(words.get(word)?).copied();
        let before = |word: usize| word.checked_sub(1).filter(|&last| is_joined(last)).and_then(at);
        let Some(mut marker) = before(name.start) else {
            let next = words.get(name.end).filter(|next| !next.before.separates())?;
            let is_last = name.end + 1 == words.len() || !is_joined(name.end) || at(name.end + 1).is_some();
            return self.regions.markers.get(next).copied().filter(|_| is_last);
        };
        // Two markers of one level are either one long title, or a form's "city/regency".
        if let Some(first) = before(name.start - 1).filter(|first| first.level == marker.level) {
            marker.title = first.title.xor(marker.title);
        }
        Some(marker)
    }
}

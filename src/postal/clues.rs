//! What some words are worth as a region's name, given what the tagger made of them and their markers.
//!
//! Weights are log-odds. For scale: choosing one regency costs about 6, a district 9, a village 11.

use std::ops::Range;

use super::{Label, Postal, overlapping};
use crate::{
    region::{Clue, Level, Marker},
    tagger::Span,
    text::{Gap, Words},
};

/// A whole span that the tagger calls a region, and what its confidence and its level add.
const TAGGED: f32 = 10.5;
const SURE: f32 = 2.5;
const TAGGED_LEVEL: f32 = 1.5;
/// A part of such a span, words that the tagger left out, and a name that it took for a hamlet's.
const PART: f32 = 6.5;
const UNTAGGED: f32 = 6.5;
const HAMLET: f32 = 4.0;
/// What each letter of those can be worth, since short words are names by chance.
const LETTER: f32 = 1.1;
/// What each further word of a name adds.
const WORD: f32 = 1.5;
/// What a marker adds at its level and costs at another.
const MARKED: f32 = 4.0;
const MISMARKED: f32 = 2.0;
/// A postcode at its regency and at its district, when tagged and when not.
const POSTCODE: [[f32; 4]; 2] = [[0.0, 7.5, 12.0, 0.0], [0.0, 0.0, 4.0, 0.0]];
/// How many words may part an untagged name from the rest of the address.
const NEAR: usize = 3;
/// The tagger's confidence from which an unmarked name can contradict others.
const FIRM: f32 = 0.8;

impl Postal {
    /// Whether a span's words may turn out to be a region's name. A street's never are.
    pub(super) fn is_open(&self, words: &Words, span: &Span) -> bool {
        match self.label(span) {
            Label::Hamlet => {
                let before = span.words.start.checked_sub(1).map(|before| &words[before]);
                let is_marked = self.typed_marker(words, span).is_some();
                !is_marked
                    || span.words.len() > 1
                    || before.is_some_and(|word| self.village_or_hamlet.has(word))
            }
            label => label == Label::Postcode || label.level().is_some(),
        }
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
        let mut clue = Clue { words: name.clone(), weights: [0.0; 4], title: None, firm: None, is_postcode };
        if is_postcode {
            clue.weights = POSTCODE[usize::from(own.is_empty())];
            return (!own.is_empty() || (is_near() && self.is_postcode(words, &name))).then_some(clue);
        }
        let is_whole = own.iter().all(|span| name.start <= span.words.start && span.words.end <= name.end);
        let tagged = own.iter().find_map(|span| Some((self.label(span).level()?, span.confidence)));
        let marker = self.marker(words, &name);
        let base = match (tagged, own.first()) {
            (Some((_, confidence)), _) if is_whole => TAGGED + SURE * confidence,
            _ if name.len() == 1 && self.is_common(words, name.start) && marker.is_none() => return None,
            (Some(_), _) => PART,
            (None, Some(hamlet)) if self.may_be_village(words, hamlet, &name) => HAMLET,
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
            clue.title = marker.title;
        }
        Some(clue)
    }

    /// Whether a word is a marker, or one that many names hold.
    fn is_common(&self, words: &Words, word: usize) -> bool {
        self.regions.generic.has(&words[word]) || self.regions.markers.has(&words[word])
    }

    /// A hamlet's span may be a village's where no marker says otherwise, or may run on into one.
    fn may_be_village(&self, words: &Words, hamlet: &Span, name: &Range<usize>) -> bool {
        let is_marked = || {
            self.typed_marker(words, hamlet).is_some() && !self.village_or_hamlet.has(&words[name.start - 1])
        };
        self.label(hamlet) == Label::Hamlet
            && name.end == hamlet.words.end
            && (name.start > hamlet.words.start || !is_marked())
    }

    /// The marker just before a name, or else one after it that no other name follows.
    pub(super) fn marker(&self, words: &Words, name: &Range<usize>) -> Option<Marker> {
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

//! Checks phones and postcodes, and keeps what only looks like a number of the address out of it.

use std::ops::Range;

use super::{
    Label, Postal,
    phone::{GROUPS, continues},
    spans::{overlapping, release},
};
use crate::{
    tagger::Span,
    text::{Gap, Kind, Words},
};

/// The confidence of a number that the tagger missed.
const ADDED: f32 = 0.7;
/// What hides a phone's digits, and how many digits and marks a masked phone has.
const MASKS: [char; 6] = ['*', 'x', 'X', '•', '●', '×'];
const MASKED_LENGTH: Range<usize> = 9..17;
/// The digits of a number that is still taken for a mistyped phone.
const FAULTY_LENGTH: Range<usize> = 6..18;
/// The most numbers of one text that are mended, which keeps the time linear.
const MENDED: usize = 16;
/// From this confidence on, the tagger knows that a number belongs to its street's name.
const NUMBERED: f32 = 0.95;

impl Postal {
    /// Takes the bare number at the end of `Jl. Mawar 5` for the house's, where the text has no other.
    pub(super) fn find_house_number(&self, words: &Words, spans: &mut Vec<Span>) {
        use Label::*;
        let Some(street) = spans.iter().find(|span| self.label(span) == Street) else { return };
        let last = street.words.end - 1;
        let is_bare = street.words.len() > 2
            && street.confidence < NUMBERED
            && self.street_types.has(&words[street.words.start])
            && (words[last - 1].kind, words[last].kind) == (Kind::Letters, Kind::Digits)
            && words[last].before.has(Gap::SPACE);
        if is_bare
            && !spans.iter().any(|span| matches!(self.label(span), HouseNumber | Block | Km | Unit | Alley))
        {
            self.put(spans, HouseNumber, last..last + 1, ADDED);
        }
    }

    /// Returns a phone with hidden digits, if the order has no other.
    pub(super) fn review_numbers(&self, words: &Words, spans: &mut Vec<Span>) -> Option<Span> {
        let masked = self.release_masked_phones(words, spans);

        let mut mended = Vec::new();
        spans.retain(|span| match self.label(span) {
            Label::Postcode => self.is_postcode(words, &span.words),
            label if label.is_phone() && !self.is_phone(words, &span.words) => {
                let whole = self.phone_around(words, &span.words).filter(|_| mended.len() < MENDED);
                let is_kept = whole.is_none() && self.is_faulty_phone(words, &span.words);
                mended.extend(whole.map(|whole| (label, whole, span.confidence)));
                is_kept
            }
            _ => true,
        });
        for (label, phone, confidence) in mended {
            self.put(spans, label, phone, confidence);
        }
        if spans.iter().any(|span| self.label(span) == Label::Phone) {
            return None;
        }
        if masked.is_none()
            && let Some(phone) = self.only_phone(words, spans)
        {
            self.put(spans, Label::Phone, phone, ADDED);
        }
        masked
    }

    /// Takes the phones with hidden digits out of their spans, and returns the first that is no sender's.
    fn release_masked_phones(&self, words: &Words, spans: &mut Vec<Span>) -> Option<Span> {
        let mut first = None;
        for masked in (0..words.len()).filter_map(|word| self.masked_phone(words, word)).take(MENDED) {
            let is_senders =
                spans[overlapping(spans, &masked)].iter().any(|span| self.label(span) == Label::SenderPhone);
            release(spans, &masked);
            if first.is_none() && !is_senders {
                first = self.index(Label::Phone).map(|label| Span { label, words: masked, confidence: 1.0 });
            }
        }
        first
    }

    pub(super) fn is_postcode(&self, words: &Words, range: &Range<usize>) -> bool {
        let is_plain = range.len() == 1 || words[range.clone()].iter().any(|word| word.kind == Kind::Letters);
        let digits = self.numerals.digits(words, range.clone()).filter(|_| is_plain);
        digits.is_some_and(|digits| {
            digits.len() == usize::from(self.regions.vocabulary.postcode_digits) && !digits.starts_with('0')
        }) && !self.is_other_number(words, range.start)
    }

    /// A phone's E.164 form, if the words are a whole number that can be dialled.
    pub(super) fn international(&self, words: &Words, range: Range<usize>) -> Option<String> {
        let is_typed =
            range.len() <= GROUPS && (range.start + 1..range.end).all(|word| continues(words, word));
        if !is_typed && words[range.clone()].iter().all(|word| word.kind == Kind::Digits) {
            return None;
        }
        let has_plus = words[range.start].before.has(Gap::PLUS);
        self.rules.phone.international(&self.numerals.digits(words, range)?, has_plus)
    }

    /// Whether the words are a phone number, and all of it.
    fn is_phone(&self, words: &Words, range: &Range<usize>) -> bool {
        let is_cut = |word: usize| continues(words, word) && !words[word].before.has(Gap::SPACE);
        !is_cut(range.start)
            && !is_cut(range.end)
            && !self.is_other_number(words, range.start)
            && self.masked_phone(words, range.start).is_none()
            && self.international(words, range.clone()).is_some()
    }

    /// Whether the words are meant as a phone number, with too few or too many digits.
    fn is_faulty_phone(&self, words: &Words, range: &Range<usize>) -> bool {
        let digits = self.numerals.digits(words, range.clone()).unwrap_or_default();
        FAULTY_LENGTH.contains(&digits.len())
            && (self.rules.phone.may_start(&digits) || words[range.start].before.has(Gap::PLUS))
            && !self.is_other_number(words, range.start)
    }

    /// Whether the word before a number calls it a price, an account or the like.
    fn is_other_number(&self, words: &Words, first: usize) -> bool {
        first > 0 && !words[first].before.separates() && self.other_numbers.has(&words[first - 1])
    }

    /// The phone that a span has missed the ends of: the first that starts as one does, at its longest.
    fn phone_around(&self, words: &Words, span: &Range<usize>) -> Option<Range<usize>> {
        let mut starts = span.start.saturating_sub(GROUPS)..span.end.min(span.start + GROUPS);
        starts.find_map(|start| self.phone_from(words, start).filter(|phone| phone.end > span.start))
    }

    fn phone_from(&self, words: &Words, start: usize) -> Option<Range<usize>> {
        if !self.rules.phone.may_start(words.folded(start)) && !words[start].before.has(Gap::PLUS) {
            return None;
        }
        let groups = 1 + (start + 1..start + GROUPS).take_while(|&word| continues(words, word)).count();
        // A lone digit after a whole number is more likely a quantity.
        let ends = (start + 1..=start + groups).rev().filter(|&end| words.folded(end - 1).len() > 1);
        ends.map(|end| start..end)
            .find(|phone| words.phrase(phone.clone()).len() > 8 && self.is_phone(words, phone))
    }

    /// An untagged mobile number, where it can be nobody's but the recipient's.
    fn only_phone(&self, words: &Words, spans: &[Span]) -> Option<Range<usize>> {
        let is_mobile = |phone: &Range<usize>| {
            let number = self.international(words, phone.clone());
            number.is_some_and(|number| self.rules.phone.is_mobile(&number))
        };
        let starts =
            (0..words.len()).filter(|&word| words[word].kind == Kind::Digits && !continues(words, word));
        let mut phones = starts.filter_map(|start| self.phone_from(words, start)).filter(is_mobile);
        let phone = phones.next().filter(|phone| overlapping(spans, phone).is_empty())?;
        (phones.next().is_none() && !words.iter().any(|word| self.senders.has(word))).then_some(phone)
    }

    /// The words of a phone number with hidden digits that starts at this word.
    fn masked_phone(&self, words: &Words, first: usize) -> Option<Range<usize>> {
        if words[first].kind != Kind::Digits || !self.rules.phone.may_start(words.folded(first)) {
            return None;
        }
        let start = words[first].bytes.start;
        let (mut end, mut length, mut masks, mut is_masked) = (start, 0, 0, false);
        for (at, character) in words.text[start..].char_indices().take(2 * MASKED_LENGTH.end) {
            let is_mask = MASKS.contains(&character);
            if is_mask || character.is_ascii_digit() {
                // One star is chat's bold, and one x a quantity.
                masks = if is_mask { masks + 1 } else { 0 };
                is_masked |= masks > 1;
                (end, length) = (start + at + character.len_utf8(), length + 1);
            } else if !" -.()".contains(character) || (character == ' ' && length >= MASKED_LENGTH.start + 2)
            {
                break;
            }
        }
        (is_masked && MASKED_LENGTH.contains(&length)).then(|| words.overlapping(start..end))
    }
}

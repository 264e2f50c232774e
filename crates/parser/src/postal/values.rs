//! The canonical value of each element.

use std::ops::Range;

use super::{Label, Postal};
use crate::{
    Element, Region,
    region::{Level, Resolution, padded, roman},
    tagger::Span,
    text::{Gap, Kind, Words, unstyled},
};

/// The highest neighbourhood number that is read in Roman numerals.
const HIGHEST_ROMAN: u32 = 39;

impl Postal {
    pub(super) fn set_value(
        &self,
        words: &Words,
        span: &Span,
        resolution: &Resolution,
        region: Option<&Region>,
        element: &mut Element,
    ) {
        let phrase = words.phrase(span.words.clone());
        let value = match self.label(span) {
            Label::Poi | Label::Street | Label::Alley => {
                let is_abbreviated =
                    words[span.words.clone()].iter().any(|word| self.abbreviations.has(word));
                let long = is_abbreviated.then(|| self.written_out(&element.value));
                element.suggestions.extend(
                    long.filter(|long| *long != element.value && !element.suggestions.contains(long)),
                );
                None
            }
            Label::Rt | Label::Rw => {
                let digits = self.numerals.digits(words, span.words.clone());
                let number = digits.and_then(|digits| digits.parse().ok());
                let number = number.or_else(|| {
                    (1..=HIGHEST_ROMAN).find(|&number| roman(number) == phrase).map(u32::cast_signed)
                });
                number.map(|number| padded(number, self.rules.neighbourhood_digits.min(9) as u8))
            }
            Label::Phone | Label::SenderPhone => {
                let bytes = phone_extent(words, span.words.clone());
                (element.start, element.end) = (bytes.start, bytes.end);
                words.text[bytes].clone_into(&mut element.text);
                self.international(words, span.words.clone())
            }
            Label::HouseNumber | Label::Block | Label::Km | Label::Floor | Label::Unit | Label::PoBox => {
                // Styled digits become plain ones.
                let is_kept = |&part: &char| part.is_ascii() || part.is_alphanumeric() || part == '–';
                let plain = (!element.text.is_ascii())
                    .then(|| unstyled(&element.text).chars().filter(is_kept).collect());
                // In a block or a unit, an O or an L before digits is a letter.
                let is_code = matches!(self.label(span), Label::Block | Label::Unit | Label::Floor)
                    || words[span.words.start].kind == Kind::Letters && words.folded(span.words.start) != "o";
                let has_digits = words[span.words.clone()].iter().any(|word| word.kind == Kind::Digits);
                self.numerals.read(words, span.words.clone()).filter(|_| !(is_code && has_digits)).or(plain)
            }
            Label::Postcode => self.numerals.digits(words, span.words.clone()),
            Label::Country => self.is_own_country(phrase).then(|| self.rules.country.clone()),
            label => {
                label.level().and_then(|level| self.official_name(phrase, span, level, resolution, region))
            }
        };
        if let Some(value) = value {
            element.value = value;
        }
    }

    /// Whether the letters are the country's name, or a shortening of it.
    pub(super) fn is_own_country(&self, phrase: &str) -> bool {
        let mut name = self.rules.country.bytes().map(|letter| letter.to_ascii_lowercase());
        phrase.len() > 1 && phrase.bytes().all(|letter| name.any(|other| other == letter))
    }

    /// The name in the list. While the region is in doubt, it lends only its capitals.
    fn official_name(
        &self,
        typed: &str,
        span: &Span,
        level: Level,
        resolution: &Resolution,
        region: Option<&Region>,
    ) -> Option<String> {
        let mut links = resolution.chain.iter().filter(|link| link.level == level && !link.is_postcode);
        let link = links.find(|link| span.words.contains(&link.words().start))?;
        let is_decided = resolution.region.is_some_and(|(region, _)| self.regions.holds(link.id, region));
        match region.filter(|_| is_decided) {
            Some(region) => region.name(level).map(str::to_owned),
            None => Some(self.regions.name(link.id)).filter(|name| name.eq_ignore_ascii_case(typed)),
        }
    }

    /// A name with its customary abbreviations in full, in the user's letter case.
    fn written_out(&self, name: &str) -> String {
        let words = Words::split(name);
        let (mut long, mut copied) = (String::with_capacity(name.len() + 16), 0);
        let is_upper = !name.contains(char::is_lowercase);
        for (at, word) in words.iter().enumerate() {
            let Some(form) = self.abbreviations.get(word) else { continue };
            // A letter is a title only before a name; elsewhere it numbers something.
            let is_before_name = words.get(at + 1).is_some_and(|next| next.kind == Kind::Letters);
            let is_apart =
                !word.before.is_empty() && !word.before.has(Gap::QUOTE) && !word.after.has(Gap::QUOTE);
            if !is_apart || (words.folded(at).len() == 1 && !is_before_name) {
                continue;
            }
            long.push_str(&name[copied..word.bytes.start]);
            match words.typed(at).starts_with(char::is_lowercase) {
                true => long.extend(form.chars().flat_map(char::to_lowercase)),
                false if is_upper => long.extend(form.chars().flat_map(char::to_uppercase)),
                false => long.push_str(form),
            }
            copied = word.bytes.end + usize::from(name[word.bytes.end..].starts_with('.'));
            if name[copied..].starts_with(char::is_alphanumeric) {
                long.push(' ');
            }
        }
        long + &name[copied..]
    }
}

/// A phone's digits, with its plus sign and the bracket that one inside it closes.
fn phone_extent(words: &Words, range: Range<usize>) -> Range<usize> {
    let Range { mut start, end } = words.bytes(range.clone());
    // The span before may have taken the punctuation that touches it.
    let floor = range.start.checked_sub(1).map_or(0, |last| words[last].bytes.end);
    let is_bracketed = words.text[start..end].contains(')') && !words.text[start..end].contains('(');
    for sign in ['+'].into_iter().chain(is_bracketed.then_some('(')) {
        start -= usize::from(words.text[floor..start].ends_with(sign));
    }
    start..end
}

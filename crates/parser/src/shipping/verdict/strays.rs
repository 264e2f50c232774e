//! Finds unparsed words that may be a part of the address.

use std::ops::Range;

use super::Judge;
use crate::{
    Address, Element,
    shipping::is_place,
    text::{Gap, Kind, Words},
};

/// The most characters on either side of a word that are looked through for a link.
const LINK_REACH: usize = 200;

/// Where the worst stray word stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strays {
    None,
    /// Next to the address, or elsewhere but typical of an address.
    Beside,
    /// Between two parts of the address.
    Inside,
}

/// From these probabilities the tagger is believed that a word within or beside the address is chat.
const SURELY_OUTSIDE_WITHIN: f32 = 0.995;
const SURELY_OUTSIDE_BESIDE: f32 = 0.98;

impl Judge {
    /// `outside` has, for each word, the tagger's probability that it is in no element. It may be empty.
    pub fn strays(&self, words: &Words, outside: &[f32], address: &Address) -> Strays {
        let mut places = address.elements.iter().filter(|element| is_place(element));
        let Some(first) = places.next() else { return Strays::None };
        let extent = first.start..places.next_back().unwrap_or(first).end;
        let mut worst = Strays::None;
        for unparsed in &address.unparsed {
            let mut stretch = words.overlapping(unparsed.start..unparsed.end);
            while !stretch.is_empty() {
                let length = 1 + words[stretch.clone()][1..]
                    .iter()
                    .take_while(|word| !word.before.has(Gap::LINE))
                    .count();
                let line = stretch.start..stretch.start + length;
                stretch.start = line.end;
                worst = worst.max(self.strays_on_line(words, outside, line, &extent, address));
            }
        }
        worst
    }

    /// Judges the unparsed words of one line.
    fn strays_on_line(
        &self,
        words: &Words,
        outside: &[f32],
        line: Range<usize>,
        extent: &Range<usize>,
        address: &Address,
    ) -> Strays {
        let bytes = words.bytes(line.clone());
        let next = address.elements.partition_point(|element| element.start < bytes.start);
        let is_beside = |element: &Element, gap: Range<usize>| {
            is_place(element) && words.text.get(gap).is_some_and(|gap| !gap.contains(['\n', '\r']))
        };
        let follows_place = address.elements[..next].last().is_some_and(|last| {
            !words[line.start].before.has(Gap::LINE) && is_beside(last, last.end..bytes.start)
        });
        let precedes_place = address.elements.get(next).is_some_and(|next| {
            !words[line.end - 1].after.has(Gap::LINE) && is_beside(next, bytes.end..next.start)
        });
        // What stands before a colon is a form's question, or a chat's time and speaker.
        let colon = line.clone().rfind(|&word| words[word].after.has(Gap::COLON));
        let is_form = words[line.start].before.has(Gap::LINE) || line.start == 0;
        let start = match colon {
            Some(colon) if is_form => colon + 1,
            _ => line.start,
        };
        let is_answer = is_form && start > line.start && !precedes_place;
        let mut worst = Strays::None;
        for word in start..line.end {
            let is_inside = extent.contains(&bytes.start) && !is_answer;
            let touches = (follows_place && word == line.start) || (precedes_place && word + 1 == line.end);
            let is_typical =
                self.address_words.has(&words[word]) || self.landmarks.has(&words[word]) && touches;
            let sure = if is_inside { SURELY_OUTSIDE_WITHIN } else { SURELY_OUTSIDE_BESIDE };
            let is_suspect =
                (is_inside || touches) && outside.get(word).is_none_or(|&outside| outside < sure);
            if is_typical || (is_suspect && !self.is_ordinary(words, word, address)) {
                worst = worst.max(if is_inside { Strays::Inside } else { Strays::Beside });
            }
        }
        worst
    }

    /// Whether a word is usual around an address, and tells a courier nothing.
    fn is_ordinary(&self, words: &Words, at: usize, address: &Address) -> bool {
        let word = &words[at];
        if self.chat_words.has(word) || self.quantities.has(word) || word.after.has(Gap::COLON) {
            return true;
        }
        if word.kind == Kind::Digits {
            let is_counted =
                words.get(at + 1).is_some_and(|next| !next.before.separates() && self.quantities.has(next));
            let is_named = at > 0 && !word.before.separates() && self.quantities.has(&words[at - 1]);
            let is_degrees =
                address.position.is_some() && (word.before.has(Gap::DOT) || word.after.has(Gap::DOT));
            let starts_line = at == 0 || word.before.has(Gap::LINE);
            let numbers_list = starts_line && word.bytes.len() <= 2 && word.after.has(Gap::DOT | Gap::CLOSE);
            if is_counted || is_named || is_degrees || numbers_list {
                return true;
            }
        }
        is_link_or_code(words.text, word.bytes.clone())
    }
}

/// Whether some bytes lie in a link, an account's name or a Plus Code.
fn is_link_or_code(text: &str, bytes: Range<usize>) -> bool {
    let is_glued = |character: &char| !character.is_whitespace() && *character != ',';
    let before: usize =
        text[..bytes.start].chars().rev().take(LINK_REACH).take_while(is_glued).map(char::len_utf8).sum();
    let after: usize =
        text[bytes.end..].chars().take(LINK_REACH).take_while(is_glued).map(char::len_utf8).sum();
    let token = &text[bytes.start - before..bytes.end + after];
    token.contains("://") || token.contains(['@', '+'])
}

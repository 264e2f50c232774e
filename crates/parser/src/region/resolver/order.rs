//! One order's words, and what the tagger made of them, in the resolver's terms.

use std::ops::Range;

use smallvec::SmallVec;

use crate::{
    position::Pin,
    region::{Level, Scanned, mentions::Mention},
    sort,
    tagger::Span,
};

/// How many words may part an untagged name from the rest of the address.
const NEAR: usize = 3;

/// What a label means to the resolver.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Region(Level),
    Hamlet,
    Postcode,
    Country,
    Street,
    Building,
    /// Any other part of an address, such as a house number.
    Detail,
    /// A note or a person, which the tagger may have taken a region's name for.
    Prose,
    /// A phone number or a pin.
    Other,
}

impl Role {
    pub fn of(label: &str) -> Self {
        match label {
            "province" => Self::Region(Level::Province),
            "regency" => Self::Region(Level::Regency),
            "district" => Self::Region(Level::District),
            "village" => Self::Region(Level::Village),
            "hamlet" => Self::Hamlet,
            "postcode" => Self::Postcode,
            "country" => Self::Country,
            "street" | "alley" => Self::Street,
            "poi" => Self::Building,
            "note" | "recipient" => Self::Prose,
            "phone" | "sender" | "sender_phone" => Self::Other,
            _ => Self::Detail,
        }
    }

    pub fn level(self) -> Option<Level> {
        if let Self::Region(level) = self { Some(level) } else { None }
    }

    pub fn is_address(self) -> bool {
        !matches!(self, Self::Prose | Self::Other)
    }
}

/// A span with its role.
#[derive(Debug, Clone)]
pub struct Part {
    pub words: Range<usize>,
    pub role: Role,
    pub confidence: f32,
}

pub struct Order<'a> {
    pub text: &'a Scanned<'a>,
    /// In text order.
    pub parts: SmallVec<[Part; 16]>,
    pub has_village: bool,
}

impl<'a> Order<'a> {
    pub fn new(text: &'a Scanned<'a>, spans: &[Span], pins: &[Pin], roles: &[Role]) -> Self {
        let mut parts = SmallVec::<[Part; 16]>::new();
        for span in spans {
            parts.push(Part {
                words: span.words.clone(),
                role: roles[span.label],
                confidence: span.confidence,
            });
        }
        if !pins.is_empty() {
            parts.extend(pins.iter().map(|pin| Part {
                words: pin.words.clone(),
                role: Role::Other,
                confidence: 1.0,
            }));
            sort::by_key(&mut parts, |part| part.words.start as u64);
        }
        let has_village = parts.iter().any(|part| part.role == Role::Region(Level::Village));
        Self { text, parts, has_village }
    }

    /// The mentions that lie inside some words.
    pub fn mentions(&self, words: Range<usize>) -> impl Iterator<Item = &'a Mention> + use<'a> {
        let all = &self.text.mentions;
        let from = &all[all.partition_point(|mention| mention.words.start < words.start)..];
        let starting = from.iter().take_while(move |mention| mention.words.start < words.end);
        starting.filter(move |mention| mention.words.end <= words.end)
    }

    /// The parts that share a word with `words`.
    pub fn overlapping(&self, words: &Range<usize>) -> &[Part] {
        let from = &self.parts[self.parts.partition_point(|part| part.words.end <= words.start)..];
        &from[..from.iter().take_while(|part| part.words.start < words.end).count()]
    }

    /// The part that holds the word before this one.
    pub fn before(&self, word: usize) -> Option<&Part> {
        self.overlapping(&(word.checked_sub(1)?..word)).first()
    }

    pub fn is_near_address(&self, words: &Range<usize>) -> bool {
        let around = words.start.saturating_sub(NEAR + 1)..words.end + NEAR + 1;
        self.overlapping(&around).iter().any(|part| part.role.is_address())
    }

    /// Whether a comma, a line break or the text's edge stands on both sides.
    pub fn is_set_apart(&self, words: &Range<usize>) -> bool {
        (words.start == 0 || self.text[words.start].before.separates())
            && (words.end == self.text.len() || self.text[words.end - 1].after.separates())
    }
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

pub fn covers(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

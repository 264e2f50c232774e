//! The words that may name a region, and what speaks for them whichever region that is.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Resolver,
    features::{Feature, Tally, length},
    order::{Order, Part, Role, covers},
};
use crate::{
    region::{
        Level, Marker,
        mentions::{Mention, misread_letter},
        names::Entry,
    },
    text::{Gap, Kind, combine},
};

/// The most candidates of one order, which keeps the time linear.
pub const CANDIDATES: usize = 64;
/// The tagger's confidence from which an unmarked name can contradict others.
const FIRM: f32 = 0.8;
/// The tagger's confidence from which a note, a person or a building is never a region.
const NOT_MISTAGGED: f32 = 0.95;

pub type Candidates<'a> = SmallVec<[Candidate<'a>; 12]>;

#[derive(Clone)]
pub struct Candidate<'a> {
    pub words: Range<usize>,
    /// The regions that have this name, or the districts that have this postcode.
    pub entries: &'a [Entry],
    pub is_postcode: bool,
    /// One of the features from `Tagged` to `Mistagged`.
    pub standing: Feature,
    /// The level of the span that it is all of, and the tagger's confidence in that.
    pub tagged: Option<(Level, f32)>,
    pub marker: Option<Marker>,
    /// The only level that it can have.
    pub only: Option<Level>,
    /// Equal for equal words.
    pub phrase: u32,
    pub letters: usize,
    /// The regions whose name is that of the street just before it.
    pub road: &'a [Entry],
    /// The logarithms of how many regions have its name, and of how often that strays.
    pub namesakes: f32,
    pub strays: f32,
    is_set_apart: bool,
    is_generic: bool,
    pub is_in_longer: bool,
}

impl Candidate<'_> {
    /// The level at which it is firmly a region's name, so that a chain without it is contradicted.
    pub fn firm(&self) -> Option<Level> {
        let (level, confidence) = self.tagged?;
        self.marker.map(|marker| marker.level).or((confidence >= FIRM).then_some(level))
    }

    /// Whether it is a whole span's name, of which the other is a part.
    pub fn outweighs(&self, other: &Self) -> bool {
        self.tagged.is_some() && self.words != other.words && covers(&self.words, &other.words)
    }

    #[inline]
    pub fn describe(&self, tally: &mut impl Tally) {
        if self.is_postcode {
            return tally.flag(Feature::UntaggedPostcode, self.standing == Feature::Untagged);
        }
        tally.add(self.standing, 1.0);
        if let Some((_, confidence)) = self.tagged {
            tally.add(Feature::Sure, confidence);
            tally.add(Feature::Letters, length(self.letters));
        } else {
            tally.add(Feature::UntaggedLetters, length(self.letters));
            tally.flag(Feature::SetApart, self.is_set_apart);
        }
        tally.flag(Feature::FurtherWords, self.words.len() > 1);
        tally.flag(Feature::Generic, self.is_generic);
        tally.flag(Feature::InLongerName, self.is_in_longer);
    }
}

impl Resolver {
    /// Adds the order's mentions, but for those that its spans rule out.
    pub(super) fn add_candidates<'a>(&'a self, order: &Order, candidates: &mut Candidates<'a>) {
        for mention in &order.text.mentions {
            let found = match mention.is_postcode() {
                true => self.postcode(order, mention),
                false => self.name(order, mention.words.clone(), mention.supported != 0),
            };
            let Some(mut candidate) = found else { continue };
            candidate.entries = self.regions.entries(mention);
            if candidate.entries.len() > 1 {
                candidate.namesakes = (candidate.entries.len() as f32).ln();
            }
            // A name does not stray where another bears it out, or where its title does: `Kota Banjar`.
            let is_titled = candidate.marker.is_some_and(|marker| marker.title.is_some());
            if mention.supported == 0 && !is_titled && !candidate.is_postcode {
                candidate.strays = self.usage.strays(order.text, mention.words.clone()).as_region;
            }
            for earlier in candidates.iter_mut() {
                earlier.is_in_longer |= candidate.outweighs(earlier);
                candidate.is_in_longer |= earlier.outweighs(&candidate);
                // `Kec. Gambir, Kec. Gambir` says one thing twice, and names no village.
                if earlier.phrase == candidate.phrase
                    && earlier.words != candidate.words
                    && earlier.marker == candidate.marker
                    && let Some(marker) = candidate.marker
                {
                    (earlier.only, candidate.only) = (Some(marker.level), Some(marker.level));
                }
            }
            candidates.push(candidate);
            if candidates.len() == CANDIDATES {
                break;
            }
        }
    }

    /// An untagged number counts only straight after a part of the address, unlike a price.
    fn postcode<'a>(&self, order: &Order, mention: &Mention) -> Option<Candidate<'a>> {
        let (words, word) = (&mention.words, &order.text[mention.words.start]);
        let follows_address = order.before(words.start).is_some_and(|part| part.role.is_address());
        let standing = match order.overlapping(words).first().map(|part| part.role) {
            Some(Role::Postcode | Role::Region(_) | Role::Hamlet) => Feature::Tagged,
            None if follows_address && word.before.has(Gap::SPACE | Gap::COMMA | Gap::LINE) => {
                Feature::Untagged
            }
            _ => return None,
        };
        Some(Candidate { is_postcode: true, ..bare(order, words.clone(), standing) })
    }

    /// Some words as a name, if they can be one. `is_supported` if another mention bears them out.
    pub(super) fn name<'a>(
        &'a self,
        order: &Order,
        words: Range<usize>,
        is_supported: bool,
    ) -> Option<Candidate<'a>> {
        let own = order.overlapping(&words);
        let is_open = own.iter().all(|part| matches!(part.role, Role::Region(_) | Role::Hamlet));
        let is_mistagged = is_supported
            && matches!(own, [part] if part.words == words
                && part.confidence < NOT_MISTAGGED
                && matches!(part.role, Role::Prose | Role::Building | Role::Country));
        // The digits in `B0g0r` look like a block's or a house's number.
        let is_misread = words.len() > 2
            && words.clone().any(|word| misread_letter(order.text, word).is_some())
            && own.iter().all(|part| covers(&words, &part.words));
        let is_mistagged = is_mistagged || (is_misread && !is_open);
        if !is_open && !is_mistagged {
            return None;
        }
        let marker = self.regions.marker(order.text, &words);
        let first = &order.text[words.start];
        let is_generic =
            words.len() == 1 && (self.regions.generic.has(first) || self.regions.markers.has(first));
        let region = own.iter().find(|part| part.role.level().is_some());
        let standing = match (region, own.first()) {
            _ if is_mistagged => Feature::Mistagged,
            (Some(_), _) if own.iter().all(|part| covers(&words, &self.without_markers(order, part))) => {
                Feature::Tagged
            }
            _ if is_generic && marker.is_none() => return None,
            (Some(_), _) if own.iter().any(|part| covers(&words, &part.words)) => Feature::Joined,
            // Half of a name is not a name: there is no province in `Jakarta Selatan`.
            (Some(part), _) if part.words.contains(&words.end) && self.is_qualifier(order, words.end) => {
                return None;
            }
            (Some(_), _) => Feature::Part,
            (None, Some(hamlet)) => hamlet_standing(order, hamlet, &words, marker)?,
            (None, None) if marker.is_some() || order.is_near_address(&words) => Feature::Untagged,
            (None, None) => return None,
        };
        let whole = region.filter(|_| standing == Feature::Tagged);
        Some(Candidate {
            tagged: whole.and_then(|part| Some((part.role.level()?, part.confidence))),
            marker,
            only: (standing == Feature::MarkedHamlet).then_some(Level::Village),
            road: self.road_before(order, words.start),
            is_generic,
            ..bare(order, words, standing)
        })
    }

    /// A span's words without the markers that the tagger took in at its ends.
    pub(super) fn without_markers(&self, order: &Order, part: &Part) -> Range<usize> {
        let (text, mut words) = (order.text, part.words.clone());
        while words.len() > 1
            && self.regions.markers.get(&text[words.end - 1]).is_some_and(|marker| marker.follows)
        {
            words.end -= 1;
        }
        // `Kota Baru` is a name.
        if words.len() > 1
            && self.regions.markers.has(&text[words.start])
            && !self.is_qualifier(order, words.start + 1)
        {
            words.start += 1;
        }
        words
    }

    /// Whether a word only tells the name before it from its namesakes.
    fn is_qualifier(&self, order: &Order, word: usize) -> bool {
        let word = &order.text[word];
        !word.before.separates() && self.regions.generic.has(word) && !self.regions.markers.has(word)
    }

    /// The regions whose name ends the street that runs straight up to a word.
    fn road_before(&self, order: &Order, word: usize) -> &[Entry] {
        let street = order.before(word).filter(|part| part.role == Role::Street && part.words.end == word);
        let Some(street) = street.filter(|_| !order.text[word].before.separates()) else { return &[] };
        let town = order.mentions(street.words.clone()).find(|town| {
            town.words.end == word
                && town.levels & (Level::Regency.bit() | Level::District.bit()) != 0
                && self.usage.follows_street_word(order.text, town.words.start)
        });
        town.map_or(&[], |town| self.regions.entries(town))
    }
}

/// A hamlet that is called one still points to the village of its name, but only if none is given.
fn hamlet_standing(
    order: &Order,
    hamlet: &Part,
    words: &Range<usize>,
    marker: Option<Marker>,
) -> Option<Feature> {
    let first = hamlet.words.start;
    let is_marked = first > 0
        && marker.is_none()
        && order.before(first).is_none()
        && order.text[first - 1].kind == Kind::Letters
        && !order.text[first].before.separates();
    match (*words == hamlet.words, is_marked, order.has_village) {
        (true, true, true) => None,
        (true, true, false) => Some(Feature::MarkedHamlet),
        (true, false, false) => Some(Feature::BareHamlet),
        _ => Some(Feature::InHamlet),
    }
}

fn bare<'a>(order: &Order, words: Range<usize>, standing: Feature) -> Candidate<'a> {
    Candidate {
        entries: &[],
        is_postcode: false,
        standing,
        tagged: None,
        marker: None,
        only: None,
        phrase: order.text[words.clone()].iter().fold(0, |hash, word| combine(hash, word.hash)) as u32,
        letters: order.text.phrase(words.clone()).len() + 1 - words.len(),
        road: &[],
        is_set_apart: order.is_set_apart(&words),
        is_generic: false,
        is_in_longer: false,
        namesakes: 0.0,
        strays: 0.0,
        words,
    }
}

//! What in an order speaks against the best chain of names.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    candidates::Candidate,
    chains::{Chain, Ranking},
    matches::{Match, Matches},
    order::Order,
};
use crate::{
    region::{Id, Level},
    text::Gap,
};

/// The most villages that a rare name has.
const RARE: usize = 3;
/// The tagger's confidence from which an unmarked name that no region has is reported.
const SURE: f32 = 0.9;

/// A firm name that belongs elsewhere.
pub struct Conflict {
    pub words: Range<usize>,
    pub level: Option<Level>,
    /// The best region that it would fit.
    pub other: Id,
}

impl Matches<'_> {
    /// A place beside an unmarked village that the text names as well: a neighbour, or where no
    /// district is named, the district of the postcode.
    pub fn rival(&self, order: &Order, chain: &Chain) -> Option<Id> {
        let own = chain.iter().find(|one| one.level == Level::Village).filter(|own| !own.is_marked)?;
        let has_district = chain.iter().any(|one| one.level == Level::District);
        let others =
            self.all.iter().filter(|other| other.is_exact && !self.resolver.regions.holds(other.id, own.id));
        for other in others {
            let is_rival = match other.level {
                Level::Village => other.id.branch() == own.id.branch() && stands_alone(order, chain, other),
                level => other.is_postcode && level == Level::District && !has_district,
            };
            if is_rival {
                return Some(other.id);
            }
        }
        None
    }

    /// The highest firm name that the chain leaves out, or else a regency's name with the wrong title.
    pub fn conflict(&self, order: &Order, ranking: &Ranking, chain: &Chain) -> Option<Conflict> {
        let unused =
            self.candidates.iter().filter(|name| !chain.iter().any(|used| used.overlaps(&name.words)));
        let conflicts = unused.filter_map(|name| self.contradiction(name, ranking, chain));
        conflicts.min_by_key(|conflict| conflict.level).or_else(|| self.other_title(order, chain))
    }

    fn contradiction(&self, name: &Candidate, ranking: &Ranking, chain: &Chain) -> Option<Conflict> {
        let (regions, level) = (&self.resolver.regions, name.firm()?);
        let own =
            self.all.iter().filter(|one| one.is_exact && one.level == level && one.words() == name.words);
        let own: SmallVec<[Id; 8]> = own.map(|one| one.id).collect();
        // A second name beside the village's is a hamlet's, and hamlets share the common names of villages.
        let has_village = chain.iter().any(|one| one.level == Level::Village);
        if level == Level::Village && (has_village || (name.marker.is_none() && own.len() > RARE)) {
            return None;
        }
        let mut fitting = ranking.iter().filter(|(id, _)| own.iter().any(|&outer| regions.holds(outer, *id)));
        let other = fitting.next()?.0;
        (other != ranking[0].0).then(|| Conflict { words: name.words.clone(), level: Some(level), other })
    }

    /// A name marked as a city's whose chain runs through the regency beside it, or the reverse.
    fn other_title(&self, order: &Order, chain: &Chain) -> Option<Conflict> {
        let tree = &self.resolver.regions.tree;
        let chosen = chain.iter().find(|one| one.level == Level::Regency && !one.is_postcode)?;
        let name = &self.candidates[usize::from(chosen.candidate)];
        let title = Some(name.marker?.title?);
        // Before a colon, a marker only names a form's field.
        if tree.title(chosen.id) == title || order.text[name.words.start].before.has(Gap::COLON) {
            return None;
        }
        let twin = self
            .all
            .iter()
            .find(|one| one.is_exact && one.words() == name.words && tree.title(one.id) == title)?;
        Some(Conflict { words: name.words.clone(), level: name.firm(), other: twin.id })
    }

    /// The highest name that is marked or surely tagged, and that no region in the chosen one has.
    pub fn unknown(&self, chain: &Chain, region: Option<Id>) -> Option<(Range<usize>, Level)> {
        let mut highest: Option<(Range<usize>, Level)> = None;
        for name in &self.candidates {
            let (Some(level), Some((_, confidence))) = (name.firm(), name.tagged) else { continue };
            // An unmarked name beside another of its level is a smaller place's.
            let is_claimed = name.marker.is_some()
                || (confidence >= SURE && !chain.iter().any(|one| one.level == level && !one.is_postcode));
            let is_known = chain.iter().any(|used| used.overlaps(&name.words) || used.phrase == name.phrase)
                || self.all.iter().any(|one| one.overlaps(&name.words) && self.goes_with(one.id, region));
            if is_claimed && !is_known && highest.as_ref().is_none_or(|(_, other)| level < *other) {
                highest = Some((name.words.clone(), level));
            }
        }
        highest
    }

    fn goes_with(&self, id: Id, region: Option<Id>) -> bool {
        let regions = &self.resolver.regions;
        region.is_none_or(|region| regions.holds(region, id) || regions.holds(id, region))
    }
}

/// Whether a name is set off from the words before it, and is not one of the chain's said twice.
fn stands_alone(order: &Order, chain: &Chain, name: &Match) -> bool {
    (name.is_marked || name.start == 0 || order.text[name.start as usize].before.separates())
        && chain
            .iter()
            .all(|used| !used.overlaps(&name.words()) && (name.is_marked || used.phrase != name.phrase))
}

//! What in a text speaks against the best chain of names.

use smallvec::SmallVec;

use super::{
    Id, Level, Regions,
    chains::{Chain, Chains, Clue, Link, Ranking},
};
use crate::text::{Gap, Words};

/// The most villages that a rare name has.
const RARE: usize = 3;

impl Regions {
    /// A place beside an unmarked village that the text names as well: a neighbour, or where no
    /// district is named, the district of the postcode.
    pub(super) fn rival(&self, words: &Words, chains: &Chains, chain: &Chain) -> Option<Id> {
        let own = chain.iter().find(|link| link.level == Level::Village).filter(|own| !own.is_marked)?;
        let has_district = chain.iter().any(|link| link.level == Level::District);
        // A name that the chain has elsewhere is only said twice.
        let is_apart = |link: &Link, used: &Link| {
            !used.overlaps(&link.words())
                && (link.is_marked || words.phrase(used.words()) != words.phrase(link.words()))
        };
        let stands_alone =
            |link: &Link| link.is_marked || link.start == 0 || words[link.start as usize].before.separates();
        let is_rival = |link: &&Link| match link.level {
            _ if !link.is_exact || self.holds(link.id, own.id) => false,
            Level::Village => {
                link.id.branch() == own.id.branch()
                    && stands_alone(link)
                    && chain.iter().all(|used| is_apart(link, used))
            }
            level => link.is_postcode && level == Level::District && !has_district,
        };
        chains.links.iter().find(is_rival).map(|link| link.id)
    }

    /// The highest firm name that the chain leaves out, and the best region that it would fit.
    pub(super) fn conflict<'a>(
        &self,
        chains: &Chains,
        ranking: &Ranking,
        chain: &Chain,
        names: &'a [Clue],
    ) -> Option<(&'a Clue, Id)> {
        let is_used = |name: &Clue| chain.iter().any(|link| link.overlaps(&name.words));
        let has_village = chain.iter().any(|link| link.level == Level::Village);
        let contradictions = names.iter().filter(|name| !is_used(name)).filter_map(|name| {
            // A second name beside the village's is a hamlet's.
            let level = name.firm.filter(|&level| level != Level::Village || !has_village)?;
            let is_own = |link: &&Link| link.is_exact && link.level == level && link.words() == name.words;
            let own: SmallVec<[Id; 8]> = chains.links.iter().filter(is_own).map(|link| link.id).collect();
            // Hamlets share the common names of villages.
            if level == Level::Village && !name.is_marked && own.len() > RARE {
                return None;
            }
            let fits = |&&(id, _): &&(Id, f32)| own.iter().any(|&outer| self.tree.holds(outer, id));
            let other = ranking.iter().find(fits)?.0;
            (!own.iter().any(|&outer| self.tree.holds(outer, ranking[0].0))).then_some((name, other))
        });
        contradictions.min_by_key(|(name, _)| name.firm)
    }

    /// A name marked as a city's whose chain runs through the regency beside it, or the reverse.
    pub(super) fn other_title<'a>(
        &self,
        words: &Words,
        chains: &Chains,
        chain: &Chain,
        names: &'a [Clue],
    ) -> Option<(&'a Clue, Id)> {
        let chosen = chain.iter().find(|link| link.level == Level::Regency && !link.is_postcode)?;
        // Before a colon, a marker only names a form's field.
        let is_titled =
            |name: &&Clue| name.title.is_some() && !words[name.words.start].before.has(Gap::COLON);
        let name = names.iter().filter(is_titled).find(|name| name.words == chosen.words())?;
        let is_twin = |link: &&Link| {
            link.is_exact && link.words() == name.words && self.tree.title(link.id) == name.title
        };
        chains
            .links
            .iter()
            .find(is_twin)
            .filter(|_| self.tree.title(chosen.id) != name.title)
            .map(|twin| (name, twin.id))
    }
}

//! A candidate read as one region.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Resolver,
    candidates::{Candidate, Candidates},
    features::{Feature, Tally, length},
    order::{Order, overlap},
};
use crate::region::{Id, Level, fuzzy::Spelling};

#[derive(Debug, Clone, Copy)]
pub struct Match {
    pub id: Id,
    pub level: Level,
    pub start: u32,
    pub end: u32,
    pub is_postcode: bool,
    /// Whether the words are a proper name of the region, without a mistake.
    pub is_exact: bool,
    pub is_marked: bool,
    pub(super) spelling: Spelling,
    /// Its candidate's index and phrase.
    pub(super) candidate: u8,
    pub(super) phrase: u32,
    pub(super) weight: f32,
}

impl Match {
    pub fn words(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn overlaps(&self, words: &Range<usize>) -> bool {
        overlap(&self.words(), words)
    }
}

/// An order's candidates, and those of their matches that speak for a region at all.
pub struct Matches<'a> {
    pub resolver: &'a Resolver,
    pub candidates: Candidates<'a>,
    pub all: SmallVec<[Match; 32]>,
}

impl<'a> Matches<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        Self { resolver, candidates: Candidates::new(), all: SmallVec::new() }
    }

    /// Reads each candidate as each region of its name, or each district of its postcode.
    pub fn find(&mut self, order: &Order) {
        let resolver = self.resolver;
        resolver.add_candidates(order, &mut self.candidates);
        for at in 0..self.candidates.len() {
            let Candidate { entries, is_postcode, .. } = self.candidates[at];
            let (weight, is_titled) = (self.weight(at), self.is_titled(at));
            let mut last_regency = None;
            for entry in entries {
                let spelling = match entry.is_loose() {
                    true => Spelling::Loose,
                    false if is_titled && resolver.regions.level(entry.id()) > Level::Regency => {
                        Spelling::Namesake
                    }
                    false => Spelling::Exact,
                };
                self.push(at, weight, entry.id(), spelling);
                // A postcode that is a little off still tells the regency.
                if is_postcode
                    && let Some(regency) = resolver.regions.tree.parent(entry.id())
                    && last_regency.replace(regency) != Some(regency)
                {
                    self.push(at, weight, regency, spelling);
                }
            }
        }
    }

    /// Reads a candidate as one more region, unless its words are read as that one already.
    pub fn add(&mut self, candidate: usize, id: Id, spelling: Spelling) {
        let words = &self.candidates[candidate].words;
        if self.all.iter().any(|known| known.id == id && known.words() == *words) {
            return;
        }
        let known = self.all.len();
        self.push(candidate, self.weight(candidate), id, spelling);
        if self.all.len() > known {
            self.weaken_parts_of(candidate);
        }
    }

    /// Once `psr kms` is a name, `psr` is less likely to be one. A match stays, however weak.
    fn weaken_parts_of(&mut self, longer: usize) {
        let cost = self.resolver.weights.score(|score| score.add(Feature::InLongerName, 1.0));
        for at in 0..self.candidates.len() {
            if !self.candidates[at].is_in_longer && self.candidates[longer].outweighs(&self.candidates[at]) {
                self.candidates[at].is_in_longer = true;
                for found in self.all.iter_mut().filter(|found| usize::from(found.candidate) == at) {
                    found.weight = (found.weight + cost).max(0.0);
                }
            }
        }
    }

    fn weight(&self, candidate: usize) -> f32 {
        self.resolver.weights.score(|score| self.candidates[candidate].describe(score))
    }

    /// Whether a candidate is a regency's name after that regency's own title.
    fn is_titled(&self, candidate: usize) -> bool {
        let Candidate { entries, marker, .. } = self.candidates[candidate];
        let Some(title) = marker.and_then(|marker| marker.title) else { return false };
        entries
            .iter()
            .any(|entry| !entry.is_loose() && self.resolver.regions.tree.title(entry.id()) == Some(title))
    }

    #[inline]
    fn push(&mut self, at: usize, weight: f32, id: Id, spelling: Spelling) {
        let (candidate, level) = (&self.candidates[at], self.resolver.regions.level(id));
        if candidate.only.is_some_and(|only| only != level) {
            return;
        }
        let mut found = Match {
            id,
            level,
            start: candidate.words.start as u32,
            end: candidate.words.end as u32,
            is_postcode: candidate.is_postcode,
            is_exact: spelling == Spelling::Exact,
            is_marked: candidate.marker.is_some(),
            spelling,
            candidate: at as u8,
            phrase: candidate.phrase,
            weight,
        };
        found.weight += self.resolver.weights.score(|score| self.describe_reading(&found, score));
        if found.weight > 0.0 {
            self.all.push(found);
        }
    }

    /// All the features of a match.
    pub fn describe(&self, found: &Match, tally: &mut impl Tally) {
        self.candidates[usize::from(found.candidate)].describe(tally);
        self.describe_reading(found, tally);
    }

    /// The features that depend on the region.
    #[inline]
    fn describe_reading(&self, found: &Match, tally: &mut impl Tally) {
        use Feature::*;
        let (candidate, regions) = (&self.candidates[usize::from(found.candidate)], &self.resolver.regions);
        let (id, level) = (found.id, found.level);
        if found.is_postcode {
            return tally.add(if level == Level::District { PostcodeDistrict } else { PostcodeRegency }, 1.0);
        }
        tally.add([Province, Regency, District, Village][level as usize], 1.0);
        tally.add(
            [RegencyStrays, RegencyStrays, DistrictStrays, VillageStrays][level as usize],
            candidate.strays,
        );
        if level >= Level::District {
            tally.add(
                if level == Level::Village { VillageNamesakes } else { DistrictNamesakes },
                candidate.namesakes,
            );
        }
        tally.flag(TaggedLevel, candidate.tagged.is_some_and(|(tagged, _)| tagged == level));
        if let Some(marker) = candidate.marker {
            tally.add(if marker.level == level { MarkedLevel } else { OtherLevelMarked }, 1.0);
        }
        if level == Level::Regency {
            match candidate.marker.and_then(|marker| marker.title) {
                Some(title) => tally.flag(OtherTitle, regions.tree.title(id) != Some(title)),
                None => tally.add(BareTitle, regions.log_weight(id)),
            }
        }
        if !candidate.road.is_empty() && matches!(level, Level::Regency | Level::District) {
            tally.flag(RoadEnd, self.is_road_end(candidate, id));
        }
        match found.spelling {
            Spelling::Exact => {}
            Spelling::Namesake => tally.add(TitledNamesake, 1.0),
            Spelling::Loose => tally.add(if level == Level::Village { LooseVillage } else { Loose }, 1.0),
            Spelling::Misspelt { mistakes } => {
                tally.add(Misspelt, 1.0);
                tally.add(Mistakes, mistakes.into());
                tally.add(InexactLetters, length(candidate.letters));
            }
            Spelling::Shortened { vowels, consonants } => {
                tally.add(Shortened, 1.0);
                tally.add(OmittedVowels, vowels.into());
                tally.add(OmittedConsonants, consonants.into());
                tally.add(InexactLetters, length(candidate.letters));
            }
        }
    }

    /// Whether the street before a name is called after a town in the region's province but not in its regency.
    fn is_road_end(&self, candidate: &Candidate, id: Id) -> bool {
        let regions = &self.resolver.regions;
        let towns = candidate.road.iter().map(|entry| entry.id()).filter(|town| !town.is_village());
        let nearest =
            towns.filter_map(|town| regions.around(town, id)).map(|around| regions.level(around)).max();
        nearest == Some(Level::Province)
    }
}

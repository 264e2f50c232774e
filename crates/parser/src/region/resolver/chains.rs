//! Scores each region that an order may mean by its best chain: a name for it, and for the levels above.
//!
//! Scores are log-odds against "the text names no region".

use smallvec::SmallVec;

use super::{
    features::{Feature, Tally},
    matches::{Match, Matches},
};
use crate::{
    region::{Id, Level, best_first},
    sort,
};

/// The most matches of one region that a chain tries.
const TRIED: usize = 3;
/// The most matches of a chain with its repeats.
const LONGEST: usize = 14;
/// A match below this weight may cost a chain more than it adds.
const WEAK: f32 = 3.0;

/// A chain has at most one match in each slot: one for each level, then these.
const SECOND_NAME: usize = 4;
const POSTCODE: usize = 5;
const SLOTS: usize = 6;

/// The matches that each slot may take, the weightiest first.
type Options<'a> = [&'a [Match]; SLOTS];
type Choice<'a> = [Option<&'a Match>; SLOTS];

/// Matches in text order.
pub type Chain = SmallVec<[Match; 6]>;

/// Regions with their scores, the best first.
pub type Ranking = SmallVec<[(Id, f32); 16]>;

impl Matches<'_> {
    /// Every region that has a match.
    pub fn rank(&mut self) -> Ranking {
        // By region, then postcodes before names, then the weightiest first.
        sort::by_key(&mut self.all, |one| {
            (u64::from(one.id.0) << 1 | u64::from(!one.is_postcode)) << 32 | sort::highest_first(one.weight)
        });
        let mut ranking = Ranking::new();
        // Ids sort as a walk down the tree does, so the regions above the next one are a stack.
        let mut above = SmallVec::<[&[Match]; 4]>::new();
        for own in self.all.chunk_by(|a, b| a.id == b.id) {
            let id = own[0].id;
            while above.last().is_some_and(|last| !self.resolver.regions.holds(last[0].id, id)) {
                above.pop();
            }
            above.push(own);
            let score = match above[..] {
                [[only]] => self.score_alone(only),
                _ => self.best(id, &options(&above)).0,
            };
            ranking.push((id, self.resolver.regions.prior(id) + score));
        }
        sort::by_key(&mut ranking, best_first);
        ranking
    }

    /// What [`Self::best`] gives for a chain of one match. Most regions of a common name have no more.
    fn score_alone(&self, only: &Match) -> f32 {
        let mut choice = Choice::default();
        choice[if only.is_postcode { POSTCODE } else { only.level as usize }] = Some(only);
        self.score(&choice) + self.title_score(only.id)
    }

    #[inline]
    fn score(&self, choice: &Choice) -> f32 {
        let weight: f32 = choice.iter().flatten().map(|one| one.weight).sum();
        weight + self.resolver.weights.score(|score| describe_shape(choice, score))
    }

    fn title_score(&self, id: Id) -> f32 {
        self.resolver
            .weights
            .score(|score| score.add(Feature::InTitled, self.resolver.regions.log_weight(id)))
    }

    /// The score of a region that no name is read as, from the names above it.
    pub fn score_unnamed(&self, id: Id) -> f32 {
        self.resolver.regions.prior(id) + self.best(id, &options(&self.lineage(id))).0
    }

    /// The best chain down to a region, with the tagged names that only repeat one of its regions.
    pub fn chain(&self, id: Id) -> Chain {
        let (lineage, mut chain) = (self.lineage(id), Chain::new());
        for &name in self.best(id, &options(&lineage)).1.iter().flatten() {
            chain.push(*name);
        }
        for &own in lineage.iter().rev() {
            for repeat in own {
                if chain.len() < LONGEST
                    && self.candidates[usize::from(repeat.candidate)].standing == Feature::Tagged
                    && !chain.iter().any(|used| used.overlaps(&repeat.words()))
                {
                    chain.push(*repeat);
                }
            }
        }
        sort::by_key(&mut chain, |one| one.start.into());
        chain
    }

    /// The features of the best chain down to a region.
    pub fn describe_chain(&self, id: Id, tally: &mut impl Tally) {
        let choice = self.best(id, &options(&self.lineage(id))).1;
        for found in choice.iter().flatten() {
            self.describe(found, tally);
        }
        describe_shape(&choice, tally);
        tally.add(Feature::InTitled, self.resolver.regions.log_weight(id));
    }

    /// A region's own matches, once they are ranked.
    pub fn of(&self, id: Id) -> &[Match] {
        let from = &self.all[self.all.partition_point(|one| one.id < id)..];
        &from[..from.iter().take_while(|one| one.id == id).count()]
    }

    /// The matches of a region and of each above it that has any, the highest first.
    fn lineage(&self, id: Id) -> SmallVec<[&[Match]; 4]> {
        let mut lineage = SmallVec::new();
        for region in self.resolver.regions.tree.lineage(id) {
            if let own @ [_, ..] = self.of(region) {
                lineage.push(own);
            }
        }
        lineage.reverse();
        lineage
    }

    fn best<'m>(&self, id: Id, options: &Options<'m>) -> (f32, Choice<'m>) {
        let level = self.resolver.regions.level(id);
        let mut best = (f32::NEG_INFINITY, Choice::default());
        self.choose(options, level as usize, &mut Choice::default(), 0, &mut best);
        best.0 += self.title_score(id);
        best
    }

    /// Tries each way to fill the slots from `slot` on. The slot `own` is filled if it has an option.
    fn choose<'m>(
        &self,
        options: &Options<'m>,
        own: usize,
        choice: &mut Choice<'m>,
        slot: usize,
        best: &mut (f32, Choice<'m>),
    ) {
        let Some(slot) = (slot..SLOTS).find(|&slot| !options[slot].is_empty()) else {
            let score = self.score(choice);
            if score > best.0 {
                *best = (score, *choice);
            }
            return;
        };
        // Leaving a slot empty pays only if its matches are weak, or have words that another slot needs.
        let mut is_settled = false;
        for option in options[slot] {
            let is_taken = choice.iter().flatten().any(|used| used.overlaps(&option.words()));
            let first_name = choice[Level::Regency as usize];
            if is_taken
                || (slot == SECOND_NAME && first_name.is_none_or(|first| first.phrase == option.phrase))
            {
                continue;
            }
            choice[slot] = Some(option);
            self.choose(options, own, choice, slot + 1, best);
            choice[slot] = None;
            let smaller = options[(slot + 1).min(SECOND_NAME)..SECOND_NAME].iter().copied().flatten();
            is_settled |= slot != SECOND_NAME
                && option.weight >= WEAK
                && !smaller.into_iter().any(|other| other.overlaps(&option.words()));
        }
        if slot != own && !is_settled {
            self.choose(options, own, choice, slot + 1, best);
        }
    }
}

/// From the matches of a region and of those above it, the highest first.
fn options<'a>(lineage: &[&'a [Match]]) -> Options<'a> {
    let mut options = Options::default();
    for own in lineage {
        let (postcodes, names) = own.split_at(own.iter().take_while(|one| one.is_postcode).count());
        if !postcodes.is_empty() {
            options[POSTCODE] = &postcodes[..1];
        }
        options[own[0].level as usize] = &names[..names.len().min(TRIED)];
    }
    if options[Level::Regency as usize].len() > 1 {
        options[SECOND_NAME] = options[Level::Regency as usize];
    }
    options
}

/// The features of a chain as a whole.
#[inline]
fn describe_shape(choice: &Choice, tally: &mut impl Tally) {
    let mut above: Option<&Match> = None;
    for &name in choice[..SECOND_NAME].iter().flatten() {
        if let Some(above) = above {
            tally.add(Feature::FurtherName, 1.0);
            tally.add(Feature::Skipped, f32::from(name.level as u8 - above.level as u8 - 1));
            tally.flag(Feature::Reversed, above.start < name.start);
            tally.flag(Feature::Echo, above.phrase == name.phrase);
        } else {
            tally.flag(Feature::NoRegency, name.level == Level::District);
            tally.flag(Feature::OnlyVillage, name.level == Level::Village);
        }
        above = Some(name);
    }
    tally.flag(Feature::SecondName, choice[SECOND_NAME].is_some());
}

//! Decides which region an order means.
//!
//! Mentions that the spans allow are `candidates`. Each is read as the regions of its name (`matches`),
//! and matches that lie in one another form `chains`, scored by fitted `features`. Where the best chain
//! leaves a name out, it is looked for `misspelt`; where the regency stays in doubt, streets give `hints`.
//! The scores then become an answer (`decide`).

mod abroad;
mod candidates;
mod chains;
mod decide;
mod doubts;
pub mod features;
mod hints;
mod matches;
mod misspelt;
mod order;

use std::{ops::Range, sync::Arc};

use abroad::Abroad;
use chains::{Chain, Ranking};
use decide::{Shares, decide};
use features::{Feature, Weights};
use hints::Hints;
pub use matches::Match;
use matches::Matches;
use order::{Order, Role};
use smallvec::SmallVec;

use super::{Id, Level, Regions, Scanned, usage::Usage};
use crate::{Pack, Position, Result, position::Pin, tagger::Span};

const ALTERNATIVES: usize = 5;
/// The probability of a regency from which no hint is looked for.
const SETTLED: f32 = 0.99;

#[derive(Default)]
pub struct Resolution {
    /// The deepest region that is likely enough, and its probability.
    pub region: Option<(Id, f32)>,
    /// How the names are best read. It may go deeper than `region`, and is empty where only streets give that.
    pub chain: Chain,
    pub alternatives: SmallVec<[(Id, f32); ALTERNATIVES]>,
    pub is_ambiguous: bool,
    /// The words of a name that belongs elsewhere, and the region that they do not fit.
    pub conflict: Option<(Range<usize>, Id)>,
    /// The words that name another country or one of its cities. There is then no region.
    pub abroad: Option<Range<usize>>,
    /// The words of a name that is marked or surely tagged as this level, and that no region there has.
    pub unknown: Option<(Range<usize>, Level)>,
    /// The point that a Plus Code, a map link or coordinates give.
    pub position: Option<Position>,
    /// How many kilometres the position lies from the region, if that is too far to be in it.
    pub position_mismatch: Option<f32>,
}

/// What training needs to know of an order: the features behind each score.
pub struct Explanation {
    /// Each region that was ranked.
    pub ranked: Vec<(Id, Vec<(Feature, f32)>)>,
    /// The chosen region, with the features of its confidence.
    pub chosen: Option<(Id, Vec<(Feature, f32)>)>,
}

pub struct Resolver {
    regions: Arc<Regions>,
    pub weights: Weights,
    pub usage: Usage,
    abroad: Abroad,
    /// The role of each of the pack's labels.
    roles: Vec<Role>,
}

impl Resolver {
    pub fn open(pack: &Pack, regions: Arc<Regions>) -> Result<Self> {
        Ok(Self {
            weights: Weights::open(pack)?,
            usage: Usage::open(pack, &regions),
            abroad: Abroad::new(&regions.vocabulary),
            roles: pack.manifest.labels.iter().map(|label| Role::of(label)).collect(),
            regions,
        })
    }

    /// Resolves a text that is one order. Its spans and its pins are in text order and apart.
    pub fn resolve(&self, text: &Scanned, spans: &[Span], pins: &[Pin]) -> Resolution {
        let order = Order::new(text, spans, pins, &self.roles);
        let mut matches = Matches::new(self);
        matches.find(&order);
        let (ranking, chain, _) = self.rank(&order, &mut matches);
        let mut resolution = match self.abroad.find(&order, &chain) {
            Some(words) => Resolution { abroad: Some(words), ..Resolution::default() },
            None => decide(&order, &matches, &ranking, chain).0,
        };
        let region = resolution.region.map(|(id, _)| id);
        (resolution.position, resolution.position_mismatch) = self.regions.locate(pins, region);
        resolution
    }

    /// How a text that is one order is resolved.
    pub fn explain(&self, text: &Scanned, spans: &[Span]) -> Explanation {
        let order = Order::new(text, spans, &[], &self.roles);
        let mut matches = Matches::new(self);
        matches.find(&order);
        let (ranking, chain, hints) = self.rank(&order, &mut matches);
        let mut ranked = Vec::new();
        for &(id, _) in &ranking {
            let mut features = Vec::new();
            matches.describe_chain(id, &mut features);
            hints.describe(&matches, id, &mut features);
            ranked.push((id, features));
        }
        let (resolution, choice) = decide(&order, &matches, &ranking, chain);
        let chosen = choice.map(|choice| {
            let mut features = Vec::new();
            choice.describe(&self.regions, &resolution.chain, &mut features);
            (choice.id, features)
        });
        Explanation { ranked, chosen }
    }

    /// The ranking, the best region's chain, and the hints that went into them.
    fn rank(&self, order: &Order, matches: &mut Matches) -> (Ranking, Chain, Hints) {
        let (mut ranking, mut chain) = matches.rank_forgiving(order);
        let named = ranking.first().map(|&(best, _)| best);
        let is_settled = chain.iter().any(|one| one.level == Level::Regency && one.is_marked && one.is_exact)
            || (named.and_then(|best| self.regions.regency(best)))
                .is_some_and(|regency| Shares::of(&ranking).inside(&self.regions, regency) >= SETTLED);
        if is_settled {
            return (ranking, chain, Hints::default());
        }
        let hints = Hints::find(order, matches);
        hints.apply(matches, &mut ranking);
        if let Some(&(best, _)) = ranking.first().filter(|&&(best, _)| Some(best) != named) {
            chain = matches.chain(best);
        }
        (ranking, chain, hints)
    }
}

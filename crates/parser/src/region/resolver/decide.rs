//! Turns the ranking into an answer: the deepest region that is likely enough, and the doubts about it.

use smallvec::SmallVec;

use super::{
    ALTERNATIVES, Resolution,
    chains::{Chain, Ranking},
    doubts::Conflict,
    features::{Feature, Tally},
    matches::Matches,
    order::Order,
};
use crate::{
    region::{Id, Level, Regions},
    sort,
};

/// What a province needs when it merely holds most of the places of some name.
const PROVINCE_DECIDED: f32 = 0.98;
/// The probability from which another region is an alternative, and from which it is a real doubt.
const POSSIBLE: f32 = 0.01;
const DOUBTFUL: f32 = 0.1;
/// A region that scores this far below the best has no share.
const NEGLIGIBLE: f32 = 12.0;
/// The highest log-odds that a share counts for, since people also name the wrong place.
const SUREST: f32 = 6.0;

/// The probability of each region in a ranking. What is left is that of "no region".
pub struct Shares(Ranking);

impl Shares {
    pub fn of(ranking: &Ranking) -> Self {
        let top = ranking.first().map_or(0.0, |&(_, score)| score.max(0.0));
        let (mut shares, mut total) = (Ranking::new(), 0.0);
        for &(id, score) in ranking.iter().take_while(|(_, score)| *score > top - NEGLIGIBLE) {
            let weight = (score - top).exp();
            shares.push((id, weight));
            total += weight;
        }
        total += (-top).exp();
        for (_, share) in &mut shares {
            *share /= total;
        }
        Self(shares)
    }

    /// The probability that the address lies in a region.
    pub fn inside(&self, regions: &Regions, outer: Id) -> f32 {
        let extent = regions.tree.extent(outer);
        self.0.iter().map(|(id, share)| share * f32::from((extent.start <= *id) & (*id < extent.end))).sum()
    }
}

/// The chosen region, with what its confidence depends on.
pub struct Choice {
    pub id: Id,
    share: f32,
    conflict: Option<Feature>,
}

impl Choice {
    pub fn describe(&self, regions: &Regions, chain: &Chain, tally: &mut impl Tally) {
        let level = regions.level(self.id);
        let mut own = chain.iter().filter(|one| regions.holds(self.id, one.id));
        tally.add(Feature::Confidence, 1.0);
        tally.add(Feature::ConfidenceShare, (self.share / (1.0 - self.share).max(1e-6)).ln().min(SUREST));
        tally.flag(Feature::ConfidenceVillage, level == Level::Village);
        tally.flag(Feature::ConfidenceDistrict, level == Level::District);
        tally.flag(Feature::ConfidenceProvince, level == Level::Province);
        tally.flag(Feature::ConfidenceNoName, chain.is_empty());
        tally.flag(Feature::ConfidenceOneName, chain.len() == 1);
        tally.flag(Feature::ConfidenceInexact, !chain.is_empty() && !own.any(|one| one.is_exact));
        if let Some(conflict) = self.conflict {
            tally.add(conflict, 1.0);
        }
    }
}

pub fn decide(
    order: &Order,
    matches: &Matches,
    ranking: &Ranking,
    chain: Chain,
) -> (Resolution, Option<Choice>) {
    let (regions, shares) = (&*matches.resolver.regions, Shares::of(ranking));
    let mut choice = shares.0.first().and_then(|&(best, _)| deepest(matches, &shares, &chain, best));
    if choice.is_none() && (chain.is_empty() || ranking.first().is_none_or(|&(_, score)| score <= 0.0)) {
        return (Resolution { unknown: matches.unknown(&Chain::new(), None), ..Resolution::default() }, None);
    }
    let best = ranking[0].0;
    // Another reading is a rival unless it lies on the same chain.
    let rivals = shares.0.iter().filter(|&&(id, _)| !regions.holds(id, best) && !regions.holds(best, id));
    let mut is_ambiguous =
        rivals.map(|(_, share)| share).sum::<f32>() >= DOUBTFUL || has_twin(matches, &shares, &chain);
    let conflict = choice.as_ref().and_then(|_| matches.conflict(order, ranking, &chain));
    // The two regions between which the text does not decide.
    let mut tie = None;
    if let (Some(choice), Some(conflict)) = (&mut choice, &conflict) {
        let is_village = conflict.level == Some(Level::Village);
        choice.conflict =
            Some(if is_village { Feature::ConfidenceVillageConflict } else { Feature::ConfidenceConflict });
        tie = is_tie(matches, &chain, conflict).then_some([best, conflict.other]);
        is_ambiguous = false;
    } else if choice.as_ref().is_some_and(|choice| choice.id == best) {
        tie = matches.rival(order, &chain).map(|rival| [best, rival]);
    }
    let around = tie.and_then(|[own, other]| regions.around(own, other));
    if let Some(id) = around {
        choice = Some(Choice { id, share: shares.inside(regions, id), conflict: None });
        is_ambiguous = conflict.is_none();
    }
    let region = choice.as_ref().map(|choice| {
        let score = matches.resolver.weights.score(|score| choice.describe(regions, &chain, score));
        // Calibration may lower a share, but leaves the rivals theirs.
        (choice.id, choice.share.min(1.0 / (1.0 + (-score).exp())))
    });
    let alternatives = match (tie.filter(|_| around.is_some()), region) {
        (Some(tie), Some((_, confidence))) => tie.iter().map(|&id| (id, confidence / 2.0)).collect(),
        _ => alternatives(regions, &shares, region, conflict.as_ref()),
    };
    let unknown = matches.unknown(&chain, region.map(|(id, _)| id));
    let resolution = Resolution {
        region,
        alternatives,
        is_ambiguous,
        unknown: unknown
            .filter(|(words, _)| conflict.as_ref().is_none_or(|conflict| conflict.words != *words)),
        conflict: conflict.map(|conflict| (conflict.words, best)),
        chain,
        ..Resolution::default()
    };
    (resolution, choice)
}

fn deepest(matches: &Matches, shares: &Shares, chain: &Chain, best: Id) -> Option<Choice> {
    let (regions, weights) = (&matches.resolver.regions, &matches.resolver.weights.0);
    // A wrong regency is a parcel to another city, so the less is typed, the surer that must be.
    let highest =
        chain.iter().filter(|one| one.is_exact && one.level > Level::Province).map(|one| one.level).min();
    let regency_needs = weights[match highest {
        Some(Level::Regency) => Feature::DecidedByRegency,
        Some(Level::District) => Feature::DecidedByDistrict,
        _ => Feature::DecidedByLess,
    } as usize];
    let has_regency =
        regions.regency(best).is_some_and(|regency| shares.inside(regions, regency) >= regency_needs);
    for id in regions.tree.lineage(best) {
        let share = shares.inside(regions, id);
        let is_likely = share >= weights[Feature::Decided as usize];
        let is_decided = match regions.level(id) {
            Level::Province => {
                share >= PROVINCE_DECIDED || (is_likely && chain.iter().any(|one| one.id == id))
            }
            Level::Regency => has_regency,
            _ => has_regency && is_likely,
        };
        if is_decided {
            return Some(Choice { id, share, conflict: None });
        }
    }
    None
}

/// Whether the chain's regency is named without a title, and another of that name is possible too.
fn has_twin(matches: &Matches, shares: &Shares, chain: &Chain) -> bool {
    let Some(own) =
        chain.iter().find(|one| one.level == Level::Regency && !one.is_postcode && !one.is_marked)
    else {
        return false;
    };
    let regencies = matches.all.iter().filter(|one| one.level == Level::Regency && one.is_exact);
    let mut twins = regencies.filter(|one| one.id != own.id && one.words() == own.words());
    twins.any(|twin| shares.inside(&matches.resolver.regions, twin.id) >= POSSIBLE)
}

/// Whether one name stands against one, and markers bear neither side out. Only what holds both is then safe.
fn is_tie(matches: &Matches, chain: &Chain, conflict: &Conflict) -> bool {
    let other = matches.chain(conflict.other);
    let [own_marks, other_marks] =
        [chain, &other].map(|chain| chain.iter().filter(|one| one.is_marked).count());
    // A village's name may be a hamlet's, so it stands against a postcode but not against a district's name.
    let is_by_postcode = chain.iter().any(|one| one.level == Level::District)
        && chain.iter().all(|one| one.level < Level::District || one.is_postcode);
    (conflict.level != Some(Level::Village) || is_by_postcode)
        && other.len() >= chain.len()
        && other_marks + 2 > own_marks
}

fn alternatives(
    regions: &Regions,
    shares: &Shares,
    region: Option<(Id, f32)>,
    conflict: Option<&Conflict>,
) -> SmallVec<[(Id, f32); ALTERNATIVES]> {
    let mut alternatives = SmallVec::<[(Id, f32); ALTERNATIVES]>::new();
    if let (Some(conflict), Some((_, confidence))) = (conflict, region) {
        alternatives.push((conflict.other, (1.0 - confidence) / 2.0));
    }
    for &(id, share) in &shares.0 {
        let is_other = region.is_none_or(|(chosen, _)| share >= POSSIBLE && !regions.holds(id, chosen));
        if is_other
            && alternatives.len() < ALTERNATIVES
            && conflict.is_none_or(|conflict| conflict.other != id)
        {
            alternatives.push((id, share));
        }
    }
    sort::by_key(&mut alternatives, |(_, share)| sort::highest_first(*share));
    alternatives
}

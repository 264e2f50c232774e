//! Decides which region a text means.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    Id, Level, Regions,
    chains::{Chain, Chains, Clue, Ranking},
    fuzzy,
    mentions::{NAME_WORDS, Readings},
    tree::{Record, Text},
};
use crate::{Position, text::Words};

/// The probability that a region needs, or else the one above it is returned.
const DECIDED: f32 = 0.72;
/// What a province needs when it merely holds most of the places of some name.
const PROVINCE_DECIDED: f32 = 0.98;
/// The probability from which another region is an alternative, and from which it is a real doubt.
const POSSIBLE: f32 = 0.01;
const DOUBTFUL: f32 = 0.1;
const ALTERNATIVES: usize = 5;
/// What the scores leave out: people also name the wrong place.
const TRUST: f32 = 0.985;
/// The same for a region whose own name is not there as it stands.
const TRUST_INEXACT: f32 = 0.9;
/// What is left of the confidence when a name contradicts the region, at a village and above one.
const AFTER_CONFLICT: [f32; 2] = [0.9, 0.6];
/// The probabilities of a village and of its rival.
const BESIDE_RIVAL: [f32; 2] = [0.55, 0.4];
/// The most clues of one text, which keeps the time linear.
const CLUES: usize = 64;
/// How many of the best regions are searched for misspelt names, and how far behind they may be.
const SEARCHED: usize = 6;
const SEARCHED_BEHIND: f32 = 5.0;
/// The most names that are looked for again with mistakes.
const MISSPELT: usize = 4;
/// The fewest letters of a misspelt name that is looked for in the whole country.
const LETTERS_ANYWHERE: usize = 6;
/// What each letter of an inexact name can be worth, since a short one is like something by chance.
const LETTER: f32 = 1.7;

#[derive(Default)]
pub struct Resolution {
    /// The deepest region that is likely enough, and its probability.
    pub region: Option<(Id, f32)>,
    /// How the names are best read. It may go deeper than `region`.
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

impl Regions {
    /// Looks for exact names in `runs` of words, and for inexact ones in the `tagged` spans too.
    /// `weigh` makes a clue of some words that are a name, or a postcode if it is told so.
    pub fn resolve(
        &self,
        words: &Words,
        runs: impl Iterator<Item = Range<usize>>,
        tagged: &[Range<usize>],
        weigh: impl Fn(Range<usize>, bool) -> Option<Clue>,
    ) -> Resolution {
        let mut chains = Chains::new(self);
        let mut clues = 0;
        for run in runs {
            self.scan(words, run, |hit| {
                if clues < CLUES
                    && let Some(clue) = weigh(hit.words, hit.is_postcode)
                {
                    chains.add_entries(&clue, hit.entries, 0.0);
                    clues += 1;
                }
            });
        }
        let names = tagged.iter().filter(|name| name.len() <= NAME_WORDS).take(CLUES);
        let names: SmallVec<[Clue; 4]> = names.filter_map(|name| weigh(name.clone(), false)).collect();
        let (ranking, chain) = self.rank_with_mistakes(words, &names, &mut chains);
        match ranking.first() {
            Some(&(_, score)) if score > 0.0 => self.decide(words, &chains, &ranking, chain, &names),
            _ => Resolution::default(),
        }
    }

    /// Ranks the regions, and again while names that the best chain lacks are found misspelt.
    fn rank_with_mistakes(&self, words: &Words, names: &[Clue], chains: &mut Chains) -> (Ranking, Chain) {
        let mut searched = SmallVec::<[Id; 16]>::new();
        let mut is_searched_everywhere = false;
        loop {
            let ranking = chains.rank();
            let chain = ranking.first().map(|&(best, _)| chains.to(best)).unwrap_or_default();
            let missing = names.iter().filter(|name| !explains(&chain, name)).take(MISSPELT);
            let missing: SmallVec<[&Clue; MISSPELT]> = missing.collect();
            let known = chains.links.len();
            if missing.is_empty() || searched.len() >= 3 * SEARCHED {
                return (ranking, chain);
            }
            let close = ranking
                .iter()
                .take(SEARCHED)
                .take_while(|(_, score)| *score > ranking[0].1 - SEARCHED_BEHIND);
            let fresh: SmallVec<[Id; SEARCHED]> =
                close.map(|&(id, _)| id).filter(|id| !searched.contains(id)).collect();
            self.search_around(&fresh, words, &missing, chains);
            searched.extend(fresh);
            if chains.links.len() == known && chain.len() < 2 && !is_searched_everywhere {
                is_searched_everywhere = true;
                missing.iter().for_each(|name| self.search_everywhere(words, name, chains));
            }
            if chains.links.len() == known {
                return (ranking, chain);
            }
        }
    }

    /// Compares names with the regions above, beside and inside some likely ones.
    fn search_around(&self, likely: &[Id], words: &Words, names: &[&Clue], chains: &mut Chains) {
        let tree = &self.tree;
        let spellings: SmallVec<[_; MISSPELT]> =
            names.iter().map(|name| self.spellings(words, name.words.clone())).collect();
        let sieves: SmallVec<[_; 8]> =
            spellings.iter().flatten().map(|typed| fuzzy::Sieve::new(typed)).collect();
        let (known, mut buffer) = (chains.links.len(), Text::new());
        let mut compare = |(id, record): (Id, Record)| {
            let own = tree.letters(record);
            if !sieves.iter().any(|sieve| sieve.passes(own)) {
                return chains.links.len() > known;
            }
            let text = tree.text(record, &mut buffer).0;
            let letters = fuzzy::letters(self.bare(id, text));
            for (name, spellings) in names.iter().zip(&spellings) {
                let costs = spellings.iter().filter_map(|typed| fuzzy::cost(typed, &letters));
                let Some(cost) = costs.min_by(f32::total_cmp) else { continue };
                if !chains.links.iter().any(|link| link.id == id && link.words() == name.words) {
                    let weight = name.weights[tree.level(id) as usize];
                    chains.add(name, id, cost.max(weight - LETTER * spellings[0].len() as f32));
                }
            }
            chains.links.len() > known
        };
        for (rank, &id) in likely.iter().enumerate() {
            let near = tree.lineage(id).map(|part| (part, tree.record(part))).chain(tree.children(Some(id)));
            let is_found = near.fold(false, |_, region| compare(region));
            // A regency has a few hundred villages: worth a look only when nothing nearer fits.
            if !is_found && rank < 2 && tree.level(id) == Level::Regency {
                tree.all(tree.extent(id)).for_each(|region| _ = compare(region));
            }
        }
    }

    /// Looks in the whole country for a firm name that no region has as it stands.
    fn search_everywhere(&self, words: &Words, name: &Clue, chains: &mut Chains) {
        let readings = Readings::of(words, name.words.clone(), &self.short_forms);
        let is_firm = name.is_marked || name.firm.is_some_and(|level| level < Level::Village);
        if !is_firm || readings.keys().iter().any(|&key| !self.names.get(key).is_empty()) {
            return;
        }
        if let Some(typed) =
            self.spellings(words, name.words.clone()).pop().filter(|typed| typed.len() >= LETTERS_ANYWHERE)
        {
            self.near(&typed, |entries| chains.add_entries(name, entries, fuzzy::ONE_MISTAKE));
        }
    }

    fn decide(
        &self,
        words: &Words,
        chains: &Chains,
        ranking: &Ranking,
        chain: Chain,
        names: &[Clue],
    ) -> Resolution {
        let (tree, (best, top)) = (&self.tree, ranking[0]);
        let likely = ranking.iter().take_while(|(_, score)| *score > top - 12.0);
        let mut shares: Ranking = likely.map(|&(id, score)| (id, (score - top).exp())).collect();
        let total = shares.iter().map(|(_, share)| share).sum::<f32>() + (-top).exp();
        shares.iter_mut().for_each(|(_, share)| *share /= total);
        let probability =
            |outer| shares.iter().filter(|(id, _)| tree.holds(outer, *id)).map(|(_, share)| share).sum();
        let needed =
            |id| if id != best && tree.level(id) == Level::Province { PROVINCE_DECIDED } else { DECIDED };
        let mut region =
            tree.lineage(best).map(|id| (id, probability(id))).find(|&(id, sum)| sum >= needed(id));

        // Another reading is a rival unless it only stops higher up the same chain.
        let is_rival = |&&(id, _): &&(Id, f32)| !tree.holds(id, best) && !tree.holds(best, id);
        let rivals: f32 = shares.iter().filter(is_rival).map(|(_, share)| share).sum();
        let is_other = |&&(id, share): &&(Id, f32)| {
            (share >= POSSIBLE || region.is_none())
                && region.is_none_or(|(chosen, _)| !tree.holds(id, chosen))
        };
        let mut alternatives: SmallVec<_> =
            shares.iter().filter(is_other).take(ALTERNATIVES).copied().collect();

        let conflict = self
            .conflict(chains, ranking, &chain, names)
            .or_else(|| self.other_title(words, chains, &chain, names))
            .filter(|_| region.is_some());
        if let (Some((name, other)), Some((chosen, confidence))) = (conflict, &mut region) {
            let is_village = name.firm == Some(Level::Village);
            let trust = AFTER_CONFLICT[usize::from(!is_village)];
            *confidence *= trust;
            alternatives.retain(|(id, _)| *id != other);
            alternatives.insert(0, (other, (1.0 - trust) / 2.0));
            // One name against one: only what holds both is safe, unless markers bear one side out.
            let marks = |chain: &Chain| chain.iter().filter(|link| link.is_marked).count();
            let others = chains.to(other);
            let is_tie = !is_village && others.len() >= chain.len() && marks(&others) + 2 > marks(&chain);
            if let Some(around) = self.around(*chosen, other).filter(|_| is_tie) {
                alternatives.insert(0, (*chosen, *confidence));
                (*chosen, *confidence) = (around, AFTER_CONFLICT[0]);
            }
            alternatives.sort_by(|a: &(Id, f32), b| b.1.total_cmp(&a.1));
            alternatives.truncate(ALTERNATIVES);
        }
        let is_sure = conflict.is_none() && region.is_some_and(|(chosen, _)| chosen == best);
        let rival = is_sure.then(|| self.rival(words, chains, &chain)).flatten();
        let around = rival.and_then(|rival| Some((rival, self.around(best, rival)?)));
        if let Some((rival, around)) = around {
            region = Some((around, probability(around)));
            alternatives = [best, rival].into_iter().zip(BESIDE_RIVAL).collect();
        }
        let trust = |id| {
            let mut own = chain.iter().filter(|link| tree.holds(id, link.id));
            if own.any(|link| link.is_exact) { TRUST } else { TRUST_INEXACT }
        };
        Resolution {
            region: region.map(|(id, confidence)| (id, confidence * trust(id))),
            chain,
            alternatives,
            is_ambiguous: (rivals >= DOUBTFUL && conflict.is_none()) || around.is_some(),
            conflict: conflict.map(|(name, _)| (name.words.clone(), best)),
            ..Resolution::default()
        }
    }
}

/// Whether the chain accounts for every word of a name.
fn explains(chain: &Chain, name: &Clue) -> bool {
    name.words.clone().all(|word| chain.iter().any(|link| link.words().contains(&word)))
}

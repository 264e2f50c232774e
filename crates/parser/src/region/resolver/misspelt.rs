//! Looks again, forgiving mistakes, for the tagged names that the best chain leaves out.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    chains::{Chain, Ranking},
    features::Feature,
    matches::Matches,
    order::{Order, Role},
};
use crate::{
    region::{
        Id, Level,
        fuzzy::{self, Sieve, Spelling, Spellings},
        mentions::NAME_WORDS,
        names::Key,
        tree::{Record, Text},
    },
    text::Kind,
};

/// How often the search is repeated: a misspelt regency leads to a district, and that to a village.
const ROUNDS: usize = 3;
/// How many of the best regions are searched in a round, and how far behind the best they may score.
const SEARCHED: usize = 6;
const BEHIND: f32 = 5.0;
/// The most names that are looked for in a round.
const NAMES: usize = 4;
/// The longest two words that may be one shortened name.
const SPLIT_LENGTH: usize = 10;
/// The fewest letters of a misspelt name that is looked for in the whole country.
const LETTERS_ANYWHERE: usize = 6;

/// A candidate that is looked for.
struct Wanted {
    candidate: usize,
    spellings: Spellings,
    sieves: SmallVec<[Sieve; 4]>,
}

impl Matches<'_> {
    /// Ranks the regions, and again while misspelt names are found. Returns the best chain too.
    pub fn rank_forgiving(&mut self, order: &Order) -> (Ranking, Chain) {
        let mut searched = SmallVec::<[Id; 16]>::new();
        let mut round = 0;
        loop {
            let ranking = self.rank();
            let chain = ranking.first().map(|&(best, _)| self.chain(best)).unwrap_or_default();
            let wanted = if round < ROUNDS { self.left_out(order, &chain) } else { SmallVec::new() };
            if wanted.is_empty() {
                return (ranking, chain);
            }
            let known = self.all.len();
            for (place, &(id, score)) in ranking.iter().enumerate().take(SEARCHED) {
                if score > ranking[0].1 - BEHIND && !searched.contains(&id) {
                    self.search_around(id, place < 2, &wanted);
                    searched.push(id);
                }
            }
            if round == 0 && chain.len() < 2 {
                let may_take_long = self.all.len() == known;
                for name in &wanted {
                    self.search_everywhere(name, may_take_long);
                }
            }
            if self.all.len() == known {
                return (ranking, chain);
            }
            round += 1;
        }
    }

    /// Each region's span with words that the chain leaves out, and those words alone.
    fn left_out(&mut self, order: &Order, chain: &Chain) -> SmallVec<[Wanted; NAMES]> {
        let mut wanted = SmallVec::new();
        for (at, part) in order.parts.iter().enumerate() {
            if part.role.level().is_none() && (part.role != Role::Hamlet || order.has_village) {
                continue;
            }
            let whole = self.resolver.without_markers(order, part);
            let is_used = |word: &usize| chain.iter().any(|used| used.words().contains(word));
            let Some(start) = whole.clone().find(|word| !is_used(word)) else { continue };
            let rest = start..(start..whole.end).find(is_used).unwrap_or(whole.end);
            if rest != whole {
                wanted.extend(self.want(order, rest));
            }
            wanted.extend(self.want(order, whole));
            // The tagger may take `psr kms` for two names.
            for pair in order.parts[at.saturating_sub(1)..order.parts.len().min(at + 2)].windows(2) {
                let both = pair[0].words.start..pair[1].words.end;
                if both.len() == 2
                    && order.text.phrase(both.clone()).len() <= SPLIT_LENGTH
                    && !order.text[both.start].after.separates()
                {
                    wanted.extend(self.want(order, both));
                }
            }
            if wanted.len() >= NAMES {
                break;
            }
        }
        wanted
    }

    fn want(&mut self, order: &Order, words: Range<usize>) -> Option<Wanted> {
        let has_letters = order.text[words.clone()].iter().any(|word| word.kind == Kind::Letters);
        if words.len() > NAME_WORDS || !has_letters {
            return None;
        }
        let candidate = match self.candidates.iter().position(|known| known.words == words) {
            Some(known) => known,
            None => {
                self.candidates.push(self.resolver.name(order, words.clone(), false)?);
                self.candidates.len() - 1
            }
        };
        if self.candidates[candidate].standing == Feature::MarkedHamlet {
            return None;
        }
        let spellings = self.resolver.regions.spellings(order.text, words);
        Some(Wanted {
            candidate,
            sieves: spellings.iter().map(|typed| Sieve::new(typed)).collect(),
            spellings,
        })
    }

    /// Compares the names with the regions above a likely one and directly inside it.
    fn search_around(&mut self, id: Id, is_likeliest: bool, wanted: &[Wanted]) {
        let (tree, known) = (&self.resolver.regions.tree, self.all.len());
        let mut buffer = Text::default();
        for region in tree.lineage(id) {
            self.compare(region, tree.record(region), wanted, &mut buffer);
        }
        for (child, record) in tree.children(Some(id)) {
            self.compare(child, record, wanted, &mut buffer);
        }
        // A regency has a few hundred villages: worth a look only when nothing nearer fits.
        if self.all.len() == known && is_likeliest && tree.level(id) == Level::Regency {
            for (village, record) in tree.all(tree.extent(id)).filter(|(inner, _)| inner.is_village()) {
                self.compare(village, record, wanted, &mut buffer);
            }
        }
    }

    #[inline]
    fn compare(&mut self, id: Id, record: Record, wanted: &[Wanted], buffer: &mut Text) {
        let regions = &self.resolver.regions;
        let own = regions.tree.letters(record);
        for name in wanted.iter().filter(|name| name.sieves.iter().any(|sieve| sieve.passes(own))) {
            let letters = fuzzy::letters(regions.bare(id, regions.tree.text(record, buffer).0));
            let found = name.spellings.iter().filter_map(|typed| fuzzy::compare(typed, &letters));
            if let Some(spelling) = found.min_by_key(|spelling| spelling.distance()) {
                self.add(name.candidate, id, spelling);
            }
        }
    }

    /// Looks in the whole country for a name that no region has as it stands: by its consonants
    /// and, if it is firm and `may_take_long`, with one mistake.
    fn search_everywhere(&mut self, name: &Wanted, may_take_long: bool) {
        let (regions, candidate) = (&self.resolver.regions, &self.candidates[name.candidate]);
        if !candidate.entries.is_empty() {
            return;
        }
        let is_firm =
            candidate.marker.is_some() || candidate.firm().is_some_and(|level| level < Level::Village);
        let mut buffer = Text::default();
        for key in name.spellings.iter().filter_map(|typed| Key::of_consonants(typed)) {
            for id in regions.names.get(key).iter().map(|entry| entry.id()) {
                self.compare(id, regions.tree.record(id), std::slice::from_ref(name), &mut buffer);
            }
        }
        if is_firm
            && may_take_long
            && let Some(typed) = name.spellings.last().filter(|typed| typed.len() >= LETTERS_ANYWHERE)
        {
            regions.near(typed, |entries| {
                for entry in entries.iter().filter(|entry| !entry.is_loose()) {
                    self.add(name.candidate, entry.id(), Spelling::Misspelt { mistakes: 1 });
                }
            });
        }
    }
}

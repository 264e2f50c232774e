//! Streets and landmarks as evidence for a regency. They break ties between the readings of a typed
//! name, and stand in where there is none, but never overrule one.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    chains::Ranking,
    features::{Feature, Tally, length},
    matches::Matches,
    order::{Order, Part, Role, overlap},
};
use crate::{
    region::{
        Id, Level, best_first,
        names::{BATCH, Key},
        usage::{Count, STRAYS},
    },
    sort,
};

/// The most phrases of one order that are looked up, which keeps the time linear.
const PHRASES: usize = 3 * BATCH;
/// A name inside a street's hints at its regions if it has this many letters, and no more regions than this.
const NAME_LETTERS: usize = 5;
const NAMESAKES: usize = 6;
/// The logarithm of a usual regency's share of all addresses.
const USUAL_REGENCY: f32 = -6.0;

#[derive(Clone)]
struct Hint {
    regency: Id,
    words: Range<usize>,
    source: Source,
    letters: usize,
    weight: f32,
}

#[derive(Clone, Copy)]
enum Source {
    /// A phrase that real addresses use there, and the logarithms of its uses there and elsewhere.
    Phrase { uses: [f32; 2], is_in_street: bool, is_whole: bool },
    /// The same for words that the tagger calls a region. `is_counted` if they match one in the regency.
    Name { uses: [f32; 2], is_counted: bool },
    /// The name of a region there, inside a street's or a building's.
    InStreet { level: Level, namesakes: usize, strays: f32, is_first: bool, is_last: bool },
}

/// By regency, the weightiest first.
#[derive(Default)]
pub struct Hints(SmallVec<[Hint; 8]>);

impl Hints {
    pub fn find(order: &Order, matches: &Matches) -> Self {
        let mut hints = Self::default();
        hints.add_phrases(order, matches);
        for part in
            order.parts.iter().filter(|part| matches!(part.role, Role::Street | Role::Building)).take(BATCH)
        {
            hints.add_names_inside(order, matches, part);
        }
        sort::by_key(&mut hints.0, |hint| u64::from(hint.regency.0) << 32 | sort::highest_first(hint.weight));
        hints
    }

    /// Adds the hints to the scores of the regions in their regencies, and ranks those regencies too.
    pub fn apply(&self, matches: &Matches, ranking: &mut Ranking) {
        if self.0.is_empty() {
            return;
        }
        for own in self.0.chunk_by(|a, b| a.regency == b.regency) {
            let regency = own[0].regency;
            if matches.of(regency).is_empty() && !overrules(matches, own) {
                ranking.push((regency, matches.score_unnamed(regency)));
            }
        }
        for (id, score) in ranking.iter_mut() {
            *score += matches.resolver.weights.score(|score| self.describe(matches, *id, score));
        }
        sort::by_key(ranking, best_first);
    }

    /// The features of the best hint at a region's regency, and of the best in other words.
    pub fn describe(&self, matches: &Matches, id: Id, tally: &mut impl Tally) {
        let mut own = self.0.iter().filter(|hint| matches.resolver.regions.holds(hint.regency, id));
        let Some(first) = own.next() else { return };
        first.describe(matches, tally);
        let cost = matches.resolver.weights.score(|score| score.add(Feature::SecondHint, 1.0));
        if let Some(second) = own.find(|hint| !overlap(&hint.words, &first.words) && hint.weight + cost > 0.0)
        {
            second.describe(matches, tally);
            tally.add(Feature::SecondHint, 1.0);
        }
    }

    fn add_phrases(&mut self, order: &Order, matches: &Matches) {
        let usage = &matches.resolver.usage;
        let Some(table) = &usage.table else { return };
        let mut keys = SmallVec::<[Key; BATCH]>::new();
        let mut phrases = SmallVec::<[(Range<usize>, &Part); BATCH]>::new();
        for part in &order.parts {
            if matches!(part.role, Role::Street | Role::Building | Role::Hamlet | Role::Region(_)) {
                usage.phrases(order.text, part.words.clone(), |words, key| {
                    if keys.len() < PHRASES {
                        keys.push(key);
                        phrases.push((words, part));
                    }
                });
            }
        }
        table.get_all(&keys, |at, found| {
            let (words, part) = &phrases[at];
            let mut others = part.words.clone().filter(|word| !words.contains(word));
            let is_whole = others.all(|word| usage.is_filler(order.text, word));
            for &entry in table.entries(found).iter().filter(|entry| entry.id().branch() != STRAYS) {
                let (regency, uses) = (entry.id().branch(), Count::logarithms(entry));
                let source = match part.role {
                    Role::Region(_) if !is_whole => continue,
                    Role::Region(_) => Source::Name { uses, is_counted: is_matched(matches, regency, words) },
                    role => Source::Phrase { uses, is_in_street: role == Role::Street, is_whole },
                };
                self.push(order, matches, regency, words.clone(), source);
            }
        });
    }

    fn add_names_inside(&mut self, order: &Order, matches: &Matches, part: &Part) {
        let (regions, usage) = (&matches.resolver.regions, &matches.resolver.usage);
        for mention in order.mentions(part.words.clone()).take(BATCH) {
            let (entries, words) = (regions.entries(mention), &mention.words);
            if entries.len() > NAMESAKES
                || mention.is_postcode()
                || order.text.phrase(words.clone()).len() < NAME_LETTERS
            {
                continue;
            }
            let strays = usage.strays(order.text, words.clone()).in_street;
            let (is_first, is_last) =
                (usage.follows_street_word(order.text, words.start), words.end == part.words.end);
            for id in entries.iter().filter(|entry| !entry.is_loose()).map(|entry| entry.id()) {
                let Some(regency) = regions.regency(id) else { continue };
                let source = Source::InStreet {
                    level: regions.level(id),
                    namesakes: entries.len(),
                    strays,
                    is_first,
                    is_last,
                };
                self.push(order, matches, regency, words.clone(), source);
            }
        }
    }

    fn push(&mut self, order: &Order, matches: &Matches, regency: Id, words: Range<usize>, source: Source) {
        let letters = order.text.phrase(words.clone()).len();
        let mut hint = Hint { regency, words, source, letters, weight: 0.0 };
        hint.weight = matches.resolver.weights.score(|score| hint.describe(matches, score));
        if hint.weight > 0.0 && self.0.len() < PHRASES {
            self.0.push(hint);
        }
    }
}

impl Hint {
    fn describe(&self, matches: &Matches, tally: &mut impl Tally) {
        use Feature::*;
        let size = matches.resolver.regions.prior(self.regency) - USUAL_REGENCY;
        match self.source {
            Source::Phrase { uses, is_in_street, is_whole } => {
                tally.add(if is_in_street { PhraseInStreet } else { PhraseElsewhere }, 1.0);
                tally.add(PhraseUses, uses[0]);
                tally.add(PhraseOtherUses, uses[1]);
                tally.add(PhraseRegencySize, size);
                tally.add(PhraseLetters, length(self.letters));
                tally.flag(PhraseWhole, is_whole);
            }
            Source::Name { uses, is_counted } => {
                tally.add(NameUsed, 1.0);
                tally.add(NameUses, uses[0]);
                tally.add(NameOtherUses, uses[1]);
                tally.add(NameRegencySize, size);
                tally.flag(NameCounted, is_counted);
            }
            Source::InStreet { level, namesakes, strays, is_first, is_last } => {
                tally.add(InStreet, 1.0);
                tally.flag(InStreetDistrict, level == Level::District);
                tally.flag(InStreetRegency, level == Level::Regency);
                tally.flag(InStreetFirst, is_first);
                tally.flag(InStreetLast, is_last);
                tally.add(InStreetLetters, length(self.letters));
                tally.add(InStreetNamesakes, (namesakes as f32).ln());
                tally.add(InStreetStrays, strays);
                tally.add(InStreetRegencySize, size);
            }
        }
    }
}

/// Whether some of the words are a proper name of a region in a regency.
fn is_matched(matches: &Matches, regency: Id, words: &Range<usize>) -> bool {
    let regions = &matches.resolver.regions;
    matches.all.iter().any(|one| one.is_exact && one.overlaps(words) && regions.holds(regency, one.id))
}

/// Whether a regency's hints go against a typed postcode or a firm name. Hints in an unmarked name's
/// own words are just another reading of it: many write `Kuningan` for a part of Jakarta.
fn overrules(matches: &Matches, hints: &[Hint]) -> bool {
    let regions = &matches.resolver.regions;
    matches.candidates.iter().any(|name| {
        let is_typed = !name.entries.is_empty() && (name.is_postcode || name.firm().is_some());
        let is_reread = name.marker.is_none() && hints.iter().any(|hint| overlap(&hint.words, &name.words));
        let fits = name.entries.iter().any(|entry| regions.holds(entry.id(), hints[0].regency));
        is_typed && !is_reread && !fits
    })
}

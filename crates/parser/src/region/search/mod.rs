//! Completes a region's name as it is typed.

mod index;

use std::ops::Range;

pub use index::Index;
use index::WEAK;

use super::{Id, Level, Regions, best_first, mentions::Readings, names::Key};
use crate::{
    Region, Result, sort,
    text::{Kind, Words},
};

/// What a whole name adds to a region's prior, against the start of one.
const WHOLE: f32 = 4.0;
/// The most words of a query that can match.
const QUERY_WORDS: usize = 12;
/// The fewest letters of a name that another follows, and of one that is taken to be misspelt.
const LETTERS_BEFORE_MORE: usize = 3;
const LETTERS_MISSPELT: usize = 4;
/// The most digits that the start of a postcode may lack.
const UNTYPED_DIGITS: usize = 2;
/// The most ways in which one region is taken to match.
const WAYS: usize = 8;

/// Regions, each with how well it matches. One may be there several times.
type Found = Vec<(Id, f32)>;

impl Regions {
    /// The regions that best continue a query: a code, a postcode, or the starts of the names of some levels.
    pub fn search(&self, query: &str, parent: Option<&str>, limit: usize) -> Result<Vec<Region>> {
        let parent = self.parent(parent)?;
        let words = Words::split(query);
        let ids: Vec<Id> = match words.len() {
            0 => self.tree.children(parent).map(|(id, _)| id).take(limit).collect(),
            1..=QUERY_WORDS => self.best(self.matching(&words, parent), limit),
            _ => Vec::new(),
        };
        Ok(ids.into_iter().map(|id| self.region(id, 1.0)).collect())
    }

    /// The query as one name, or else as several, or else as one with a mistake.
    fn matching(&self, words: &Words, parent: Option<Id>) -> Found {
        let (all, scope) = (0..words.len(), self.tree.extent(parent));
        let mut found = Found::new();
        if !words[1..].iter().any(|word| word.before.separates()) {
            self.marked(words, all.clone(), &scope, &mut found);
        }
        found.retain(|&(id, _)| Some(id) != parent);
        // A code comes before the postcodes that start with its digits.
        found.extend(self.find(words.text).filter(|id| scope.contains(id)).map(|id| (id, f32::INFINITY)));
        if found.is_empty() && words.len() > 1 {
            found = self.chained(words);
        }
        if found.iter().all(|&(_, score)| score < WEAK) {
            self.misspelt(words, all, &mut found);
        }
        found.retain(|&(id, score)| scope.contains(&id) && (Some(id) != parent || score.is_infinite()));
        found
    }

    /// The likeliest regions, each once.
    fn best(&self, mut found: Found, limit: usize) -> Vec<Id> {
        for (id, score) in &mut found {
            *score += self.prior(*id) + if id.is_village() { 0.0 } else { self.log_weight(*id) };
        }
        if found.len() > limit.saturating_mul(WAYS) {
            sort::least_first(&mut found, limit * WAYS, best_first);
            found.truncate(limit * WAYS);
        }
        keep_best(&mut found);
        sort::by_key(&mut found, best_first);
        found.into_iter().take(limit).map(|(id, _)| id).collect()
    }

    /// Reads the words as names of several levels, in any order: `cobl band`.
    fn chained(&self, words: &Words) -> Found {
        // For each count of words, the regions that the first so many name.
        let mut named = vec![Found::new()];
        for end in 1..=words.len() {
            let mut found = Found::new();
            for start in (0..end).rev() {
                let own = start..end;
                let is_enough = end == words.len() || words.phrase(own.clone()).len() >= LETTERS_BEFORE_MORE;
                if is_enough && (start == 0 || !named[start].is_empty()) {
                    let mut next = Found::new();
                    self.marked(words, own.clone(), &self.scope(&named[start]), &mut next);
                    if next.is_empty() && own.len() == 1 && !self.markers.has(&words[start]) {
                        self.misspelt(words, own, &mut next);
                    }
                    found.extend(if start == 0 { next } else { self.join(&named[start], &next) });
                }
                if words[start].before.separates() {
                    break;
                }
            }
            keep_best(&mut found);
            named.push(found);
        }
        named.pop().unwrap_or_default()
    }

    /// The provinces from the first region's to the last one's; without any, the whole country.
    fn scope(&self, sorted: &Found) -> Range<Id> {
        let [first, last] = [sorted.first(), sorted.last()]
            .map(|one| self.tree.extent(one.and_then(|&(id, _)| self.tree.lineage(id).last())));
        first.start..last.end
    }

    /// The deeper of each two regions of which one lies inside the other.
    fn join(&self, sorted: &Found, others: &Found) -> Found {
        let mut joined = Found::new();
        for &(id, score) in others {
            let extent = self.tree.extent(id);
            let after = &sorted[sorted.partition_point(|&(known, _)| known <= id)..];
            let inside = after.iter().take_while(|(known, _)| *known < extent.end);
            joined.extend(inside.map(|&(inner, more)| (inner, score + more)));
            for outer in self.tree.lineage(id).skip(1) {
                if let Ok(at) = sorted.binary_search_by_key(&outer, |&(known, _)| known) {
                    joined.push((id, score + sorted[at].1));
                }
            }
        }
        joined
    }

    /// Adds what some words begin to name, and what those after a marker do at the marker's level.
    fn marked(&self, words: &Words, range: Range<usize>, scope: &Range<Id>, found: &mut Found) {
        if let Some(marker) = self.markers.get(&words[range.start]).filter(|_| range.len() > 1) {
            let mut named = Found::new();
            self.begun(words, range.start + 1..range.end, scope, &mut named);
            found.extend(named.into_iter().filter(|&(id, _)| {
                self.tree.level(id) == marker.level
                    && (marker.title.is_none() || self.tree.title(id) == marker.title)
            }));
        }
        self.begun(words, range, scope, found);
    }

    fn begun(&self, words: &Words, range: Range<usize>, scope: &Range<Id>, found: &mut Found) {
        let mut add = |id, score| found.extend(scope.contains(&id).then_some((id, score)));
        if range.len() == 1 && words[range.start].kind == Kind::Digits {
            for postcode in self.postcodes_from(words.folded(range.start)) {
                self.with_postcode(&postcode).for_each(|id| add(id, WHOLE));
            }
        }
        for &key in Readings::of(words, range.clone(), &self.short_forms).keys() {
            for entry in self.names.get(key) {
                // The start of `Cipete Utara` is no whole name, though it hints at that village.
                let is_part = entry.is_loose() && self.level(entry.id()) == Level::Village;
                add(
                    entry.id(),
                    if is_part {
                        WEAK / 2.0
                    } else if entry.is_loose() {
                        WHOLE + WEAK
                    } else {
                        WHOLE
                    },
                );
            }
        }
        let index = self.index.get_or_init(|| Box::new(Index::new(self)));
        for typed in self.spellings(words, range) {
            index.continuing(self, &typed, &mut add);
        }
    }

    /// The numbers of a postcode's length that start with these digits, if they are few.
    fn postcodes_from(&self, digits: &str) -> Vec<String> {
        let untyped = usize::from(self.vocabulary.postcode_digits).checked_sub(digits.len());
        let (Some(untyped @ ..=UNTYPED_DIGITS), Ok(start)) = (untyped, digits.parse::<i32>()) else {
            return Vec::new();
        };
        let count = 10_i32.pow(untyped as u32);
        (0..count)
            .filter_map(|rest| start.checked_mul(count)?.checked_add(rest))
            .map(|number| self.vocabulary.postcode(number))
            .collect()
    }

    /// Adds the whole names that are one mistake away, or that have the same consonants.
    fn misspelt(&self, words: &Words, range: Range<usize>, found: &mut Found) {
        for typed in self.spellings(words, range).iter().filter(|typed| typed.len() >= LETTERS_MISSPELT) {
            let alike = Key::of_consonants(typed).map_or(&[][..], |key| self.names.get(key));
            found.extend(alike.iter().map(|entry| (entry.id(), WEAK)));
            self.near(typed, |entries| {
                found.extend(entries.iter().filter(|entry| !entry.is_loose()).map(|entry| (entry.id(), 0.0)));
            });
        }
    }
}

/// Sorts by region, and keeps each one's best match.
fn keep_best(found: &mut Found) {
    sort::by_key(found, |&(id, score)| u64::from(id.0) << 32 | sort::highest_first(score));
    found.dedup_by_key(|(id, _)| *id);
}

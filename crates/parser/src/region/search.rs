//! Completes a region's name as it is typed.

use std::{collections::HashMap, ops::Range};

use super::{
    Id, LOOSE, Level, Regions,
    fuzzy::{Letters, each_letter},
    mentions::Readings,
    names::Entry,
    tree::{Text, letter_set},
};
use crate::{Region, Result, text::Words};

/// What a match adds to a region's prior: a whole name, the start of one, and a weaker one
/// (from a later word of the name, or a loose alias).
const WHOLE: f32 = 4.0;
const START: f32 = 0.0;
const WEAK: f32 = -3.0;
/// What each letter still to be typed costs, so that shorter names come first.
const UNTYPED: f32 = 0.02;
/// The most words of a query that can match.
const QUERY_WORDS: usize = 12;

/// Regions, each with how well it matches.
type Matches = HashMap<Id, f32>;

impl Regions {
    /// The regions that best continue a query: a name's start, maybe after the names of other levels.
    pub fn search(&self, query: &str, parent: Option<&str>, limit: usize) -> Result<Vec<Region>> {
        let parent = self.parent(parent)?;
        if let Some(id) = self.find(query).filter(|&id| limit > 0 && self.tree.extent(parent).contains(&id)) {
            return Ok(vec![self.region(id, 1.0)]);
        }
        let words = Words::split(query);
        let mut found: Vec<(Id, f32)> = match words.len() {
            0 => self.tree.children(parent).map(|(id, _)| (id, 0.0)).collect(),
            1..=QUERY_WORDS => {
                let is_inside = |id| Some(id) != parent && self.tree.extent(parent).contains(&id);
                let inside = |matches: Matches| -> Vec<_> {
                    let matches = matches.into_iter().filter(|&(id, _)| is_inside(id));
                    matches.map(|(id, score)| (id, score + self.prior(id))).collect()
                };
                let found = inside(self.matches(&words, parent));
                if found.is_empty() { inside(self.misspelt(&words)) } else { found }
            }
            _ => Vec::new(),
        };
        let best_first = |a: &(Id, f32), b: &(Id, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        if found.len() > limit {
            found.select_nth_unstable_by(limit, best_first);
            found.truncate(limit);
        }
        found.sort_unstable_by(best_first);
        Ok(found.into_iter().map(|(id, _)| self.region(id, 1.0)).collect())
    }

    fn matches(&self, words: &Words, parent: Option<Id>) -> Matches {
        let count = words.len();
        let whole = |range: Range<usize>| self.marked(words, range, |name| self.named(words, name));
        // What the words before each one name; `None` before the first.
        let mut before: Vec<Option<Matches>> = vec![None];
        for end in 1..=count {
            let mut matches = Matches::new();
            for (start, earlier) in before.iter().enumerate() {
                if earlier.as_ref().is_some_and(Matches::is_empty) {
                    continue;
                }
                let mut own = whole(start..end);
                if end == count && !words[start + 1..].iter().any(|word| word.before.separates()) {
                    // Only a name that stands alone has to lie inside the parent itself.
                    let scope = self.tree.extent(parent.filter(|_| earlier.is_none()));
                    let begun = self.marked(words, start..end, |name| self.begun(words, name, scope.clone()));
                    begun.into_iter().for_each(|found| keep(&mut own, found));
                }
                let joined = earlier.as_ref().map(|earlier| self.join(earlier, &own));
                joined.unwrap_or(own).into_iter().for_each(|found| keep(&mut matches, found));
            }
            before.push(Some(matches));
        }
        before.pop().flatten().unwrap_or_default()
    }

    /// What `find` makes of some words, and of those after a marker at the marker's level.
    fn marked(&self, words: &Words, range: Range<usize>, find: impl Fn(Range<usize>) -> Matches) -> Matches {
        let mut matches = find(range.clone());
        if let Some(marker) = self.markers.get(&words[range.start]).filter(|_| range.len() > 1) {
            let fits = |id| {
                self.tree.level(id) == marker.level
                    && marker.title.is_none_or(|title| self.tree.title(id) == Some(title))
            };
            let marked = find(range.start + 1..range.end).into_iter().filter(|&(id, _)| fits(id));
            marked.for_each(|found| keep(&mut matches, found));
        }
        matches
    }

    /// The deeper of each two regions of which one lies inside the other.
    fn join(&self, a: &Matches, b: &Matches) -> Matches {
        let mut joined = Matches::new();
        for (inner, outer) in [(a, b), (b, a)] {
            for (&id, score) in inner {
                let above = self.tree.lineage(id).skip(1).filter_map(|above| outer.get(&above));
                above.for_each(|more| keep(&mut joined, (id, score + more - WHOLE)));
            }
        }
        joined
    }

    /// The regions that have these words as a name, and the villages that have them as a postcode.
    fn named(&self, words: &Words, range: Range<usize>) -> Matches {
        let mut matches: Matches =
            self.with_postcode(words.phrase(range.clone())).map(|id| (id, WHOLE)).collect();
        for &key in Readings::of(words, range, &self.short_forms).keys() {
            keep_entries(&mut matches, self.names.get(key));
        }
        matches
    }

    /// The regions with a name, or a word of one, that starts with these words.
    fn begun(&self, words: &Words, range: Range<usize>, scope: Range<Id>) -> Matches {
        let spellings = self.spellings(words, range);
        let score = |name: &str| {
            spellings.iter().filter_map(|typed| continuation(typed, name)).max_by(f32::total_cmp)
        };
        let (mut matches, mut buffer) = (Matches::new(), Text::new());
        // Few names have all the typed letters, and the others need not be spelled out.
        let needed = spellings.iter().fold(u32::MAX, |all, typed| all & letter_set(typed));
        for (id, record) in
            self.tree.all(scope).filter(|&(_, record)| needed & !self.tree.letters(record) == 0)
        {
            let name = self.bare(id, self.tree.text(record, &mut buffer).0);
            matches.extend(score(name).map(|score| (id, score)));
        }
        for (code, alias) in self.aliases().filter(|(_, alias)| !alias.starts_with(LOOSE)) {
            if let Some((score, id)) = score(alias).and_then(|score| Some((score, self.find(code)?))) {
                // Short forms abound, and should not push names aside. A province's are its usual names.
                keep(
                    &mut matches,
                    (id, score + if self.tree.level(id) == Level::Province { 0.0 } else { WEAK }),
                );
            }
        }
        matches
    }

    fn misspelt(&self, words: &Words) -> Matches {
        let mut matches = Matches::new();
        for typed in self.spellings(words, 0..words.len()).iter().filter(|typed| typed.len() > 3) {
            self.near(typed, |entries| keep_entries(&mut matches, entries));
        }
        matches
    }
}

/// How well a name continues the typed letters, from its first word or a later one.
fn continuation(typed: &Letters, name: &str) -> Option<f32> {
    let bytes = name.as_bytes();
    let first = *typed.first()?;
    let starts_word = |&at: &usize| {
        bytes[at].to_ascii_lowercase() == first && (at == 0 || b" -/(".contains(&bytes[at - 1]))
    };
    let continues = |&at: &usize| each_letter(&bytes[at..]).take(typed.len()).eq(typed.iter().copied());
    let at = (0..bytes.len()).filter(starts_word).find(continues)?;
    Some(if at == 0 { START } else { WEAK } - UNTYPED * name.len().saturating_sub(typed.len()) as f32)
}

fn keep(matches: &mut Matches, (id, score): (Id, f32)) {
    matches.entry(id).and_modify(|best| *best = best.max(score)).or_insert(score);
}

fn keep_entries(matches: &mut Matches, entries: &[Entry]) {
    for entry in entries {
        keep(matches, (entry.id(), WHOLE + if entry.is_loose() { WEAK } else { 0.0 }));
    }
}

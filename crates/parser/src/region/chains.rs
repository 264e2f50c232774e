//! Scores each region that a text may mean by the chain of names that leads down to it.
//!
//! Scores are log-odds against "the text names no region".

use std::ops::Range;

use smallvec::SmallVec;

use super::{Id, Level, Regions, names::Entry};

/// The costs: of a name that only hints at its region, of a city called a regency or the reverse,
/// of naming a level twice, of naming a level before a smaller one, and of leaving one out.
const LOOSE: f32 = 5.0;
const OTHER_TITLE: f32 = 6.5;
const REPEAT: f32 = 4.5;
const REVERSED: f32 = 0.7;
const SKIPPED: f32 = 0.7;
/// The cost of taking a regency's name, with its title, for a smaller place of that name.
const NAMESAKE: f32 = 8.0;
/// The cost of the highest level that is named: few addresses stop short of their regency.
const HIGHEST: [f32; 4] = [0.0, 0.0, 0.3, 1.5];
/// The most readings as one region that a chain tries, and so the most links of one chain.
const REGION_LINKS: usize = 3;
const CHAIN_LINKS: usize = 14;

/// Some words that may name a region, and what that would be worth.
#[derive(Debug, Clone)]
pub struct Clue {
    pub words: Range<usize>,
    /// What it adds to a chain that has it at each level.
    pub weights: [f32; 4],
    /// The title that its marker asks for.
    pub title: Option<usize>,
    /// The level at which it is firmly a region's name, so that a chain without it is a contradiction.
    pub firm: Option<Level>,
    pub is_marked: bool,
    pub is_postcode: bool,
}

/// A clue read as one region.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub id: Id,
    pub level: Level,
    pub start: u32,
    pub end: u32,
    pub is_postcode: bool,
    /// Whether the words are a proper name of the region, without a mistake.
    pub is_exact: bool,
    pub is_marked: bool,
    weight: f32,
}

impl Link {
    pub fn words(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn overlaps(&self, words: &Range<usize>) -> bool {
        self.words().start < words.end && words.start < self.words().end
    }

    fn slot(&self) -> u8 {
        if self.is_postcode { 1 << Level::ALL.len() } else { self.level.bit() }
    }
}

/// Links in text order.
pub type Chain = SmallVec<[Link; CHAIN_LINKS]>;

/// The regions that some clue names, each with the score of its best chain, the best first.
pub type Ranking = SmallVec<[(Id, f32); 16]>;

pub struct Chains<'a> {
    regions: &'a Regions,
    /// Sorted by region, once ranked.
    pub links: SmallVec<[Link; 32]>,
}

impl<'a> Chains<'a> {
    pub fn new(regions: &'a Regions) -> Self {
        Self { regions, links: SmallVec::new() }
    }

    /// Reads a clue as each region of a name, or each district of a postcode.
    pub fn add_entries(&mut self, clue: &Clue, entries: &[Entry], cost: f32) {
        let is_meant = |entry: &Entry| !entry.is_loose() && self.regions.tree.title(entry.id()) == clue.title;
        let is_titled = clue.title.is_some() && entries.iter().any(is_meant);
        let mut last_regency = None;
        for entry in entries {
            let is_namesake = is_titled && self.regions.tree.level(entry.id()) > Level::Regency;
            let doubt = if entry.is_loose() { LOOSE } else { 0.0 } + if is_namesake { NAMESAKE } else { 0.0 };
            self.add(clue, entry.id(), cost + doubt);
            // A postcode that is a little off still tells the regency.
            let regency = clue.is_postcode.then(|| self.regions.tree.parent(entry.id())).flatten();
            if let Some(id) = regency.filter(|_| regency != last_regency) {
                self.add(clue, id, cost);
                last_regency = regency;
            }
        }
    }

    pub fn add(&mut self, clue: &Clue, id: Id, cost: f32) {
        let tree = &self.regions.tree;
        let level = tree.level(id);
        let has_other_title = level == Level::Regency && clue.title.is_some() && clue.title != tree.title(id);
        let weight = clue.weights[level as usize] - cost - if has_other_title { OTHER_TITLE } else { 0.0 };
        if weight > 0.0 {
            let (start, end) = (clue.words.start as u32, clue.words.end as u32);
            let (is_postcode, is_exact) = (clue.is_postcode, cost == 0.0);
            self.links.push(Link {
                id,
                level,
                start,
                end,
                is_postcode,
                is_exact,
                is_marked: clue.is_marked,
                weight,
            });
        }
    }

    pub fn rank(&mut self) -> Ranking {
        // Weights are positive, so their bits sort as they do.
        self.links
            .sort_unstable_by_key(|link| (link.id, !link.is_postcode, !link.weight.to_bits(), link.start));
        let mut ranking = Ranking::new();
        // Ids sort as a walk down the tree does, so the links above a region are a stack.
        let mut above = SmallVec::<[Link; 32]>::new();
        for own in self.links.chunk_by(|a, b| a.id == b.id) {
            let id = own[0].id;
            while above.last().is_some_and(|link| !self.regions.tree.holds(link.id, id)) {
                above.pop();
            }
            above.extend(weightiest(own).copied());
            let (score, _) = match &above[..] {
                alone @ [_] => choose(alone, own[0].level),
                several => choose(&in_order(several.iter()), own[0].level),
            };
            ranking.push((id, self.regions.prior(id) + score));
        }
        ranking.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        ranking
    }

    /// The best chain down to a region.
    pub fn to(&self, id: Id) -> Chain {
        let tree = &self.regions.tree;
        let own = |part| {
            let rest = &self.links[self.links.partition_point(|link| link.id < part)..];
            weightiest(&rest[..rest.iter().take_while(|link| link.id == part).count()])
        };
        let links = in_order(tree.lineage(id).flat_map(own));
        let chosen = choose(&links, tree.level(id)).1;
        links.into_iter().zip(0..).filter(|(_, at)| chosen >> at & 1 != 0).map(|(link, _)| link).collect()
    }
}

/// The links that a chain may take, in text order.
fn in_order<'a>(links: impl Iterator<Item = &'a Link>) -> Chain {
    let mut links: Chain = links.take(CHAIN_LINKS).copied().collect();
    links.sort_unstable_by_key(|link| (link.start, link.end, link.id));
    links
}

/// The weightiest of one region's links: its postcode, and a few names.
fn weightiest(own: &[Link]) -> impl Iterator<Item = &Link> {
    let postcodes = own.iter().take_while(|link| link.is_postcode).count();
    own[..postcodes.min(1)].iter().chain(own[postcodes..].iter().take(REGION_LINKS))
}

/// The score of the best links that do not overlap and reach `depth`, and a bit for each of them.
fn choose(links: &[Link], depth: Level) -> (f32, u16) {
    extend(links, depth, Step::default())
}

/// A chain so far.
#[derive(Clone, Copy, Default)]
struct Step {
    next: usize,
    end: u32,
    slots: u8,
    last: Option<Level>,
    is_deep: bool,
}

fn extend(links: &[Link], depth: Level, step: Step) -> (f32, u16) {
    let Some((at, link)) = links.iter().enumerate().skip(step.next).find(|(_, link)| link.start >= step.end)
    else {
        let named = step.slots & 0xf;
        let skipped = (named.trailing_zeros()..depth as u32).filter(|level| named >> level & 1 == 0).count();
        let cost = SKIPPED * skipped as f32 + HIGHEST.get(named.trailing_zeros() as usize).unwrap_or(&0.0);
        return (if step.is_deep { -cost } else { f32::NEG_INFINITY }, 0);
    };
    let mut weight = link.weight;
    if step.slots & link.slot() != 0 {
        weight -= REPEAT;
    } else if !link.is_postcode && step.last.is_some_and(|last| last < link.level) {
        weight -= REVERSED;
    }
    let taken = Step {
        next: at + 1,
        end: link.end,
        slots: step.slots | link.slot(),
        last: if link.is_postcode { step.last } else { Some(link.level) },
        is_deep: step.is_deep || link.level == depth,
    };
    let (rest, chosen) = extend(links, depth, taken);
    let with = (weight + rest, chosen | 1 << at);
    // Leaving it out can only pay if it is in a later link's way, or makes one a repeat.
    let is_in_way = |later: &Link| later.start < link.end || (later.slot() == link.slot() && weight < REPEAT);
    if weight > 0.0 && !links[at + 1..].iter().any(is_in_way) {
        return with;
    }
    let without = extend(links, depth, Step { next: at + 1, ..step });
    if without.0 > with.0 { without } else { with }
}

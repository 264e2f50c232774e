//! Finds where each order starts: the cuts with the least cost, by dynamic programming.
//!
//! An order costs something, and more if it is incomplete; a label that repeats inside one costs
//! too. So `Ani, Jl. Sawo 1, Tebet, Budi, Jl. Nuri 2, Depok` is cheapest as two, and
//! `Jl. Raya Bogor, Jl. Nuri 2, Depok` as one. All costs are log-odds.

use std::ops::Range;

use super::{
    Item,
    breaks::{self, Break},
    roles::Kind,
};
use crate::text::Words;

/// The most spans of one order, which keeps the time linear.
const LONGEST_ORDER: usize = 64;

const ORDER: f32 = 3.0;
const WITHOUT_PLACE: f32 = 2.5;
const WITHOUT_REGION: f32 = 1.5;
/// A name or a phone alone is never an order.
const WITHOUT_LOCATION: f32 = 100.0;
/// The orders of a list mostly start with the same label.
const PARALLEL: f32 = -0.8;
/// Words such as "and the other to" between two spans.
const WORDY: f32 = -0.4;

/// The items of each order. Together they hold every item.
pub fn find(words: &Words, items: &[Item]) -> Vec<Range<usize>> {
    // The least cost of the items before each, and where the last order among them starts.
    let mut best = vec![(f32::INFINITY, 0); items.len() + 1];
    best[0].0 = 0.0;
    for start in 0..items.len() {
        let mut tally = Tally { cost: best[start].0 + cut_cost(words, items, start), ..Tally::default() };
        for end in start + 1..=items.len().min(start + LONGEST_ORDER) {
            tally.add(words, &items[start..end]);
            if tally.total() < best[end].0 {
                best[end] = (tally.total(), start);
            }
        }
    }
    let mut orders = Vec::new();
    let mut end = items.len();
    while end > 0 {
        orders.push(best[end].1..end);
        end = best[end].1;
    }
    orders.reverse();
    orders
}

/// What it costs for an order to start at an item.
fn cut_cost(words: &Words, items: &[Item], at: usize) -> f32 {
    let Some(last) = at.checked_sub(1).map(|last| &items[last]) else { return 0.0 };
    let first = &items[at];
    if first.role.kind == Kind::Correction || first.correction.is_some() {
        return WITHOUT_LOCATION;
    }
    let layout = match breaks::between(words, &last.span, &first.span) {
        Break::None => 1.0,
        Break::Comma => 0.3,
        Break::Sentence => -0.3,
        Break::Line => -1.0,
        Break::Paragraph => -1.8,
    };
    let wordy = if breaks::words_between(&last.span, &first.span) >= 2 { WORDY } else { 0.0 };
    layout + wordy + if first.span.label == items[0].span.label { PARALLEL } else { 0.0 }
}

/// The cost of an order as it grows.
#[derive(Default)]
struct Tally {
    cost: f32,
    /// A bit for each label that it has.
    labels: u64,
    has_place: bool,
    has_number: bool,
    has_region: bool,
}

impl Tally {
    /// Adds the last of the order's items.
    fn add(&mut self, words: &Words, order: &[Item]) {
        let Some((item, earlier)) = order.split_last().filter(|(item, _)| !item.is_discarded) else { return };
        self.has_place |= item.role.kind == Kind::Place;
        self.has_number |= item.role.kind == Kind::Number;
        self.has_region |= item.role.kind == Kind::Region;
        let bit = 1 << (item.span.label % 64);
        if self.labels & bit != 0 && item.correction.is_none() {
            self.cost += repeat_cost(words, item, earlier);
        }
        self.labels |= bit;
    }

    fn total(&self) -> f32 {
        let lacks = match (self.has_place, self.has_number, self.has_region) {
            (false, false, false) => WITHOUT_LOCATION,
            (true, _, true) => 0.0,
            (true, _, false) | (false, true, true) => WITHOUT_REGION,
            (false, false, true) => WITHOUT_PLACE,
            (false, true, false) => WITHOUT_PLACE + WITHOUT_REGION,
        };
        self.cost + ORDER + lacks
    }
}

/// A part that is typed twice costs nothing, and neither do two phones side by side.
fn repeat_cost(words: &Words, item: &Item, earlier: &[Item]) -> f32 {
    let Some(at) =
        earlier.iter().rposition(|other| other.span.label == item.span.label && !other.is_discarded)
    else {
        return 0.0;
    };
    let twin = &earlier[at].span;
    let is_beside = at + 1 == earlier.len() && item.role.kind == Kind::Phone;
    if is_beside || words.phrase(twin.words.clone()) == words.phrase(item.span.words.clone()) {
        return 0.0;
    }
    item.role.repeat_cost * (0.5 + 0.5 * twin.confidence.min(item.span.confidence))
}

//! Puts the values that a buyer corrected in the place of the old ones.

use std::ops::Range;

use super::{
    Item, Order,
    breaks::{self, Break},
    roles::Kind,
};
use crate::text::{Gap, Words};

/// The most words between a signal and its first new value, and between two new values.
const REACH: usize = 10;
/// The most new values of one correction.
const MOST_VALUES: usize = 20;
/// How many spans back the old value may stand.
const LOOK_BACK: usize = 48;

/// The words of an element before and after the buyer changed it.
#[derive(Debug, Clone, PartialEq)]
pub struct Correction {
    /// An index into the pack's labels.
    pub label: usize,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// Marks the new values of each correction.
pub fn mark(words: &Words, items: &mut [Item]) {
    for at in 0..items.len() {
        let values = if items[at].role.kind == Kind::Correction {
            let after = values_after(words, items, at);
            if after.is_empty() { value_before(words, items, at) } else { after }
        } else if items[at].correction.is_none() && is_starred(words, items, at) {
            at..at + 1
        } else {
            continue;
        };
        items[values].iter_mut().for_each(|item| item.correction = Some(at));
    }
}

/// The spans after a signal, to the end of their line, or of the whole address that they start.
fn values_after(words: &Words, items: &[Item], signal: usize) -> Range<usize> {
    let start = signal + 1;
    let mut end = start;
    let mut is_heading = false;
    while let Some(next) = items.get(end).filter(|_| end - start < MOST_VALUES) {
        let (values, last) = (&items[start..end], &items[end - 1].span);
        let (layout, between) =
            (breaks::between(words, last, &next.span), breaks::words_between(last, &next.span));
        is_heading |= values.is_empty() && layout == Break::Line;
        let is_unfinished = has(values, Kind::Place) && next.role.kind == Kind::Region;
        let is_repeat = next.role.is_single() && values.iter().any(|item| item.span.label == next.span.label);
        let is_parted =
            layout == Break::Paragraph || (layout == Break::Line && !is_heading && !is_unfinished);
        if is_parted
            || is_repeat
            || between > REACH
            || matches!(next.role.kind, Kind::Correction | Kind::Aside)
        {
            break;
        }
        end += 1;
    }
    start..end
}

/// The span just before a signal, as in `no 15 maksudnya`.
fn value_before(words: &Words, items: &[Item], signal: usize) -> Range<usize> {
    let is_value = signal > 0
        && breaks::between(words, &items[signal - 1].span, &items[signal].span) < Break::Sentence
        && old_value(items, signal - 1, signal - 1).is_some();
    signal - usize::from(is_value)..signal
}

/// Whether a span is a chat's `*no 15` or `15*`: with one star, on a short line of its own.
fn is_starred(words: &Words, items: &[Item], at: usize) -> bool {
    let own = &items[at].span.words;
    let around = own.start.saturating_sub(3).max(1)..=own.start;
    let opening = around.rev().find(|&word| words[word].before.has(Gap::STAR));
    let is_closed = words[opening.unwrap_or(own.start)..own.end].iter().any(|word| word.after.has(Gap::STAR));
    let is_opened = opening.is_some_and(|word| words.text[..words[word].bytes.start].ends_with('*'));
    if is_opened == is_closed || (is_closed && opening.is_some()) {
        return false;
    }
    let is_break = |second: usize| {
        second == items.len()
            || breaks::between(words, &items[second - 1].span, &items[second].span) >= Break::Line
    };
    old_value(items, at, at).is_some() && is_break(at) && (is_break(at + 1) || is_break(at + 2))
}

/// The nearest span before `first` that a new value would replace.
fn old_value(items: &[Item], first: usize, new: usize) -> Option<usize> {
    let is_old = |&old: &usize| items[old].span.label == items[new].span.label && !items[old].is_discarded;
    (first.saturating_sub(LOOK_BACK)..first).rfind(is_old).filter(|_| items[new].role.kind != Kind::Note)
}

fn has(items: &[Item], kind: Kind) -> bool {
    items.iter().any(|item| item.role.kind == kind && !item.is_discarded)
}

/// Discards the old values among one order's items, and records what replaced them.
pub fn apply(words: &Words, items: &mut [Item], order: &mut Order) {
    let mut start = 0;
    while start < items.len() {
        let correction = items[start].correction;
        let end = start + items[start..].iter().take_while(|item| item.correction == correction).count();
        if correction.is_some() {
            replace(words, items, start..end, order);
        }
        start = end;
    }
}

fn replace(words: &Words, items: &mut [Item], values: Range<usize>, order: &mut Order) {
    let earlier = values.start.saturating_sub(LOOK_BACK)..values.start;
    let is_whole = |range: &Range<usize>| {
        [Kind::Place, Kind::Region].iter().all(|&kind| has(&items[range.clone()], kind))
    };
    let is_new_address = is_whole(&values) && is_whole(&earlier);
    let (known, mut is_new_recipient) = (order.corrections.len(), false);
    for new in values.clone() {
        let Some(old) = old_value(items, values.start, new).filter(|_| !items[new].is_discarded) else {
            continue;
        };
        items[old].is_discarded = true;
        let (label, old, new_words) =
            (items[new].span.label, items[old].span.words.clone(), items[new].span.words.clone());
        if words.phrase(old.clone()) != words.phrase(new_words.clone()) {
            order.corrections.push(Correction { label, old, new: new_words });
            is_new_recipient |= items[new].role.kind == Kind::Recipient;
        }
    }
    if is_new_address {
        // Nothing of the old address may be left beside the new one.
        let is_old = |item: &Item| item.role.kind.is_location() || item.role.kind == Kind::Note;
        for item in items[earlier].iter_mut().filter(|item| is_old(item) && !item.is_discarded) {
            item.is_discarded = true;
        }
        order.corrections.truncate(known + 1);
        // Another person at another address may be a second order.
        order.is_doubtful |= is_new_recipient;
    }
}

/// Whether one of the corrections starts a line, rather than standing among the words that it corrects.
pub fn stands_apart(words: &Words, items: &[Item]) -> bool {
    items.windows(2).any(|pair| {
        let starts = pair[1].role.kind == Kind::Correction || pair[1].correction.is_some();
        starts
            && pair[0].correction.is_none()
            && breaks::between(words, &pair[0].span, &pair[1].span) >= Break::Line
    })
}

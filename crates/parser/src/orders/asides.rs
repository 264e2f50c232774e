//! Discards the addresses that are no order: an old one, an ID card's, an example, the sender's.

use std::ops::Range;

use super::{
    Item,
    breaks::{self, Break},
    roles::Kind,
};
use crate::{tagger::Span, text::Words};

/// The most spans of one address.
const LONGEST_RUN: usize = 24;
/// The most words between a sender and the sender's address, as in `Toko Ani, alamat asal: Tegal`.
const SENDER_GAP: usize = 3;
/// How much nearer the address before a signal must be than the one after it, which is the usual one.
const FORWARD_BIAS: f32 = 1.0;
/// Two addresses that are this close to being equally near a signal are a matter of doubt.
const NARROW: f32 = 0.75;

/// Returns whether the choice is in doubt. `sender_phone` is that label's index, if the pack has it.
pub fn discard(words: &Words, items: &mut [Item], sender_phone: Option<usize>) -> bool {
    let runs = runs(words, items);
    let mut is_aside = vec![false; runs.len()];
    let mut is_doubtful = false;
    for at in (0..items.len()).filter(|&at| items[at].role.kind == Kind::Aside) {
        let next = runs.partition_point(|run| run.start < at);
        let ahead = runs.get(next).and_then(|run| distance_ahead(words, items, at, run));
        let behind = next.checked_sub(1).filter(|&last| runs[last].end == at);
        let behind = behind.map(|_| distance(words, &items[at - 1].span, &items[at].span) + FORWARD_BIAS);
        match (behind, ahead) {
            (Some(behind), Some(ahead)) => {
                is_doubtful |= (behind - ahead).abs() < NARROW && !is_aside[next - 1];
                is_aside[next - usize::from(behind < ahead)] = true;
            }
            (Some(behind), None) if behind < FAR => is_aside[next - 1] = true,
            (None, Some(_)) => is_aside[next] = true,
            _ => {}
        }
    }
    is_doubtful |= mark_senders(words, items, &runs, &mut is_aside);
    // The only address of a text is kept, whatever the text calls it.
    if is_aside.iter().all(|&is_aside| is_aside) {
        return !runs.is_empty();
    }
    for (run, _) in runs.iter().zip(is_aside).filter(|&(_, is_aside)| is_aside) {
        items[run.clone()].iter_mut().for_each(|item| item.is_discarded = true);
        discard_people(words, items, run, sender_phone);
    }
    is_doubtful
}

/// The items of each address, without the people around it.
fn runs(words: &Words, items: &[Item]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, item) in items.iter().enumerate() {
        match runs.last_mut() {
            Some(run) if run.end == at && continues(words, &items[run.clone()], item) => run.end += 1,
            _ if item.role.kind.is_location() => runs.push(at..at + 1),
            _ => {}
        }
    }
    runs
}

fn continues(words: &Words, run: &[Item], next: &Item) -> bool {
    let last = &run[run.len() - 1].span;
    let (layout, between) =
        (breaks::between(words, last, &next.span), breaks::words_between(last, &next.span));
    if layout == Break::Paragraph || run.len() == LONGEST_RUN || between > 4 {
        return false;
    }
    let has_region = run.iter().any(|item| item.role.kind == Kind::Region);
    let is_repeat = next.role.is_single() && run.iter().any(|item| item.span.label == next.span.label);
    match next.role.kind {
        Kind::Note => layout < Break::Sentence,
        // A place after the regions, or under a key of its own, starts another address.
        Kind::Place => !is_repeat && !has_region && (between < 2 || layout < Break::Sentence),
        Kind::Number | Kind::Region => !is_repeat,
        _ => false,
    }
}

/// From here on a signal is too far from an address to be about it.
const FAR: f32 = 9.0;

/// A rough measure of how far apart two spans read: a comma counts for 2, and a line break for 6.
fn distance(words: &Words, first: &Span, second: &Span) -> f32 {
    let between = breaks::words_between(first, second).min(6);
    2.0 * f32::from(breaks::between(words, first, second) as u8) + 0.75 * between as f32
}

/// The distance from a signal to the address after it. A name and a phone may stand between them.
fn distance_ahead(words: &Words, items: &[Item], signal: usize, run: &Range<usize>) -> Option<f32> {
    let between = &items[signal + 1..run.start];
    if between.len() > 3
        || between.iter().any(|item| matches!(item.role.kind, Kind::Aside | Kind::Correction))
    {
        return None;
    }
    let (signal, next) = (&items[signal].span, &items[signal + 1].span);
    let is_heading = breaks::words_between(signal, next) <= 2 && breaks::has_colon(words, signal, next);
    let distance = if is_heading && between.is_empty() { 0.0 } else { distance(words, signal, next) };
    (distance < FAR).then_some(distance)
}

/// Marks each address that directly follows a sender, as long as every recipient keeps one.
/// Returns whether that is in doubt, as it is with no recipient at all.
fn mark_senders(words: &Words, items: &[Item], runs: &[Range<usize>], is_aside: &mut [bool]) -> bool {
    let is_door = |run: &Range<usize>| {
        items[run.clone()].iter().any(|item| matches!(item.role.kind, Kind::Place | Kind::Number))
    };
    let has_region =
        |run: &Range<usize>| items[run.clone()].iter().any(|item| item.role.kind == Kind::Region);
    let kept = || runs.iter().zip(&*is_aside).filter(|(_, is_aside)| !**is_aside).map(|(run, _)| run);
    let mut places = kept().filter(|run| is_door(run)).count();
    let mut regions = kept().filter(|run| has_region(run)).count();
    let recipients = items.iter().filter(|item| item.role.kind == Kind::Recipient).count();
    let mut is_doubtful = false;
    for (run, is_aside) in runs.iter().zip(is_aside).filter(|(run, is_aside)| run.start > 0 && !**is_aside) {
        let (sender, first) = (&items[run.start - 1], &items[run.start].span);
        let follows_sender = sender.role.kind == Kind::Sender
            && breaks::words_between(&sender.span, first) <= SENDER_GAP
            && breaks::between(words, &sender.span, first) < Break::Paragraph;
        let has_place = is_door(run);
        let is_spare = if has_place { places > recipients.max(1) } else { regions > 1 };
        if follows_sender && is_spare {
            *is_aside = true;
            is_doubtful |= recipients == 0 && has_place;
            places -= usize::from(has_place);
            regions -= usize::from(has_region(run));
        }
    }
    is_doubtful
}

/// Discards the name and phone that belong to a discarded address, where the text has others:
/// those between its signal and it, and those that end its line. A phone after the
/// sender's address is the sender's.
fn discard_people(words: &Words, items: &mut [Item], run: &Range<usize>, sender_phone: Option<usize>) {
    let is_senders = run.start > 0 && items[run.start - 1].role.kind == Kind::Sender;
    let sender_phone = sender_phone.filter(|_| is_senders);
    let is_person = |item: &Item| matches!(item.role.kind, Kind::Recipient | Kind::Phone);
    let before = items[..run.start].iter().rev().take_while(|item| is_person(item)).take(3).count();
    let is_headed = run.start > before && items[run.start - before - 1].role.kind == Kind::Aside;
    let start = if is_headed { run.start - before } else { run.start };
    let mut end = run.end;
    while items.get(end).is_some_and(is_person)
        && breaks::between(words, &items[end - 1].span, &items[end].span) < Break::Sentence
        && breaks::words_between(&items[end - 1].span, &items[end].span) <= 1
    {
        end += 1;
    }
    let near = start.saturating_sub(LONGEST_RUN)..items.len().min(end + LONGEST_RUN);
    for at in (start..run.start).chain(run.end..end) {
        let mut others =
            near.clone().filter(|other| !(start..end).contains(other)).map(|other| &items[other]);
        let has_other = others.any(|other| other.span.label == items[at].span.label && !other.is_discarded);
        match sender_phone.filter(|_| has_other && items[at].role.kind == Kind::Phone) {
            Some(label) => (items[at].span.label, items[at].role.kind) = (label, Kind::Sender),
            None => items[at].is_discarded = has_other,
        }
    }
}

//! Sorts a text's spans into orders, and leaves out what the writer took back.
//!
//! ```text
//! alamat lama: Jl. Duku 4, Tegal        `asides` discards the address beside the signal
//! Ani, Jl. Sawo 12, Tebet               `segments` cuts where the labels start again
//! eh salah, no 15                       `corrections` puts 15 in the place of 12
//! Budi, Jl. Nuri 3, Depok
//! ```

mod asides;
mod breaks;
mod corrections;
mod roles;
mod segments;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use corrections::Correction;
pub use roles::is_signal;
use roles::{Kind, Role};

use crate::{labels, pack::Manifest, sort, tagger::Span, text::Words};

/// How many words may lie between an order and a sender that is named once for all.
const SENDER_REACH: usize = 400;

/// One parcel's part of a text.
#[derive(Debug, Default)]
pub struct Order {
    /// Its stretch of the text. Stretches overlap only where orders share a sender.
    pub words: Range<usize>,
    pub spans: Vec<Span>,
    /// The words in that stretch that must not be read as its address.
    pub discarded: Vec<Span>,
    pub corrections: Vec<Correction>,
    /// Whether the text could as well mean another address, as when only an old one is given.
    pub is_doubtful: bool,
}

/// A span, with what the steps have found out about it.
#[derive(Clone)]
struct Item {
    span: Span,
    role: Role,
    is_discarded: bool,
    /// The same number for all the new values of one correction.
    correction: Option<usize>,
}

pub struct Orders {
    /// One for each of the pack's labels. Empty for a pack that is not about addresses.
    roles: Vec<Role>,
    sender_phone: Option<usize>,
}

impl Orders {
    pub fn new(manifest: &Manifest) -> Self {
        let has_addresses =
            [labels::STREET, labels::HOUSE_NUMBER].iter().all(|label| manifest.label(label).is_some());
        let roles = manifest.labels.iter().map(|label| Role::of(label));
        Self {
            roles: if has_addresses { roles.collect() } else { Vec::new() },
            sender_phone: manifest.label(labels::SENDER_PHONE),
        }
    }

    /// Whether the spans are plainly one order, as most are: no label repeats, and nothing is taken back.
    fn is_one(&self, spans: &[Span]) -> bool {
        let mut seen = 0_u64;
        for span in spans {
            let Some(role) = self.roles.get(span.label) else { return true };
            let bit = 1 << (span.label % 64);
            if matches!(role.kind, Kind::Correction | Kind::Aside | Kind::Sender) || seen & bit != 0 {
                return false;
            }
            seen |= bit;
        }
        true
    }

    /// The orders, in text order: one at least.
    pub fn split(&self, words: &Words, spans: Vec<Span>) -> Vec<Order> {
        if self.is_one(&spans) {
            return vec![Order { words: 0..words.len(), spans, ..Order::default() }];
        }
        let mut items = Vec::with_capacity(spans.len());
        for span in spans {
            items.push(Item { role: self.roles[span.label], span, is_discarded: false, correction: None });
        }
        let is_doubtful = asides::discard(words, &mut items, self.sender_phone);
        corrections::mark(words, &mut items);
        let segments = segments::find(words, &items);

        let mut orders: Vec<Order> = Vec::with_capacity(segments.len());
        let mut is_late_correction = false;
        for segment in segments.iter().cloned() {
            let start = orders.last().map_or(0, |last| last.words.end);
            let end = match items.get(segment.end) {
                Some(next) => breaks::strongest(words, &items[segment.end - 1].span, &next.span).0,
                None => words.len(),
            };
            let own = &mut items[segment];
            let mut order = Order { words: start..end, is_doubtful, ..Order::default() };
            corrections::apply(words, own, &mut order);
            is_late_correction |= !orders.is_empty() && corrections::stands_apart(words, own);
            for Item { span, role, is_discarded, .. } in own.iter().cloned() {
                if is_discarded || matches!(role.kind, Kind::Correction | Kind::Aside) {
                    order.discarded.push(span);
                } else {
                    order.spans.push(span);
                }
            }
            orders.push(order);
        }
        // A correction under a list may be meant for any order above it.
        if is_late_correction {
            orders.iter_mut().for_each(|order| order.is_doubtful = true);
        }
        self.share_sender(&mut orders);
        orders
    }

    /// Gives every order the one sender that is named before them all, or after them all.
    fn share_sender(&self, orders: &mut [Order]) {
        let is_sender = |span: &&Span| self.roles[span.label].kind == Kind::Sender;
        let mut owners = (0..orders.len()).filter(|&at| orders[at].spans.iter().any(|span| is_sender(&span)));
        let (Some(owner), None) = (owners.next(), owners.next()) else { return };
        let own = &orders[owner].spans;
        let is_first = owner == 0 && own.first().is_some_and(|span| is_sender(&span));
        let is_last = owner + 1 == orders.len() && own.last().is_some_and(|span| is_sender(&span));
        if !is_first && !is_last {
            return;
        }
        let sender: Vec<Span> = own.iter().filter(is_sender).cloned().collect();
        let (start, end) = (sender[0].words.start, sender[sender.len() - 1].words.end);
        for (_, order) in orders.iter_mut().enumerate().filter(|&(at, _)| at != owner) {
            let between = if is_first { end..order.words.start } else { order.words.end..start };
            if between.len() > SENDER_REACH {
                order.is_doubtful = true;
                continue;
            }
            order.words = order.words.start.min(start)..order.words.end.max(end);
            order.discarded.push(Span { words: between, ..sender[0].clone() });
            order.spans.extend_from_slice(&sender);
            sort::by_key(&mut order.spans, |span| span.words.start as u64);
        }
    }
}

impl Order {
    /// Counts its words from the start of its own stretch, instead of the text's.
    pub fn rebase(&mut self) {
        let start = self.words.start;
        let spans = self.spans.iter_mut().chain(&mut self.discarded).map(|span| &mut span.words);
        let corrections = self.corrections.iter_mut().flat_map(|one| [&mut one.old, &mut one.new]);
        for words in spans.chain(corrections) {
            *words = words.start - start..words.end - start;
        }
        self.words = 0..self.words.len();
    }
}

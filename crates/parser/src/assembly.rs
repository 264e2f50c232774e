//! The stages after the tagger, in their order: orders, region and rules, repair, confidence, shipping.
//!
//! Each stage takes several orders before the next one starts, so that its code and tables stay in the cache.

use std::{borrow::Cow, ops::Range, sync::Arc};

use crate::{
    Address, Element, Hints, Pack, ProblemKind, Result,
    confidence::{self, Evidence, Tally},
    labels,
    orders::{Order, Orders},
    pack::{ClassKind, Manifest},
    position,
    postal::{Postal, Review},
    region::{Regions, Scanned},
    repair::{self, Repair},
    shipping::{self, Messages, Shipping},
    sort,
    tagger::{Flags, Span, Tagging},
    text::{Words, on_one_line},
    unparsed::Markers,
    world,
};

pub struct Assembly {
    pub manifest: Manifest,
    pub postal: Option<Postal>,
    pub shipping: Shipping,
    orders: Orders,
    repair: Option<Repair>,
    markers: Arc<Markers>,
}

/// One order on its way through the stages.
pub struct Pending<'a> {
    pub address: Address,
    pub evidence: Evidence,
    /// For each word, the tagger's probability that it is in no span. It may be empty.
    pub outside: &'a [f32],
    words: Cow<'a, Scanned<'a>>,
    flags: &'a [Flags],
    order: Order,
    /// Whether the text has further orders, which the result leaves out.
    has_more: bool,
    tally: Tally,
    review: Review,
}

/// The most orders of one text that go through the stages together.
const ORDERS_AT_ONCE: usize = 32;

impl Assembly {
    pub fn open(pack: &Pack, regions: Option<Arc<Regions>>) -> Result<Self> {
        let rules = shipping::rules::read(pack)?;
        let postal = Postal::open(pack, regions, Messages::new(&rules))?;
        let shipping = Shipping::open(pack, rules, postal.as_ref())?;
        let markers = match &shipping.world {
            Some(world) => Arc::new(world.markers(&pack.manifest.labels)),
            None => postal.as_ref().map(|postal| postal.markers.clone()).unwrap_or_default(),
        };
        Ok(Self {
            manifest: pack.manifest.clone(),
            shipping,
            orders: Orders::new(&pack.manifest),
            repair: Repair::open(pack)?,
            markers,
            postal,
        })
    }

    /// Sets a text's first order apart.
    pub fn start_first<'a>(&self, words: &'a Scanned, tagging: &'a mut Tagging) -> Pending<'a> {
        let mut orders = self.orders(words, tagging);
        let has_more = orders.len() > 1;
        let mut order = orders.swap_remove(0);
        order.words.start = 0;
        let mut first = self.start(words, tagging, order);
        first.has_more = has_more;
        first
    }

    /// Takes the first order of each text through every stage. Its result has all of the text.
    pub fn complete_firsts(&self, firsts: &mut [Pending], texts: &[Scanned], hints: &Hints) {
        self.read(firsts);
        self.finish(firsts, hints);
        for (Pending { address, order, .. }, words) in firsts.iter_mut().zip(texts) {
            if address.text.len() < words.text.len() {
                words.text.clone_into(&mut address.text);
                address.unparsed = self.markers.unparsed(words, &order.spans);
            }
        }
    }

    /// Each of the text's orders, with its own stretch of the text.
    pub fn all(&self, words: &Scanned, mut tagging: Tagging, hints: &Hints) -> Vec<Address> {
        let mut orders = self.orders(words, &mut tagging).into_iter();
        let mut addresses = Vec::with_capacity(orders.len());
        while orders.len() > 0 {
            let mut some = Vec::with_capacity(orders.len().min(ORDERS_AT_ONCE));
            for order in orders.by_ref().take(ORDERS_AT_ONCE) {
                some.push(self.start(words, &tagging, order));
            }
            self.read(&mut some);
            self.finish(&mut some, hints);
            addresses.extend(
                some.into_iter().map(|one| one.address).filter(|address| !address.elements.is_empty()),
            );
        }
        addresses
    }

    /// One order at least. Of several, those that tell of no place are left out.
    fn orders(&self, words: &Words, tagging: &mut Tagging) -> Vec<Order> {
        let mut orders = self.orders.split(words, std::mem::take(&mut tagging.spans));
        if let Some(postal) = self.postal.as_ref().filter(|_| orders.len() > 1) {
            let is_address = |order: &Order| postal.is_address(words, order.words.len(), &order.spans);
            if orders.iter().any(is_address) {
                orders.retain(is_address);
            }
        }
        orders
    }

    /// Sets one order of a text apart.
    pub fn start<'a>(&self, whole: &'a Scanned<'a>, tagging: &'a Tagging, mut order: Order) -> Pending<'a> {
        let stretch = order.words.clone();
        order.rebase();
        let is_whole = stretch.len() == whole.len();
        let words = match is_whole && order.discarded.is_empty() {
            true => Cow::Borrowed(whole),
            false => Cow::Owned(part(whole, &stretch, &order)),
        };
        Pending {
            address: self.blank(words.text, tagging.class),
            evidence: Evidence::default(),
            outside: tagging.outside.get(stretch.clone()).unwrap_or_default(),
            words,
            flags: &tagging.flags[stretch],
            tally: Tally::new(&order.spans, is_whole.then_some(tagging.confidence)),
            order,
            has_more: false,
            review: Review::default(),
        }
    }

    /// Fills in the addresses, up to their verdicts.
    pub fn read(&self, orders: &mut [Pending]) {
        for stage in [Self::review, Self::add_elements, Self::settle, Self::weigh] {
            for order in orders.iter_mut().filter(|order| !order.words.is_empty()) {
                stage(self, order);
            }
        }
    }

    /// Corrects the spans, and resolves the region.
    fn review(&self, Pending { address, words, order, review, .. }: &mut Pending) {
        match &self.postal {
            Some(postal) => *review = postal.review(words, &mut order.spans),
            None => address.position = position::exact(&position::take(words, &mut order.spans)),
        }
    }

    /// Makes an element of each span, with its cut-off words completed.
    fn add_elements(&self, Pending { address, words, flags, order, tally, .. }: &mut Pending) {
        address.elements.reserve_exact(order.spans.len());
        let is_contact =
            |span: &Span| matches!(&*self.manifest.labels[span.label], labels::RECIPIENT | labels::PHONE);
        let sureness = if order.spans.iter().any(is_contact) { repair::SURE } else { repair::LIKELY };
        for span in &order.spans {
            let mut element = self.element(words, span, flags);
            let repaired = self
                .repair
                .as_ref()
                .map_or(1.0, |repair| repair.complete(words, span, flags, sureness, &mut element));
            element.confidence = self.manifest.calibration.element.apply(span.confidence * repaired);
            tally.add(span, &element.label, repaired);
            address.elements.push(element);
        }
    }

    /// Adds the region, the canonical values, the problems so far and the postal order.
    fn settle(&self, Pending { address, words, order, review, .. }: &mut Pending) {
        if let Some(masked) = review.masked_phone.take() {
            let parts = [("{phone}", &words.text[words.extent(masked.words.clone(), false, true)])];
            self.shipping.report(address, ProblemKind::MaskedPhone, Some(labels::PHONE), &parts);
            order.discarded.push(masked);
        }
        match (&self.postal, &self.shipping.world) {
            (Some(postal), _) => postal.finish(review, words, &order.spans, address),
            (None, Some(world)) => address.formatted = world.formatted(address),
            (None, None) => address.formatted = joined(&address.elements),
        }
        for correction in order.corrections.iter().filter(|_| !order.spans.is_empty()) {
            let [old, new] =
                [&correction.old, &correction.new].map(|range| &words.text[words.bytes(range.clone())]);
            let label = Some(&*self.manifest.labels[correction.label]);
            self.shipping.report(address, ProblemKind::Corrected, label, &[("{old}", old), ("{new}", new)]);
        }
    }

    /// Adds the confidence, and the words that are neither used nor knowingly left out.
    fn weigh(&self, Pending { address, evidence, outside, words, order, tally, has_more, .. }: &mut Pending) {
        let Order { spans, discarded, is_doubtful, .. } = order;
        *evidence = tally.evidence(address, spans, discarded, outside);
        address.confidence = confidence::of(&self.manifest.calibration, evidence, *is_doubtful);
        address.unparsed = if discarded.is_empty() {
            self.markers.unparsed(words, spans)
        } else {
            self.markers.unparsed(words, &merged(spans, discarded))
        };
        if *has_more {
            self.shipping.report(address, ProblemKind::MultipleAddresses, None, &[]);
        }
    }

    /// Adds the verdicts, which are not to take discarded words for a lost part. They are unparsed after it.
    pub fn finish(&self, orders: &mut [Pending], hints: &Hints) {
        for Pending { address, outside, words, order, .. } in orders {
            // A text with no address has no country to guess.
            if self.shipping.world.is_some() && address.elements.is_empty() && hints.country.is_none() {
                (address.country, address.language) = (None, None);
            }
            self.shipping.finish(words, outside, hints, address);
            if !order.discarded.is_empty() {
                address.unparsed = self.markers.unparsed(words, &order.spans);
            }
        }
    }

    fn blank(&self, text: &str, class: Option<usize>) -> Address {
        let mut address =
            Address { text: text.to_owned(), country: self.manifest.country.clone(), ..Address::default() };
        if let (Some(classes), Some(class)) = (&self.manifest.classes, class) {
            let name = Some(classes.names[class].clone());
            match classes.kind {
                ClassKind::Country => address.country = name,
                ClassKind::Intent => address.intent = name,
            }
            address.language = classes.languages.get(class).cloned().flatten();
        }
        address
    }

    fn element(&self, words: &Words, span: &Span, flags: &[Flags]) -> Element {
        let (first, last) = (flags[span.words.start], flags[span.words.end - 1]);
        let mut bytes = words.extent(span.words.clone(), first.lead > 0.0, last.trail > 0.0);
        if self.shipping.world.is_some() {
            bytes = world::without_separators(words.text, bytes, &self.manifest.labels[span.label]);
        }
        let text = &words.text[bytes.clone()];
        Element {
            label: self.manifest.labels[span.label].clone(),
            text: text.to_owned(),
            value: text.to_owned(),
            start: bytes.start,
            end: bytes.end,
            ..Element::default()
        }
    }
}

/// An order's stretch as a text of its own, without the region names among its discarded words.
fn part<'a>(whole: &Scanned<'a>, stretch: &Range<usize>, order: &Order) -> Scanned<'a> {
    let mut is_discarded = vec![false; stretch.len()];
    for span in &order.discarded {
        is_discarded[span.words.clone()].fill(true);
    }
    let first = whole.mentions.partition_point(|mention| mention.words.start < stretch.start);
    let mut mentions = Vec::new();
    for mention in whole.mentions[first..].iter().take_while(|mention| mention.words.start < stretch.end) {
        let mut own = mention.clone();
        own.words = mention.words.start - stretch.start..mention.words.end - stretch.start;
        if is_discarded.get(own.words.clone()).is_some_and(|words| !words.contains(&true)) {
            mentions.push(own);
        }
    }
    Scanned { words: whole.words.part(stretch.clone()), mentions }
}

fn merged(spans: &[Span], others: &[Span]) -> Vec<Span> {
    let mut all = [spans, others].concat();
    sort::by_key(&mut all, |span| span.words.start as u64);
    all
}

fn joined(elements: &[Element]) -> String {
    let values: Vec<_> = elements.iter().map(|element| on_one_line(&element.value)).collect();
    values.join(", ")
}

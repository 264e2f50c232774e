//! The stages after the tagger, in their order: orders, region and rules, repair, confidence, shipping.

use std::{ops::Range, sync::Arc};

use crate::{
    Address, Element, Hints, Pack, ProblemKind, Result,
    confidence::{self, Evidence},
    labels,
    orders::{Order, Orders},
    pack::{ClassKind, Manifest},
    position,
    postal::Postal,
    region::{Regions, Scanned},
    repair::{self, Repair},
    shipping::Shipping,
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

/// An order's address before its verdict.
pub struct Draft {
    pub address: Address,
    pub evidence: Evidence,
    /// The spans of its elements, and those that it knowingly leaves out.
    spans: Vec<Span>,
    discarded: Vec<Span>,
}

impl Assembly {
    pub fn open(pack: &Pack, regions: Option<Arc<Regions>>) -> Result<Self> {
        let postal = Postal::open(pack, regions)?;
        let shipping = Shipping::open(pack, postal.as_ref().map(|postal| &postal.rules))?;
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

    /// The text's first order, with all of the text, and what its confidence rests on.
    pub fn first(&self, words: &Scanned, mut tagging: Tagging, hints: &Hints) -> (Address, Evidence) {
        let mut orders = self.orders(words, &mut tagging);
        let has_more = orders.len() > 1;
        let mut order = orders.swap_remove(0);
        order.words.start = 0;
        let Draft { mut address, evidence, spans, .. } =
            self.finished(words, &tagging, order, has_more, hints);
        if address.text.len() < words.text.len() {
            words.text.clone_into(&mut address.text);
            address.unparsed = self.markers.unparsed(words, &spans);
        }
        (address, evidence)
    }

    /// Each of the text's orders, with its own stretch of the text.
    pub fn all(&self, words: &Scanned, mut tagging: Tagging, hints: &Hints) -> Vec<Address> {
        let mut addresses = Vec::new();
        for order in self.orders(words, &mut tagging) {
            let address = self.finished(words, &tagging, order, false, hints).address;
            if !address.elements.is_empty() {
                addresses.push(address);
            }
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

    fn finished(
        &self,
        whole: &Scanned,
        tagging: &Tagging,
        mut order: Order,
        has_more: bool,
        hints: &Hints,
    ) -> Draft {
        let stretch = order.words.clone();
        order.rebase();
        let part = (stretch.len() < whole.len() || !order.discarded.is_empty())
            .then(|| part(whole, &stretch, &order));
        let words = part.as_ref().unwrap_or(whole);
        let mut draft = self.draft(words, tagging, stretch.start, order);
        if has_more {
            self.shipping.report(&mut draft.address, ProblemKind::MultipleAddresses, None, &[]);
        }
        self.finish(words, tagging.outside.get(stretch).unwrap_or_default(), hints, &mut draft);
        draft
    }

    /// Reads one order, whose `words` start at the word `first` of the text that was tagged.
    pub fn draft(&self, words: &Scanned, tagging: &Tagging, first: usize, order: Order) -> Draft {
        let Order { mut spans, mut discarded, corrections, is_doubtful, .. } = order;
        let mut address = self.blank(words.text, tagging.class);
        let mut evidence = Evidence::default();
        if words.is_empty() {
            return Draft { address, evidence, spans, discarded };
        }
        let flags = &tagging.flags[first..][..words.len()];
        let is_whole = flags.len() == tagging.flags.len();
        let mut tally = confidence::Tally::new(&spans, is_whole.then_some(tagging.confidence));
        let review = self.postal.as_ref().map(|postal| (postal, postal.review(words, &mut spans)));
        if review.is_none() {
            address.position = position::exact(&position::take(words, &mut spans));
        }
        address.elements.reserve_exact(spans.len());
        let is_contact =
            |span: &Span| matches!(&*self.manifest.labels[span.label], labels::RECIPIENT | labels::PHONE);
        let sureness = if spans.iter().any(is_contact) { repair::SURE } else { repair::LIKELY };
        for span in &spans {
            let mut element = self.element(words, span, flags);
            let repaired = self
                .repair
                .as_ref()
                .map_or(1.0, |repair| repair.complete(words, span, flags, sureness, &mut element));
            element.confidence = self.manifest.calibration.element.apply(span.confidence * repaired);
            tally.add(span, &element.label, repaired);
            address.elements.push(element);
        }
        match review {
            Some((postal, mut review)) => {
                if let Some(masked) = review.masked_phone.take() {
                    let parts = [("{phone}", &words.text[words.extent(masked.words.clone(), false, true)])];
                    self.shipping.report(&mut address, ProblemKind::MaskedPhone, Some(labels::PHONE), &parts);
                    discarded.push(masked);
                }
                postal.finish(review, words, &spans, &mut address);
            }
            None => {
                address.formatted = match &self.shipping.world {
                    Some(world) => world.formatted(&address),
                    None => joined(&address.elements),
                }
            }
        }
        for correction in corrections.into_iter().filter(|_| !spans.is_empty()) {
            let [old, new] = [correction.old, correction.new].map(|range| &words.text[words.bytes(range)]);
            let parts = [("{old}", old), ("{new}", new)];
            self.shipping.report(
                &mut address,
                ProblemKind::Corrected,
                Some(&self.manifest.labels[correction.label]),
                &parts,
            );
        }
        let outside = tagging.outside.get(first..first + words.len()).unwrap_or_default();
        evidence = tally.evidence(&address, &spans, &discarded, outside);
        address.confidence = confidence::of(&self.manifest.calibration, &evidence, is_doubtful);
        address.unparsed = if discarded.is_empty() {
            self.markers.unparsed(words, &spans)
        } else {
            self.markers.unparsed(words, &merged(&spans, &discarded))
        };
        Draft { address, evidence, spans, discarded }
    }

    /// Adds the verdict, which is not to take discarded words for a lost part. They are unparsed after it.
    pub fn finish(&self, words: &Words, outside: &[f32], hints: &Hints, draft: &mut Draft) {
        // A text with no address has no country to guess.
        if self.shipping.world.is_some() && draft.address.elements.is_empty() && hints.country.is_none() {
            (draft.address.country, draft.address.language) = (None, None);
        }
        self.shipping.finish(words, outside, hints, &mut draft.address);
        if !draft.discarded.is_empty() {
            draft.address.unparsed = self.markers.unparsed(words, &draft.spans);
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
    all.sort_by_key(|span| span.words.start);
    all
}

fn joined(elements: &[Element]) -> String {
    let values: Vec<_> = elements.iter().map(|element| on_one_line(&element.value)).collect();
    values.join(", ")
}

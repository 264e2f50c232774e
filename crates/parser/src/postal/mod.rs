//! Turns tagged spans into a shipping label: rules, region, canonical values, problems, postal order.

mod format;
mod markers;
mod numbers;
mod phone;
mod places;
mod premises;
mod problems;
pub mod rules;
mod spans;
mod spelled;
#[cfg(test)]
pub(crate) mod tests;
mod values;

use std::{collections::BTreeMap, sync::Arc};

use rules::{Label, Rules};
use serde::{
    Deserialize,
    de::{IntoDeserializer, value::Error as NameError},
};
pub use spans::release;
use spelled::Numerals;

use crate::{
    Address, Error, Pack, Result,
    pack::thousandths,
    position,
    region::{Regions, Resolution, Resolver, Scanned, WordMap},
    shipping::Messages,
    tagger::Span,
    text::Words,
    unparsed::Markers,
};

pub struct Postal {
    pub rules: Rules,
    messages: Messages,
    pub regions: Arc<Regions>,
    resolver: Resolver,
    /// What each of the pack's labels is to the rules.
    labels: Vec<Label>,
    other_numbers: WordMap<()>,
    senders: WordMap<()>,
    village_or_hamlet: WordMap<()>,
    premises: WordMap<()>,
    buildings: WordMap<()>,
    street_types: WordMap<()>,
    /// The markers of each of the pack's labels, and how `formatted` writes them.
    printed_markers: Vec<WordMap<String>>,
    pub markers: Arc<Markers>,
    numerals: Numerals,
    abbreviations: WordMap<String>,
}

/// What [`Postal::review`] found out.
#[derive(Default)]
pub struct Review {
    resolution: Resolution,
    /// A phone with hidden digits, where there is no other. It is no element.
    pub masked_phone: Option<Span>,
}

impl Postal {
    /// `None` for a pack without postal rules.
    pub fn open(pack: &Pack, regions: Option<Arc<Regions>>, messages: Messages) -> Result<Option<Self>> {
        if pack.get(rules::SECTION).is_none() {
            return Ok(None);
        }
        let rules: Rules = pack.json(rules::SECTION)?;
        let label = |name: &String| {
            Label::deserialize(IntoDeserializer::<NameError>::into_deserializer(name.as_str()))
        };
        let long_forms = |table: &BTreeMap<String, String>| {
            WordMap::new(table.iter().map(|(long, short)| (short, long.clone())))
        };
        let regions = regions.ok_or_else(|| Error::damaged("it has postal rules but no regions"))?;
        let labels: Vec<_> =
            pack.manifest.labels.iter().map(|name| label(name).unwrap_or(Label::Other)).collect();
        Ok(Some(Self {
            markers: Arc::new(markers::gather(&rules, &regions, &labels)),
            numerals: Numerals::new(&rules.spoken),
            resolver: Resolver::open(pack, regions.clone())?,
            regions,
            other_numbers: WordMap::of(&rules.other_numbers),
            senders: WordMap::of(&rules.senders),
            village_or_hamlet: WordMap::of(&rules.village_or_hamlet),
            premises: WordMap::of(&rules.premises),
            buildings: WordMap::of(&rules.buildings),
            street_types: WordMap::of(&rules.street_types),
            printed_markers: labels
                .iter()
                .map(|label| rules.markers.get(label).map(long_forms).unwrap_or_default())
                .collect(),
            labels,
            abbreviations: long_forms(&rules.abbreviations),
            messages,
            rules,
        }))
    }

    /// Corrects the tagger's spans, which stay in text order and apart, and resolves the region.
    pub fn review(&self, words: &Scanned, spans: &mut Vec<Span>) -> Review {
        let pins = position::take(words, spans);
        self.keep_misfits_as_notes(words, spans);
        self.heed_markers(words, spans);
        self.keep_buildings(words, spans);
        self.find_house_number(words, spans);
        let masked_phone = self.review_numbers(words, spans);
        let resolution = self.review_places(words, &pins, spans);
        self.drop_rivals(spans);
        self.keep_fullest_name(words, spans);
        if !self.is_address(words, words.len(), spans) {
            spans.clear();
            let resolution = Resolution { position: position::exact(&pins), ..Resolution::default() };
            return Review { resolution, ..Review::default() };
        }
        self.keep_premises(words, spans);
        Review { resolution, masked_phone }
    }

    /// Completes an address that has one element for each span.
    pub fn finish(
        &self,
        Review { resolution, .. }: &Review,
        words: &Words,
        spans: &[Span],
        address: &mut Address,
    ) {
        let region = |&(id, confidence): &(_, f32)| self.regions.region(id, thousandths(confidence));
        address.region = resolution.region.as_ref().map(region);
        address.position.clone_from(&resolution.position);
        if let Some(chosen) = &mut address.region {
            chosen.alternatives = resolution.alternatives.iter().map(region).collect();
        }
        for (span, element) in spans.iter().zip(&mut address.elements) {
            self.set_value(words, span, resolution, address.region.as_ref(), element);
        }
        self.find_problems(words, spans, resolution, address);
        address.formatted = self.format(words, spans, resolution.region.map(|(id, _)| id), address);
    }

    /// A phone's E.164 value as it is dialled at home, such as `0812-0000-1111`.
    pub fn local_phone(&self, international: &str) -> String {
        self.rules.phone.local(international)
    }

    fn label(&self, span: &Span) -> Label {
        self.labels[span.label]
    }

    /// Where the pack has a label, if it does.
    fn index(&self, label: Label) -> Option<usize> {
        self.labels.iter().position(|&own| own == label)
    }
}

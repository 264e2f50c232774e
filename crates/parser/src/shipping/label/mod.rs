//! The lines to print on a parcel.

mod case;
mod lines;
mod wrap;

use std::{collections::BTreeMap, sync::Arc};

use case::Speller;
pub use case::printable;
use lines::Part;
use wrap::{GLUE, wrap};

use super::{rules::LabelRules, typed_words};
use crate::{
    Address, Element, Error, Result,
    labels::*,
    postal::{self, rules::Phone},
    region::{Regions, WordMap},
    text::{Gap, Words},
};

/// The narrowest label, in characters. A phone number must fit on one line.
const MIN_LABEL_WIDTH: usize = 16;

pub struct Printer {
    /// The postal order. Without one, elements keep the order and the letter case of the text.
    order: Vec<Part>,
    phone: Option<Phone>,
    regions: Option<Arc<Regions>>,
    /// The markers of each label, and how they are printed.
    markers: Vec<(String, WordMap<String>)>,
    fillers: WordMap<()>,
    ranks: WordMap<()>,
    headings: BTreeMap<String, String>,
    short_names: BTreeMap<String, String>,
    speller: Speller,
}

impl Printer {
    pub fn new(
        rules: &LabelRules,
        postal: Option<&postal::rules::Rules>,
        regions: Option<Arc<Regions>>,
    ) -> Self {
        let mut markers = rules.markers.clone();
        for (label, table) in postal.iter().flat_map(|postal| &postal.markers) {
            markers.entry(label.to_string()).or_default().extend(table.clone());
        }
        let by_word = |table: &BTreeMap<String, String>| {
            WordMap::new(table.iter().map(|(form, words)| (words, form.clone())))
        };
        Self {
            order: postal.iter().flat_map(|postal| &postal.order).map(Part::from).collect(),
            phone: postal.map(|postal| postal.phone.clone()),
            regions,
            markers: markers.iter().map(|(label, table)| (label.clone(), by_word(table))).collect(),
            fillers: WordMap::of(&rules.fillers),
            ranks: WordMap::of(&rules.ranks),
            headings: rules.headings.clone(),
            short_names: rules.short_names.clone(),
            speller: Speller::new(&rules.spellings),
        }
    }

    /// `lines` are those of the address itself, where its country gives them.
    pub fn label(&self, address: &Address, lines: Option<Vec<String>>, width: usize) -> Result<Vec<String>> {
        if width < MIN_LABEL_WIDTH {
            return Err(Error::InvalidArgument(format!(
                "a label needs a width of at least {MIN_LABEL_WIDTH} characters, not {width}"
            )));
        }
        let words = Words::split(&address.text);
        let (mut names, mut phones, mut notes, mut senders) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut rank: Option<&Element> = None;
        for (at, element) in address.elements.iter().enumerate() {
            match &*element.label {
                NOTE if self.is_rank(&words, element, address.elements.get(at + 1)) => rank = Some(element),
                NOTE => notes.push(printable(&element.value).into_owned()),
                RECIPIENT => names.push(self.name(&words, rank.take(), element)),
                PHONE => phones.push(self.phone(element)),
                SENDER => senders.push(self.name(&words, None, element)),
                SENDER_PHONE => senders.push(self.phone(element)),
                _ => {}
            }
        }
        let mut paragraphs = vec![self.paragraph(RECIPIENT, names), self.paragraph(PHONE, phones)];
        paragraphs.extend(lines.unwrap_or_else(|| self.address_lines(&words, address)));
        paragraphs.extend([self.paragraph(NOTE, notes), self.paragraph(SENDER, senders)]);
        Ok(paragraphs.iter().flat_map(|paragraph| wrap(paragraph, width)).collect())
    }

    /// Some items after their heading, or nothing if there are none.
    fn paragraph(&self, label: &str, mut items: Vec<String>) -> String {
        items.dedup();
        // Without a heading, a sender would pass for a part of the address.
        let heading = self.headings.get(label).map(String::as_str).or((label == SENDER).then_some("From:"));
        match heading {
            Some(heading) if !items.is_empty() => format!("{heading} {}", items.join(", ")),
            _ => items.join(", "),
        }
    }

    /// Whether a note is a rank or an office that stands right before the recipient's name.
    fn is_rank(&self, words: &Words, note: &Element, next: Option<&Element>) -> bool {
        let Some(recipient) = next.filter(|next| next.label == RECIPIENT) else { return false };
        let (own, name) = (typed_words(words, note), typed_words(words, recipient));
        // A polite title may stand between them.
        let between = words.get(own.end..name.start + 1).unwrap_or_default();
        (1..=2).contains(&between.len())
            && !between.iter().any(|word| word.before.separates())
            && words[own].iter().any(|word| self.ranks.has(word))
    }

    fn name(&self, words: &Words, rank: Option<&Element>, name: &Element) -> String {
        let mut line = String::new();
        if let Some(rank) = rank {
            self.write_value(words, rank, &mut line);
            line.push(' ');
        }
        // A rank's last word may be a title as well, and is printed once.
        let follows_rank =
            rank.is_some_and(|rank| typed_words(words, rank).end == typed_words(words, name).start);
        if let Some(title) = self.typed_marker(words, name).filter(|_| !follows_rank) {
            line.extend([title, " "]);
        }
        self.write_value(words, name, &mut line);
        line
    }

    /// A number as it is dialled at home. One that cannot be dialled stays as typed.
    fn phone(&self, element: &Element) -> String {
        let is_whole = element
            .value
            .strip_prefix('+')
            .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        match &self.phone {
            Some(phone) if is_whole => phone.local(&element.value),
            _ => printable(&element.value).replace(' ', GLUE),
        }
    }

    fn markers(&self, element: &Element) -> Option<&WordMap<String>> {
        self.markers.iter().find(|(label, _)| *label == element.label).map(|(_, markers)| markers)
    }

    /// How the marker that the buyer typed before an element is printed: `Kamar` for `kmr no 7`.
    fn typed_marker(&self, words: &Words, element: &Element) -> Option<&str> {
        let markers = self.markers(element)?;
        for word in words[..typed_words(words, element).start].iter().rev().take(2) {
            if word.after.has(Gap::COMMA | Gap::LINE) {
                break;
            }
            if markers.has(word) || !self.fillers.has(word) {
                // In a form's `Desa/Kel:`, neither word says which kind it is.
                return markers
                    .get(word)
                    .filter(|_| !(word.before.has(Gap::SLASH) && word.after.has(Gap::COLON)))
                    .map(String::as_str);
            }
        }
        None
    }
}

//! Puts the parts of an address in order, each after its marker.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{GLUE, Printer, printable};
use crate::{
    Address, Element, ProblemKind,
    labels::*,
    postal::rules::{self, Label},
    region::Id,
    shipping::{has_problem, is_place, is_region, value_words},
    sort,
    text::{Words, fold},
};

/// The place in postal order of every label that has none of its own.
const OTHER: &str = "other";
/// How many earlier elements of its label one is compared with, which keeps the time linear.
const REMEMBERED: usize = 8;

/// A label's place in postal order.
pub struct Part {
    kind: Label,
    /// As an element names it.
    label: String,
    marker: String,
    joint: String,
    after: Vec<String>,
}

impl From<&rules::Part> for Part {
    fn from(part: &rules::Part) -> Self {
        let after = part.after.iter().map(Label::to_string).collect();
        Self {
            kind: part.label,
            label: part.label.to_string(),
            marker: part.marker.clone(),
            joint: part.joint.clone(),
            after,
        }
    }
}

/// A line in the making.
struct Line<'a> {
    text: String,
    /// The label of its last part.
    last: &'a str,
    /// What stands between a marker and its value.
    glue: &'a str,
}

impl<'a> Line<'a> {
    fn new(glue: &'a str) -> Self {
        Self { text: String::new(), last: "", glue }
    }

    /// Writes what goes before a part's value.
    fn begin(&mut self, part: &'a Part, marker: &str) {
        if self.text.is_empty() {
            self.text.reserve(64);
        } else {
            self.text.push_str(if part.after.iter().any(|label| label == self.last) {
                &part.joint
            } else {
                ", "
            });
        }
        if !marker.is_empty() {
            self.text.extend([marker, self.glue]);
        }
        self.last = &part.label;
    }
}

impl Printer {
    /// The address below its region.
    pub fn street_line(&self, words: &Words, address: &Address) -> String {
        self.below_region(words, address, " ")
    }

    /// The address as lines of any length: the street, the village and district, and the rest.
    pub(super) fn address_lines(&self, words: &Words, address: &Address) -> Vec<String> {
        let street = self.below_region(words, address, GLUE);
        if self.order.is_empty() {
            return vec![street, in_text_order(address, is_region)];
        }
        // Where the names contradict each other, nothing is implied.
        let region = address.region.as_ref().filter(|_| !has_problem(address, ProblemKind::RegionConflict));
        let (mut local, mut wider) = (Line::new(GLUE), Line::new(GLUE));
        for part in self.order.iter().filter(|part| is_region(&part.label)) {
            let line = if matches!(&*part.label, VILLAGE | DISTRICT) { &mut local } else { &mut wider };
            let typed = distinct(address.elements.iter().filter(|element| element.label == part.label));
            for element in &typed {
                self.write_region(words, part, element, address, line);
            }
            if let Some(name) =
                region.filter(|_| typed.is_empty()).and_then(|region| part.kind.official(region))
            {
                line.begin(part, &part.marker);
                line.text.push_str(&self.short_name(name));
            }
        }
        let unordered = in_text_order(address, |label| is_region(label) && self.place(label).is_none());
        vec![street, local.text, wider.text, unordered]
    }

    /// A region with those above it, for a question.
    pub fn describe(&self, id: Id) -> String {
        let Some(region) = &self.regions.as_ref().map(|regions| regions.region(id, 0.0)) else {
            return String::new();
        };
        let mut line = Line::new(" ");
        for part in &self.order {
            let is_told = match &*part.label {
                PROVINCE => region.regency.is_none(),
                label => label != POSTCODE,
            };
            if let Some(name) = part.kind.official(region).filter(|_| is_told) {
                line.begin(part, &part.marker);
                line.text.push_str(&self.short_name(name));
            }
        }
        line.text
    }

    fn below_region(&self, words: &Words, address: &Address, glue: &str) -> String {
        if self.order.is_empty() {
            return in_text_order(address, |label| !is_region(label));
        }
        let mut placed: SmallVec<[(usize, &Element); 12]> = SmallVec::new();
        for element in
            address.elements.iter().filter(|element| is_place(element) && !is_region(&element.label))
        {
            placed.push((self.place(&element.label).or_else(|| self.place(OTHER)).unwrap_or(0), element));
        }
        sort::by_key(&mut placed, |(place, _)| *place as u64);
        let mut line = Line::new(glue);
        for equals in placed.chunk_by(|a, b| a.0 == b.0) {
            let part = &self.order[equals[0].0];
            for element in distinct(equals.iter().map(|(_, element)| *element)) {
                let usual =
                    if element.label == PO_BOX && part.marker.is_empty() { "PO Box" } else { &part.marker };
                let marker = self.typed_marker(words, element).unwrap_or(usual);
                line.begin(part, if starts_with_word(&element.value, marker) { "" } else { marker });
                self.write_value(words, element, &mut line.text);
            }
        }
        line.text
    }

    fn write_region<'a>(
        &self,
        words: &Words,
        part: &'a Part,
        element: &Element,
        address: &Address,
        line: &mut Line<'a>,
    ) {
        let (own, range) = value_words(words, element);
        let markers = self.markers(element).filter(|_| element.label == REGENCY);
        let is_titled = markers.is_some_and(|markers| range.len() > 1 && markers.has(&own[range.start]));
        // A town that stands for its regency is all that tells where in it to go. `formatted` has it then.
        let is_town = is_titled
            && !fold(&element.value).contains(&fold(&element.text))
            && address.formatted.contains(&format!("{}, {}", element.text, element.value));
        if is_town {
            line.begin(part, "");
            let town = Element { value: element.text.clone(), ..element.clone() };
            self.write_value(words, &town, &mut line.text);
        }
        line.begin(
            part,
            if is_titled { "" } else { self.typed_marker(words, element).unwrap_or(&part.marker) },
        );
        if element.value == element.text
            && address.region.as_ref().and_then(|region| part.kind.official(region)) != Some(&element.value)
        {
            let mut name = String::new();
            self.write_value(words, element, &mut name);
            line.text.push_str(&self.short_name(&name));
        } else {
            line.text.push_str(&self.short_name(&element.value));
        }
    }

    /// Writes an element's value in tidy letter case.
    pub(super) fn write_value(&self, words: &Words, element: &Element, line: &mut String) {
        let is_plain_number = element.value.is_ascii() && !element.value.contains(char::is_alphabetic);
        if self.order.is_empty() || is_plain_number || element.label == FLOOR {
            line.push_str(&printable(&element.value));
        } else {
            let is_code = matches!(&*element.label, HOUSE_NUMBER | BLOCK | UNIT | RT | RW | PO_BOX);
            let (own, range) = value_words(words, element);
            let bytes =
                if let Cow::Borrowed(_) = own { element.start..element.end } else { 0..own.text.len() };
            self.speller.write(&own, bytes, range, is_code, line);
        }
    }

    fn place(&self, label: &str) -> Option<usize> {
        self.order.iter().position(|part| part.label == label)
    }

    /// `DKI Jakarta` for `Daerah Khusus Ibukota Jakarta`. The longest start that fits is replaced.
    fn short_name(&self, name: &str) -> String {
        let name = printable(name);
        match self.short_names.iter().rfind(|(long, _)| name.starts_with(*long)) {
            Some((long, short)) => {
                format!("{short}{}", &name[long.len()..]).replacen(". ", &format!(".{GLUE}"), 1)
            }
            None => name.into_owned(),
        }
    }
}

/// The elements without those that were typed twice.
fn distinct<'a>(elements: impl Iterator<Item = &'a Element>) -> SmallVec<[&'a Element; 4]> {
    let mut kept: SmallVec<[&Element; 4]> = SmallVec::new();
    for element in elements {
        let is_same = |other: &&Element| {
            other.label == element.label && other.value.eq_ignore_ascii_case(&element.value)
        };
        if !kept.iter().rev().take(REMEMBERED).any(is_same) {
            kept.push(element);
        }
    }
    kept
}

fn starts_with_word(value: &str, word: &str) -> bool {
    value
        .split_at_checked(word.len())
        .is_some_and(|(first, rest)| rest.starts_with(' ') && first.eq_ignore_ascii_case(word))
}

/// The values of some labels as the text has them: parted by a space where it has only that, else by a comma.
fn in_text_order(address: &Address, is_wanted: impl Fn(&str) -> bool) -> String {
    let mut line = String::new();
    let mut end = 0;
    for element in address.elements.iter().filter(|element| is_place(element) && is_wanted(&element.label)) {
        if !line.is_empty() {
            line.push_str(if address.text.get(end..element.start) == Some(" ") { " " } else { ", " });
        }
        line.push_str(&printable(&element.value));
        end = element.end;
    }
    line
}

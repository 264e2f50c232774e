//! The last stage: what a seller does with a parsed address. See `docs/shipping.md`.
//!
//! It reads only the [`Address`] and its words, so it serves a pack with any labels.

mod key;
mod label;
pub mod rules;
#[cfg(test)]
mod tests;
mod verdict;

use std::{borrow::Cow, ops::Range};

use key::Keys;
use label::Printer;
pub use label::printable;
use rules::Rules;
use verdict::{Judge, Strays};
pub use verdict::{Messages, culprit, problem};

use crate::{
    Address, Element, Hints, Pack, ProblemKind, Result, labels, postal::Postal, text::Words, world::World,
};

pub struct Shipping {
    judge: Judge,
    printer: Printer,
    keys: Keys,
    /// In a pack of many countries, these give the key and the order of the lines.
    pub world: Option<World>,
}

impl Shipping {
    pub fn open(pack: &Pack, mut rules: Rules, postal: Option<&Postal>) -> Result<Self> {
        let (regions, postal) = postal.map(|postal| (postal.regions.clone(), &postal.rules)).unzip();
        if let Some(postal) = postal {
            rules.messages.insert(ProblemKind::NoHouseNumber, postal.messages.no_house_number.id.clone());
        }
        Ok(Self {
            printer: Printer::new(&rules.label, postal, regions),
            keys: Keys::new(&rules.key, postal),
            world: World::open(pack)?,
            judge: Judge::new(rules, &pack.manifest, postal.is_some()),
        })
    }

    /// Adds a problem that an earlier stage found. `parts` fill the blanks of its message.
    pub fn report(
        &self,
        address: &mut Address,
        kind: ProblemKind,
        label: Option<&str>,
        parts: &[(&str, &str)],
    ) {
        address.problems.push(self.judge.messages.problem(kind, label, parts));
    }

    /// Adds the remaining problems, the verdict, the question, the key and the street line to an address
    /// whose other fields are final. `words` are those of its `text`.
    pub fn finish(&self, words: &Words, outside: &[f32], hints: &Hints, address: &mut Address) {
        let strays = self.judge.strays(words, outside, address);
        self.judge.decide(words, strays, hints.ship_threshold, address);
        address.question = self.judge.question(address, &self.printer);
        for problem in &mut address.problems {
            problem.choices = Vec::new();
        }
        // A word that was left out of the address may be the one that tells two doors apart.
        address.key = match &self.world {
            _ if strays == Strays::Inside => None,
            Some(world) => world.key(words, address),
            None => self.keys.key(words, address),
        };
        address.street_line = match &self.world {
            Some(world) => world.street_line(address),
            None => self.printer.street_line(words, address),
        };
    }

    /// The lines to print on a parcel.
    pub fn label(&self, address: &Address, width: usize) -> Result<Vec<String>> {
        self.printer.label(address, self.world.as_ref().map(|world| world.lines(address)), width)
    }
}

/// Whether an element tells where, rather than to whom, from whom or how.
fn is_place(element: &Element) -> bool {
    use labels::*;
    !matches!(&*element.label, RECIPIENT | PHONE | SENDER | SENDER_PHONE | NOTE)
}

/// Whether a label is a region's, for which a courier's form has a field of its own.
pub fn is_region(label: &str) -> bool {
    use labels::*;
    matches!(
        label,
        VILLAGE | DISTRICT | REGENCY | PROVINCE | SUBURB | CITY | COUNTY | STATE | POSTCODE | COUNTRY
    )
}

fn has_problem(address: &Address, kind: ProblemKind) -> bool {
    address.problems.iter().any(|problem| problem.kind == kind)
}

/// The words of an element's text.
fn typed_words(words: &Words, element: &Element) -> Range<usize> {
    words.overlapping(element.start..element.end)
}

/// The words of an element's value. Most values are as typed, and need no second split.
fn value_words<'a>(words: &'a Words<'a>, element: &'a Element) -> (Cow<'a, Words<'a>>, Range<usize>) {
    if words.text.get(element.start..element.end) == Some(&element.value) {
        return (Cow::Borrowed(words), typed_words(words, element));
    }
    let own = Words::split(&element.value);
    let all = 0..own.len();
    (Cow::Owned(own), all)
}

//! The shipping stage on spans that each test writes as `[label words]`, whatever the tagger would say.
//! `{label words}` is an element that the postal rules do not see, and `{unparsed words}` is none.

mod key;
mod label;
mod verdict;

use std::sync::LazyLock;

use super::*;
use crate::{
    Unparsed,
    postal::{
        self,
        tests::{PACK, POSTAL},
    },
};

static SHIPPING: LazyLock<Shipping> = LazyLock::new(|| open(&PACK));

/// The stage of a pack that has postal rules and no shipping rules, as those of format 1 do.
static WITHOUT_RULES: LazyLock<Shipping> = LazyLock::new(|| {
    let mut pack = PACK.clone();
    pack.sections.retain(|(name, _)| name != rules::SECTION);
    open(&pack)
});

const GAMBIR: &str = "[village Cideng], [district Gambir], [regency Jakarta Pusat]";

fn open(pack: &Pack) -> Shipping {
    Shipping::open(pack, rules::read(pack).unwrap(), Some(&POSTAL)).unwrap()
}

/// An address before the shipping stage.
fn read(marked: &str) -> Address {
    let (mut rest, mut added) = (String::new(), Vec::new());
    for piece in marked.split('}') {
        let (plain, mark) = piece.split_once('{').unwrap_or((piece, " "));
        let (label, words) = mark.split_once(' ').unwrap();
        rest.extend([plain, words]);
        added.extend((!label.is_empty()).then_some((label, words)));
    }
    let mut address = postal::tests::parse(&rest);
    address.unparsed.clear();
    for (label, words) in added {
        let start = address.text.find(words).unwrap();
        let (text, end) = (words.to_owned(), start + words.len());
        address.elements.retain(|element| element.end <= start || element.start >= end);
        if label == "unparsed" {
            address.unparsed.push(Unparsed { text, start, end });
        } else {
            let (label, value) = (label.to_owned(), text.clone());
            address.elements.push(Element { label, text, value, start, end, ..Element::default() });
        }
    }
    address.elements.sort_by_key(|element| element.start);
    address
}

fn finish(shipping: &Shipping, hints: &Hints, mut address: Address) -> Address {
    let text = address.text.clone();
    shipping.finish(&Words::split(&text), &[], hints, &mut address);
    address
}

fn parse(marked: &str) -> Address {
    finish(&SHIPPING, &Hints::default(), read(marked))
}

/// Parses an address with a village, a district and a city after it.
fn in_gambir(marked: &str) -> Address {
    parse(&format!("{marked}, {GAMBIR}"))
}

//! Decides what a number at the end of a street is, once the rest of its address is known.

use alamat_parser::text::{Kind, Words};

use crate::corpus::{Annotation, Example, parts::markers::Marker};

/// The labels that, beside a street, show that its own number is no house's.
const DOORS: [Marker; 4] = [Marker::HouseNumber, Marker::Alley, Marker::Block, Marker::Km];
/// How many spans after a street can hold its door.
const REACH: usize = 4;
/// A shorter street is only a marker and its number, as `Gang 5` is.
const FEWEST_WORDS: usize = 3;
const MOST_DIGITS: usize = 3;

/// Makes the 5 of `Jl. Mawar 5, Tebet` a house number, and leaves that of `Jl. Mawar 5 No. 2`.
/// Only the spans from `first` on are looked at.
pub fn part_house_numbers(example: &mut Example, first: usize) {
    let street = Marker::Street.label();
    for at in (first..example.spans.len()).rev() {
        let after = example.spans[at + 1..].iter().take(REACH).take_while(|span| span.label != street);
        let mut beside = after.chain(at.checked_sub(1).map(|before| &example.spans[before]));
        if example.spans[at].label != street || beside.any(is_door) {
            continue;
        }
        let bytes = example.spans[at].bytes.clone();
        let words = Words::split(&example.text[bytes.clone()]);
        if let [.., name, number] = &words[..]
            && words.len() >= FEWEST_WORDS
            && (name.kind, number.kind) == (Kind::Letters, Kind::Digits)
            && number.bytes.len() <= MOST_DIGITS
        {
            example.spans[at].bytes.end = bytes.start + name.bytes.end;
            let number = bytes.start + number.bytes.start..bytes.end;
            example.spans.insert(at + 1, Annotation::new(Marker::HouseNumber.label(), number));
        }
    }
}

fn is_door(span: &Annotation) -> bool {
    DOORS.iter().any(|door| door.label() == span.label)
}

//! Writes an address's elements in the order of a layout.

use smallvec::SmallVec;

use super::conventions::Slot;
use crate::{Address, Element, shipping::printable, sort};

/// Writes the elements whose labels are wanted, with `line_break` between the layout's lines.
pub fn write(
    layout: &[Slot],
    address: &Address,
    line_break: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> String {
    let mut placed = SmallVec::<[(usize, &Element); 12]>::new();
    for element in address.elements.iter().filter(|element| is_wanted(&element.label)) {
        if let Some(place) = layout.iter().position(|slot| slot.label == element.label) {
            placed.push((place, element));
        }
    }
    sort::by_key(&mut placed, |(place, _)| *place as u64);
    let (mut text, mut next) = (String::new(), 0);
    for &(place, element) in &placed {
        // A line still ends where the part that would start the next one is missing.
        let joint = match &layout[next..=place] {
            [] => ", ",
            passed if passed.iter().any(|slot| slot.starts_line) => line_break,
            [.., own] => &own.joint,
        };
        if text.is_empty() {
            text.reserve(address.text.len().min(256) + 8);
        } else if joint.is_empty() && would_merge(&text, &element.value) {
            text.push(' ');
        } else {
            text.push_str(joint);
        }
        text.push_str(&printable(&element.value));
        next = place + 1;
    }
    text
}

/// Whether two parts would read as one number or word without a space.
fn would_merge(text: &str, next: &str) -> bool {
    let is_plain = |character: char| character.is_numeric() || character.is_ascii();
    text.ends_with(is_plain) && next.starts_with(is_plain)
}

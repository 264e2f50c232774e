//! Writes an address's elements in the order of a layout.

use super::conventions::Slot;
use crate::{Address, shipping::printable};

/// Writes the elements whose labels are wanted, with `line_break` between the layout's lines.
pub fn write(
    layout: &[Slot],
    address: &Address,
    line_break: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> String {
    let mut text = String::new();
    // A line still ends where the part that would start the next one is missing.
    let mut starts_line = false;
    for slot in layout {
        starts_line |= slot.starts_line;
        let mut joint = if starts_line { line_break } else { &slot.joint };
        for element in &address.elements {
            if element.label != slot.label || !is_wanted(&slot.label) {
                continue;
            }
            if text.is_empty() {
                text.reserve(address.text.len().min(256) + 8);
            } else if joint.is_empty() && would_merge(&text, &element.value) {
                text.push(' ');
            } else {
                text.push_str(joint);
            }
            text.push_str(&printable(&element.value));
            (joint, starts_line) = (", ", false);
        }
    }
    text
}

/// Whether two parts would read as one number or word without a space.
fn would_merge(text: &str, next: &str) -> bool {
    let is_plain = |character: char| character.is_numeric() || character.is_ascii();
    text.ends_with(is_plain) && next.starts_with(is_plain)
}

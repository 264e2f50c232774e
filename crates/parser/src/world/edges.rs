//! Keeps separators out of values, whatever the tagger says of the punctuation beside them.

use std::ops::Range;

use crate::labels::*;

/// The most letters of a place's last word that is taken for an abbreviation, as in `Calif.`.
const ABBREVIATION: usize = 5;

/// The bytes of an element without the separators at its ends: `Mysuru` for `Mysuru-`.
pub fn without_separators(text: &str, bytes: Range<usize>, label: &str) -> Range<usize> {
    let rest = text[bytes.clone()].trim_start_matches(|mark| is_mark(mark) && !can_start(label, mark));
    let mut value = rest.trim_end_matches(|mark| is_mark(mark) && !matches!(mark, '.' | ')' | '"' | '\''));
    if value.ends_with("..") || (value.ends_with('.') && !is_abbreviated(label, value)) {
        value = value.trim_end_matches(is_mark);
    }
    let start = bytes.end - rest.len();
    if value.is_empty() { bytes } else { start..start + value.len() }
}

fn is_mark(character: char) -> bool {
    character.is_ascii_punctuation()
}

/// Whether a mark is a part of the value that it starts: `#4`, `+49`, `(212)` or `'s-Hertogenbosch`.
fn can_start(label: &str, mark: char) -> bool {
    match mark {
        '#' => label == UNIT,
        '+' => label == PHONE,
        '(' | '"' | '\'' => true,
        _ => false,
    }
}

/// Whether a value's last full stop can be its own, rather than the sentence's.
fn is_abbreviated(label: &str, value: &str) -> bool {
    let last_word = value.trim_end_matches('.').chars().rev().take_while(|letter| letter.is_alphabetic());
    match label {
        POSTCODE | PHONE | HOUSE_NUMBER | PO_BOX => false,
        SUBURB | DISTRICT | CITY | COUNTY | STATE | COUNTRY => {
            (1..=ABBREVIATION).contains(&last_word.count())
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_go_and_a_value_keeps_its_own_marks() {
        for (label, typed, value) in [
            (CITY, "Madurai-", "Madurai"),
            (STREET, "Calle 9#", "Calle 9"),
            (HOUSE_NUMBER, "#10-34/", "10-34"),
            (STATE, "-Nebraska.", "Nebraska"),
            (POSTCODE, "97301.", "97301"),
            (STREET, "Elm St...", "Elm St"),
            (STREET, "Elm St.:", "Elm St."),
            (STATE, "D.C.", "D.C."),
            (UNIT, "#4", "#4"),
            (PHONE, "+49 (0) 30", "+49 (0) 30"),
            (CITY, "'s-Gravenhage", "'s-Gravenhage"),
        ] {
            assert_eq!(&typed[without_separators(typed, 0..typed.len(), label)], value);
        }
    }
}

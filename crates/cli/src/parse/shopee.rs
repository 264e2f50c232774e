//! The `shopee` format: one POI and one street, as the competition wants them.

use alamat_parser::{Address, Element};

/// An element less sure than this is left out. `docs/command.md` states it.
const LEAST_CONFIDENCE: f32 = 0.3;

pub const LABELS: [&str; 2] = ["poi", "street"];

/// `poi/street`, in lower case.
pub fn answer(address: &Address) -> String {
    elements(address).map(|element| element.map(|element| element.value).unwrap_or_default()).join("/")
}

/// The POI and the street of an answer.
pub fn elements(address: &Address) -> [Option<Element>; 2] {
    LABELS.map(|label| {
        let mut element =
            surest(address, label).filter(|element| element.confidence >= LEAST_CONFIDENCE)?.clone();
        if label == "street" {
            join_alley(address, &mut element);
        }
        // The one slash of an answer is the one between its parts.
        element.value = element.value.replace(|c: char| c == '/' || c.is_whitespace(), " ").to_lowercase();
        Some(element)
    })
}

/// The competition's streets take in an alley that directly follows them.
fn join_alley(address: &Address, street: &mut Element) {
    let next = address.elements.iter().find(|next| next.start >= street.end);
    if let Some(alley) = next.filter(|next| next.label == "alley")
        && let gap = &address.text[street.end..alley.start]
        && !gap.contains(|c: char| c == '\n' || c.is_alphanumeric())
    {
        street.value = format!("{}{gap}{}", street.value, alley.value);
        street.end = alley.end;
        street.text = address.text[street.start..street.end].to_owned();
    }
}

/// The element of a label with the highest confidence, and of equals the first.
pub fn surest<'a>(address: &'a Address, label: &str) -> Option<&'a Element> {
    let labelled = address.elements.iter().filter(|element| element.label == label);
    labelled.min_by(|a, b| b.confidence.total_cmp(&a.confidence))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answered(text: &str, elements: &[(&str, &str, f32)]) -> String {
        let mut address = Address::default();
        address.text = text.into();
        for &(label, value, confidence) in elements {
            let mut element = Element::default();
            (element.label, element.value, element.confidence) = (label.into(), value.into(), confidence);
            element.start = text.find(value).unwrap();
            element.end = element.start + value.len();
            address.elements.push(element);
        }
        answer(&address)
    }

    #[test]
    fn keeps_the_surest_of_each_above_the_floor() {
        let elements = [("poi", "Toko A", 0.4), ("poi", "Toko B/C", 0.9), ("street", "Jl. Mawar", 0.01)];
        assert_eq!(answered("Toko A, Toko B/C, Jl. Mawar", &elements), "toko b c/");
        assert_eq!(answered("", &[]), "/");
    }

    #[test]
    fn joins_only_an_alley_that_directly_follows() {
        let elements = [("street", "Jl. Mawar", 0.9), ("alley", "Gg. 2", 0.9)];
        assert_eq!(answered("Jl. Mawar Gg. 2", &elements), "/jl. mawar gg. 2");
        assert_eq!(answered("Jl. Mawar, Gg. 2", &elements), "/jl. mawar, gg. 2");
        assert_eq!(answered("Jl. Mawar dekat Gg. 2", &elements), "/jl. mawar");
    }
}

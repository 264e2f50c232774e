//! Finds what a courier needs and the address lacks.

use super::Judge;
use crate::{
    Address, Element, Problem, ProblemKind, Severity,
    labels::*,
    region::WordMap,
    shipping::{has_problem, is_region, typed_words},
    text::Words,
};

/// What an address gives a courier to go by inside its region.
#[derive(Default)]
struct Guides {
    /// A house number, a unit, or a block with a number.
    number: bool,
    /// A street or an estate: a name that has many doors.
    street: bool,
    /// A named building, a hamlet or a post office box, which is found without a number.
    named_place: bool,
    /// An RT or RW, whose number each village uses again.
    neighbourhood: bool,
    /// A landmark, a kilometre mark or a map position.
    landmark: bool,
    /// A note, or a number inside a name. A person can tell whether it leads to the door.
    hint: bool,
}

impl Judge {
    pub(super) fn find_missing(&self, words: &Words, address: &mut Address) {
        if !self.has_streets || address.elements.is_empty() {
            return;
        }
        let guides = self.guides(words, address);
        address.problems.extend(self.missing_region(&guides, address));
        address.problems.extend(self.missing_door(&guides));
        if self.has_postal_rules {
            self.check_contact(address);
        }
    }

    fn guides(&self, words: &Words, address: &Address) -> Guides {
        let mut guides = Guides { landmark: address.position.is_some(), ..Guides::default() };
        for element in &address.elements {
            if matches!(&*element.label, STREET | ALLEY | POI) {
                guides.hint |= element.value.contains(|digit: char| digit.is_ascii_digit());
            }
            match &*element.label {
                HOUSE_NUMBER | UNIT => guides.number = true,
                BLOCK => guides.number |= element.value.contains(|digit: char| digit.is_ascii_digit()),
                STREET | ALLEY => guides.street = true,
                POI if has_word(&self.estates, words, element) => guides.street = true,
                POI | HAMLET | PO_BOX => guides.named_place = true,
                RT | RW => guides.neighbourhood |= element.value.contains(is_significant),
                KM => guides.landmark = true,
                NOTE => {
                    guides.hint = true;
                    guides.landmark |= has_word(&self.landmarks, words, element);
                }
                _ => {}
            }
        }
        guides
    }

    /// The problem's element is the highest level that is missing.
    fn missing_region(&self, guides: &Guides, address: &Address) -> Option<Problem> {
        if !self.has_postal_rules {
            let is_local =
                |element: &Element| is_region(&element.label) && !matches!(&*element.label, STATE | COUNTRY);
            let is_missing = !address.elements.iter().any(is_local);
            return is_missing.then(|| self.messages.problem(ProblemKind::NoRegion, Some(CITY), &[]));
        }
        let region = address.region.as_ref()?;
        let (missing, name) = match (&region.regency, &region.district, &region.village) {
            (None, ..) => (REGENCY, &region.province),
            (Some(regency), None, _) => (DISTRICT, regency),
            (_, Some(district), None) if guides.neighbourhood && !guides.street && !guides.named_place => {
                (VILLAGE, district)
            }
            _ => return None,
        };
        // These problems already tell why the region is not known any better.
        let is_explained = has_problem(address, ProblemKind::RegionConflict)
            || has_problem(address, ProblemKind::UnknownRegion)
            || (has_problem(address, ProblemKind::AmbiguousRegion)
                && region.alternatives.iter().all(|other| other.district.is_some()));
        (!is_explained)
            .then(|| self.messages.problem(ProblemKind::CoarseRegion, Some(missing), &[("{region}", name)]))
    }

    fn missing_door(&self, guides: &Guides) -> Option<Problem> {
        if guides.named_place || guides.neighbourhood || (guides.street && guides.number) {
            return None;
        }
        let mut problem = match (guides.street, guides.landmark) {
            (true, _) => self.messages.problem(ProblemKind::NoHouseNumber, Some(HOUSE_NUMBER), &[]),
            (false, true) => return None,
            (false, false) => self.messages.problem(ProblemKind::NothingToFind, Some(STREET), &[]),
        };
        if guides.landmark {
            problem.severity = Severity::Info;
        } else if guides.hint {
            problem.severity = Severity::Warning;
        }
        Some(problem)
    }

    fn check_contact(&self, address: &mut Address) {
        let phones = || address.elements.iter().filter(|element| element.label == PHONE);
        if let Some(phone) = phones().find(|phone| !is_international(&phone.value)) {
            let mut problem =
                self.messages.problem(ProblemKind::InvalidPhone, Some(PHONE), &[("{phone}", &phone.text)]);
            if phones().any(|other| is_international(&other.value)) {
                problem.severity = Severity::Info;
            }
            address.problems.push(problem);
        }
        // A bare address is no order: its name and phone are kept somewhere else.
        let is_contact =
            |element: &Element| matches!(&*element.label, RECIPIENT | PHONE | SENDER | SENDER_PHONE);
        if address.unparsed.is_empty() && !address.elements.iter().any(is_contact) {
            return;
        }
        for (label, kind) in [(RECIPIENT, ProblemKind::NoRecipient), (PHONE, ProblemKind::NoPhone)] {
            let is_masked = label == PHONE && has_problem(address, ProblemKind::MaskedPhone);
            if address.get(label).is_none() && !is_masked {
                address.problems.push(self.messages.problem(kind, Some(label), &[]));
            }
        }
    }
}

fn has_word(list: &WordMap<()>, words: &Words, element: &Element) -> bool {
    words[typed_words(words, element)].iter().any(|word| list.has(word))
}

/// Identity cards write `000` for an RT that does not exist.
fn is_significant(character: char) -> bool {
    character.is_alphanumeric() && character != '0'
}

/// Whether a value is in E.164 form, which only a number that can be dialled gets.
fn is_international(value: &str) -> bool {
    let is_number = |digits: &str| digits.len() >= 9 && digits.bytes().all(|digit| digit.is_ascii_digit());
    value.strip_prefix('+').is_some_and(is_number)
}

//! A string that is equal for two texts that name one door.
//!
//! It is a region's code and a hash of the door's names and numbers. Parts that people often leave out,
//! such as the village or the RT, count only where the rest could fit two doors.

mod door;
mod names;

use std::ops::Range;

use door::{Door, Role};
use names::Names;
pub use names::roman_value;

use super::{has_problem, rules::KeyRules, typed_words, value_words};
use crate::{
    Address, Element, ProblemKind, Region,
    labels::*,
    postal,
    region::WordMap,
    text::{Gap, Kind, Words},
};

/// Streets and alleys are seldom counted beyond this.
const HIGHEST_STREET: u32 = 30;

pub struct Keys {
    names: Names,
    premises: WordMap<()>,
}

/// Which numbers an address has.
#[derive(Default)]
struct Numbers {
    house: bool,
    block: bool,
    /// A block with a digit, such as `A5`, which many estates use as the house's number.
    numbered_block: bool,
    /// A floor or a unit.
    indoors: bool,
    unit: bool,
    po_box: bool,
}

impl Keys {
    pub fn new(rules: &KeyRules, postal: Option<&postal::rules::Rules>) -> Self {
        Self {
            names: Names::new(rules, postal.map(|postal| &postal.abbreviations)),
            premises: WordMap::of(&rules.premises),
        }
    }

    pub fn key(&self, words: &Words, address: &Address) -> Option<String> {
        let region = address.region.as_ref().filter(|region| region.district.is_some())?;
        if has_problem(address, ProblemKind::RegionConflict) || self.has_door_in_note(words, address) {
            return None;
        }
        let mut door = Door::default();
        let parted = part_house_number(words, address);
        let address = parted.as_ref().unwrap_or(address);
        let numbers = self.add_numbers(words, address, &mut door);
        if numbers.po_box {
            return Some(door.key(district_code(region)));
        }
        // A street and its number are the whole door, whatever the shop there is called.
        let is_on_street =
            numbers.house && !numbers.block && !numbers.indoors && address.get(STREET).is_some();
        let mut is_distinctive = false;
        let mut is_named = false;
        for element in &address.elements {
            let is_counted = match &*element.label {
                STREET | ALLEY => true,
                POI => !is_on_street || self.names.has_many_doors(words, element),
                _ => false,
            };
            if is_counted {
                let name = self.names.add(words, element, &mut door);
                is_distinctive |= name.is_distinctive;
                is_named |= name.has_letters;
            }
        }
        let is_numbered = numbers.house || (is_named && (numbers.unit || numbers.numbered_block));
        if is_numbered && is_distinctive {
            return Some(door.key(district_code(region)));
        }
        if !(is_numbered && is_named) {
            let has_area = self.add_area(words, address, &mut door) && region.village.is_some();
            let is_one_door = (has_area && is_numbered)
                || address.elements.iter().any(|element| self.is_premises(words, element))
                || (has_area && self.add_household(words, address, &mut door));
            if !is_one_door {
                return None;
            }
        }
        Some(door.key(&region.code))
    }

    fn add_numbers(&self, words: &Words, address: &Address, door: &mut Door) -> Numbers {
        let mut numbers = Numbers::default();
        // `Blok E12 No. 5` and `E12/5` are one code, however they were labelled.
        let mut code = String::new();
        for label in [BLOCK, HOUSE_NUMBER] {
            let mut last = "";
            for element in address.elements.iter().filter(|element| element.label == label) {
                if self.names.follows_tower(words, element) {
                    self.names.add(words, element, door);
                } else if std::mem::replace(&mut last, &element.value) != element.value {
                    // Block 3, number 5 is not number 3-5.
                    if label == BLOCK && element.value.starts_with(|first: char| first.is_ascii_digit()) {
                        code.push('#');
                    }
                    self.names.write_code(words, element, &mut code);
                    numbers.house |= label == HOUSE_NUMBER
                        && element.value.contains(|one: char| one.is_alphanumeric() && one != '0');
                    numbers.block |= label == BLOCK;
                }
            }
        }
        numbers.numbered_block = numbers.block && code.contains(|digit: char| digit.is_ascii_digit());
        numbers.block |= code.starts_with(|first: char| first.is_ascii_alphabetic());
        door.add(Role::House, &code);
        for element in &address.elements {
            let role = match &*element.label {
                UNIT if self.names.follows_tower(words, element) => {
                    self.names.add(words, element, door);
                    continue;
                }
                UNIT => Role::Unit,
                FLOOR if !is_in_unit(element, address) => Role::Floor,
                KM => Role::Km,
                PO_BOX => Role::PoBox,
                _ => continue,
            };
            numbers.unit |= role == Role::Unit;
            numbers.indoors |= matches!(role, Role::Unit | Role::Floor);
            numbers.po_box |= role == Role::PoBox;
            self.add_code(words, element, role, door);
        }
        numbers
    }

    /// Adds the hamlet, the RT and the RW, and returns whether there are any.
    fn add_area(&self, words: &Words, address: &Address, door: &mut Door) -> bool {
        let mut found = false;
        for element in &address.elements {
            match &*element.label {
                HAMLET => _ = self.names.add(words, element, door),
                RT => self.add_code(words, element, Role::Rt, door),
                RW => self.add_code(words, element, Role::Rw, door),
                _ => continue,
            }
            found = true;
        }
        found
    }

    /// Where houses have no numbers, the person who lives there names the door.
    fn add_household(&self, words: &Words, address: &Address, door: &mut Door) -> bool {
        let Some((recipient, phone)) = address.get(RECIPIENT).zip(address.get(PHONE)) else { return false };
        self.add_code(words, recipient, Role::Recipient, door);
        door.add(Role::Phone, &phone.value);
        !has_problem(address, ProblemKind::MaskedPhone) && !has_problem(address, ProblemKind::InvalidPhone)
    }

    fn add_code(&self, words: &Words, element: &Element, role: Role, door: &mut Door) {
        let mut code = String::new();
        self.names.write_code(words, element, &mut code);
        door.add(role, &code);
    }

    /// Whether an element names one school, shop or the like, and not only its kind.
    fn is_premises(&self, words: &Words, element: &Element) -> bool {
        if element.label != POI {
            return false;
        }
        let (own, range) = value_words(words, element);
        range.len() > 1 && self.premises.has(&own[range.start])
    }

    /// Whether a note has a number, as in `kamar 7`, that the key would miss.
    fn has_door_in_note(&self, words: &Words, address: &Address) -> bool {
        let mut notes = address.elements.iter().filter(|element| element.label == NOTE);
        notes.any(|note| {
            let mut pairs = words[typed_words(words, note)].windows(2);
            pairs.any(|pair| {
                self.names.door_words.has(&pair[0])
                    && (pair[1].kind == Kind::Digits || pair[1].bytes.len() <= 2)
            })
        })
    }
}

/// The address with the number that ends its street's name as its house number, if it has no other.
/// `Jl. Biak 2` may be a whole street, so the number must be high, or a unit must name the door anyway.
fn part_house_number(words: &Words, address: &Address) -> Option<Address> {
    if address.elements.iter().any(|element| matches!(&*element.label, HOUSE_NUMBER | BLOCK)) {
        return None;
    }
    let at = address.elements.iter().rposition(|element| matches!(&*element.label, STREET | ALLEY))?;
    // The type word and a name must be left.
    let last = typed_words(words, &address.elements[at]).skip(2).next_back()?;
    let number: u32 = words.folded(last).parse().ok()?;
    if words[last].before != Gap::SPACE || (number <= HIGHEST_STREET && address.get(UNIT).is_none()) {
        return None;
    }
    let mut parted = address.clone();
    parted.elements[at].end = words[last - 1].bytes.end;
    let Range { start, end } = words[last].bytes;
    parted.elements.insert(
        at + 1,
        Element {
            label: HOUSE_NUMBER.to_owned(),
            value: number.to_string(),
            start,
            end,
            ..Element::default()
        },
    );
    Some(parted)
}

/// Whether a unit's number starts with the floor's and goes on, as 803 does on floor 8. Unit 12 on floor 1
/// does not count, since another floor may have a unit 12 too.
fn is_in_unit(floor: &Element, address: &Address) -> bool {
    let rest = address.get(UNIT).and_then(|unit| {
        unit.value.trim_start_matches('0').strip_prefix(floor.value.trim_start_matches('0'))
    });
    rest.is_some_and(|rest| {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        digits == 2 || (digits == 0 && !rest.is_empty())
    })
}

fn district_code(region: &Region) -> &str {
    match region.village {
        Some(_) => region.code.rsplit_once('.').map_or(&*region.code, |(district, _)| district),
        None => &region.code,
    }
}

//! Turns a country's template into a layout with a place for every label.

use alamat_parser::world::conventions::{Layout, Slot};

use super::{
    row::label::{self, *},
    templates::Templates,
};

/// How a country departs from its template.
pub struct Habits<'a> {
    pub puts_units_first: bool,
    pub before_number: Option<&'a str>,
    pub is_unspaced: bool,
}

pub fn layout(templates: &Templates, country: &str, is_latin: bool, habits: &Habits) -> Layout {
    let mut layout = Layout::new();
    for part in templates.order(country, is_latin) {
        let starts_line = part.gap == "\n";
        layout.push(Slot {
            label: part.label,
            joint: if starts_line { " ".into() } else { part.gap },
            starts_line,
        });
    }
    add_levels(&mut layout);
    add_premises(&mut layout, habits);
    if habits.is_unspaced && !is_latin {
        for at in 1..layout.len() {
            let is_place = |slot: &Slot| label::PLACES.contains(&&*slot.label) || is_door(slot);
            if is_place(&layout[at - 1]) && is_place(&layout[at]) {
                (layout[at].joint, layout[at].starts_line) = (String::new(), false);
            }
        }
    }
    layout
}

/// Adds the parts that the template leaves out, so that none is lost.
fn add_levels(layout: &mut Layout) {
    for label in [HOUSE_NUMBER, STREET, CITY] {
        add(layout, layout.len(), label, None);
    }
    add(layout, position(layout, CITY) + 1, POSTCODE, Some(" "));
    if position(layout, CITY) < position(layout, STREET) {
        add(layout, line_start(layout, CITY), STATE, None);
        add(layout, position(layout, STATE) + 1, COUNTY, Some(" "));
        add(layout, position(layout, CITY) + 1, DISTRICT, Some(" "));
        add(layout, position(layout, DISTRICT) + 1, SUBURB, Some(" "));
    } else {
        add(layout, line_start(layout, CITY), SUBURB, None);
        add(layout, line_start(layout, CITY), DISTRICT, None);
        let city = position(layout, CITY);
        if layout.get(city + 1).is_some_and(|next| next.label == STATE && !next.starts_line) {
            add(layout, city + 1, COUNTY, Some(", "));
        }
        add(layout, line_end(layout, CITY), COUNTY, None);
        add(layout, line_end(layout, COUNTY), STATE, None);
    }
    add(layout, layout.len(), COUNTRY, None);
    add(layout, 0, POI, None);
}

/// Adds the parts inside a building and the PO box, which no template has.
fn add_premises(layout: &mut Layout, habits: &Habits) {
    let first = layout.iter().position(is_door).unwrap_or_default();
    let door_end = layout.iter().rposition(is_door).map_or(0, |last| last + 1);
    // Where the building's name follows the door, the floor follows the name.
    let mut end =
        if layout.get(door_end).is_some_and(|next| next.label == POI) { door_end + 1 } else { door_end };
    let mut at = if habits.puts_units_first { first } else { end };
    for label in label::INDOORS {
        add(layout, at, label, Some(if habits.is_unspaced { " " } else { ", " }));
        (at, end) = (at + 1, end + 1);
    }
    if habits.puts_units_first {
        layout[first].starts_line = true;
        (layout[at].joint, layout[at].starts_line) = (", ".to_owned(), false);
    }
    if let Some(joint) = habits.before_number {
        let number = position(layout, HOUSE_NUMBER);
        joint.clone_into(&mut layout[number].joint);
    }
    add(layout, end, PO_BOX, None);
}

/// Inserts a label that the layout lacks: after a joint, or else on a line of its own.
fn add(layout: &mut Layout, at: usize, label: &str, joint: Option<&str>) {
    if layout.iter().all(|slot| slot.label != label) {
        let slot =
            Slot { label: label.into(), joint: joint.unwrap_or(" ").into(), starts_line: joint.is_none() };
        layout.insert(at, slot);
    }
}

fn is_door(slot: &Slot) -> bool {
    [HOUSE_NUMBER, STREET].contains(&&*slot.label)
}

fn position(layout: &Layout, label: &str) -> usize {
    layout.iter().position(|slot| slot.label == label).unwrap_or_default()
}

fn line_start(layout: &Layout, label: &str) -> usize {
    layout[..=position(layout, label)].iter().rposition(|slot| slot.starts_line).unwrap_or_default()
}

fn line_end(layout: &Layout, label: &str) -> usize {
    let next = position(layout, label) + 1;
    next + layout[next..].iter().take_while(|slot| !slot.starts_line).count()
}

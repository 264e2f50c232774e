//! Finds wanted values in their texts.
//!
//! `matches` lists where a value could stand, `habits` learns from the whole file where each label
//! usually does stand, and this file gives each value the best place that no other value needs.

mod habits;
mod matches;

use std::ops::Range;

use alamat_parser::text::Words;
use habits::Habits;
pub use matches::same_text;
use matches::{Fit, Match};
use rayon::prelude::*;

use super::{Annotation, Example};

/// How many ways of placing a row's values are tried. Real rows need a handful.
const SEARCH_STEPS: usize = 5000;

/// A value that a text is said to hold.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub label: String,
    pub value: String,
}

/// A field that got no span.
#[derive(Debug, PartialEq)]
pub struct Miss {
    /// An index into the rows.
    pub row: usize,
    pub field: Field,
    pub reason: &'static str,
}

/// Gives each row's example a span for each of its fields, and lists the fields that got none.
pub fn align(rows: &mut [(&mut Example, &[Field])]) -> Vec<Miss> {
    let found: Vec<_> = rows.par_iter().map(|(example, fields)| find_all(&example.text, fields)).collect();
    let mut habits = Habits::default();
    for ((example, fields), found) in rows.iter().zip(&found) {
        habits.observe(&Words::split(&example.text), fields, found);
    }
    let mut misses = Vec::new();
    for (row, ((example, fields), mut found)) in rows.iter_mut().zip(found).enumerate() {
        let words = Words::split(&example.text);
        for (field, places) in fields.iter().zip(&mut found) {
            habits.rank(&words, &field.label, places);
        }
        let chosen = choose(&found);
        for (index, field) in fields.iter().enumerate() {
            if chosen[index].is_none() {
                misses.push(Miss { row, field: field.clone(), reason: reason(field, &found[index]) });
            }
        }
        example.spans = spans(&words, fields, &chosen);
        example.unsure = repeats(&words, &found, &chosen);
    }
    misses
}

/// The places of each field.
fn find_all(text: &str, fields: &[Field]) -> Vec<Vec<Match>> {
    let words = Words::split(text);
    fields.iter().map(|field| matches::find(&words, &field.value)).collect()
}

fn reason(field: &Field, places: &[Match]) -> &'static str {
    if Words::split(&field.value).is_empty() {
        "it has no letters or digits"
    } else if places.is_empty() {
        "nothing in the text is like it"
    } else {
        "its words belong to another field"
    }
}

/// Whether a place shares no word with those that are chosen.
fn is_free(place: &Match, chosen: &[Option<&Match>]) -> bool {
    chosen
        .iter()
        .flatten()
        .all(|other| other.words.end <= place.words.start || place.words.end <= other.words.start)
}

/// One place for each field, all apart: as many fields as can be, then the best ranks.
fn choose(found: &[Vec<Match>]) -> Vec<Option<&Match>> {
    /// Dearer than any rank.
    const MISSED: usize = 1 << 20;
    // Long values go first: they have the fewest places, and keep theirs in a tie.
    let mut order: Vec<usize> = (0..found.len()).collect();
    order.sort_by_key(|&field| std::cmp::Reverse(found[field].first().map(|place| place.words.len())));
    let mut best = (usize::MAX, Vec::new());
    let mut stack = vec![(0, 0, vec![None::<&Match>; found.len()])];
    let mut steps = 0;
    while let Some((depth, cost, chosen)) = stack.pop() {
        steps += 1;
        if cost >= best.0 || (steps > SEARCH_STEPS && best.0 < usize::MAX) {
            continue;
        }
        let Some(&field) = order.get(depth) else {
            best = (cost, chosen);
            continue;
        };
        stack.push((depth + 1, cost + MISSED, chosen.clone()));
        for (rank, place) in
            found[field].iter().enumerate().rev().filter(|(_, place)| is_free(place, &chosen))
        {
            let mut next = chosen.clone();
            next[field] = Some(place);
            stack.push((depth + 1, cost + rank + place.fit as usize * matches::MOST, next));
        }
    }
    best.1
}

fn spans(words: &Words, fields: &[Field], chosen: &[Option<&Match>]) -> Vec<Annotation> {
    let mut placed: Vec<_> =
        fields.iter().zip(chosen).filter_map(|(field, at)| Some((field, (*at)?))).collect();
    placed.sort_by_key(|(_, place)| place.words.start);
    let mut floor = 0;
    let mut spans = Vec::new();
    for (field, place) in placed {
        // Two neighbours may both want the punctuation between them.
        let bytes = place.bytes.start.max(floor)..place.bytes.end;
        floor = bytes.end;
        let value = (!same_text(&words.text[bytes.clone()], &field.value)).then(|| field.value.clone());
        spans.push(Annotation { label: field.label.clone(), bytes, value });
    }
    spans
}

/// A document may state a value on several lines, and none of them is a counter-example.
/// Within one line, a repeat is something else of the same name.
fn repeats(words: &Words, found: &[Vec<Match>], chosen: &[Option<&Match>]) -> Vec<Range<usize>> {
    let mut repeats = Vec::new();
    for (places, place) in found.iter().zip(chosen) {
        let Some(place) = place else { continue };
        for other in places.iter().filter(|other| other.fit <= place.fit.min(Fit::Folded)) {
            let between = other.bytes.end.min(place.bytes.end)..other.bytes.start.max(place.bytes.start);
            if is_free(other, chosen) && words.text.get(between).is_some_and(|between| between.contains('\n'))
            {
                repeats.push(words.bytes(other.words.clone()));
            }
        }
    }
    repeats.sort_by_key(|bytes| bytes.start);
    repeats
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn aligned(rows: &[(&str, Vec<(&str, &str)>)]) -> (Vec<Example>, Vec<Miss>) {
        let field =
            |(label, value): &(&str, &str)| Field { label: label.to_string(), value: value.to_string() };
        let fields: Vec<Vec<_>> = rows.iter().map(|row| row.1.iter().map(field).collect()).collect();
        let mut examples: Vec<_> =
            rows.iter().map(|row| Example { text: row.0.into(), ..Example::default() }).collect();
        let misses =
            align(&mut examples.iter_mut().zip(fields.iter().map(Vec::as_slice)).collect::<Vec<_>>());
        (examples, misses)
    }

    fn marked(example: &Example) -> String {
        let mut text = example.text.clone();
        for span in example.spans.iter().rev() {
            text.insert(span.bytes.end, ']');
            text.insert(span.bytes.start, '[');
        }
        text
    }

    fn mark(text: &str, values: &[&str]) -> String {
        marked(&aligned(&[(text, values.iter().map(|value| ("x", *value)).collect())]).0[0])
    }

    #[test]
    fn finds_exact_values_with_their_edge_punctuation() {
        assert_eq!(
            mark("sukasari kel., Jl. Mawar", &["sukasari kel.", "jl. mawar"]),
            "[sukasari kel.], [Jl. Mawar]"
        );
        assert_eq!(mark("due: $8.20.", &["$8.20"]), "due: [$8.20].");
        assert_eq!(mark("1.9.00 and 9.00", &["9.00"]), "1.9.00 and [9.00]");
    }

    #[test]
    fn finds_cut_off_words_and_keeps_the_full_value() {
        let (examples, _) = aligned(&[("toko sejah aba, 5", vec![("poi", "toko sejahtera abadi")])]);
        assert_eq!(marked(&examples[0]), "[toko sejah aba], 5");
        assert_eq!(examples[0].spans[0].value.as_deref(), Some("toko sejahtera abadi"));
        assert_eq!(mark("tk isl 4", &["tk islam-terpadu 4"]), "[tk isl 4]");
    }

    #[test]
    fn finds_misread_split_and_joined_words() {
        assert_eq!(mark("at GiggleMartt today", &["GiggleMart"]), "at [GiggleMartt] today");
        assert_eq!(mark("at Giggle Mart today", &["GiggleMart"]), "at [Giggle Mart] today");
        assert_eq!(mark("at G1GGLEMART today", &["Giggle Mart"]), "at [G1GGLEMART] today");
        assert_eq!(mark("total 1O.5O", &["10.50"]), "total [1O.5O]");
    }

    #[test]
    fn another_number_is_no_match() {
        let (examples, misses) = aligned(&[("total 33.92 3", vec![("total", "33.90")])]);
        assert!(examples[0].spans.is_empty());
        assert_eq!(misses[0].reason, "nothing in the text is like it");
    }

    #[test]
    fn a_value_leaves_another_the_only_place_it_has() {
        assert_eq!(
            mark("apotek melati melati 4", &["melati", "apotek melati"]),
            "[apotek melati] [melati] 4"
        );
        assert_eq!(mark("apotek melati, mel 4", &["melati", "apotek melati"]), "[apotek melati], [mel] 4");
        let (_, misses) = aligned(&[("apotek melati", vec![("street", "melati"), ("poi", "apotek melati")])]);
        assert_eq!(
            (&*misses[0].field.label, misses[0].reason),
            ("street", "its words belong to another field")
        );
    }

    #[test]
    fn the_other_rows_decide_between_repeats() {
        let mut rows = vec![("tea 2.00\nsum 7.00\ncash 9.00", vec![("total", "7.00")]); 5];
        rows.push(("tea 4.00\nsum 4.00\ncash 4.00", vec![("total", "4.00")]));
        let (examples, _) = aligned(&rows);
        assert_eq!(marked(&examples[5]), "tea 4.00\nsum [4.00]\ncash 4.00");
        assert_eq!(examples[5].unsure, [4..8, 23..27]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn spans_are_ordered_and_apart(text in "[abé1½ .,(\n]{0,40}", values in prop::collection::vec("[abé1 .(]{1,8}", 0..5)) {
            let (examples, misses) = aligned(&[(&text, values.iter().map(|value| ("x", &**value)).collect())]);
            let spans = &examples[0].spans;
            prop_assert_eq!(spans.len() + misses.len(), values.len());
            prop_assert!(spans.iter().all(|span| text.get(span.bytes.clone()).is_some_and(|part| !part.is_empty())));
            prop_assert!(spans.windows(2).all(|pair| pair[0].bytes.end <= pair[1].bytes.start));
        }
    }
}

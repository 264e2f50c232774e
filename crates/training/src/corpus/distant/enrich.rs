//! Adds what is evident to rows that are labelled in part.

use std::{collections::HashMap, ops::Range};

use alamat_parser::text::Words;
use anyhow::Result;

use crate::corpus::{
    Annotation, Example, Folders,
    parts::{
        Parts,
        line::{Line, Piece},
        markers::{Marker, Markers},
        places::{LEVELS, Places},
        squash,
    },
};

/// The most words in the name of a region that is looked for.
const LONGEST_NAME: usize = 5;

/// A recipe source's `enrich` table.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enrich {
    /// The file that names the regions and the markers.
    pub parts: String,
}

/// The codes of the regions that each name or postcode stands for.
type Codes<'a> = HashMap<String, Vec<&'a str>>;

/// Adds what is evident to rows that are labelled in part.
pub fn enrich(recipe: &Enrich, folders: &Folders, examples: &mut [Example]) -> Result<()> {
    let parts = Parts::read(&recipe.parts, folders)?;
    let places = Places::read(&parts)?;
    let names = places.regions.iter().map(|(code, region)| (squash(&region.name), code));
    let postcodes = places.within("").iter().map(|village| (village.postcode.clone(), &village.code));
    let mut codes = Codes::new();
    for (name, code) in names.chain(postcodes) {
        codes.entry(name).or_default().push(code);
    }
    for example in examples.iter_mut().filter(|example| example.complete.is_some()) {
        part_alleys(example, &parts.markers);
        add_spans(example, &parts.markers, &codes);
        example.complete.iter_mut().for_each(|labels| labels.extend_from_slice(&parts.exhaustive));
    }
    Ok(())
}

/// An alley that follows a street inside one span gets a span of its own.
fn part_alleys(example: &mut Example, markers: &Markers) {
    let mut alleys = Vec::new();
    for span in example.spans.iter_mut().filter(|span| span.label == Marker::Street.label()) {
        let Some(gap) = gap_before_alley(&example.text[span.bytes.clone()], markers) else { continue };
        let mut alley = Annotation::new(Marker::Alley.label(), span.bytes.start + gap.end..span.bytes.end);
        if let Some(value) = &mut span.value {
            let Some(gap) = gap_before_alley(value, markers) else { continue };
            alley.value = Some(value.split_off(gap.end));
            value.truncate(gap.start);
        }
        span.bytes.end = span.bytes.start + gap.start;
        for part in [&mut *span, &mut alley] {
            part.value.take_if(|value| *value == example.text[part.bytes.clone()]);
        }
        alleys.push(alley);
    }
    example.spans.append(&mut alleys);
    example.spans.sort_by_key(|span| span.bytes.start);
}

/// Where a street's name ends and an alley with a name of its own starts.
fn gap_before_alley(street: &str, markers: &Markers) -> Option<Range<usize>> {
    let words = Words::split(street);
    let marker = |word: usize| markers.get(words.folded(word));
    let alley = (0..words.len().saturating_sub(1)).find(|&word| marker(word) == Some(Marker::Alley))?;
    (0..alley)
        .any(|word| marker(word).is_none())
        .then(|| words[alley - 1].bytes.end..words[alley].bytes.start)
}

fn add_spans(example: &mut Example, markers: &Markers, codes: &Codes) {
    let words = Words::split(&example.text);
    let mut line = Line::new(&words, markers);
    let roads = [Marker::Street.label(), Marker::Alley.label()];
    let mut has_street = example.spans.iter().any(|span| span.label == roads[0]);
    let mut unsure = Vec::new();
    let (mut start, mut after_road) = (0, false);
    let given = example.spans.iter().map(|span| (words.overlapping(span.bytes.clone()), span.label.as_str()));
    let mut free = Vec::new();
    for (taken, label) in given.chain([(words.len()..words.len(), "")]) {
        for piece in line.pieces(start..taken.start.max(start)) {
            let road =
                piece.marker == Some(Marker::Street) || (piece.marker == Some(Marker::Alley) && !has_street);
            if road {
                unsure.push(words.bytes(piece.start..piece.words.end));
                has_street = true;
                continue;
            }
            let house = after_road && piece.start == start;
            let rest = line.number(&piece).or_else(|| house.then(|| house_number(&mut line, &piece))?);
            // Words after any other marker may be a name that only looks like a region's.
            if rest.is_some() || piece.marker.is_none_or(|marker| LEVELS.contains(&marker.label())) {
                free.push(rest.unwrap_or(piece.words.start)..piece.words.end);
            }
        }
        (start, after_road) = (taken.end.max(start), roads.contains(&label));
    }
    regions(&mut line, &free, codes);
    let added = line.annotations().into_iter().filter(|span| {
        let is_unsure = |bytes: &Range<usize>| bytes.start < span.bytes.end && span.bytes.start < bytes.end;
        !example.has_all(&span.label) && !example.unsure.iter().any(is_unsure)
    });
    example.spans.extend(added.collect::<Vec<_>>());
    example.spans.sort_by_key(|span| span.bytes.start);
    example.unsure.append(&mut unsure);
}

/// Labels a short number that starts a piece without a marker, and returns the word after it.
fn house_number(line: &mut Line, piece: &Piece) -> Option<usize> {
    let first = piece.start;
    (line.is_number(first) && line.words.folded(first).len() <= 3).then(|| {
        let after = line.number_end(piece.words.clone());
        line.span(first, first..after, Marker::HouseNumber.label());
        after
    })
}

/// Labels postcodes, and names that have one level once the row's other names have had their say.
fn regions(line: &mut Line, free: &[Range<usize>], codes: &Codes) {
    let mut mentions: Vec<(Range<usize>, &[&str])> = Vec::new();
    for Range { mut start, end } in free.iter().cloned() {
        while start < end {
            let named = |after: usize| {
                let codes = codes.get(&line.words.phrase(start..after).replace(' ', ""))?;
                Some((start..after, codes.as_slice()))
            };
            let mention = (start + 1..=end.min(start + LONGEST_NAME)).rev().find_map(named);
            start = mention.as_ref().map_or(start + 1, |(words, _)| words.end);
            mentions.extend(mention);
        }
    }
    for (words, own) in &mentions {
        if line.is_number(words.start) {
            if words.len() == 1 {
                line.span(words.start, words.clone(), Marker::Postcode.label());
            }
            continue;
        }
        let others = || mentions.iter().filter(|(other, _)| other != words);
        let supported = |code: &str| {
            others().any(|(other, codes)| {
                let related = |known: &&str| known.starts_with(code) || code.starts_with(known);
                codes.iter().any(|known| related(known) && (*known != code || line.is_number(other.start)))
            })
        };
        let mut depths: Vec<_> =
            own.iter().filter(|code| supported(code)).map(|code| code.matches('.').count()).collect();
        depths.dedup();
        if let [depth] = depths[..] {
            line.span(words.start, words.clone(), LEVELS[depth]);
        }
    }
}

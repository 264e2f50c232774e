//! Links, and the point that one to a map holds.

use std::ops::Range;

use super::{Point, Reading, coordinates, plus_code};
use crate::{PositionSource, text::Words};

/// How a link starts, with its scheme or without.
const STARTS: [&str; 10] = [
    "http://",
    "https://",
    "www.",
    "geo:",
    "maps.app.",
    "maps.google.",
    "maps.apple.",
    "goo.gl/",
    "google.com/",
    "plus.codes/",
];
/// One of these is in every link to a map.
const MAPS: [&str; 4] = ["map", "geo:", "waze.", "plus.codes"];

/// The link that starts with this word. It runs to the next whitespace.
pub fn from(words: &Words, word: usize) -> Option<(Range<usize>, Reading)> {
    let start = words[word].bytes.start;
    let rest = &words.text[start..];
    if !matches!(words.folded(word), "http" | "https" | "www" | "geo" | "maps" | "goo" | "google" | "plus")
        || !STARTS
            .iter()
            .any(|own| rest.get(..own.len()).is_some_and(|typed| typed.eq_ignore_ascii_case(own)))
    {
        return None;
    }
    let link = rest.split(char::is_whitespace).next()?;
    let plain = link.to_ascii_lowercase().replace("%2c", ",").replace("%20", " ").replace("%2b", "+");
    let reading = match MAPS.iter().any(|map| plain.contains(map)) {
        true => {
            point(&plain).map(|point| Reading::Exact(point, PositionSource::MapLink)).or_else(|| code(&plain))
        }
        false => None,
    };
    Some((start..start + link.len(), reading.unwrap_or(Reading::Nothing)))
}

/// A place's own point, or else the last that is named, or else the middle of the view, which follows `@`.
fn point(link: &str) -> Option<Point> {
    if let Some((_, place)) = link.rsplit_once("!3d") {
        let place = place.replacen("!4d", ",", 1);
        if let Some((_, point)) = coordinates::from(&place, usize::from(place.starts_with('-'))) {
            return Some(point);
        }
    }
    let (mut named, mut view, mut at) = (None, None, 0);
    while let Some(offset) = link[at..].find(|character: char| character.is_ascii_digit()) {
        let start = at + offset;
        at = start + 1;
        if let Some((bytes, point)) = coordinates::from(link, start) {
            let is_view = link[..start].trim_end_matches('-').ends_with('@');
            *(if is_view { &mut view } else { &mut named }) = Some(point);
            at = bytes.end;
        }
    }
    named.or(view)
}

fn code(link: &str) -> Option<Reading> {
    link.match_indices('+').find_map(|(plus, _)| plus_code::around(link, plus)).map(|(_, reading)| reading)
}

//! A latitude and a longitude, in decimal degrees or in degrees, minutes and seconds.

use std::ops::Range;

use super::Point;

/// The fewest decimals of a coordinate. A price has three.
const DECIMALS: usize = 4;
const MINUS: [char; 3] = ['-', '−', '–'];
/// The most bytes between the two numbers.
const GAP: usize = 16;

/// The pair whose first digit is at this byte.
pub fn from(text: &str, start: usize) -> Option<(Range<usize>, Point)> {
    let before = &text[..start];
    // The number may be the tail of a longer one, as in `0811.22.33445`.
    if before.strip_suffix('.').unwrap_or(before).ends_with(|last: char| last.is_ascii_digit()) {
        return None;
    }
    let mut rest = &text[start..];
    let latitude = degrees(&mut rest, before.ends_with(MINUS), ['N', 'S'])?;
    let (gap, mut rest) = rest.split_at(rest.bytes().take(GAP).position(|byte| byte.is_ascii_digit())?);
    let letters = gap.trim_matches(|other: char| !other.is_alphabetic()).to_ascii_lowercase();
    if !["", "lon", "long", "lng", "longitude", "mlon"].contains(&letters.as_str()) {
        return None;
    }
    let longitude = degrees(&mut rest, gap.ends_with(MINUS), ['E', 'W'])?;
    Some((start..text.len() - rest.len(), Point::new(latitude, longitude)?))
}

/// Takes a coordinate off the text's start. `sides` are the letters for positive and negative.
fn degrees(text: &mut &str, is_negative: bool, sides: [char; 2]) -> Option<f64> {
    let (mut degrees, decimals) = number(text)?;
    if let Some(rest) = text.strip_prefix(['°', 'º']) {
        *text = rest;
    } else if decimals == 0 {
        return None;
    }
    if decimals == 0 {
        degrees += part(text, ['\'', '′', '’'])? / 60.0;
        degrees += part(text, ['"', '″', '”']).unwrap_or(0.0) / 3600.0;
    } else if decimals < DECIMALS {
        return None;
    }
    let marked = text.strip_prefix(' ').unwrap_or(text);
    if let Some(rest) = marked.strip_prefix(sides).filter(|rest| !rest.starts_with(char::is_alphabetic)) {
        *text = rest;
        return Some(if marked.starts_with(sides[1]) { -degrees } else { degrees });
    }
    Some(if is_negative { -degrees } else { degrees })
}

/// Takes minutes or seconds, with one of their signs, off the text's start.
fn part(text: &mut &str, signs: [char; 3]) -> Option<f64> {
    let rest = text.strip_prefix(' ').unwrap_or(text);
    let mut rest = rest.strip_prefix('0').filter(|rest| digits(rest) > 0).unwrap_or(rest);
    let (value, _) = number(&mut rest)?;
    *text = rest.strip_prefix(signs)?;
    Some(value)
}

/// Takes a number of up to three whole digits off the text's start. Returns its count of decimals too.
fn number(text: &mut &str) -> Option<(f64, usize)> {
    let whole = digits(text);
    // A leading zero starts a phone number.
    if !(1..=3).contains(&whole) || (whole > 1 && text.starts_with('0')) {
        return None;
    }
    let decimals = text[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let (typed, rest) = text.split_at(whole + decimals + usize::from(decimals > 0));
    *text = rest;
    let value = typed
        .bytes()
        .filter(u8::is_ascii_digit)
        .fold(0.0, |value, digit| value * 10.0 + f64::from(digit - b'0'));
    Some((value / 10_f64.powi(decimals as i32), decimals))
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

//! Open Location Codes, such as `6P58RRFG+RV` or, without the first four digits, `RRFG+RV`.

use std::ops::Range;

use super::{Point, Reading};
use crate::PositionSource;

const DIGITS: &[u8] = b"23456789CFGHJMPQRVWX";
/// The digits before the plus sign in a full code.
const FULL: usize = 8;
/// The first ten digits alternate between latitude and longitude. Each further one picks a cell of a grid.
const PAIRED: usize = 10;
const GRID_ROWS: usize = 5;
const GRID_COLUMNS: usize = 4;

/// The code whose plus sign is at this byte.
pub fn around(text: &str, plus: usize) -> Option<(Range<usize>, Reading)> {
    let bytes = text.as_bytes();
    let before =
        bytes[..plus].iter().rev().take(FULL + 1).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let after = bytes[plus + 1..].iter().take(FULL).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let code = plus - before..plus + 1 + after;
    // Without a letter it is a sum.
    if !(4..=FULL).contains(&before)
        || !(2..=5).contains(&after)
        || !bytes[code.clone()].iter().any(u8::is_ascii_alphabetic)
    {
        return None;
    }
    let mut digits = Vec::new();
    for byte in bytes[code.clone()].iter().filter(|&&byte| byte != b'+') {
        digits.push(DIGITS.iter().position(|&digit| digit == byte.to_ascii_uppercase())?);
    }
    Some((code, if before % 2 == 0 { decode(&digits, FULL - before) } else { Reading::Nothing }))
}

fn decode(digits: &[usize], omitted: usize) -> Reading {
    let period = 400.0 / 20_f64.powi(omitted as i32 / 2);
    let (mut latitude, mut longitude, mut height, mut width) = (-90.0, -180.0, period, period);
    let (paired, grid) = digits.split_at(PAIRED - omitted);
    for pair in paired.chunks(2) {
        (height, width) = (height / 20.0, width / 20.0);
        latitude += height * pair[0] as f64;
        longitude += width * pair[1] as f64;
    }
    for digit in grid {
        (height, width) = (height / GRID_ROWS as f64, width / GRID_COLUMNS as f64);
        latitude += height * (digit / GRID_COLUMNS) as f64;
        longitude += width * (digit % GRID_COLUMNS) as f64;
    }
    match Point::new(latitude + height / 2.0, longitude + width / 2.0) {
        Some(point) if omitted == 0 => Reading::Exact(point, PositionSource::PlusCode),
        Some(point) => Reading::Repeating { point, period },
        None => Reading::Nothing,
    }
}

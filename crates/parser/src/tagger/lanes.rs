//! Eight numbers at a time, with the same bits on every platform.

use std::array::from_fn;

pub type Lanes = wide::f32x8;
pub const LANES: usize = 8;

pub fn larger(a: Lanes, b: Lanes) -> Lanes {
    a.fast_max(b)
}

pub fn sum(a: Lanes, b: Lanes) -> Lanes {
    a + b
}

/// The number at an index of a row.
pub fn at(row: &[Lanes], index: usize) -> f32 {
    row[index / LANES].as_array()[index % LANES]
}

/// A row of at least `count` numbers, padded with zeros.
pub fn row(count: usize, number: impl Fn(usize) -> f32) -> impl Iterator<Item = Lanes> {
    let padded = move |index| if index < count { number(index) } else { 0.0 };
    (0..count).step_by(LANES).map(move |first| Lanes::new(from_fn(|lane| padded(first + lane))))
}

/// Joins all the numbers of a row, and has the result in every lane.
#[inline]
pub fn across(row: &[Lanes], join: impl Fn(Lanes, Lanes) -> Lanes + Copy) -> Lanes {
    let swap = |lanes: Lanes, step: usize| Lanes::new(from_fn(|lane| lanes.as_array()[lane ^ step]));
    let lanes = row.iter().copied().reduce(join).unwrap_or_default();
    let lanes = join(lanes, swap(lanes, 4));
    let lanes = join(lanes, swap(lanes, 2));
    join(lanes, swap(lanes, 1))
}

/// `e^x` for `-80 <= x <= 0`, to four digits.
#[inline]
pub fn exp(x: Lanes) -> Lanes {
    // Adding this leaves the nearest integer in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let power = x * std::f32::consts::LOG2_E;
    let shifted = power + ROUND;
    let rest = power - (shifted - ROUND);
    // The cubic that is closest to 2^rest.
    let series = 0.999_928_1 + rest * (0.693_261 + rest * (0.242_611_1 + rest * 0.055_171_7));
    Lanes::from_bits(series.to_bits() + (shifted.to_bits() << 23))
}

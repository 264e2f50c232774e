//! Replaces centres that are missing or far astray.

use alamat_parser::region::{Code, Level};

use super::Atlas;

/// A centre is astray beyond this many steps (about 35 km) from the middle of its villages...
const NEAR: i32 = 320;
/// ...and beyond this many times their usual distance from it, which spares scattered islands.
const SPREADS: i32 = 10;

impl Atlas {
    /// A branch astray takes the middle of its villages, and a village astray its district's centre.
    pub(super) fn mend_centres(&mut self) {
        let branches: Vec<Code> =
            self.places.keys().filter(|code| code.level() < Level::Village).cloned().collect();
        for code in branches {
            let villages = self.inside(&code).filter(|(inner, _)| inner.level() == Level::Village);
            let centres: Vec<[i32; 2]> = villages.filter_map(|(_, place)| place.centre).collect();
            let middle = [0, 1].map(|axis| median(centres.iter().map(|centre| centre[axis])));
            let distance =
                |centre: &[i32; 2]| (centre[0] - middle[0]).abs().max((centre[1] - middle[1]).abs());
            let reach = NEAR.max(SPREADS * median(centres.iter().map(distance)));
            let is_sound = |centre: &[i32; 2]| centres.is_empty() || distance(centre) <= reach;
            let own = self.places[&code].centre.filter(is_sound).or((!centres.is_empty()).then_some(middle));
            let own = own.or_else(|| self.places[&code.parent()?].centre);
            let count = if code.level() == Level::District { self.inside(&code).count() } else { 1 };
            for (_, place) in self.places.range_mut(&code..).take(count) {
                place.centre = place.centre.filter(is_sound).or(own);
            }
        }
    }
}

fn median(values: impl Iterator<Item = i32>) -> i32 {
    let mut values: Vec<i32> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}

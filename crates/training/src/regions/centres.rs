//! Sets centres, and keeps out those that are far astray.

use std::collections::BTreeMap;

use alamat_parser::region::{Code, Level};

use super::Atlas;

/// A centre is astray beyond this many steps (about 35 km) from the middle of its villages...
const NEAR: i32 = 320;
/// ...and beyond this many times their usual distance from it, which spares scattered islands.
const SPREADS: i32 = 10;

/// Where the villages of a region lie.
struct Area {
    middle: [i32; 2],
    reach: i32,
}

impl Atlas {
    /// Sets the centres that are not astray, and returns the regions of the others. Then a branch
    /// without a centre takes the middle of its villages, and a village its district's centre.
    pub(super) fn move_centres(&mut self, centres: BTreeMap<Code, [i32; 2]>) -> Vec<Code> {
        let mut before = BTreeMap::new();
        for (code, centre) in centres {
            let old = self.place(&code).centre.replace(centre);
            before.insert(code, (old, centre));
        }
        let branches = self.places.keys().filter(|code| code.level() < Level::Village);
        let areas: BTreeMap<Code, Area> =
            branches.filter_map(|code| Some((code.clone(), self.area(code)?))).collect();
        let mut astray = Vec::new();
        for (code, (old, centre)) in before {
            let branch = code.parent().filter(|_| code.level() == Level::Village).unwrap_or(code.clone());
            if areas.get(&branch).is_some_and(|area| distance(centre, area.middle) > area.reach) {
                self.place(&code).centre = old;
                astray.push(code);
            }
        }
        let missing: Vec<Code> = self
            .places
            .iter()
            .filter(|(_, place)| place.centre.is_none())
            .map(|(code, _)| code.clone())
            .collect();
        for code in missing {
            let middle = areas.get(&code).map(|area| area.middle);
            self.place(&code).centre = middle.or_else(|| self.places[&code.parent()?].centre);
        }
        astray
    }

    fn area(&self, code: &Code) -> Option<Area> {
        let villages = self.inside(code).filter(|(inner, _)| inner.level() == Level::Village);
        let centres: Vec<[i32; 2]> = villages.filter_map(|(_, place)| place.centre).collect();
        let middle = [
            median(centres.iter().map(|centre| centre[0]))?,
            median(centres.iter().map(|centre| centre[1]))?,
        ];
        let spread = median(centres.iter().map(|&centre| distance(centre, middle)))?;
        Some(Area { middle, reach: NEAR.max(SPREADS * spread) })
    }
}

fn distance(a: [i32; 2], b: [i32; 2]) -> i32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs())
}

fn median(values: impl Iterator<Item = i32>) -> Option<i32> {
    let mut values: Vec<i32> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

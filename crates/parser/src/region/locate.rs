//! Sets a pin against the typed region.

use super::{Id, Level, Regions, tree::STEPS_PER_DEGREE};
use crate::{
    Position, PositionSource,
    position::{Pin, Point, Reading},
};

/// A point lies in a region if the centre of one of its villages is within this many kilometres...
const NEAR: f64 = 8.0;
/// ...or within this share of the width of that village's district, which spares the large ones.
const WIDTH_SHARE: f64 = 0.5;

impl Regions {
    /// The first position that the pins give, and its kilometres from the region if it lies outside.
    pub(super) fn locate(&self, pins: &[Pin], region: Option<Id>) -> (Option<Position>, Option<f32>) {
        let found = pins.iter().find_map(|pin| match &pin.reading {
            Reading::Exact(point, source) => Some(point.position(*source)),
            Reading::Repeating { point, period } => {
                Some(self.recover(*point, *period, region?)?.position(PositionSource::PlusCode))
            }
            Reading::Nothing => None,
        });
        let point =
            found.as_ref().map(|found| Point { latitude: found.latitude, longitude: found.longitude });
        (found, point.zip(region).and_then(|(point, region)| self.distance_outside(point, region)))
    }

    /// A short Plus Code fits a point in every cell of `period` degrees. This is the one nearest to a
    /// district's centre, or the only one that lies in a larger region.
    fn recover(&self, point: Point, period: f64, region: Id) -> Option<Point> {
        let nearest = point.repeated_near(centre(self.tree.record(region).centre)?, period);
        if self.level(region) >= Level::District {
            return Some(nearest);
        }
        let mut inside: Option<Point> = None;
        for (village, record) in self.tree.all(self.tree.extent(region)) {
            let Some(centre) = centre(record.centre).filter(|_| village.is_village()) else { continue };
            let own = point.repeated_near(centre, period);
            if own.kilometres(centre) <= NEAR
                && inside.replace(own).is_some_and(|other| other.kilometres(own) > 1.0)
            {
                return None;
            }
        }
        inside
    }

    /// The kilometres from a point to the region's nearest village, unless that is near.
    /// A village's centre is rough, so it stands for its whole district.
    fn distance_outside(&self, point: Point, region: Id) -> Option<f32> {
        let mut nearest: Option<(f64, Id, Point)> = None;
        for (id, record) in self.tree.all(self.tree.extent(region.branch())) {
            let Some(centre) = centre(record.centre) else { continue };
            let distance = point.kilometres(centre);
            if nearest.is_none_or(|(least, ..)| distance < least) {
                nearest = Some((distance, id, centre));
            }
        }
        let (distance, village, own) = nearest?;
        let neighbours = self.tree.records(village).filter_map(|(_, record)| centre(record.centre));
        let width = neighbours.map(|other| own.kilometres(other)).fold(0.0, f64::max);
        (distance > NEAR.max(WIDTH_SHARE * width)).then_some(distance as f32)
    }
}

pub(super) fn centre(steps: [i32; 2]) -> Option<Point> {
    let [latitude, longitude] = steps.map(|steps| f64::from(steps) / STEPS_PER_DEGREE);
    (steps != [0; 2]).then_some(Point { latitude, longitude })
}

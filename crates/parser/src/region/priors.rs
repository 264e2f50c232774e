//! How likely each region is before any word is read.

use super::{Id, Regions};

/// Two bytes for each branch: its share of all addresses, and that of each of its villages.
pub const SECTION: &str = "regions.priors";
/// A byte counts the steps by which a share's logarithm lies below zero.
pub const STEPS: f32 = 14.0;
/// For a pack without the section: a usual share's logarithm at each level.
const EVEN: [f32; 4] = [-3.6, -6.2, -8.9, -11.3];

impl Regions {
    /// The logarithm of a region's share of all addresses.
    #[inline]
    pub fn prior(&self, id: Id) -> f32 {
        let at = 2 * (id.0 >> 8) as usize + usize::from(id.is_village());
        match self.priors.as_ref().and_then(|priors| priors.get(at)) {
            Some(&steps) => -f32::from(steps) / STEPS,
            None => EVEN[self.level(id) as usize],
        }
    }
}

//! The regions that rendered addresses lie in.

use std::collections::BTreeMap;

pub use alamat_parser::region::LEVELS;
use alamat_parser::region::LOOSE;
use anyhow::{Result, ensure};
use rand::Rng;

use super::Parts;
use crate::{corpus::Random, regions::Atlas};

#[derive(Debug, Default)]
pub struct Places {
    pub regions: BTreeMap<String, Region>,
    /// In the order of their codes.
    villages: Vec<Village>,
    /// The sum of the villages' weights, up to each.
    weights: Vec<f64>,
}

#[derive(Debug)]
pub struct Region {
    /// Without a title such as "City".
    pub name: String,
    pub aliases: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Village {
    pub code: String,
    /// Empty where the list has none.
    pub postcode: String,
}

impl Places {
    pub fn read(parts: &Parts) -> Result<Self> {
        let mut atlas = Atlas::default();
        atlas.set_list(&parts.regions)?.checked()?;
        atlas.add_aliases(&parts.aliases)?.checked()?;
        atlas.set_postcodes(&parts.postcodes)?.checked()?;
        let (mut regions, mut villages) = (BTreeMap::new(), Vec::new());
        for (code, name, aliases, postcode) in atlas.regions() {
            let depth = code.split('.').count();
            if depth == LEVELS.len() {
                villages.push(Village { code: code.clone(), postcode: postcode.unwrap_or_default() });
            }
            // An alias that only hints at its region, such as its capital, is no name for it.
            let aliases = aliases.iter().filter(|alias| !alias.starts_with(LOOSE)).cloned().collect();
            let name = if depth == 2 { parts.untitled(name) } else { name };
            regions.insert(code, Region { name: name.to_owned(), aliases });
        }
        let weight = |village: &Village| {
            let factors = parts.weights.iter().filter(|(pattern, _)| fits(&village.code, pattern));
            factors.map(|(_, factor)| factor).product::<f64>()
        };
        let mut total = 0.0;
        let add = |village| {
            total += weight(village);
            total
        };
        let weights = villages.iter().map(add).collect();
        ensure!(total > 0.0, "{}: there is no village to draw", parts.regions.display());
        Ok(Self { regions, villages, weights })
    }

    /// A village, by the weights.
    pub fn draw(&self, random: &mut Random) -> &Village {
        let drawn = random.random_range(0.0..self.weights[self.weights.len() - 1]);
        &self.villages[self.weights.partition_point(|&sum| sum <= drawn)]
    }

    /// The villages of a region.
    pub fn within(&self, code: &str) -> &[Village] {
        let from = &self.villages[self.villages.partition_point(|village| village.code.as_str() < code)..];
        &from[..from.partition_point(|village| village.code.starts_with(code))]
    }

    /// The region at this depth that a village lies in.
    pub fn region(&self, village: &Village, depth: usize) -> &Region {
        &self.regions[ancestor(&village.code, depth)]
    }
}

/// The start of a code that names the region at this depth.
pub fn ancestor(code: &str, depth: usize) -> &str {
    code.match_indices('.').nth(depth).map_or(code, |(end, _)| &code[..end])
}

/// Whether a code starts as a pattern does, in which `?` stands for any digit.
pub fn fits(code: &str, pattern: &str) -> bool {
    code.len() >= pattern.len()
        && pattern.bytes().zip(code.bytes()).all(|(want, has)| want == has || want == b'?')
}

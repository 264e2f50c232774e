//! The regions that rendered addresses lie in.

use std::collections::{BTreeMap, HashMap};

use alamat_tables as table;
use alamat_tables::Table;
use anyhow::{Result, ensure};
use rand::Rng;

use super::Parts;
use crate::corpus::Random;

/// The labels of regions, by their depth in a code.
pub const LEVELS: [&str; 4] = ["province", "regency", "district", "village"];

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
        let mut regions = BTreeMap::new();
        let dialect = table::Dialect::default();
        for (_, [code, name]) in table::columns(&parts.regions, &dialect, ["code", "name"])? {
            let titled = code.split('.').count() == 2;
            let name = if titled { parts.untitled(&name) } else { name.trim() };
            regions.insert(code, Region { name: name.to_owned(), aliases: Vec::new() });
        }
        for row in Table::open(&parts.aliases, &dialect, &["code"])? {
            let row = row?;
            let region = regions.get_mut(row.get(0));
            let region =
                region.ok_or_else(|| table::located(parts.aliases.display(), row.line, "no such code"))?;
            // An alias that only hints at its region, such as its capital, is no name for it.
            let names = row.cells().skip(1).filter(|alias| alias.starts_with(char::is_alphanumeric));
            region.aliases.extend(names.map(str::to_owned));
        }
        let postcodes = table::columns(&parts.postcodes, &dialect, ["village_code", "postcode"])?;
        let mut postcodes: HashMap<_, _> = postcodes.into_iter().map(|(_, row)| row.into()).collect();
        let placed = |code: &&String| {
            code.split('.').count() == LEVELS.len()
                && (0..LEVELS.len()).all(|depth| regions.contains_key(ancestor(code, depth)))
        };
        let village = |code: &String| Village {
            code: code.clone(),
            postcode: postcodes.remove(code).unwrap_or_default(),
        };
        let villages: Vec<_> = regions.keys().filter(placed).map(village).collect();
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

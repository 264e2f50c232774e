//! Counts named shares over the rows of a file.

use std::{collections::BTreeMap, fmt};

use serde::{Serialize, Serializer};

/// A tally for each part of a file, such as each country.
pub type Groups = BTreeMap<String, Tally>;

/// Some shares, in the order in which they were first counted.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub rows: usize,
    #[serde(flatten, serialize_with = "as_map")]
    shares: Vec<Share>,
}

#[derive(Debug)]
struct Share {
    name: &'static str,
    part: f64,
    whole: usize,
}

impl Share {
    /// A share of nothing is 0.
    fn value(&self) -> f64 {
        self.part / self.whole.max(1) as f64
    }
}

impl Tally {
    /// Counts one case, which is in the share if `holds`.
    pub fn count(&mut self, name: &'static str, holds: bool) {
        self.count_if(true, name, holds);
    }

    /// The same for a share of only some cases. It is reported even if none `applies`.
    pub fn count_if(&mut self, applies: bool, name: &'static str, holds: bool) {
        self.add(name, f64::from(applies && holds), usize::from(applies));
    }

    pub fn add(&mut self, name: &'static str, part: f64, whole: usize) {
        match self.shares.iter_mut().find(|share| share.name == name) {
            Some(share) => {
                share.part += part;
                share.whole += whole;
            }
            None => self.shares.push(Share { name, part, whole }),
        }
    }
}

/// `200 rows, right 92.50%, wrong 1.00%`
impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} rows", self.rows)?;
        for share in &self.shares {
            write!(out, ", {} {}", share.name, percent(share.value()))?;
        }
        Ok(())
    }
}

fn as_map<S: Serializer>(shares: &[Share], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(shares.iter().map(|share| (share.name, share.value())))
}

pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

//! The official list of regions.

use std::ops::Range;

use crate::{Pack, Region, Result, text::Words};

/// Some words that are the exact name of a region, or a postcode.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    pub words: Range<usize>,
    /// A bit for each level that has this name: province, regency, district, village, postcode.
    pub levels: u8,
    /// Those of `levels` at which another mention lies above or below a region of this name.
    pub supported: u8,
}

pub struct Regions;

impl Regions {
    /// `None` for a pack without regions.
    pub fn open(_pack: &Pack) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Every mention in a text, overlapping ones too.
    pub fn mentions(&self, _words: &Words) -> Vec<Mention> {
        Vec::new()
    }

    pub fn search(&self, _query: &str, _parent: Option<&str>, _limit: usize) -> Result<Vec<Region>> {
        Ok(Vec::new())
    }

    pub fn children(&self, _parent: Option<&str>) -> Result<Vec<Region>> {
        Ok(Vec::new())
    }

    pub fn by_code(&self, _code: &str) -> Option<Region> {
        None
    }
}

/// A recipe's `[regions]`.
#[cfg(feature = "corpus")]
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Recipe {}

/// Adds the region sections to a pack.
#[cfg(feature = "corpus")]
pub fn build(
    _recipe: &Recipe,
    _folders: &crate::corpus::Folders,
    _pack: &mut crate::pack::PackWriter,
) -> anyhow::Result<()> {
    Ok(())
}

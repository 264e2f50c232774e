//! Turns tagged spans into a shipping label: rules, region, canonical values, problems, postal order.

use crate::{Address, Pack, Result, tagger::Span, text::Words};

pub struct Postal;

/// What [`Postal::review`] found out.
pub struct Review;

impl Postal {
    /// `None` for a pack without postal rules.
    pub fn open(_pack: &Pack) -> Result<Option<Self>> {
        Ok(None)
    }

    /// Corrects the tagger's spans, which stay in text order and apart, and resolves the region.
    pub fn review(&self, _words: &Words, _spans: &mut Vec<Span>) -> Review {
        Review
    }

    /// Completes an address that has one element for each span.
    pub fn finish(&self, _review: Review, _words: &Words, _spans: &[Span], _address: &mut Address) {}
}

/// A recipe's `[postal]`.
#[cfg(feature = "corpus")]
#[derive(Debug, Clone, serde::Deserialize)]
pub struct Recipe {}

/// Adds the postal sections to a pack.
#[cfg(feature = "corpus")]
pub fn build(
    _recipe: &Recipe,
    _folders: &crate::corpus::Folders,
    _pack: &mut crate::pack::PackWriter,
) -> anyhow::Result<()> {
    Ok(())
}

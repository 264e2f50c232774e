//! A small network that answers first. The pack's own network reads only the texts that it is unsure of.

use super::{Tagger, Tagging};
use crate::{Options, Pack, Result, engine};

/// The section with the draft's graph. It reads the same embeddings as the pack's own.
pub const SECTION: &str = "model.draft";

/// The draft is seldom sure of a text of more words, so it does not try.
pub(super) const LONGEST: usize = 20;
/// The probability of its spans, and its class's lead in log-odds, from which the draft's answer stands.
const SURE: f32 = 0.95;
const CLASS_LEAD: f32 = 2.5;

/// `None` for a pack without one.
pub(super) fn open(pack: &Pack, options: &Options) -> Result<Option<Tagger>> {
    let Some(graph) = pack.get(SECTION) else { return Ok(None) };
    let mut own = pack.clone();
    own.sections.retain(|(name, _)| name != engine::MODEL);
    own.sections.push((engine::MODEL.to_owned(), graph));
    Tagger::open(&own, engine::load(&own, options)?.model).map(Some)
}

pub(super) fn is_sure(tagging: &Tagging, hint: Option<usize>) -> bool {
    tagging.confidence >= SURE && (hint.is_some() || tagging.class_lead >= CLASS_LEAD)
}

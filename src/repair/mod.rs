//! Completes words that were cut off.

use crate::{
    Element, Pack, Result,
    tagger::{Flags, Span},
    text::Words,
};

pub struct Repair;

impl Repair {
    pub fn open(_pack: &Pack) -> Result<Option<Self>> {
        Ok(None)
    }

    pub fn complete(&self, _words: &Words, _span: &Span, _flags: &[Flags], _element: &mut Element) -> f32 {
        1.0
    }
}

//! Delexicalized parsing: tagging again with known words replaced by placeholders.

use super::{Tagger, Tagging};
use crate::{Pack, Result, text::Words};

pub struct Delexicalizer;

impl Delexicalizer {
    /// `None` for a pack that was not trained with placeholders.
    pub fn open(_pack: &Pack) -> Result<Option<Self>> {
        Ok(None)
    }

    /// The surest of the rounds that start from the `first` tagging.
    pub fn refine(
        &self,
        _tagger: &Tagger,
        _words: &Words,
        _hint: Option<usize>,
        first: Tagging,
    ) -> Result<Tagging> {
        Ok(first)
    }
}

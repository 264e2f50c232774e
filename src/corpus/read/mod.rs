//! Reads labelled files.

use std::path::Path;

use super::Example;

/// The rows of a labelled file.
#[derive(Debug, Default)]
pub struct Corpus {
    pub examples: Vec<Example>,
    /// The values that were not found in their text.
    pub unaligned: Vec<Unaligned>,
}

#[derive(Debug)]
pub struct Unaligned {
    /// An index into the examples. That row lacks the span, and counts as labelled in part.
    pub example: usize,
    pub line: usize,
    pub label: String,
    pub value: String,
    pub reason: String,
}

/// Reads a file of any labelled format.
pub fn read(path: &Path) -> anyhow::Result<Corpus> {
    anyhow::bail!("{}: unknown format", path.display())
}

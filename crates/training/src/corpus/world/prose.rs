//! Real sentences that hold no address.

use anyhow::Result;
use serde::Deserialize;

use crate::corpus::{Example, Folders, read};

/// A labelled file of another task, of which only the texts are used.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    file: String,
    /// The set's labels for places. A row with one is left out.
    places: Vec<String>,
}

impl Set {
    pub fn read(&self, folders: &Folders) -> Result<Vec<Example>> {
        let mut examples = read::read(&folders.resolve(&self.file))?.examples;
        examples.retain(|example| !example.spans.iter().any(|span| self.places.contains(&span.label)));
        Ok(examples.into_iter().map(|example| Example { text: example.text, ..Example::default() }).collect())
    }
}

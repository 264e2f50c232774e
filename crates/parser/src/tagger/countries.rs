//! What a caller's country settles, whatever the network thinks: many a state has a country's code.

use super::tags::{Place, Tags};
use crate::{
    pack::{ClassKind, Manifest},
    text::Words,
};

const LABEL: &str = "country";
/// Enough to outweigh any score.
const DECISIVE: f32 = 50.0;

pub struct Countries {
    /// The hash of each class's code.
    codes: Vec<u64>,
    /// The tag of a country that is one word.
    tag: usize,
}

impl Countries {
    /// `None` for a pack that does not both guess the country and tag it.
    pub fn new(manifest: &Manifest, tags: Tags) -> Option<Self> {
        manifest.classes.as_ref().filter(|classes| classes.kind == ClassKind::Country)?;
        Some(Self { codes: manifest.class_hashes(), tag: tags.tag(Place::Single, manifest.label(LABEL)?) })
    }

    /// A code that ends a text is its country if it is the hint, and otherwise is not.
    pub fn heed(&self, hint: usize, words: &Words, last_scores: &mut [f32]) {
        let code = words.last().and_then(|last| self.codes.iter().position(|&code| code == last.hash));
        last_scores[self.tag] += code.map_or(0.0, |code| if code == hint { DECISIVE } else { -DECISIVE });
    }
}

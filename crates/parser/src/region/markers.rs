//! The words beside a name that say which level it has.

use std::ops::Range;

use super::{Marker, Regions, vocabulary::LONG_MARKER};
use crate::text::{Gap, Words};

/// The fewest letters of a name that is glued to its marker.
const SHORTEST_NAME: usize = 4;

impl Regions {
    /// A name's marker: one that is glued to it, that stands before it, or that stands after it.
    pub fn marker(&self, words: &Words, name: &Range<usize>) -> Option<Marker> {
        let glued = self.unglue(words.folded(name.start)).0;
        glued
            .or_else(|| self.leading_marker(words, name.start))
            .or_else(|| self.trailing_marker(words, name.end))
    }

    /// Parts a folded word into the marker that is glued to its front, if one is, and the rest.
    #[inline]
    pub fn unglue<'a>(&self, word: &'a str) -> (Option<Marker>, &'a str) {
        if word.len() >= LONG_MARKER + SHORTEST_NAME {
            for (text, marker) in &self.long_markers {
                if let Some(rest) = word.strip_prefix(text).filter(|rest| rest.len() >= SHORTEST_NAME) {
                    return (Some(*marker), rest);
                }
            }
        }
        (None, word)
    }

    fn leading_marker(&self, words: &Words, first: usize) -> Option<Marker> {
        let mut marker = self.marker_before(words, first)?;
        // Two markers of one level are either one long title, or a form's "city/regency".
        if let Some(other) = self.marker_before(words, first - 1).filter(|other| other.level == marker.level)
        {
            marker.title = other.title.xor(marker.title);
        }
        Some(marker)
    }

    fn marker_before(&self, words: &Words, word: usize) -> Option<Marker> {
        let last = word.checked_sub(1).filter(|&last| leads_on(words, last))?;
        // `Regency` follows its name, but for a form's `Regency: Bantul`.
        self.markers
            .get(&words[last])
            .copied()
            .filter(|marker| !marker.follows || words[last].after.has(Gap::COLON))
    }

    /// A marker that follows its name by nature, or that no other name follows, as in `Blitar kab`.
    fn trailing_marker(&self, words: &Words, word: usize) -> Option<Marker> {
        let marker = *self.markers.get(words.get(word).filter(|next| !next.before.separates())?)?;
        let is_last = words.get(word + 1).is_none_or(|next| !leads_on(words, word) || self.markers.has(next));
        ((marker.follows && !words[word].after.has(Gap::COLON)) || is_last).then_some(marker)
    }
}

/// Whether a word can be the marker of the next one.
fn leads_on(words: &Words, word: usize) -> bool {
    !words[word].after.separates() || words[word].after.has(Gap::COLON | Gap::DOT)
}

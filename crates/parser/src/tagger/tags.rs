//! How labels become the columns of a network's output.

use super::Flags;

/// Where a word stands in its span.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Single,
    Begin,
    Inside,
    End,
}

impl Place {
    pub fn of(word: usize, span: &std::ops::Range<usize>) -> Self {
        match (word == span.start, word + 1 == span.end) {
            (true, true) => Self::Single,
            (true, false) => Self::Begin,
            (false, false) => Self::Inside,
            (false, true) => Self::End,
        }
    }
}

/// Tag 0 is "outside"; then comes a block of all the labels for each [`Place`].
#[derive(Debug, Clone, Copy)]
pub struct Tags {
    pub labels: usize,
}

impl Tags {
    pub const OUTSIDE: usize = 0;

    pub fn new(labels: usize) -> Self {
        Self { labels }
    }

    pub fn count(self) -> usize {
        1 + 4 * self.labels
    }

    /// How many scores a word has: its tags, then its flags.
    pub fn columns(self) -> usize {
        self.count() + Flags::COUNT
    }

    pub fn tag(self, place: Place, label: usize) -> usize {
        1 + place as usize * self.labels + label
    }
}

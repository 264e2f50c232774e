//! The features that a word gets from the known names around it.

use std::{hint::select_unpredictable, ops::Range};

use smallvec::SmallVec;

use super::{Keys, Slot};
use crate::tagger::tags::Place;

/// For each word, the longest name that starts at it, that ends at it, and that covers it; of equals, the last.
/// Each is a rank above a slot's value of 32 bits, or else 0.
pub struct Names(SmallVec<[[u64; 3]; 16]>);

impl Names {
    pub fn new(words: usize) -> Self {
        Self(SmallVec::from_elem([0; 3], words))
    }

    /// Adds a run of words, with what a list says of it.
    pub fn add(&mut self, words: Range<usize>, code: u64) {
        let (best, rank) = (&mut self.0[..], (words.len() as u64) << 56 | (words.start as u64) << 32);
        let sized = rank | code << 3 | words.len().min(4) as u64;
        best[words.start][0] = best[words.start][0].max(sized);
        best[words.end - 1][1] = best[words.end - 1][1].max(sized);
        for word in words.clone() {
            best[word][2] = best[word][2].max(rank | code << 2 | Place::of(word, &words) as u64);
        }
    }

    pub fn mark(&self, slots: [Slot; 3], keys: &mut [Keys]) {
        for (keys, best) in keys.iter_mut().zip(&self.0) {
            for (slot, &best) in slots.into_iter().zip(best) {
                keys[slot as usize] = select_unpredictable(best == 0, 0, slot.key(best & 0xffff_ffff));
            }
        }
    }
}

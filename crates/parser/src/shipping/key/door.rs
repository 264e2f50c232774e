//! The parts of a key, in any order.

use smallvec::SmallVec;

use crate::{
    sort,
    text::{combine, hash, hex_digits},
};

/// What a part is to its door. The numbers are a part of every key, so they never change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A distinctive name, which is the same place whether it was read as a street or as an estate.
    Name = 0,
    Street = 1,
    Estate = 2,
    Alley = 3,
    Tower = 4,
    Hamlet = 5,
    House = 6,
    Unit = 7,
    Floor = 8,
    Km = 9,
    PoBox = 10,
    Rt = 11,
    Rw = 12,
    Recipient = 13,
    Phone = 14,
}

#[derive(Default)]
pub struct Door {
    parts: SmallVec<[u64; 12]>,
}

impl Door {
    pub fn add(&mut self, role: Role, text: &str) {
        self.parts.push(combine(hash(text), role as u64));
    }

    /// The key of this door inside an area. A part that was typed twice counts once.
    pub fn key(mut self, area: &str) -> String {
        sort::by_key(&mut self.parts, |&part| part);
        self.parts.dedup();
        let hash = self.parts.iter().fold(0, |hash, &part| combine(hash, part));
        let mut key = String::with_capacity(area.len() + 17);
        key.extend([area, ":"]);
        key.extend(hex_digits(hash));
        key
    }
}

//! What each label means to an order.

use crate::labels::*;

/// The tagger's labels for words that tell how to read others, and are no element: those that
/// announce a correction (`eh salah`), and those that say an address is no order (`alamat lama`).
const CORRECTION: &str = "correction";
const ASIDE: &str = "aside";

pub fn is_signal(label: &str) -> bool {
    matches!(label, CORRECTION | ASIDE)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// What a courier looks for inside a region: a street, a building or a hamlet.
    Place,
    Number,
    Region,
    Recipient,
    Phone,
    Sender,
    Note,
    Correction,
    Aside,
}

impl Kind {
    /// Whether it tells where.
    pub fn is_location(self) -> bool {
        matches!(self, Self::Place | Self::Number | Self::Region)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Role {
    pub kind: Kind,
    /// How strongly a second span of the label, with other words, suggests a second order. In log-odds.
    pub repeat_cost: f32,
}

impl Role {
    pub fn of(label: &str) -> Self {
        let (kind, repeat_cost) = match label {
            STREET | PO_BOX => (Kind::Place, 2.5),
            HAMLET => (Kind::Place, 1.0),
            ALLEY => (Kind::Number, 0.5),
            POI => (Kind::Place, 0.3),
            HOUSE_NUMBER => (Kind::Number, 2.0),
            RT | RW => (Kind::Number, 1.5),
            BLOCK | KM | FLOOR | UNIT | STAIRCASE => (Kind::Number, 0.7),
            VILLAGE | DISTRICT | REGENCY | CITY | POSTCODE => (Kind::Region, 1.5),
            PROVINCE | STATE | COUNTY | SUBURB | COUNTRY => (Kind::Region, 0.7),
            RECIPIENT => (Kind::Recipient, 3.0),
            PHONE => (Kind::Phone, 1.2),
            SENDER | SENDER_PHONE => (Kind::Sender, 2.0),
            CORRECTION => (Kind::Correction, 0.0),
            ASIDE => (Kind::Aside, 0.0),
            _ => (Kind::Note, 0.0),
        };
        Self { kind, repeat_cost }
    }

    /// Whether an address has at most one.
    pub fn is_single(self) -> bool {
        self.repeat_cost >= 1.0
    }
}

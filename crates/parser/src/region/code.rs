//! A region's dotted code.

use std::fmt::Write as _;

use smallvec::SmallVec;

use super::Level;

/// A region's number at each level, from the province down.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub SmallVec<[i32; 4]>);

impl Code {
    pub fn level(&self) -> Level {
        Level::ALL[self.0.len().saturating_sub(1)]
    }

    pub fn parent(&self) -> Option<Self> {
        (self.0.len() > 1).then(|| Self(self.0[..self.0.len() - 1].into()))
    }
}

/// How many digits a code has for each level.
#[derive(Debug, Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct CodeShape([u8; 4]);

impl CodeShape {
    /// The shape of the packs that do not state one.
    pub const FORMAT_1: Self = Self([2, 2, 2, 4]);

    /// Reads `31.74.01.1002`, `3174011002` or the start of either.
    pub fn parse(self, text: &str) -> Option<Code> {
        let (mut code, mut rest) = (Code::default(), text.trim());
        for digits in self.0 {
            let (number, more) = rest.split_at_checked(digits.into())?;
            code.0.push(number.parse().ok().filter(|_| number.bytes().all(|byte| byte.is_ascii_digit()))?);
            if more.is_empty() {
                return Some(code);
            }
            rest = more.strip_prefix('.').unwrap_or(more);
        }
        None
    }

    pub fn write(self, code: &Code) -> String {
        let mut text = String::with_capacity(16);
        for (&number, digits) in code.0.iter().zip(self.0) {
            if !text.is_empty() {
                text.push('.');
            }
            push_padded(&mut text, number, digits);
        }
        text
    }
}

pub fn padded(number: i32, digits: u8) -> String {
    let mut text = String::new();
    push_padded(&mut text, number, digits);
    text
}

/// Appends a number with zeros before it. The usual case avoids `write!`, which is several times slower.
fn push_padded(text: &mut String, number: i32, digits: u8) {
    let (mut buffer, mut rest) = ([0; 9], number.unsigned_abs());
    let buffer = &mut buffer[..digits.min(9).into()];
    for digit in buffer.iter_mut().rev() {
        (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
    }
    if rest > 0 || number < 0 || digits == 0 {
        _ = write!(text, "{number}");
    } else {
        text.extend(buffer.iter().map(|&digit| char::from(digit & 0x7f)));
    }
}

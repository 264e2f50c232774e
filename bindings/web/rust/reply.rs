//! A result as numbers and one string, so that JavaScript decodes text once a call. `src/reply.ts` reads it.
//!
//! A string is its length in UTF-16 units, a list is its length and then its items, and an option is a
//! list of at most one. An outcome is 0 and its value, or an error's kind and its message.

use alamat_parser::Result;

use crate::codecs::error_kind;

pub trait Encode {
    fn encode(&self, out: &mut Reply);
}

#[derive(Default)]
pub struct Reply {
    /// The first two say where `strings` lies, and how long it is.
    numbers: Vec<f64>,
    strings: String,
    /// Where the text that offsets point into starts in `strings`.
    source: usize,
    /// The latest offset, in bytes and in units. Offsets rise, so counting is linear.
    counted: (usize, usize),
}

impl Reply {
    /// The pointer is valid until the next reply.
    pub fn write(&mut self, outcome: &Result<impl Encode>) -> *const f64 {
        self.numbers.resize(2, 0.0);
        self.strings.clear();
        match outcome {
            Ok(value) => {
                self.count(0);
                value.encode(self);
            }
            Err(error) => {
                self.count(error_kind(error));
                error.to_string().encode(self);
            }
        }
        self.numbers[0] = self.strings.as_ptr() as usize as f64;
        self.numbers[1] = self.strings.len() as f64;
        self.numbers.as_ptr()
    }

    pub fn count(&mut self, count: usize) {
        self.numbers.push(count as f64);
    }

    /// Writes the text that the next offsets point into.
    pub fn source(&mut self, text: &str) {
        (self.source, self.counted) = (self.strings.len(), (0, 0));
        text.encode(self);
    }

    pub fn offset(&mut self, byte: usize) {
        let (from, units) = if self.counted.0 <= byte { self.counted } else { (0, 0) };
        self.counted = (byte, units + utf16_length(&self.strings[self.source..][from..byte]));
        self.count(self.counted.1);
    }
}

fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

impl Encode for usize {
    fn encode(&self, out: &mut Reply) {
        out.count(*self);
    }
}

impl Encode for f32 {
    fn encode(&self, out: &mut Reply) {
        out.numbers.push((*self).into());
    }
}

impl Encode for f64 {
    fn encode(&self, out: &mut Reply) {
        out.numbers.push(*self);
    }
}

impl Encode for str {
    fn encode(&self, out: &mut Reply) {
        out.count(utf16_length(self));
        out.strings.push_str(self);
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Reply) {
        self.as_str().encode(out);
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, out: &mut Reply) {
        out.count(self.len());
        for item in self {
            item.encode(out);
        }
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Reply) {
        self.as_slice().encode(out);
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Reply) {
        self.as_slice().encode(out);
    }
}

//! Values as flat arrays of UTF-16 units, which the JVM turns into strings without decoding.
//! `Wire.kt` is the other side.
//!
//! A number is its 16-bit parts, the highest first. A string or list is its length and then its
//! content. An option is 0, or 1 and its value. An outcome is 0 and its value, or 1, a status and a
//! message.

use std::path::PathBuf;

use crate::{Error, Result, ffi::status::Outcome};

pub trait Encode {
    fn encode<'a>(&'a self, out: &mut Writer<'a>);
}

pub trait Decode: Sized {
    fn decode(input: &mut Reader) -> Result<Self>;
}

pub struct Writer<'a> {
    units: Vec<u16>,
    source: &'a str,
    /// The latest offset into `source`, in bytes and in units. Offsets rise, so counting is linear.
    counted: (usize, usize),
}

impl<'a> Writer<'a> {
    /// Enough for a usual address.
    const CAPACITY: usize = 512;

    pub fn write(value: &'a impl Encode) -> Vec<u16> {
        let mut out = Self { units: Vec::with_capacity(Self::CAPACITY), source: "", counted: (0, 0) };
        value.encode(&mut out);
        out.units
    }

    pub fn int(&mut self, value: u32) {
        self.units.extend([(value >> 16) as u16, value as u16]);
    }

    pub fn long(&mut self, value: u64) {
        self.int((value >> 32) as u32);
        self.int(value as u32);
    }

    /// Sets the text that the next offsets point into. It is not sent back.
    pub fn source(&mut self, text: &'a str) {
        (self.source, self.counted) = (text, (0, 0));
    }

    pub fn offset(&mut self, byte: usize) {
        let (from, units) = if self.counted.0 <= byte { self.counted } else { (0, 0) };
        self.counted = (byte, units + self.source[from..byte].encode_utf16().count());
        self.int(self.counted.1 as u32);
    }
}

impl Encode for usize {
    fn encode(&self, out: &mut Writer) {
        out.int(i32::try_from(*self).unwrap_or(i32::MAX) as u32);
    }
}

impl Encode for i64 {
    fn encode(&self, out: &mut Writer) {
        out.long(*self as u64);
    }
}

impl Encode for f32 {
    fn encode(&self, out: &mut Writer) {
        out.int(self.to_bits());
    }
}

impl Encode for f64 {
    fn encode(&self, out: &mut Writer) {
        out.long(self.to_bits());
    }
}

impl Encode for String {
    fn encode(&self, out: &mut Writer) {
        if self.is_ascii() {
            out.int(self.len() as u32);
            out.units.extend(self.bytes().map(u16::from));
        } else {
            out.int(self.encode_utf16().count() as u32);
            out.units.extend(self.encode_utf16());
        }
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode<'a>(&'a self, out: &mut Writer<'a>) {
        out.int(self.is_some().into());
        self.iter().for_each(|value| value.encode(out));
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode<'a>(&'a self, out: &mut Writer<'a>) {
        out.int(self.len() as u32);
        self.iter().for_each(|value| value.encode(out));
    }
}

impl<T: Encode> Encode for Outcome<T> {
    fn encode<'a>(&'a self, out: &mut Writer<'a>) {
        out.int(self.is_err().into());
        match self {
            Ok(value) => value.encode(out),
            Err(failure) => {
                out.int(failure.status as u32);
                failure.message.encode(out);
            }
        }
    }
}

pub struct Reader<'a>(&'a [u16]);

impl<'a> Reader<'a> {
    pub fn new(units: &'a [u16]) -> Self {
        Self(units)
    }

    pub fn malformed() -> Error {
        Error::InvalidArgument("an argument is malformed".into())
    }

    pub fn int(&mut self) -> Result<u32> {
        self.take(2).map(|halves| u32::from(halves[0]) << 16 | u32::from(halves[1]))
    }

    fn take(&mut self, count: usize) -> Result<&'a [u16]> {
        self.0.split_off(..count).ok_or_else(Self::malformed)
    }
}

impl Decode for bool {
    fn decode(input: &mut Reader) -> Result<Self> {
        Ok(input.int()? != 0)
    }
}

impl Decode for usize {
    fn decode(input: &mut Reader) -> Result<Self> {
        Ok(input.int()? as Self)
    }
}

/// Half an emoji, as a cut-off text field leaves it, becomes U+FFFD: one unit too, so offsets hold.
impl Decode for String {
    fn decode(input: &mut Reader) -> Result<Self> {
        let length = usize::decode(input)?;
        input.take(length).map(Self::from_utf16_lossy)
    }
}

impl Decode for PathBuf {
    fn decode(input: &mut Reader) -> Result<Self> {
        String::decode(input).map(Self::from)
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(input: &mut Reader) -> Result<Self> {
        bool::decode(input)?.then(|| T::decode(input)).transpose()
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Reader) -> Result<Self> {
        (0..input.int()?).map(|_| T::decode(input)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_count_utf16_units_in_any_order() {
        let mut out = Writer { units: Vec::new(), source: "é🏠 ab", counted: (0, 0) };
        [2, 7, 9, 6].into_iter().for_each(|byte| out.offset(byte));
        assert_eq!(out.units, [0, 1, 0, 4, 0, 6, 0, 3]);
    }

    #[test]
    fn lists_of_optional_strings_come_back_the_same() {
        let value = vec![Some("a\0b".to_owned()), None, Some("🏠".repeat(40_000)), Some(String::new())];
        let units = Writer::write(&value);
        assert_eq!(Vec::<Option<String>>::decode(&mut Reader::new(&units)).unwrap(), value);
    }

    #[test]
    fn a_length_past_the_end_is_an_error() {
        assert!(String::decode(&mut Reader::new(&[0, 2, 65])).is_err());
        assert!(Vec::<String>::decode(&mut Reader::new(&[0xffff, 0xffff])).is_err());
    }
}

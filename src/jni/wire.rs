//! Values as flat arrays of UTF-16 units, which the JVM turns into strings without decoding.
//! `Wire.kt` is the other side.
//!
//! A number is its 16-bit parts, the highest first. A string or list is its length and then its
//! content. An option is 0, or 1 and its value. An outcome is 0 and its value, or 1, a status and a
//! message.

use std::path::PathBuf;

use crate::{
    Address, Error, Result,
    ffi::{arguments::Coded, status::Outcome},
};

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

/// An address whose text the JVM does not have, so that it is sent too.
pub struct WithText(pub Address);

impl Encode for WithText {
    fn encode<'a>(&'a self, out: &mut Writer<'a>) {
        self.0.text.encode(out);
        self.0.encode(out);
    }
}

pub struct Reader<'a> {
    units: &'a [u16],
    source: &'a [u16],
    /// The latest offset into `source`, in units and in bytes.
    counted: (usize, usize),
}

impl<'a> Reader<'a> {
    pub fn new(units: &'a [u16]) -> Self {
        Self { units, source: &[], counted: (0, 0) }
    }

    fn int(&mut self) -> Result<u32> {
        self.take(2).map(|halves| u32::from(halves[0]) << 16 | u32::from(halves[1]))
    }

    /// Reads the text that the next offsets point into.
    pub fn source(&mut self) -> Result<String> {
        (self.source, self.counted) = (self.string()?, (0, 0));
        Ok(String::from_utf16_lossy(self.source))
    }

    /// Reads an offset in units, and gives it in bytes. One past the source's end gives that end.
    pub fn offset(&mut self) -> Result<usize> {
        let unit = usize::decode(self)?.min(self.source.len());
        let (from, bytes) = if self.counted.0 <= unit { self.counted } else { (0, 0) };
        self.counted = (unit, bytes + String::from_utf16_lossy(&self.source[from..unit]).len());
        Ok(self.counted.1)
    }

    fn string(&mut self) -> Result<&'a [u16]> {
        let length = usize::decode(self)?;
        self.take(length)
    }

    fn take(&mut self, count: usize) -> Result<&'a [u16]> {
        self.units.split_off(..count).ok_or_else(|| Error::InvalidArgument("an argument is malformed".into()))
    }
}

impl<T: Coded> Decode for T {
    fn decode(input: &mut Reader) -> Result<Self> {
        Self::from_code(input.int()?)
    }
}

impl Decode for f32 {
    fn decode(input: &mut Reader) -> Result<Self> {
        input.int().map(Self::from_bits)
    }
}

impl Decode for f64 {
    fn decode(input: &mut Reader) -> Result<Self> {
        Ok(Self::from_bits(u64::from(input.int()?) << 32 | u64::from(input.int()?)))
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
        input.string().map(Self::from_utf16_lossy)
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
    fn offsets_come_back_in_bytes() {
        let mut units = Writer::write(&"é🏠 ab".to_owned());
        units.extend([0, 1, 0, 4, 0, 3, 0, 99]);
        let mut input = Reader::new(&units);
        assert_eq!(input.source().unwrap(), "é🏠 ab");
        assert_eq!([(); 4].map(|()| input.offset().unwrap()), [2, 7, 6, 9]);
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

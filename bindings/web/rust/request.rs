//! A call's arguments as numbers. `src/request.ts` checks and writes them.
//!
//! A string is a list of UTF-16 units, a list is its length and then its items, and an option is a list
//! of at most one.

pub trait Decode {
    fn decode(input: &mut Request) -> Self;
}

pub struct Request<'a> {
    numbers: &'a [f64],
    /// The units of the text that offsets point into.
    source: &'a [f64],
    /// The latest offset, in units and in bytes. Offsets rise, so counting is linear.
    counted: (usize, usize),
}

impl<'a> Request<'a> {
    pub fn new(numbers: &'a [f64]) -> Self {
        Self { numbers, source: &[], counted: (0, 0) }
    }

    pub fn read<T: Decode>(&mut self) -> T {
        T::decode(self)
    }

    pub fn text(&mut self) -> String {
        self.read()
    }

    /// Reads the text that the next offsets point into.
    pub fn source(&mut self) -> String {
        (self.source, self.counted) = (self.units(), (0, 0));
        string(self.source)
    }

    /// Reads an offset in units, and gives it in bytes. One past the source's end gives that end.
    pub fn offset(&mut self) -> usize {
        let unit = self.read::<usize>().min(self.source.len());
        let (from, bytes) = if self.counted.0 <= unit { self.counted } else { (0, 0) };
        self.counted =
            (unit, bytes + characters(&self.source[from..unit]).map(char::len_utf8).sum::<usize>());
        self.counted.1
    }

    fn units(&mut self) -> &'a [f64] {
        let length = self.read();
        self.take(length)
    }

    fn take(&mut self, count: usize) -> &'a [f64] {
        self.numbers.split_off(..count).expect("the request is whole")
    }
}

/// Half an emoji, as a cut-off text field leaves it, becomes U+FFFD: one unit too, so offsets hold.
fn characters(units: &[f64]) -> impl Iterator<Item = char> {
    let decoded = char::decode_utf16(units.iter().map(|&unit| unit as u16));
    decoded.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
}

fn string(units: &[f64]) -> String {
    let mut text = String::with_capacity(units.len());
    text.extend(characters(units));
    text
}

impl Decode for f64 {
    fn decode(input: &mut Request) -> Self {
        input.take(1)[0]
    }
}

impl Decode for f32 {
    fn decode(input: &mut Request) -> Self {
        f64::decode(input) as Self
    }
}

impl Decode for usize {
    fn decode(input: &mut Request) -> Self {
        f64::decode(input) as Self
    }
}

impl Decode for bool {
    fn decode(input: &mut Request) -> Self {
        f64::decode(input) != 0.0
    }
}

impl Decode for String {
    fn decode(input: &mut Request) -> Self {
        string(input.units())
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(input: &mut Request) -> Self {
        bool::decode(input).then(|| input.read())
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Request) -> Self {
        (0..usize::decode(input)).map(|_| input.read()).collect()
    }
}

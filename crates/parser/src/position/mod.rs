//! Finds the pins in a text: Plus Codes, links and coordinates. A link is read, never followed.

mod coordinates;
mod links;
mod plus_code;

use std::ops::Range;

use crate::{Position, PositionSource, postal::release, tagger::Span, text::Words};

/// The most pins of one order, which keeps the time linear.
const PINS: usize = 16;
const KILOMETRES_PER_DEGREE: f64 = 111.2;

/// Some words that are a pin, and so no part of the address.
#[derive(Debug, Clone, PartialEq)]
pub struct Pin {
    pub words: Range<usize>,
    pub reading: Reading,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Exact(Point, PositionSource),
    /// A short Plus Code, which gives a point only up to a multiple of `period` degrees.
    Repeating {
        point: Point,
        period: f64,
    },
    /// A link without coordinates, or a garbled Plus Code.
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub latitude: f64,
    pub longitude: f64,
}

impl Point {
    fn new(latitude: f64, longitude: f64) -> Option<Self> {
        (latitude.abs() <= 90.0 && longitude.abs() <= 180.0).then_some(Self { latitude, longitude })
    }

    /// Rounded to seven decimals, about a centimetre.
    pub fn position(self, source: PositionSource) -> Position {
        let [latitude, longitude] =
            [self.latitude, self.longitude].map(|degrees| (degrees * 1e7).round() / 1e7);
        Position { latitude, longitude, source }
    }

    /// The distance on a flat map, which is close enough within one country.
    pub fn kilometres(self, other: Self) -> f64 {
        let east = (self.longitude - other.longitude) * self.latitude.to_radians().cos();
        KILOMETRES_PER_DEGREE * east.hypot(self.latitude - other.latitude)
    }

    /// The point nearest to `centre` that differs from this one by multiples of `period` degrees.
    pub fn repeated_near(self, centre: Self, period: f64) -> Self {
        Self {
            latitude: self.latitude + period * ((centre.latitude - self.latitude) / period).round(),
            longitude: self.longitude + period * ((centre.longitude - self.longitude) / period).round(),
        }
    }
}

/// A text's pins, in order and apart.
pub fn find(words: &Words) -> Vec<Pin> {
    let (mut pins, mut word) = (Vec::<Pin>::new(), 0);
    while word < words.len() && pins.len() < PINS {
        let Some((bytes, reading)) = pin_at(words, word) else {
            word += 1;
            continue;
        };
        let own = words.overlapping(bytes);
        let start = own.start.clamp(pins.last().map_or(0, |last| last.words.end), word);
        word = own.end.max(word + 1);
        pins.push(Pin { words: start..word, reading });
    }
    pins
}

/// Finds a text's pins, and takes their words out of its spans: `GF9F+M49` holds no house number.
pub fn take(words: &Words, spans: &mut Vec<Span>) -> Vec<Pin> {
    let pins = find(words);
    for pin in &pins {
        release(spans, &pin.words);
    }
    pins
}

/// The first position that needs no region to be read.
pub fn exact(pins: &[Pin]) -> Option<Position> {
    pins.iter().find_map(|pin| match pin.reading {
        Reading::Exact(point, source) => Some(point.position(source)),
        _ => None,
    })
}

/// The bytes of a pin that the character after this word gives away.
#[inline]
fn pin_at(words: &Words, word: usize) -> Option<(Range<usize>, Reading)> {
    let (text, Range { start, end }) = (words.text, words[word].bytes.clone());
    match text.as_bytes().get(end)? {
        b'+' => plus_code::around(text, end),
        b'.' | b':' if !text.as_bytes()[start].is_ascii_digit() => links::from(words, word),
        // The last is the first byte of a degree sign.
        b'.' | b',' | 0xc2 if text.as_bytes()[start].is_ascii_digit() => {
            let (bytes, point) = coordinates::from(text, start)?;
            Some((bytes, Reading::Exact(point, PositionSource::Coordinates)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pin's words, and the first exact point.
    fn read(text: &str) -> (Vec<&str>, Option<(f64, f64, PositionSource)>) {
        let words = Words::split(text);
        let pins = find(&words);
        let point = exact(&pins).map(|found| (found.latitude, found.longitude, found.source));
        (pins.into_iter().map(|pin| &text[words.bytes(pin.words)]).collect(), point)
    }

    #[test]
    fn reads_coordinates_in_the_usual_forms() {
        for text in [
            "no 5 -6.1754, 106.8272 ya",
            "(-6.1754,106.8272)",
            "−6.1754 106.8272",
            "-6,1754; 106,8272",
            "Lat: -6.1754\nLong: 106.8272",
            "6.1754° S, 106.8272° E",
            "6°10'31.44\"S 106°49'37.92\"E",
        ] {
            assert_eq!(read(text).1, Some((-6.1754, 106.8272, PositionSource::Coordinates)), "{text}");
        }
        assert_eq!(read("no 5 -6.1754, 106.8272 ya").0, ["6.1754, 106.8272"]);
    }

    #[test]
    fn reads_the_pin_of_a_link_rather_than_the_middle_of_its_view() {
        for link in [
            "https://maps.google.com/?q=-6.1754,106.8272",
            "maps.google.com/maps?q=-6.1754%2C106.8272&z=17",
            "https://www.google.com/maps/place/Monas/@-6.1801,106.8211,17z/data=!8m2!3d-6.1754!4d106.8272",
            "https://www.google.com/maps/@-6.1754,106.8272,15z",
            "https://www.openstreetmap.org/?mlat=-6.1754&mlon=106.8272",
            "geo:-6.1754,106.8272",
        ] {
            let text = format!("no 5 {link} rt 2");
            assert_eq!(read(&text), (vec![link], Some((-6.1754, 106.8272, PositionSource::MapLink))));
        }
        assert_eq!(
            read("di https://maps.app.goo.gl/aB3x9 ya"),
            (vec!["https://maps.app.goo.gl/aB3x9"], None)
        );
    }

    #[test]
    fn reads_plus_codes() {
        assert_eq!(read("6P58RRFG+RV, Gambir").1, Some((-6.1754375, 106.8271875, PositionSource::PlusCode)));
        assert_eq!(read("rrfg+rv3, Gambir"), (vec!["rrfg+rv3"], None));
    }

    #[test]
    fn leaves_other_numbers_alone() {
        for text in [
            "Rp 15.000, 120.000",
            "021.5550123, 021.5550124",
            "2345+22",
            "hp+62812",
            "No.5, 7.",
            "91.1234, 10.1234",
        ] {
            assert_eq!(read(text), (vec![], None), "{text}");
        }
    }
}

//! Labels what is evident in one line of an address.

use std::ops::Range;

use alamat_parser::text::{Gap, Kind, Words};

use super::markers::{Marker, Markers};
use crate::corpus::{Annotation, Example};

/// The most words of a name whose end nothing shows.
const OPEN_NAME: usize = 3;
/// The most words of any name.
const LONGEST_NAME: usize = 6;
/// A number up to this, after a street's name, is as often the street's as the house's.
const STREET_NUMBER: u32 = 12;

/// The names of the regions that a line may lie in, without spaces, and their labels.
pub type Names<'a> = [(String, &'a str)];

/// A marker, if there is one, and the words up to the next marker or comma.
#[derive(Debug, Clone)]
pub struct Piece {
    pub marker: Option<Marker>,
    /// The marker's word, or the first of `words`.
    pub start: usize,
    pub words: Range<usize>,
}

/// A line's words, and what is known of them so far.
pub struct Line<'a> {
    pub words: &'a Words<'a>,
    markers: &'a Markers,
    pub spans: Vec<(Range<usize>, &'a str)>,
    /// The words that are in a span, or that surely are in none.
    settled: Vec<bool>,
}

impl<'a> Line<'a> {
    pub fn new(words: &'a Words<'a>, markers: &'a Markers) -> Self {
        Self { words, markers, spans: Vec::new(), settled: vec![false; words.len()] }
    }

    /// Labels a whole line; all that is not evident in it is unsure.
    pub fn label(text: &str, markers: &Markers, regions: &Names) -> Example {
        let words = Words::split(text);
        let mut line = Line::new(&words, markers);
        let pieces = line.pieces(0..words.len());
        for (index, piece) in pieces.iter().enumerate() {
            let next = pieces.get(index + 1).and_then(|next| next.marker);
            let rest = line.number(piece).or_else(|| line.name(piece, next, regions));
            line.regions(rest.unwrap_or(piece.words.end)..piece.words.end, regions);
        }
        let unsure =
            (0..words.len()).filter(|&word| !line.settled[word]).map(|word| words[word].bytes.clone());
        Example {
            text: text.to_owned(),
            spans: line.annotations(),
            unsure: unsure.collect(),
            ..Example::default()
        }
    }

    pub fn annotations(&self) -> Vec<Annotation> {
        let annotate =
            |(words, label): &(Range<usize>, &str)| Annotation::new(label, self.words.bytes(words.clone()));
        self.spans.iter().map(annotate).collect()
    }

    pub fn pieces(&self, words: Range<usize>) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for word in words {
            let marker = self.marker(word);
            let parted = self.words[word].before.separates() && !self.is_glued(word);
            match pieces.last_mut() {
                // A marker that follows another is part of the name.
                Some(last) if !parted && (marker.is_none() || last.words.is_empty()) => last.words.end += 1,
                _ => pieces.push(Piece {
                    marker,
                    start: word,
                    words: word + usize::from(marker.is_some())..word + 1,
                }),
            }
        }
        pieces
    }

    /// Labels the number that a piece's marker announces, and returns the word after it.
    pub fn number(&mut self, piece: &Piece) -> Option<usize> {
        let (marker, Range { mut start, end }) = (piece.marker?, piece.words.clone());
        let paired = marker == Marker::Rt && start < end && self.marker(start) == Some(Marker::Rw);
        start += usize::from(paired);
        let after = match marker {
            _ if start == end => return None,
            Marker::Block if self.words.folded(start).len() <= 2 => self.number_end(start..end),
            _ if !self.is_number(start) => return None,
            Marker::HouseNumber | Marker::Km | Marker::Postcode => self.number_end(start..end),
            Marker::Rt | Marker::Rw => start + 1,
            _ => return None,
        };
        self.span(piece.start, start..after, marker.label());
        if marker == Marker::Rt && after < end && self.is_number(after) && self.words.folded(after).len() <= 3
        {
            self.span(after, after..after + 1, Marker::Rw.label());
            return Some(after + 1);
        }
        Some(after)
    }

    /// The word after a number such as `12`, `12-14` or `12 b`.
    pub fn number_end(&self, words: Range<usize>) -> usize {
        let goes_on = |&word: &usize| {
            let length = self.words.folded(word).len();
            let last = word + 1 == words.end;
            if self.is_number(word) {
                self.is_glued(word) || (!self.is_number(word - 1) && length <= 2)
            } else {
                length == 1 && (last || self.is_glued(word))
            }
        };
        words.start + 1 + (words.start + 1..words.end).take_while(goes_on).count()
    }

    /// Labels the name that a piece starts with, and returns the word after it.
    fn name(&mut self, piece: &Piece, next: Option<Marker>, regions: &'a Names) -> Option<usize> {
        let Some(marker) = piece.marker else { return Some(piece.start) };
        let Range { start, end } = piece.words;
        let has_street = self.spans.iter().any(|(_, label)| *label == Marker::Street.label());
        let closed = matches!(next, Some(Marker::HouseNumber | Marker::Alley | Marker::Km | Marker::Block));
        let letters = start..(start..end).find(|&word| self.is_number(word)).unwrap_or(end);
        // Nothing shows whether a region's name at the end belongs to the name.
        let ends_in_region = (start + 1..end).any(|from| self.levels(from..end, regions).next().is_some());
        let short = (1..=OPEN_NAME).contains(&piece.words.len()) && !ends_in_region;
        match marker {
            Marker::Street | Marker::Alley | Marker::Poi if start < end => {
                let label =
                    if marker == Marker::Alley && !has_street { Marker::Street } else { marker }.label();
                let numbered = marker == Marker::Alley && piece.words.len() == 1;
                if (closed && piece.words.len() <= LONGEST_NAME) || (short && letters.end == end) || numbered
                {
                    self.span(piece.start, piece.start..end, label);
                    return Some(end);
                }
                let number: u32 =
                    (letters.end < end).then(|| self.words.folded(letters.end))?.parse().ok()?;
                let house = (STREET_NUMBER + 1..1000).contains(&number) && !letters.is_empty();
                (house && marker == Marker::Street).then(|| {
                    let after = self.number_end(letters.end..end);
                    self.span(piece.start, piece.start..letters.end, label);
                    self.span(letters.end, letters.end..after, Marker::HouseNumber.label());
                    after
                })
            }
            // In some provinces a hamlet's marker is the village's.
            Marker::Hamlet if self.levels(start..end, regions).next().is_some() => None,
            Marker::Hamlet => (short && (letters.end == end || piece.words.len() == 1)).then(|| {
                self.span(piece.start, start..end, marker.label());
                end
            }),
            Marker::Village | Marker::District | Marker::Regency | Marker::Province => {
                let named =
                    |&after: &usize| self.levels(start..after, regions).any(|level| level == marker.label());
                let after = (start + 1..=end).rev().find(named)?;
                self.span(piece.start, start..after, marker.label());
                Some(after)
            }
            _ => None,
        }
    }

    /// Labels the names of regions that some words start with, as long as each has one level.
    fn regions(&mut self, mut words: Range<usize>, regions: &'a Names) {
        loop {
            let named = |&after: &usize| self.levels(words.start..after, regions).next().is_some();
            let Some(after) = (words.start + 1..=words.end).rev().find(named) else { return };
            let mut levels: Vec<_> = self.levels(words.start..after, regions).collect();
            levels.dedup();
            if let [label] = levels[..] {
                self.span(words.start, words.start..after, label);
            }
            words.start = after;
        }
    }

    fn levels(&self, words: Range<usize>, regions: &'a Names) -> impl Iterator<Item = &'a str> + use<'a> {
        let name = self.words.phrase(words).replace(' ', "");
        regions.iter().filter(move |(known, _)| *known == name).map(|(_, label)| *label)
    }

    /// Adds a span. The words from `marker` up to it are its marker.
    pub fn span(&mut self, marker: usize, words: Range<usize>, label: &'a str) {
        self.settled[marker..words.end].fill(true);
        self.spans.push((words, label));
    }

    fn marker(&self, word: usize) -> Option<Marker> {
        self.markers.get(self.words.folded(word))
    }

    pub fn is_number(&self, word: usize) -> bool {
        self.words[word].kind == Kind::Digits
    }

    /// Whether a word goes on from the one before it, as in `12b`, `12-14` and `5,5`.
    fn is_glued(&self, word: usize) -> bool {
        let Some(last) = word.checked_sub(1) else { return false };
        let gap = &self.words.text[self.words[last].bytes.end..self.words[word].bytes.start];
        let decimal = gap == "," && self.is_number(last) && self.is_number(word);
        decimal || !self.words[word].before.has(Gap::SPACE)
    }
}

//! Accounts for every word: it is in an element, or is an element's marker, or is unparsed.

use std::ops::Range;

use crate::{
    Unparsed,
    region::WordMap,
    tagger::Span,
    text::{Gap, Word, Words},
};

/// The most words of one marker, as in `no hp penerima`.
const LONGEST_MARKER: usize = 4;

/// The words that announce an element, each with the labels that it can announce.
#[derive(Default)]
pub struct Markers {
    pub before: WordMap<usize>,
    /// Those that follow the element, as in `Sleman Regency`.
    pub after: WordMap<usize>,
    /// Those that may be a part of any marker, such as `nomor`.
    pub any: WordMap<()>,
}

impl Markers {
    /// The stretches of words around some spans, which are in text order, less the spans' markers.
    pub fn unparsed(&self, words: &Words, spans: &[Span]) -> Vec<Unparsed> {
        let mut unparsed = Vec::new();
        let mut start = 0;
        for (at, span) in spans.iter().enumerate() {
            let marker = self.marker_start(words, span, start);
            unparsed.extend(stretch(words, start..marker));
            start = start.max(span.words.end);
            let next = spans.get(at + 1).map_or(words.len(), |next| next.words.start);
            if start < next && !words[start].before.separates() && marks(&self.after, &words[start], span) {
                start += 1;
            }
        }
        unparsed.extend(stretch(words, start..words.len()));
        unparsed
    }

    /// Whether a word may be the marker of a span that follows it.
    pub fn announces(&self, word: &Word, span: &Span) -> bool {
        self.any.has(word) || marks(&self.before, word, span)
    }

    /// The first word of a span's marker, which is `floor` at the least.
    fn marker_start(&self, words: &Words, span: &Span, floor: usize) -> usize {
        let mut start = span.words.start;
        while start > floor.max(span.words.start.saturating_sub(LONGEST_MARKER)) {
            let word = &words[start - 1];
            // A form's key may stand on the line above its value.
            let is_parted = start < span.words.start && word.after.has(Gap::LINE);
            if is_parted || !(marks(&self.before, word, span) || self.any.has(word)) {
                break;
            }
            start -= 1;
        }
        start
    }
}

fn marks(markers: &WordMap<usize>, word: &Word, span: &Span) -> bool {
    markers.all(word).iter().any(|&(_, label)| label == span.label)
}

fn stretch(words: &Words, range: Range<usize>) -> Option<Unparsed> {
    let Range { start, end } = (!range.is_empty()).then(|| words.bytes(range))?;
    Some(Unparsed { text: words.text[start..end].to_owned(), start, end })
}

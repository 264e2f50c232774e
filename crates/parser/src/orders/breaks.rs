//! How strongly the layout parts two spans.

use crate::{
    tagger::Span,
    text::{Gap, Kind, Words},
};

/// The most letters of a word whose full stop is taken for an abbreviation's.
const ABBREVIATION: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    None,
    Comma,
    Sentence,
    Line,
    /// An empty line, or one that holds only a rule such as `=====`.
    Paragraph,
}

/// The break before a word that is not the first.
pub fn before(words: &Words, word: usize) -> Break {
    let (last, gap) = (&words[word - 1], words[word].before);
    if gap.has(Gap::LINE) {
        let between = &words.text[last.bytes.end..words[word].bytes.start];
        return if between.matches('\n').nth(1).is_some() { Break::Paragraph } else { Break::Line };
    }
    let is_whole = last.kind == Kind::Digits || last.bytes.len() > ABBREVIATION;
    if gap.has(Gap::QUESTION) || (gap.has(Gap::DOT) && gap.has(Gap::SPACE) && is_whole) {
        Break::Sentence
    } else if gap.has(Gap::COMMA | Gap::OPEN | Gap::CLOSE) {
        Break::Comma
    } else {
        Break::None
    }
}

/// The strongest break between two spans, and the word after it. Of several line breaks that is
/// the last, since an order's goods follow it; within a line it is the first.
pub fn strongest(words: &Words, first: &Span, second: &Span) -> (usize, Break) {
    let mut best = (first.words.end, before(words, first.words.end));
    for word in first.words.end + 1..=second.words.start {
        let own = before(words, word);
        if own > best.1 || (own == best.1 && own >= Break::Line) {
            best = (word, own);
        }
    }
    best
}

pub fn between(words: &Words, first: &Span, second: &Span) -> Break {
    strongest(words, first, second).1
}

/// How many words lie between two spans.
pub fn words_between(first: &Span, second: &Span) -> usize {
    second.words.start - first.words.end
}

/// Whether a colon stands between two spans, as after a form's key.
pub fn has_colon(words: &Words, first: &Span, second: &Span) -> bool {
    words[first.words.end..=second.words.start].iter().any(|word| word.before.has(Gap::COLON))
}

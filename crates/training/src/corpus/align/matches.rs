//! The places in a text where one value could stand.

use std::ops::Range;

use alamat_parser::text::{Gap, Kind, Words};

/// The most places kept for one value.
pub const MOST: usize = 64;
/// The fewest characters that a cut-off value keeps.
const SHORTEST_CUT: usize = 3;
/// A value may have one wrong character for every so many of its letters.
const LETTERS_PER_ERROR: usize = 4;
/// The most characters of a value that is looked for with errors, which keeps the search linear.
const LONGEST_FUZZY: usize = 512;

/// How well some words fit a value, best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The same words and punctuation, and no part of something longer.
    Literal,
    /// The same words.
    Folded,
    /// Each word is the start of the value's word.
    Cut,
    /// A few characters or spaces differ.
    Fuzzy,
}

#[derive(Debug, Clone)]
pub struct Match {
    pub words: Range<usize>,
    /// With the punctuation that the value has at its edges.
    pub bytes: Range<usize>,
    pub fit: Fit,
}

/// The places of a value, best fit first, and then in text order.
pub fn find(text: &Words, value: &str) -> Vec<Match> {
    let value = Words::split(value);
    if value.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for words in (0..text.len()).filter_map(|start| prefixes(text, start, &value)) {
        let bytes = with_edges(text, words.clone(), &value);
        let typed = text.phrase(words.clone());
        let fit = if typed != value.phrase(0..value.len()) {
            Fit::Cut
        } else if same_text(&text.text[bytes.clone()], value.text) && is_whole(text, &words) {
            Fit::Literal
        } else {
            Fit::Folded
        };
        if fit != Fit::Cut || typed.len() >= SHORTEST_CUT {
            found.push(Match { words, bytes, fit });
        }
    }
    if found.iter().all(|place| place.fit == Fit::Cut) {
        let (closest, errors) = closest(text, &value);
        // `Giggle Mart` is all of `GiggleMart`, though `Giggle` starts it.
        if errors == 0 && !closest.is_empty() {
            found.clear();
        }
        for words in closest {
            found.push(Match { bytes: with_edges(text, words.clone(), &value), words, fit: Fit::Fuzzy });
        }
    }
    found.sort_by_key(|place| place.fit);
    found.truncate(MOST);
    found
}

/// Whether two texts differ in letter case and whitespace at most.
pub fn same_text(a: &str, b: &str) -> bool {
    fn bare(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|character| !character.is_whitespace()).flat_map(char::to_lowercase)
    }
    bare(a).eq(bare(b))
}

/// Whether no word of the same kind is glued to either end, as `1.` is to `9.00` in `1.9.00`.
fn is_whole(text: &Words, words: &Range<usize>) -> bool {
    !is_glued(text, words.start) && !is_glued(text, words.end)
}

/// Whether there is no space between a word and one of its kind before it.
fn is_glued(text: &Words, word: usize) -> bool {
    (1..text.len()).contains(&word)
        && !text[word].before.has(Gap::SPACE)
        && text[word].kind == text[word - 1].kind
}

/// The words from `start` on, if each is the value's word or the start of it.
fn prefixes(text: &Words, start: usize, value: &Words) -> Option<Range<usize>> {
    let mut end = start;
    for (index, wanted) in value.iter().enumerate() {
        let fits = text.get(end).is_some_and(|typed| {
            // A short number, or one on its own, is another number when it loses a digit.
            let may_be_cut = wanted.kind == Kind::Letters
                || (index > 0 && value[0].kind == Kind::Letters && typed.bytes.len() >= SHORTEST_CUT);
            typed.hash == wanted.hash || (may_be_cut && value.folded(index).starts_with(text.folded(end)))
        });
        if fits {
            end += 1;
        } else if !(is_glued_to_letters(value, index) && text[end - 1].after.has(Gap::SPACE)) {
            return None;
        }
    }
    Some(start..end)
}

/// Whether a word continues a token that starts with letters. A cut in `islam-terpadu` also takes
/// what is glued behind it, so the text may lack such a word.
fn is_glued_to_letters(value: &Words, word: usize) -> bool {
    let token = value[..word].iter().rposition(|word| word.before.has(Gap::SPACE));
    !value[word].before.has(Gap::SPACE) && token.is_some_and(|first| value[first].kind == Kind::Letters)
}

/// The runs of words with the fewest errors against the value, spaces aside, and that number.
fn closest(text: &Words, value: &Words) -> (Vec<Range<usize>>, usize) {
    let wanted: Vec<char> = (0..value.len()).flat_map(|word| value.folded(word).chars()).collect();
    let mut fewest = wanted.iter().filter(|character| character.is_alphabetic()).count() / LETTERS_PER_ERROR;
    let mut runs: Vec<Range<usize>> = Vec::new();
    if wanted.len() > LONGEST_FUZZY {
        return (runs, fewest);
    }
    // For each prefix of the value: the errors of the best run that ends here, and its first word.
    let mut column = vec![(usize::MAX / 2, 0); wanted.len() + 1];
    for word in 0..text.len() {
        for (skipped, cell) in column.iter_mut().enumerate() {
            *cell = (*cell).min((skipped, word));
        }
        for typed in text.folded(word).chars() {
            let mut diagonal = column[0];
            column[0].0 += 1;
            for (at, &character) in wanted.iter().enumerate() {
                let changed = (diagonal.0 + usize::from(!looks_like(typed, character)), diagonal.1);
                diagonal = column[at + 1];
                column[at + 1] =
                    changed.min((diagonal.0 + 1, diagonal.1)).min((column[at].0 + 1, column[at].1));
            }
        }
        let (errors, start) = column[wanted.len()];
        if errors <= fewest {
            // Of two runs from one word, the longer has the word that the shorter lacks.
            runs.retain(|run| errors == fewest && run.start != start);
            runs.truncate(MOST);
            runs.push(start..word + 1);
            fewest = errors;
        }
    }
    (runs, fewest)
}

/// Whether two characters are equal, or a digit and the letter that OCR takes it for.
fn looks_like(a: char, b: char) -> bool {
    a == b
        || matches!(
            (a.min(b), a.max(b)),
            ('0', 'o') | ('1', 'i' | 'l') | ('2', 'z') | ('5', 's') | ('8', 'b')
        )
}

/// The bytes of some words, and of as much of the value's edge punctuation as the text has too.
fn with_edges(text: &Words, words: Range<usize>, value: &Words) -> Range<usize> {
    fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    }
    let (bytes, core) = (text.bytes(words), value.bytes(0..value.len()));
    let lead = shared(text.text[..bytes.start].chars().rev(), value.text[..core.start].chars().rev());
    let trail = shared(text.text[bytes.end..].chars(), value.text[core.end..].chars());
    let lead = text.text[bytes.start - lead..bytes.start].trim_start().len();
    let trail = text.text[bytes.end..bytes.end + trail].trim_end().len();
    bytes.start - lead..bytes.end + trail
}

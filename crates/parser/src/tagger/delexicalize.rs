//! Delexicalized parsing: tagging again with known words replaced by placeholders.

use std::ops::Range;

use super::{Span, Tagger, Tagging, lexicon::word_key};
use crate::{
    Pack, Result,
    pack::{Index, Section},
    region::{Regions, Scanned},
    sort,
    text::{Kind, Word, Words},
};

/// The section that gives each known word its most frequent label, and that label's share in 255ths.
pub const PLACEHOLDERS: &str = "placeholders";

/// How often a text is tagged again. By the last round every known word is replaced.
const ROUNDS: usize = 3;
/// A word that is less sure than this is merged into a surer neighbour.
const THRESHOLD: f32 = 0.6;

/// The word that stands for a label: a Yi syllable, which is a letter that no address holds.
pub fn placeholder(label: u8) -> char {
    char::from_u32(0xa000 + u32::from(label)).unwrap_or_default()
}

pub struct Delexicalizer(Index);

/// One word of a round's text.
#[derive(Debug, Clone, PartialEq)]
struct Piece {
    /// The original words that it stands for.
    words: Range<usize>,
    /// The label whose placeholder replaces them.
    placeholder: Option<u8>,
}

/// A word's label in a round, and how sure that is.
type Verdict = (Option<usize>, f32);

impl Delexicalizer {
    /// `None` for a pack that was not trained with placeholders.
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        pack.get(PLACEHOLDERS).map(Self::read).transpose()
    }

    pub fn read(section: Section) -> Result<Self> {
        Index::read(section).map(Self)
    }

    /// A known word's most frequent label, and that label's share of its uses.
    pub fn known(&self, word: &Word) -> Option<[u8; 2]> {
        self.0.get(&[word_key(word.hash)])[0].filter(|_| word.kind == Kind::Letters)
    }

    /// The surest of the rounds that start from the `first` tagging.
    pub fn refine(
        &self,
        tagger: &Tagger,
        regions: Option<&Regions>,
        words: &Words,
        hint: Option<usize>,
        first: Tagging,
    ) -> Result<Tagging> {
        self.rounds(words, first, |text| Ok(tagger.tag(&[&Scanned::new(text, regions)], hint)?.remove(0)))
    }

    fn rounds(
        &self,
        words: &Words,
        first: Tagging,
        mut tag: impl FnMut(Words) -> Result<Tagging>,
    ) -> Result<Tagging> {
        let known = words.iter().enumerate().filter_map(|(index, word)| Some((index, self.known(word)?)));
        let mut known: Vec<_> = known.collect();
        sort::by_key(&mut known, |(_, [_, share])| (!share).into());
        let mut pieces: Vec<_> =
            (0..words.len()).map(|word| Piece { words: word..word + 1, placeholder: None }).collect();
        let mut latest = verdicts(&first, words.len());
        let (mut surest, mut best) = (total(&latest), first);
        for round in 1..=ROUNDS {
            let before = pieces.clone();
            for &(word, [label, _]) in &known[..(known.len() * round).div_ceil(ROUNDS)] {
                let piece = pieces.partition_point(|piece| piece.words.end <= word);
                pieces[piece].placeholder.get_or_insert(label);
            }
            pieces = merge(pieces, words, &latest);
            if pieces == before {
                continue;
            }
            let text = write(&pieces, words);
            let split = Words::split(&text);
            // A character that folds to several can run into a placeholder beside it.
            if split.len() != pieces.len() {
                break;
            }
            let mut tagging = tag(split)?;
            for Span { words, .. } in &mut tagging.spans {
                *words = pieces[words.start].words.start..pieces[words.end - 1].words.end;
            }
            latest = verdicts(&tagging, words.len());
            // The class and the flags stay those of the first round, which saw the words themselves.
            if total(&latest) > surest {
                (surest, best.spans, best.confidence) = (total(&latest), tagging.spans, tagging.confidence);
            }
        }
        Ok(best)
    }
}

/// A word is as sure as its span, and one outside the spans as the whole tagging.
fn verdicts(tagging: &Tagging, length: usize) -> Vec<Verdict> {
    let mut verdicts = vec![(None, tagging.confidence); length];
    for span in &tagging.spans {
        verdicts[span.words.clone()].fill((Some(span.label), span.confidence));
    }
    verdicts
}

/// Every round is judged on the original words, so their sum ranks rounds as their mean does.
fn total(verdicts: &[Verdict]) -> f32 {
    verdicts.iter().map(|(_, confidence)| confidence).sum()
}

/// Joins each unsure piece to its surest neighbour, under the placeholder of that one's label.
fn merge(pieces: Vec<Piece>, words: &Words, verdicts: &[Verdict]) -> Vec<Piece> {
    let verdict = |piece: &Piece| verdicts[piece.words.start];
    let stands_alone = |piece: &Piece| {
        !words[piece.words.start].before.is_empty() && !words[piece.words.end - 1].after.is_empty()
    };
    let host = |index: usize| {
        let piece = &pieces[index];
        let (_, confidence) = verdict(piece);
        let left = index.checked_sub(1).filter(|_| !words[piece.words.start].before.separates());
        let right = Some(index + 1).filter(|_| !words[piece.words.end - 1].after.separates());
        let neighbours = left.into_iter().chain(right).filter_map(|at| {
            let (label, surer) = verdict(pieces.get(at).filter(|other| stands_alone(other))?);
            (surer >= THRESHOLD).then_some((at, u8::try_from(label?).ok()?, surer))
        });
        neighbours
            .max_by(|a, b| a.2.total_cmp(&b.2))
            .filter(|_| confidence < THRESHOLD && stands_alone(piece))
    };
    let mut merged: Vec<(usize, Piece)> = Vec::with_capacity(pieces.len());
    for (index, piece) in pieces.iter().enumerate() {
        let (owner, label) = host(index).map_or((index, None), |(at, label, _)| (at, Some(label)));
        match merged.last_mut() {
            Some((last_owner, last)) if *last_owner == owner => {
                last.words.end = piece.words.end;
                last.placeholder = label.or(last.placeholder);
            }
            _ => merged.push((
                owner,
                Piece { words: piece.words.clone(), placeholder: label.or(piece.placeholder) },
            )),
        }
    }
    merged.into_iter().map(|(_, piece)| piece).collect()
}

/// The text with its placeholders, and its punctuation as it was.
fn write(pieces: &[Piece], words: &Words) -> String {
    let (mut text, mut copied) = (String::with_capacity(words.text.len()), 0);
    for piece in pieces {
        if let Some(label) = piece.placeholder {
            let bytes = words.bytes(piece.words.clone());
            text.push_str(&words.text[copied..bytes.start]);
            text.push(placeholder(label));
            copied = bytes.end;
        }
    }
    text + &words.text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{tagger::Flags, text::hash};

    const STREET: usize = 0;
    const CITY: usize = 1;

    fn knowing(words: &[(&str, usize, u8)]) -> Delexicalizer {
        let entries = words.iter().map(|&(word, label, share)| (word_key(hash(word)), [label as u8, share]));
        Delexicalizer::read(Section::new(Index::build(entries.collect()))).unwrap()
    }

    fn tagging(spans: &[(usize, Range<usize>, f32)]) -> Tagging {
        let spans = spans.iter().cloned().map(|(label, words, confidence)| Span { label, words, confidence });
        Tagging { spans: spans.collect(), confidence: 0.5, ..Tagging::default() }
    }

    /// The texts of the rounds, with `S` and `C` for the placeholders, and the result.
    fn run(known: &Delexicalizer, text: &str, first: Tagging, answers: &[Tagging]) -> (Vec<String>, Tagging) {
        let mut seen = Vec::new();
        let result = known.rounds(&Words::split(text), first, |words| {
            seen.push(words.text.replace(placeholder(0), "S").replace(placeholder(1), "C"));
            Ok(answers[seen.len() - 1].clone())
        });
        (seen, result.unwrap())
    }

    #[test]
    fn each_placeholder_is_one_word_of_its_own() {
        let text: String = (0..=u8::MAX).flat_map(|label| [placeholder(label), ' ']).collect();
        let words = Words::split(&text);
        let hashes: std::collections::HashSet<_> = words.iter().map(|word| word.hash).collect();
        assert_eq!((words.len(), hashes.len()), (256, 256));
        assert!(words.iter().all(|word| word.kind == Kind::Letters));
    }

    #[test]
    fn replaces_the_surest_words_first_and_keeps_the_surest_round() {
        let known = knowing(&[("elm", STREET, 200), ("road", STREET, 255), ("york", CITY, 150)]);
        let rounds = [0.8, 0.95, 0.9].map(|sure| tagging(&[(STREET, 0..2, sure), (CITY, 2..3, sure)]));
        let (seen, best) = run(&known, "Elm Road, York.", tagging(&[(STREET, 0..3, 0.7)]), &rounds);
        assert_eq!(seen, ["Elm S, York.", "S S, York.", "S S, C."]);
        assert_eq!(best.spans, rounds[1].spans);
    }

    #[test]
    fn merges_an_unsure_word_into_its_surer_neighbour_and_maps_it_back() {
        let mut first = tagging(&[(STREET, 0..2, 0.7), (STREET, 2..3, 0.3), (CITY, 3..4, 0.9)]);
        (first.class, first.flags) = (Some(7), vec![Flags::default(); 4]);
        let answer = tagging(&[(STREET, 0..2, 0.9), (CITY, 2..3, 0.9)]);
        let (seen, best) = run(&knowing(&[]), "elm road upper poppleton", first, &[answer]);
        assert_eq!(seen, ["elm road C"]);
        assert_eq!(best.spans, tagging(&[(STREET, 0..2, 0.9), (CITY, 2..4, 0.9)]).spans);
        assert_eq!((best.class, best.flags.len()), (Some(7), 4));
    }

    #[test]
    fn never_merges_across_a_comma_or_out_of_a_glued_word() {
        for text in ["elm, york", "elm4 york"] {
            let last = Words::split(text).len() - 1;
            let first = tagging(&[(STREET, 0..last, 0.3), (CITY, last..last + 1, 0.9)]);
            let (seen, best) = run(&knowing(&[]), text, first.clone(), &[]);
            assert!(seen.is_empty());
            assert_eq!(best.spans, first.spans);
        }
    }

    #[test]
    fn keeps_the_first_round_when_no_other_is_surer() {
        let first = tagging(&[(CITY, 0..1, 0.9)]);
        let known = knowing(&[("york", STREET, 130)]);
        let (_, best) = run(&known, "york", first.clone(), &[tagging(&[(STREET, 0..1, 0.8)])]);
        assert_eq!(best.spans, first.spans);
    }
}

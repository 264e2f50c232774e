//! How words get cut off, learned from the rows whose values are longer than their text.

use std::{collections::HashMap, ops::Range};

use alamat_parser::{
    repair::vocabulary::LENGTHS,
    text::{Kind, Words},
};
use rand::Rng;

use crate::corpus::{Annotation, Example, Random};

/// What each cut that was never seen counts for: people shorten in more ways than any corpus shows.
const UNSEEN: f32 = 0.002;
/// Fewer letters than this could be any word.
const SHORTEST: usize = 3;

/// A span's words as typed and in full.
pub struct Pair {
    pub words: Range<usize>,
    pub full: Vec<String>,
}

impl Pair {
    /// `None` unless each typed word starts its word of the value.
    pub fn new(example: &Example, words: &Words, span: &Annotation) -> Option<Self> {
        let (range, value) = (words.overlapping(span.bytes.clone()), Words::split(example.value(span)));
        let full: Vec<_> = (0..value.len()).map(|word| value.folded(word).to_owned()).collect();
        let fits = range.len() == full.len()
            && range.clone().zip(&full).all(|(word, full)| full.starts_with(words.folded(word)));
        (fits && !full.is_empty()).then_some(Self { words: range, full })
    }

    /// Each word's index with its full form.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.words.clone().zip(self.full.iter().map(String::as_str))
    }
}

pub struct Channel {
    /// In spans with a cut, by full and then typed length.
    counts: [[u32; LENGTHS]; LENGTHS],
    /// The usual typed length for each full one.
    usual: [usize; LENGTHS],
    /// For each label, the share of spans with a long word that are cut.
    rates: HashMap<String, f64>,
}

impl Channel {
    pub fn learn(examples: &[&Example]) -> Self {
        let mut counts = [[0; LENGTHS]; LENGTHS];
        let mut cut_spans = HashMap::<&str, f64>::new();
        for example in examples {
            for span in example.spans.iter().filter(|span| span.value.is_some()) {
                let words = Words::split(&example.text);
                let Some(pair) = Pair::new(example, &words, span) else { continue };
                let mut lengths = Vec::new();
                for (word, full) in pair.iter() {
                    if words[word].kind == Kind::Letters && full.len() < LENGTHS {
                        lengths.push((full.len(), words.folded(word).len()));
                    }
                }
                if lengths.iter().any(|(full, typed)| typed < full) {
                    for (full, typed) in lengths {
                        counts[full][typed] += 1;
                    }
                    *cut_spans.entry(&span.label).or_default() += 1.0;
                }
            }
        }
        let usual =
            std::array::from_fn(|full| (0..=full).max_by_key(|&typed| counts[full][typed]).unwrap_or(full));
        let mut channel = Self { counts, usual, rates: HashMap::new() };
        for (label, cut) in cut_spans {
            let mut cuttable = 0_usize;
            for example in examples.iter().filter(|example| example.complete.is_some()) {
                for span in example.spans.iter().filter(|span| span.label == label) {
                    cuttable += usize::from(channel.cut(example.value(span)) != example.value(span));
                }
            }
            channel.rates.insert(label.to_owned(), (cut / cuttable as f64).min(1.0));
        }
        channel
    }

    /// A name with each long word cut as is usual.
    pub fn cut(&self, name: &str) -> String {
        let (words, mut cut) = (Words::split(name), name.to_owned());
        for word in words.iter().rev() {
            if word.kind == Kind::Letters
                && name[word.bytes.clone()].is_ascii()
                && let Some(length) = self.usual.get(word.bytes.len())
            {
                cut.replace_range(word.bytes.start + length..word.bytes.end, "");
            }
        }
        cut
    }

    /// Cuts the chosen spans that are whole, as often as spans of their label are.
    pub fn cut_at_random(
        &self,
        example: &mut Example,
        chosen: impl Fn(&Annotation) -> bool,
        random: &mut Random,
    ) {
        for index in 0..example.spans.len() {
            let span = &example.spans[index];
            if span.value.is_none()
                && chosen(span)
                && random.random_bool(self.rates.get(&span.label).map_or(0.0, |rate| *rate))
            {
                let (bytes, whole) = (span.bytes.clone(), example.value(span).to_owned());
                let cut = self.cut(&whole);
                example.replace(bytes, &cut);
                example.spans[index].value = (cut != whole).then_some(whole);
            }
        }
    }

    /// The probability that a word which is cut gets this typed length.
    pub fn probability(&self, typed: usize, full: usize) -> f32 {
        if typed < SHORTEST || typed >= full {
            return 0.0;
        }
        let all: u32 = self.counts[full].iter().sum();
        self.counts[full][typed] as f32 / (all + 1) as f32 + UNSEEN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_the_usual_cut_and_keeps_others_possible() {
        let span = Annotation { value: Some("toko sejahtera".into()), ..Annotation::new("poi", 0..10) };
        let example = Example { text: "toko sejah, tebet".into(), spans: vec![span], ..Example::default() };
        let channel = Channel::learn(&[&example]);
        assert_eq!(channel.cut("Kios Nusantara, melati 123456789"), "Kios Nusan, melati 123456789");
        assert!(channel.probability(5, 9) > 0.4 && (0.001..0.01).contains(&channel.probability(4, 9)));
    }
}

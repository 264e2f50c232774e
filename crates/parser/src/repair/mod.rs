//! Completes words that were cut off.
//!
//! Each word of a span competes with the known words that start with it. The evidence is how likely
//! a word of that length is cut to this one (the channel), how often the full word stood between
//! these neighbours (the n-gram tables), and the tagger's own "cut off" score.

pub mod evidence;
pub mod vocabulary;

use evidence::{Candidate, Tables};
use serde::{Deserialize, Serialize};

use crate::{
    Element, Error, Pack, Result,
    tagger::{Flags, Span},
    text::{Kind, Words},
};

pub const SETTINGS: &str = "repair";

/// Below this "cut off" score a word is left alone.
pub const SURELY_WHOLE: f32 = -3.2;
/// A completion less likely than this is a suggestion at most: we do not invent.
const COMPLETE_ABOVE: f32 = 0.25;
const SUGGEST_ABOVE: f32 = 0.03;
const MOST_SUGGESTIONS: usize = 3;

/// What was learned about one label.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Weights {
    /// An index into the pack's labels.
    pub label: usize,
    /// One for each of a candidate's features.
    pub candidate: Vec<f32>,
    /// The log-odds of a cut: a constant, and the weights of the tagger's score and of the tables'.
    pub gate: [f32; 3],
}

pub struct Repair {
    pub tables: Tables,
    pub weights: Vec<Weights>,
}

/// The readings of one word.
#[derive(Default)]
pub struct Readings<'a> {
    /// The log-odds, by the tables alone, that the word was cut off.
    pub evidence: f32,
    /// Full words, the likeliest first, with their probability if it was.
    pub completions: Vec<(&'a str, f32)>,
}

impl Repair {
    /// `None` for a pack that repairs nothing.
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        if pack.get(SETTINGS).is_none() {
            return Ok(None);
        }
        let weights: Vec<Weights> = pack.json(SETTINGS)?;
        if weights.iter().any(|weights| weights.candidate.len() != evidence::FEATURES) {
            return Err(Error::damaged("the repair weights have the wrong size"));
        }
        Ok(Some(Self { tables: Tables::open(pack)?, weights }))
    }

    /// Sets the element's value and suggestions, and returns the probability of that value.
    pub fn complete(&self, words: &Words, span: &Span, flags: &[Flags], element: &mut Element) -> f32 {
        let Some(weights) = self.weights.iter().find(|weights| weights.label == span.label) else {
            return 1.0;
        };
        let mut probability = 1.0;
        // Each reading: the word, what it is completed to, and how likely that is.
        let (mut chosen, mut others) = (Vec::new(), Vec::new());
        for word in span.words.clone().filter(|&word| Self::may_be_cut(words, word, flags)) {
            let Readings { evidence, completions } =
                self.readings(words, span, word, weights, flags[word].cut);
            let [constant, tagger, tables] = weights.gate;
            let cut = 1.0 / (1.0 + (-constant - tagger * flags[word].cut - tables * evidence).exp());
            let mut readings =
                completions.into_iter().map(|(full, share)| (word, full, cut * share)).peekable();
            let best = readings.next_if(|&(_, _, likelihood)| likelihood > COMPLETE_ABOVE.max(1.0 - cut));
            probability *= best.map_or(1.0 - cut, |best| best.2);
            chosen.extend(best);
            others.extend(readings.take_while(|&(_, _, likelihood)| likelihood > SUGGEST_ABOVE));
        }
        others.sort_by(|a, b| b.2.total_cmp(&a.2));
        for other in others.into_iter().take(MOST_SUGGESTIONS) {
            let mut readings: Vec<_> = chosen.iter().copied().filter(|chosen| chosen.0 != other.0).collect();
            readings.insert(readings.partition_point(|chosen| chosen.0 < other.0), other);
            element.suggestions.push(spell(words, element, &readings));
        }
        if !chosen.is_empty() {
            element.value = spell(words, element, &chosen);
        }
        probability
    }

    pub fn may_be_cut(words: &Words, word: usize, flags: &[Flags]) -> bool {
        words[word].kind == Kind::Letters && flags[word].cut > SURELY_WHOLE
    }

    /// A word that the tagger doubts is cut off gets a shorter search.
    pub fn readings(
        &self,
        words: &Words,
        span: &Span,
        word: usize,
        weights: &Weights,
        cut: f32,
    ) -> Readings<'_> {
        let breadth = match cut {
            0.0.. => evidence::BREADTH,
            -2.0.. => evidence::BREADTH / 3,
            _ => 2,
        };
        let candidates = self.tables.candidates(words, span, word, breadth);
        let weight = |candidate: &Candidate| {
            candidate
                .features
                .iter()
                .zip(&weights.candidate)
                .map(|(feature, weight)| feature * weight)
                .sum::<f32>()
                .exp()
        };
        let [whole, unknown, known @ ..] = &candidates[..] else { return Readings::default() };
        let mut completions: Vec<_> =
            known.iter().map(|candidate| (candidate.word, weight(candidate))).collect();
        let total = weight(unknown) + completions.iter().map(|(_, weight)| weight).sum::<f32>();
        completions.iter_mut().for_each(|(_, weight)| *weight /= total);
        completions.sort_by(|a, b| b.1.total_cmp(&a.1));
        Readings { evidence: (total / weight(whole)).ln(), completions }
    }
}

/// The element's text with the missing letters added, as capitals where the typed ones all are.
fn spell(words: &Words, element: &Element, readings: &[(usize, &str, f32)]) -> String {
    let (mut value, mut done) = (String::new(), element.start);
    for &(word, full, _) in readings {
        let (end, missing) = (words[word].bytes.end, &full[words.folded(word).len()..]);
        value.push_str(&words.text[done..end]);
        match words.typed(word).chars().all(char::is_uppercase) {
            true => value.push_str(&missing.to_uppercase()),
            false => value.push_str(missing),
        }
        done = end;
    }
    value + &words.text[done..element.end]
}

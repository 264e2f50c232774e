//! Completes words that were cut off.
//!
//! Each word of a span competes with the known words that start with it. The evidence is how likely
//! a word of that length is cut to this one (the channel), how often the full word stood between
//! these neighbours (the n-gram tables), and the tagger's own "cut off" score.

pub mod evidence;
pub mod vocabulary;

use evidence::{Candidate, Tables};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    Element, Error, Pack, Result, sort,
    tagger::{Flags, Span},
    text::{Kind, Words},
};

pub const SETTINGS: &str = "repair";

/// Below this "cut off" score a word is left alone.
pub const SURELY_WHOLE: f32 = -3.2;
/// A completion less likely than this is a suggestion at most: we do not invent.
pub const LIKELY: f32 = 0.25;
/// The same in an order that names its recipient: people type those in full, and short words are names.
pub const SURE: f32 = 0.9;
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

impl Weights {
    fn weigh(&self, candidate: &Candidate) -> f32 {
        // Sums of their own need not wait for each other.
        let mut sums = [0.0; 4];
        for (at, (feature, weight)) in
            candidate.features.iter().zip(&self.candidate[..evidence::FEATURES]).enumerate()
        {
            sums[at % 4] += feature * weight;
        }
        sums.iter().sum::<f32>().exp()
    }
}

/// That a word of the text stands for this full one.
#[derive(Clone, Copy)]
struct Guess<'a> {
    word: usize,
    full: &'a str,
    probability: f32,
}

type Guesses<'a> = SmallVec<[Guess<'a>; 4]>;

pub struct Repair {
    pub tables: Tables,
    pub weights: Vec<Weights>,
}

/// The readings of one word.
#[derive(Default)]
pub struct Readings<'a> {
    /// The log-odds, by the tables alone, that the word was cut off.
    pub evidence: f32,
    /// The full words that are worth a suggestion, the likeliest first, with their probability if it was.
    pub completions: SmallVec<[(&'a [u8], f32); evidence::BREADTH]>,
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
    /// A word is completed only with a probability above `sureness`.
    pub fn complete(
        &self,
        words: &Words,
        span: &Span,
        flags: &[Flags],
        sureness: f32,
        element: &mut Element,
    ) -> f32 {
        let Some(weights) = self.weights.iter().find(|weights| weights.label == span.label) else {
            return 1.0;
        };
        let (mut probability, mut chosen, mut others) = (1.0, Guesses::new(), Guesses::new());
        for word in span.words.clone() {
            if !Self::may_be_cut(words, word, flags) {
                continue;
            }
            let Readings { evidence, completions } =
                self.readings(words, span, word, weights, flags[word].cut);
            let [constant, tagger, tables] = weights.gate;
            let cut = 1.0 / (1.0 + (-constant - tagger * flags[word].cut - tables * evidence).exp());
            let mut of_value = 1.0 - cut;
            for (rank, &(full, share)) in completions.iter().enumerate() {
                if cut * share <= SUGGEST_ABOVE {
                    break;
                }
                let Ok(full) = str::from_utf8(full) else { continue };
                let guess = Guess { word, full, probability: cut * share };
                if rank == 0 && guess.probability > sureness.max(1.0 - cut) {
                    of_value = guess.probability;
                    chosen.push(guess);
                } else {
                    others.push(guess);
                }
            }
            probability *= of_value;
        }
        sort::by_key(&mut others, |guess| sort::highest_first(guess.probability));
        // A suggestion is the value with another guess for one word.
        for &other in others.iter().take(MOST_SUGGESTIONS) {
            let mut guesses = chosen.clone();
            guesses.retain(|guess| guess.word != other.word);
            guesses.insert(guesses.partition_point(|guess| guess.word < other.word), other);
            element.suggestions.push(spell(words, element, &guesses));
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
        let mut all = SmallVec::<[_; evidence::BREADTH + 2]>::new();
        self.tables.candidates(words, span, word, breadth, |one| all.push((one.word, weights.weigh(one))));
        let [(_, whole), (_, unknown), known @ ..] = &all[..] else { return Readings::default() };
        let mut completions = SmallVec::from_slice(known);
        let total = unknown + known.iter().map(|(_, weight)| weight).sum::<f32>();
        for (_, weight) in &mut completions {
            *weight /= total;
        }
        completions.retain(|(_, share)| *share > SUGGEST_ABOVE);
        sort::by_key(&mut completions, |(_, share)| sort::highest_first(*share));
        Readings { evidence: (total / whole).ln(), completions }
    }
}

/// The element's text with the missing letters added, as capitals where the typed ones all are.
fn spell(words: &Words, element: &Element, guesses: &[Guess]) -> String {
    let (mut value, mut done) = (String::with_capacity(element.text.len() + 16), element.start);
    for &Guess { word, full, .. } in guesses {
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

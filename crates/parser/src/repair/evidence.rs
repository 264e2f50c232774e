//! What the tables say for each reading of a word.

use std::ops::Range;

use smallvec::SmallVec;

use super::vocabulary::{self, LENGTHS, LEVELS_PER_NAT, Vocabulary};
use crate::{
    Pack, Result,
    pack::Index,
    tagger::Span,
    text::{Words, combine, hash, prefix},
};

/// The section that counts how often a full word had each context.
pub const NGRAMS: &str = "repair.ngrams";

/// How many neighbours each n-gram has before and after its word.
pub const ORDERS: [(usize, usize); 5] = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 1)];
/// Besides the [`ORDERS`], the tables count how often a word was really cut to the typed form.
pub const CONTEXTS: usize = ORDERS.len() + 1;
/// The most completions that are weighed for a word.
pub const BREADTH: usize = 16;

/// Neighbours count by their first letters only, which a cut leaves alone.
const NEIGHBOUR_LETTERS: usize = 3;
/// A cut less likely than this is tried only in the widest search, while that has room.
const UNUSUAL_CUT: f32 = -3.0;
/// How far away the full word may stand in the same text.
const NEARBY_WORDS: usize = 16;

/// For each context its log count and whether it was seen; then the same for all text; then a constant.
const COUNTS: usize = 2 * CONTEXTS + 3;
/// A completion and the word as typed weigh their counts apart. Then the channel, whether the full
/// word stands nearby, and two for a word that we do not know.
pub const FEATURES: usize = 2 * COUNTS + 4;

#[derive(Clone)]
pub struct Candidate<'a> {
    /// Empty for the word as typed, and for an unknown one.
    pub word: &'a [u8],
    pub features: [f32; FEATURES],
}

impl Candidate<'_> {
    const BLANK: Self = Self { word: &[], features: [0.0; FEATURES] };
}

pub struct Tables {
    vocabulary: Vocabulary,
    ngrams: Index,
}

impl Tables {
    pub fn open(pack: &Pack) -> Result<Self> {
        let vocabulary = Vocabulary::read(&pack.section(vocabulary::WORDS)?)?;
        Ok(Self { vocabulary, ngrams: Index::read(pack.section(NGRAMS)?)? })
    }

    /// Reports the word as typed, then an unknown longer word, then at most `breadth` known ones.
    pub fn candidates<'a>(
        &'a self,
        words: &Words,
        span: &Span,
        word: usize,
        breadth: usize,
        mut found: impl FnMut(&Candidate<'a>),
    ) {
        let typed = words.folded_bytes(word);
        let (own_level, completions) = self.completions(typed, breadth);
        let contexts = contexts(words, &span.words, word, span.label);
        let mut keys = SmallVec::<[u64; 128]>::new();
        keys.extend_from_slice(&contexts.map(|context| key(context, words[word].hash)));
        for completion in &completions {
            keys.extend_from_slice(&contexts.map(|context| key(context, completion.hash)));
        }
        let levels = self.ngrams.get(&keys);
        let (levels, _) = levels.as_chunks();

        let mut whole = Candidate::BLANK;
        count(&levels[0], own_level, &mut whole.features[COUNTS..]);
        found(&whole);

        let mut unknown = Candidate::BLANK;
        let likeliest_cut = self.vocabulary.cuts(typed.len()).first().map_or(f32::MIN, |cut| cut.1);
        unknown.features[FEATURES - 2..].copy_from_slice(&[1.0, f32::from(likeliest_cut < UNUSUAL_CUT)]);
        found(&unknown);

        let nearby = &words[word.saturating_sub(NEARBY_WORDS)..words.len().min(word + NEARBY_WORDS)];
        for (completion, levels) in completions.iter().zip(&levels[1..]) {
            let mut known = Candidate { word: completion.word, ..Candidate::BLANK };
            count(levels, completion.level, &mut known.features);
            known.features[2 * COUNTS] = completion.channel;
            known.features[2 * COUNTS + 1] =
                f32::from(nearby.iter().any(|other| other.hash == completion.hash));
            found(&known);
        }
    }

    /// The level of the word as typed, and the likeliest full words by frequency and channel alone.
    fn completions(&self, typed: &[u8], breadth: usize) -> (u8, SmallVec<[Completion<'_>; BREADTH + 1]>) {
        let (mut channels, mut lengths) = ([0.0; LENGTHS], SmallVec::<[usize; LENGTHS]>::new());
        lengths.push(typed.len());
        let mut usual = 1;
        for &(length, channel) in self.vocabulary.cuts(typed.len()) {
            channels[length] = channel;
            lengths.push(length);
            usual += usize::from(channel >= UNUSUAL_CUT);
        }
        let (mut own_level, mut best) = (0, SmallVec::<[Completion; BREADTH + 1]>::new());
        let mut next = 0..usual;
        while let Some(lengths) = lengths.get(next.clone()) {
            self.vocabulary.starting_with(typed, lengths, |word, level| {
                if word.len() == typed.len() {
                    own_level = level;
                } else {
                    keep_best(
                        &mut best,
                        Completion { word, hash: 0, level, channel: channels[word.len()] },
                        breadth,
                    );
                }
            });
            if breadth < BREADTH || best.len() == BREADTH {
                break;
            }
            next = next.end..next.end + 1;
        }
        for completion in &mut best {
            completion.hash = hash(completion.word);
        }
        (own_level, best)
    }
}

/// Adds a completion to those with the highest priors, unless `count` of them are no worse.
fn keep_best<'a>(best: &mut SmallVec<[Completion<'a>; BREADTH + 1]>, new: Completion<'a>, count: usize) {
    let worse = best.iter().rev().take_while(|other| other.prior() < new.prior()).count();
    if best.len() - worse < count {
        best.insert(best.len() - worse, new);
        best.truncate(count);
    }
}

/// A full word, with its count on the scale of [`vocabulary::level`] and the log-probability of its cut.
struct Completion<'a> {
    word: &'a [u8],
    hash: u64,
    level: u8,
    channel: f32,
}

impl Completion<'_> {
    fn prior(&self) -> f32 {
        f32::from(self.level) / LEVELS_PER_NAT + self.channel
    }
}

/// Writes the features of a word's counts: in each context, and in all text.
fn count(in_contexts: &[Option<[u8; 1]>; CONTEXTS], level: u8, features: &mut [f32]) {
    let features = &mut features[..COUNTS];
    for at in 0..=CONTEXTS {
        let level = in_contexts.get(at).map_or(level, |level| level.unwrap_or_default()[0]);
        features[2 * at..][..2].copy_from_slice(&[f32::from(level) / LEVELS_PER_NAT, f32::from(level > 0)]);
    }
    features[COUNTS - 1] = 1.0;
}

/// The contexts of a word in its span: one for each of the [`ORDERS`], then its typed form.
pub fn contexts(words: &Words, span: &Range<usize>, word: usize, label: usize) -> [u64; CONTEXTS] {
    let left = [neighbour(words, span, word.wrapping_sub(1)), neighbour(words, span, word.wrapping_sub(2))];
    let right = [neighbour(words, span, word + 1)];
    let mut contexts: [u64; CONTEXTS] = std::array::from_fn(|index| combine(index as u64 + 1, label as u64));
    for (context, (before, after)) in contexts.iter_mut().zip(ORDERS) {
        for &neighbour in left[..before].iter().chain(&right[..after]) {
            *context = combine(*context, neighbour);
        }
    }
    contexts[ORDERS.len()] = combine(contexts[ORDERS.len()], words[word].hash);
    contexts
}

/// 0 for a word outside the span.
fn neighbour(words: &Words, span: &Range<usize>, word: usize) -> u64 {
    if span.contains(&word) { hash(prefix(words.folded(word), NEIGHBOUR_LETTERS)) } else { 0 }
}

/// The key under which a full word is counted in a context.
pub fn key(context: u64, word: u64) -> u64 {
    combine(combine(context, word), 0)
}

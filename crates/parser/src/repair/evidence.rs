//! What the tables say for each reading of a word.

use std::ops::Range;

use smallvec::SmallVec;

use super::vocabulary::{self, LEVELS_PER_NAT, Vocabulary};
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
    pub word: &'a str,
    pub features: [f32; FEATURES],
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

    /// The word as typed, then an unknown longer word, then at most `breadth` known ones.
    pub fn candidates(&self, words: &Words, span: &Span, word: usize, breadth: usize) -> Vec<Candidate<'_>> {
        let typed = words.folded(word);
        let contexts = contexts(words, &span.words, word, span.label);
        let nearby = &words[word.saturating_sub(NEARBY_WORDS)..words.len().min(word + NEARBY_WORDS)];
        let completions = self.completions(typed.as_bytes(), breadth);
        let hashes: SmallVec<[u64; BREADTH + 1]> =
            [words[word].hash].into_iter().chain(completions.iter().map(|(full, ..)| hash(full))).collect();
        let mut keys = SmallVec::<[u64; 128]>::new();
        hashes.iter().for_each(|&word| keys.extend_from_slice(&contexts.map(|context| key(context, word))));
        let levels = self.ngrams.get(&keys);
        let (levels, _) = levels.as_chunks();
        let mut candidates = vec![Candidate { word: "", features: [0.0; FEATURES] }; completions.len() + 2];

        let level =
            self.vocabulary.starting_with(typed.as_bytes(), typed.len()).next().map_or(0, |found| found.1);
        count(&levels[0], level, &mut candidates[0].features[COUNTS..]);

        let cuttable = self.vocabulary.cuts(typed.len()).first().map_or(f32::MIN, |cut| cut.1);
        candidates[1].features[FEATURES - 2..].copy_from_slice(&[1.0, f32::from(cuttable < UNUSUAL_CUT)]);

        for (at, (candidate, (full, level, channel))) in
            (1..).zip(candidates[2..].iter_mut().zip(completions))
        {
            candidate.word = full;
            count(&levels[at], level, &mut candidate.features);
            candidate.features[2 * COUNTS] = channel;
            candidate.features[2 * COUNTS + 1] =
                f32::from(nearby.iter().any(|other| other.hash == hashes[at]));
        }
        candidates
    }

    /// The likeliest full words by frequency and channel alone, with both.
    fn completions(&self, typed: &[u8], breadth: usize) -> SmallVec<[(&str, u8, f32); BREADTH]> {
        let mut found = SmallVec::<[_; 4 * BREADTH]>::new();
        for &(length, channel) in self.vocabulary.cuts(typed.len()) {
            if channel < UNUSUAL_CUT && (breadth < BREADTH || found.len() >= BREADTH) {
                break;
            }
            self.vocabulary
                .starting_with(typed, length)
                .for_each(|(full, level)| found.push((full, level, channel)));
        }
        if found.len() > breadth {
            let prior = |&(_, level, channel): &(&[u8], u8, f32)| f32::from(level) / LEVELS_PER_NAT + channel;
            found.select_nth_unstable_by(breadth, |a, b| prior(b).total_cmp(&prior(a)));
        }
        let kept = found.iter().take(breadth);
        kept.filter_map(|&(full, level, channel)| Some((str::from_utf8(full).ok()?, level, channel)))
            .collect()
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
    let neighbour =
        |at: usize| if span.contains(&at) { hash(prefix(words.folded(at), NEIGHBOUR_LETTERS)) } else { 0 };
    let (left, right) = ([1, 2].map(|back| neighbour(word.wrapping_sub(back))), [neighbour(word + 1)]);
    std::array::from_fn(|context| {
        let start = combine(context as u64 + 1, label as u64);
        match ORDERS.get(context) {
            Some(&(before, after)) => {
                left[..before].iter().chain(&right[..after]).fold(start, |all, &one| combine(all, one))
            }
            None => combine(start, words[word].hash),
        }
    })
}

/// The key under which a full word is counted in a context.
pub fn key(context: u64, word: u64) -> u64 {
    combine(combine(context, word), 0)
}

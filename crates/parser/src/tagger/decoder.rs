//! Turns a text's scores into its tagging as they arrive, so that a long text's are never held whole.

use super::{
    Flags, Tagging,
    countries::Countries,
    lattice::{self, Lattice},
    tags::Tags,
};
use crate::{Error, Pack, Result, simd::Instructions, text::Words};

/// The most words that are decoded together, unless they are a text's last.
const PIECE: usize = 512;
/// A piece ends at least this many words before what was seen of the text, where its best path is settled.
const MARGIN: usize = 32;

/// What a network computes for the next words of a text.
#[derive(Clone, Copy)]
pub struct Scores<'a> {
    /// For each word, a score per tag and then the [`Flags`].
    pub words: &'a [f32],
    /// A score per class. Those of a text's windows are added up.
    pub classes: &'a [f32],
}

pub struct Decoder {
    lattice: Lattice,
    tags: Tags,
    classes: usize,
    countries: Option<Countries>,
}

/// The text that is being decoded. Texts take turns: each is finished before the next starts.
#[derive(Default)]
pub struct Scratch {
    /// The scores of the words that are not yet decoded.
    waiting: Vec<f32>,
    classes: Vec<f32>,
    lattice: lattice::Scratch,
}

impl Decoder {
    pub fn open(pack: &Pack, instructions: Instructions) -> Result<Self> {
        let tags = Tags::new(pack.manifest.labels.len());
        Ok(Self {
            lattice: Lattice::open(pack, tags, instructions.level)?,
            tags,
            classes: pack.manifest.class_count(),
            countries: Countries::new(&pack.manifest, tags),
        })
    }

    /// Takes the scores of a text's next words. Its tagging is complete after the last word's.
    pub fn add(
        &self,
        words: &Words,
        hint: Option<usize>,
        scores: Scores,
        scratch: &mut Scratch,
        tagging: &mut Tagging,
    ) -> Result<()> {
        let columns = self.tags.columns();
        if !scores.words.len().is_multiple_of(columns) || scores.classes.len() != self.classes {
            return Err(Error::misfit());
        }
        let Scratch { waiting, classes, lattice } = scratch;
        if tagging.flags.is_empty() {
            *tagging = Tagging::with_room_for(words.len());
            waiting.clear();
            classes.clear();
            classes.resize(self.classes, 0.0);
        }
        for (sum, score) in classes.iter_mut().zip(scores.classes) {
            *sum += score;
        }
        for word in scores.words.chunks_exact(columns) {
            let flags = &word[self.tags.count()..];
            tagging.flags.push(Flags { cut: flags[0], lead: flags[1], trail: flags[2] });
        }
        let (best, lead) = best_and_lead(classes);
        (tagging.class, tagging.class_lead) = (hint.or(best), lead);
        // Most texts come whole, and need no copy.
        if scores.words.len() == words.len() * columns && words.len() <= PIECE && hint.is_none() {
            self.lattice.decode(scores.words, lattice, tagging);
            return Ok(());
        }

        waiting.extend_from_slice(scores.words);
        while waiting.len() > PIECE * columns {
            let end = self.lattice.boundary(&waiting[..PIECE * columns], PIECE - MARGIN, lattice) * columns;
            self.lattice.decode(&waiting[..end], lattice, tagging);
            waiting.drain(..end);
        }
        if tagging.flags.len() == words.len() {
            if let (Some(countries), Some(hint)) = (&self.countries, hint) {
                let last = waiting.len() - columns;
                countries.heed(hint, words, &mut waiting[last..]);
            }
            self.lattice.decode(waiting, lattice, tagging);
        }
        Ok(())
    }
}

/// The first of the highest scores, and how far it lies above the next: infinitely, if there is none.
fn best_and_lead(scores: &[f32]) -> (Option<usize>, f32) {
    let (mut best, mut top, mut next) = (0, f32::MIN, f32::NEG_INFINITY);
    for (at, &score) in scores.iter().enumerate() {
        if score > top {
            (best, top, next) = (at, score, top);
        } else if score > next {
            next = score;
        }
    }
    (Some(best).filter(|_| !scores.is_empty()), top - next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::combine;

    #[test]
    fn a_long_text_in_pieces_has_the_spans_that_it_has_whole() {
        let decoder = Decoder::open(&Pack::named("id").unwrap(), Instructions::available()[0]).unwrap();
        let (text, columns) = ("a ".repeat(3000), decoder.tags.columns());
        let words = Words::split(&text);
        let noise = |at: usize| (combine(combine(at as u64, 5), 0) % 1024) as f32 / 128.0;
        let scores: Vec<f32> = (0..words.len() * columns).map(noise).collect();
        let (mut whole, mut pieces, mut scratch) =
            (Tagging::default(), Tagging::default(), Scratch::default());
        decoder.lattice.decode(&scores, &mut scratch.lattice, &mut whole);
        for window in scores.chunks(190 * columns) {
            let scores = Scores { words: window, classes: &vec![0.0; decoder.classes] };
            decoder.add(&words, None, scores, &mut scratch, &mut pieces).unwrap();
            assert!(scratch.waiting.len() <= PIECE * columns);
        }
        assert!(whole.spans.iter().any(|span| span.words.len() > 1));
        assert_eq!((pieces.spans.len(), pieces.outside.len()), (whole.spans.len(), words.len()));
        for (piece, whole) in pieces.spans.iter().zip(&whole.spans) {
            assert_eq!((piece.label, &piece.words), (whole.label, &whole.words));
        }
    }
}

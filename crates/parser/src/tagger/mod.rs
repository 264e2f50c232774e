//! Finds the labelled spans among a text's words: a network scores each word, and the decoder picks the spans.

mod countries;
mod decoder;
pub mod delexicalize;
pub mod draft;
pub mod embeddings;
pub mod features;
mod lattice;
pub mod lexicon;
pub mod tags;
#[cfg(feature = "transformers")]
pub mod transformer;
pub mod windows;
mod word_network;

use std::{cell::Cell, ops::Range};

use decoder::{Decoder, Scores};
use smallvec::SmallVec;
use word_network::WordNetwork;

use crate::{Options, Pack, Result, engine::Model, pack::Architecture, region::Scanned, simd::Instructions};

/// How many bytes of text are best tagged together. With the fused pass the results should stay in the
/// cache, and a general engine wants many texts of each length.
const FUSED_GROUP_BYTES: usize = 8 * 1024;
const GRAPH_GROUP_BYTES: usize = 64 * 1024;
/// What a text counts for besides its bytes, since even an empty one has a result.
const TEXT_BYTES: usize = 16;
/// After a text of more words than this, a thread gives its scratch memory back.
const KEPT_SCRATCH_WORDS: usize = 128;

/// Some words that form one element.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    /// An index into the pack's labels.
    pub label: usize,
    pub words: Range<usize>,
    pub confidence: f32,
}

/// What the model says of a word besides its tag, as log-odds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Flags {
    /// The word was cut off.
    pub cut: f32,
    /// An element that starts here takes the punctuation before it.
    pub lead: f32,
    /// An element that ends here takes the punctuation after it.
    pub trail: f32,
}

impl Flags {
    pub const COUNT: usize = 3;
}

/// The tagger's answer for one text.
#[derive(Debug, Clone, Default)]
pub struct Tagging {
    pub spans: Vec<Span>,
    /// The probability of exactly these spans.
    pub confidence: f32,
    /// One for each word.
    pub flags: Vec<Flags>,
    /// For each word, the probability that it is outside every span.
    pub outside: Vec<f32>,
    /// An index into the pack's classes.
    pub class: Option<usize>,
    /// By how much the best class outscores the next.
    pub class_lead: f32,
}

impl Tagging {
    /// A tagging that has yet to get its first word.
    fn with_room_for(words: usize) -> Self {
        Self {
            spans: Vec::with_capacity(words.min(16)),
            confidence: 1.0,
            flags: Vec::with_capacity(words),
            outside: Vec::with_capacity(words),
            ..Self::default()
        }
    }
}

/// Takes the index of a text, and the scores of its next words.
type Sink<'a> = &'a mut dyn FnMut(usize, Scores) -> Result<()>;

/// An architecture's way from words to scores.
trait Network: Send + Sync {
    /// Scores the texts in any order, but each to its end before the next.
    /// `hint` is the class that the caller expects.
    fn score(
        &self,
        texts: &[&Scanned],
        hint: Option<usize>,
        scratch: &mut word_network::Scratch,
        sink: Sink,
    ) -> Result<()>;
}

#[derive(Default)]
struct Scratch {
    network: word_network::Scratch,
    decoder: decoder::Scratch,
}

thread_local! {
    /// Each thread reuses its scratch memory from one call to the next.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

pub struct Tagger {
    network: Box<dyn Network>,
    decoder: Decoder,
    group_bytes: usize,
    draft: Option<Box<Self>>,
}

impl Tagger {
    pub fn open(pack: &Pack, model: Model) -> Result<Self> {
        Self::with_instructions(pack, model, Instructions::chosen()?)
    }

    fn with_instructions(pack: &Pack, model: Model, instructions: Instructions) -> Result<Self> {
        let group_bytes = if let Model::Fused(_) = model { FUSED_GROUP_BYTES } else { GRAPH_GROUP_BYTES };
        let network: Box<dyn Network> = match (pack.manifest.architecture, model) {
            #[cfg(feature = "transformers")]
            (Architecture::Transformer, Model::Graph(graph)) => {
                Box::new(transformer::Transformer::open(pack, graph)?)
            }
            (Architecture::Transformer, _) => {
                return Err(crate::Error::Unavailable("this pack needs the `transformers` feature".into()));
            }
            (_, model) => Box::new(WordNetwork::open(pack, model, instructions)?),
        };
        Ok(Self { network, decoder: Decoder::open(pack, instructions)?, group_bytes, draft: None })
    }

    /// Lets the pack's draft network answer first, if it has one.
    pub fn with_draft(self, pack: &Pack, options: &Options) -> Result<Self> {
        Ok(Self { draft: draft::open(pack, options)?.map(Box::new), ..self })
    }

    /// Cuts a batch into the groups that are best tagged together. A long text is a group of its own.
    pub fn groups<'a, 'b>(&self, mut texts: &'a [&'b str]) -> impl Iterator<Item = &'a [&'b str]> {
        std::iter::from_fn(move || {
            let (mut count, mut bytes) = (0, 0);
            while count < texts.len() && bytes < self.group_bytes {
                bytes += texts[count].len() + TEXT_BYTES;
                count += 1;
            }
            texts.split_off(..count).filter(|group| !group.is_empty())
        })
    }

    /// One tagging for each text. No text's depends on the others.
    pub fn tag(&self, texts: &[&Scanned], hint: Option<usize>) -> Result<Vec<Tagging>> {
        let mut taggings = vec![Tagging::default(); texts.len()];
        if let Some(draft) = &self.draft {
            draft.tag_some(texts, hint, &mut taggings, |text, _| text.len() <= draft::LONGEST)?;
        }
        self.tag_some(texts, hint, &mut taggings, |_, drafted| !draft::is_sure(drafted, hint))?;
        Ok(taggings)
    }

    /// Replaces the taggings of the texts that are wanted.
    fn tag_some(
        &self,
        texts: &[&Scanned],
        hint: Option<usize>,
        taggings: &mut [Tagging],
        is_wanted: impl Fn(&Scanned, &Tagging) -> bool,
    ) -> Result<()> {
        let mut wanted = SmallVec::<[&Scanned; 64]>::new();
        let mut places = SmallVec::<[&mut Tagging; 64]>::new();
        for (&text, tagging) in texts.iter().zip(taggings) {
            if is_wanted(text, tagging) {
                tagging.flags.clear();
                wanted.push(text);
                places.push(tagging);
            }
        }
        // A host may call from a thread's exit handler, when the thread's variables are gone.
        let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let Scratch { network, decoder } = &mut *scratch;
        self.network.score(&wanted, hint, network, &mut |index, scores| {
            self.decoder.add(wanted[index], hint, scores, decoder, places[index])
        })?;
        if wanted.iter().all(|text| text.len() <= KEPT_SCRATCH_WORDS) {
            SCRATCH.try_with(|kept| kept.set(Some(scratch))).ok();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{MODEL, fused::Fused},
        text::Words,
    };

    /// Texts of every length up to 40 words, which covers every size of tile.
    #[test]
    fn every_set_of_instructions_gives_the_same_bits() {
        let text = "Dewi 0813 0000 2222, Jl. Cempaka No. 21 RT 3 RW 7, Kel. Dago, Kec. Coblong, Kota Bandung, Jawa Barat \
                    40135\n742 Maple Street Apt 4, Springfield, IL 62704\nLindenstraße 14, 50674 Köln, 東京都 1-2";
        let ends = Words::split(text).iter().map(|word| word.bytes.end).collect::<Vec<_>>();
        let texts: Vec<_> = ends.iter().map(|&end| Scanned::new(Words::split(&text[..end]), None)).collect();
        for name in ["id", "world"] {
            let pack = Pack::named(name).unwrap();
            let mut answers = Vec::new();
            for instructions in Instructions::available() {
                let network = Fused::read(&pack.section(MODEL).unwrap(), instructions).unwrap();
                let tagger =
                    Tagger::with_instructions(&pack, Model::Fused(network.into()), instructions).unwrap();
                let taggings = tagger.tag(&Vec::from_iter(&texts), None).unwrap();
                assert!(taggings.last().unwrap().spans.len() > 3);
                // A float prints with all of its bits.
                answers.push(format!("{taggings:?}"));
                assert!(answers[0] == answers[answers.len() - 1], "{name} on {}", instructions.name);
            }
        }
    }
}

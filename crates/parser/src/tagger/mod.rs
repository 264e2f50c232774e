//! Finds the labelled spans among a text's words.

mod countries;
pub mod delexicalize;
pub mod embeddings;
pub mod features;
mod lanes;
mod lattice;
pub mod lexicon;
pub mod tags;
#[cfg(feature = "transformers")]
pub mod transformer;
pub mod windows;
mod word_network;

use std::ops::Range;

use countries::Countries;
use lattice::Lattice;
use tags::Tags;
use word_network::WordNetwork;

use crate::{Error, Pack, Result, engine::Model, pack::Architecture, region::Scanned};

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
    /// An index into the pack's classes.
    pub class: Option<usize>,
}

impl Tagging {
    /// A byte from each part of its memory, for [`warm`](crate::pack::warm).
    pub fn sample(&self) -> impl Iterator<Item = u8> {
        self.spans.iter().map(|span| span.label as u8).chain(self.flags.first().map(|flags| flags.cut as u8))
    }
}

/// What a network computes for a group of texts.
#[derive(Default)]
pub struct Scores {
    /// For each word of each text, a score per tag and then the [`Flags`].
    pub words: Vec<f32>,
    /// For each text, a score per class.
    pub classes: Vec<f32>,
}

/// An architecture's way from words to scores.
pub trait Network: Send + Sync {
    /// Scores texts that all have the same number of words, one at least.
    /// `hint` is the class that the caller expects.
    fn score(&self, model: &dyn Model, texts: &[&Scanned], hint: Option<usize>) -> Result<Scores>;
}

pub struct Tagger {
    model: Box<dyn Model>,
    network: Box<dyn Network>,
    lattice: Lattice,
    tags: Tags,
    classes: usize,
    countries: Option<Countries>,
}

impl Tagger {
    pub fn open(pack: &Pack, model: Box<dyn Model>) -> Result<Self> {
        let network: Box<dyn Network> = match pack.manifest.architecture {
            Architecture::Compact | Architecture::BilstmCnnCrf => Box::new(WordNetwork::open(pack)?),
            #[cfg(feature = "transformers")]
            Architecture::Transformer => transformer::open(pack)?,
            #[cfg(not(feature = "transformers"))]
            Architecture::Transformer => {
                return Err(Error::Unavailable("this pack needs the `transformers` feature".into()));
            }
        };
        let tags = Tags::new(pack.manifest.labels.len());
        let classes = pack.manifest.classes.as_ref().map_or(0, |classes| classes.names.len());
        Ok(Self {
            model,
            network,
            lattice: Lattice::open(pack, tags)?,
            tags,
            classes,
            countries: Countries::new(&pack.manifest, tags),
        })
    }

    /// Tags texts that all have the same number of words.
    pub fn tag(&self, texts: &[&Scanned], hint: Option<usize>) -> Result<Vec<Tagging>> {
        let length = texts.first().map_or(0, |words| words.len());
        if length == 0 {
            return Ok(vec![Tagging::default(); texts.len()]);
        }
        let mut scores = self.network.score(&*self.model, texts, hint)?;
        let columns = self.tags.columns();
        if scores.words.len() != texts.len() * length * columns
            || scores.classes.len() != texts.len() * self.classes
        {
            return Err(Error::damaged("the graph's outputs do not fit the labels"));
        }
        if let (Some(countries), Some(hint)) = (&self.countries, hint) {
            for (words, scores) in texts.iter().zip(scores.words.chunks_mut(length * columns)) {
                countries.heed(hint, words, &mut scores[(length - 1) * columns..]);
            }
        }
        let mut workspace = lattice::Workspace::default();
        let taggings = scores.words.chunks(length * columns).enumerate().map(|(text, words)| {
            let (spans, confidence) = self.lattice.decode(words, &mut workspace);
            let flags = words.chunks(columns).map(|word| {
                let flags = &word[self.tags.count()..];
                Flags { cut: flags[0], lead: flags[1], trail: flags[2] }
            });
            let classes = &scores.classes[text * self.classes..][..self.classes];
            Tagging {
                spans,
                confidence,
                flags: flags.collect(),
                class: hint.or(argmax(classes.iter().copied())),
            }
        });
        Ok(taggings.collect())
    }
}

fn argmax(values: impl Iterator<Item = f32>) -> Option<usize> {
    values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

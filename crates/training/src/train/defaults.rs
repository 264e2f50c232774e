//! The recipe for a labelled file that comes without one, scaled to its size.

use alamat_parser::{
    pack::{Architecture, ClassKind},
    text::Words,
};
use toml::{Table, toml};

use super::channel::Pair;
use crate::corpus::read::Corpus;

/// With fewer rows, all are trained on: a tenth of them would tell nothing.
const FEWEST_TO_VALIDATE: usize = 100;
const MOST_HELD_OUT: f64 = 4000.0;
/// How many spans of a label must be cut off for the pack to learn to complete them.
const FEWEST_CUTS: usize = 200;
/// The compact tagger sees only a few words around each, and windows of one length make full batches.
const COMPACT_WINDOW: i64 = 64;

/// How a network starts.
#[derive(Clone, Copy)]
pub enum Start {
    Scratch(Architecture),
    /// From a pack that was trained before.
    Base,
}

pub struct Defaults<'a> {
    corpus: &'a Corpus,
    words: usize,
}

impl<'a> Defaults<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, words: corpus.examples.iter().map(|example| Words::split(&example.text).len()).sum() }
    }

    /// All but `[network]`. `path` is the file, and `validation` another to validate on.
    pub fn recipe(&self, start: Start, path: &str, validation: Option<&str>) -> Table {
        let rows = self.corpus.examples.len();
        let holds_out = validation.is_none() && rows >= FEWEST_TO_VALIDATE;
        let share = if holds_out { f64::min(0.1, MOST_HELD_OUT / rows as f64) } else { 0.0 };
        let mut sources = vec![toml! { name = "rows" path = path validation = share }];
        sources.extend(validation.map(|path| toml! { path = path validation = 1.0 }));
        let mut recipe = Table::new();
        match start {
            // The file says nothing against the base pack's other labels.
            Start::Base if !self.corpus.has_values => sources.iter_mut().for_each(|source| {
                source.insert("complete".into(), self.corpus.labels.clone().into());
            }),
            Start::Base => {}
            Start::Scratch(architecture) => recipe = self.tables(architecture),
        }
        recipe.extend(toml! { sources = sources training = (self.schedule(start)) });
        recipe
    }

    /// A recipe's `[training]`: about as many steps for a small file as for a large one.
    pub fn schedule(&self, start: Start) -> Table {
        // The words to see in all, the fewest and most epochs, and the learning rate.
        let (budget, fewest, most, rate) = match start {
            Start::Scratch(Architecture::Transformer) => (400_000, 3, 20, 1e-3),
            Start::Scratch(_) => (2_500_000, 5, 40, 3e-3),
            Start::Base => (100_000, 2, 8, 1e-4),
        };
        let epochs = (budget / self.words.max(1)).clamp(fewest, most) as i64;
        let batch_words = (self.words / 400).clamp(64, 1024) as i64;
        toml! { epochs = epochs patience = (3.max(epochs / 2)) batch_words = batch_words learning_rate = rate }
    }

    fn tables(&self, architecture: Architecture) -> Table {
        let mut recipe = Table::new();
        if architecture == Architecture::Transformer {
            recipe.extend(toml! { features = { cased = (self.has_natural_case()) } });
        } else if self.corpus.labels.len() <= alamat_parser::tagger::lexicon::Entry::LABELS {
            recipe.insert("lexicon".into(), Table::new().into());
        }
        if architecture == Architecture::Compact {
            recipe.extend(toml! { window = COMPACT_WINDOW });
        }
        if let Some(kind) = self.corpus.class_kind {
            let kind = if kind == ClassKind::Country { "country" } else { "intent" };
            recipe.extend(toml! { classes = { kind = kind } });
        }
        let labels: Vec<String> =
            self.corpus.labels.iter().filter(|label| self.is_often_cut(label)).cloned().collect();
        if !labels.is_empty() {
            let counts = vec![1; alamat_parser::repair::evidence::CONTEXTS];
            let min_counts: Table =
                labels.iter().map(|label| (label.clone(), counts.clone().into())).collect();
            recipe.extend(
                toml! { repair = { labels = labels, min_word_count = 1.0, min_counts = min_counts } },
            );
        }
        recipe
    }

    /// Whether nearly every text has both capitals and small letters, as those that encoders learn from do.
    fn has_natural_case(&self) -> bool {
        let texts = self.corpus.examples.iter().map(|example| &example.text);
        let mixed =
            texts.filter(|text| text.contains(char::is_uppercase) && text.contains(char::is_lowercase));
        10 * mixed.count() >= 9 * self.corpus.examples.len()
    }

    fn is_often_cut(&self, label: &str) -> bool {
        let spans = self
            .corpus
            .examples
            .iter()
            .flat_map(|example| example.spans.iter().map(move |span| (example, span)));
        let cut = spans.filter(|(example, span)| {
            span.label == label && span.value.is_some() && {
                let words = Words::split(&example.text);
                Pair::new(example, &words, span)
                    .is_some_and(|pair| pair.iter().any(|(word, full)| full != words.folded(word)))
            }
        });
        cut.count() >= FEWEST_CUTS
    }
}

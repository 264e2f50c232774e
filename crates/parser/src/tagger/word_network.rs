//! The networks that read one feature vector per word: the compact tagger and BiLSTM-CNN-CRF.

use super::{
    Network, Scores,
    embeddings::Embeddings,
    features::{self, Features},
    tags::Tags,
    windows,
};
use crate::{
    Error, Pack, Result,
    engine::{Data, Input, Model},
    pack::Architecture,
    region::Scanned,
};

pub struct WordNetwork {
    features: Features,
    embeddings: Embeddings,
    reads_characters: bool,
    window: usize,
    columns: usize,
    has_classes: bool,
}

impl WordNetwork {
    pub fn open(pack: &Pack) -> Result<Self> {
        let manifest = &pack.manifest;
        Ok(Self {
            features: Features::open(pack)?,
            embeddings: Embeddings::open(pack)?,
            reads_characters: manifest.architecture == Architecture::BilstmCnnCrf,
            window: manifest.window,
            columns: Tags::new(manifest.labels.len()).columns(),
            has_classes: manifest.classes.is_some(),
        })
    }

    /// Runs the graph on the same words of each text.
    fn run(
        &self,
        model: &dyn Model,
        texts: &[&Scanned],
        keys: &[features::Keys],
        seen: std::ops::Range<usize>,
    ) -> Result<Scores> {
        let mut vectors = Vec::with_capacity(texts.len() * seen.len() * Embeddings::WIDTH);
        let mut characters = Vec::new();
        // A window is of one text, and otherwise all the words of all the texts are seen.
        self.embeddings.append(&keys[seen.start..][..texts.len() * seen.len()], &mut vectors);
        for words in texts.iter().filter(|_| self.reads_characters) {
            characters.extend(
                seen.clone().flat_map(|word| features::characters(words.folded(word))).map(i64::from),
            );
        }
        let inputs = [
            Input {
                name: "vectors",
                shape: &[texts.len(), seen.len(), Embeddings::WIDTH],
                data: Data::Floats(&vectors),
            },
            Input {
                name: "characters",
                shape: &[texts.len(), seen.len(), features::CHARACTERS],
                data: Data::Integers(&characters),
            },
        ];
        let mut outputs = [Vec::new(), Vec::new()];
        model.run(
            &inputs[..1 + usize::from(self.reads_characters)],
            &mut outputs[..1 + usize::from(self.has_classes)],
        )?;
        let [words, classes] = outputs;
        Ok(Scores { words, classes })
    }
}

impl Network for WordNetwork {
    fn score(&self, model: &dyn Model, texts: &[&Scanned], hint: Option<usize>) -> Result<Scores> {
        let length = texts[0].len();
        let mut keys = Vec::with_capacity(texts.len() * length);
        for words in texts {
            self.features.append(words, hint, &mut keys);
        }
        if length <= self.window {
            return self.run(model, texts, &keys, 0..length);
        }
        let mut all = Scores::default();
        for (text, keys) in texts.chunks(1).zip(keys.chunks(length)) {
            let mut classes = Vec::new();
            for window in windows::cover(length, self.window) {
                let scores = self.run(model, text, keys, window.seen.clone())?;
                let kept = scores.words.get((window.kept.start - window.seen.start) * self.columns..);
                let kept = kept.and_then(|rest| rest.get(..window.kept.len() * self.columns));
                all.words.extend(kept.ok_or_else(|| Error::damaged("the graph's output is too short"))?);
                classes.resize(scores.classes.len(), 0.0);
                classes.iter_mut().zip(scores.classes).for_each(|(sum, score)| *sum += score);
            }
            all.classes.extend(classes);
        }
        Ok(all)
    }
}

//! The networks that read one feature vector per word: the compact tagger and BiLSTM-CNN-CRF.

use std::ops::Range;

use super::{
    Network, Scores, Sink,
    embeddings::{Embeddings, Sum},
    features::{self, Features, Keys, Scene},
    tags::Tags,
    windows,
};
use crate::{
    Error, Pack, Result,
    engine::{Data, Graph, Input, Model, fused},
    pack::Architecture,
    region::Scanned,
    simd::Instructions,
};

/// How many words go to a graph at once: enough to hide a call's cost, few enough for the cache.
const BATCH_WORDS: usize = 512;

pub struct WordNetwork {
    model: Model,
    features: Features,
    embeddings: Embeddings,
    reads_characters: bool,
    window: usize,
    columns: usize,
    classes: usize,
}

/// The way of one batch through the network.
#[derive(Default)]
pub struct Scratch {
    keys: Vec<Keys>,
    sums: Vec<Sum>,
    fused: fused::Scratch,
    /// The scores of the words and of the classes.
    outputs: [Vec<f32>; 2],
}

impl WordNetwork {
    pub fn open(pack: &Pack, model: Model, instructions: Instructions) -> Result<Self> {
        let manifest = &pack.manifest;
        let (columns, classes) = (Tags::new(manifest.labels.len()).columns(), manifest.class_count());
        if matches!(&model, Model::Fused(fused) if fused.shape() != [Embeddings::WIDTH, columns, classes]) {
            return Err(Error::misfit());
        }
        Ok(Self {
            model,
            features: Features::open(pack)?,
            embeddings: Embeddings::open(pack, instructions.level)?,
            reads_characters: manifest.architecture == Architecture::BilstmCnnCrf,
            window: manifest.window,
            columns,
            classes,
        })
    }

    /// Scores one text, a window at a time.
    fn score_text(
        &self,
        index: usize,
        text: &Scanned,
        hint: Option<usize>,
        scratch: &mut Scratch,
        sink: Sink,
    ) -> Result<()> {
        let mut scene = Scene::default();
        for windows::Window { seen, kept } in windows::cover(text.len(), self.window) {
            scratch.keys.clear();
            self.features.append_window(text, seen.clone(), hint, &mut scene, &mut scratch.keys);
            self.run(&[text], seen.clone(), scratch)?;
            let [words, classes] = &scratch.outputs;
            let words = &words[(kept.start - seen.start) * self.columns..][..kept.len() * self.columns];
            sink(index, Scores { words, classes })?;
        }
        Ok(())
    }

    /// A call of a general engine costs as much as a text, so texts of one length share one, unpadded.
    fn score_by_length(
        &self,
        texts: &[&Scanned],
        hint: Option<usize>,
        scratch: &mut Scratch,
        sink: Sink,
    ) -> Result<()> {
        let mut order: Vec<usize> = (0..texts.len()).collect();
        order.sort_unstable_by_key(|&index| texts[index].len());
        for equals in order.chunk_by(|&a, &b| texts[a].len() == texts[b].len()) {
            let length = texts[equals[0]].len();
            if length == 0 || length > self.window {
                for &index in equals {
                    self.score_text(index, texts[index], hint, scratch, sink)?;
                }
                continue;
            }
            for indices in equals.chunks(BATCH_WORDS.div_ceil(length)) {
                let batch: Vec<&Scanned> = indices.iter().map(|&index| texts[index]).collect();
                scratch.keys.clear();
                for text in &batch {
                    self.features.append(text, hint, &mut scratch.keys);
                }
                self.run(&batch, 0..length, scratch)?;
                let [words, classes] = &scratch.outputs;
                for (row, words) in words.chunks(length * self.columns).enumerate() {
                    sink(
                        indices[row],
                        Scores { words, classes: &classes[row * self.classes..][..self.classes] },
                    )?;
                }
            }
        }
        Ok(())
    }

    /// From the keys of the same words of each text to their scores. The fused pass takes one text.
    fn run(&self, texts: &[&Scanned], seen: Range<usize>, scratch: &mut Scratch) -> Result<()> {
        let Scratch { keys, sums, fused, outputs } = scratch;
        self.embeddings.sum(keys, sums);
        match &self.model {
            Model::Fused(network) => network.run(sums, self.embeddings.scale, fused, outputs),
            Model::Graph(graph) => self.run_graph(&**graph, texts, seen, sums, outputs)?,
        }
        Ok(())
    }

    fn run_graph(
        &self,
        graph: &dyn Graph,
        texts: &[&Scanned],
        seen: Range<usize>,
        sums: &[Sum],
        outputs: &mut [Vec<f32>; 2],
    ) -> Result<()> {
        let scale = self.embeddings.scale;
        let vectors: Vec<f32> = sums.as_flattened().iter().map(|&sum| f32::from(sum) * scale).collect();
        let mut characters = Vec::new();
        if self.reads_characters {
            for text in texts {
                for word in seen.clone() {
                    characters.extend(features::characters(text.folded(word)).map(i64::from));
                }
            }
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
        outputs[1].clear();
        graph.run(
            &inputs[..1 + usize::from(self.reads_characters)],
            &mut outputs[..1 + usize::from(self.classes > 0)],
        )?;
        let fits = outputs[0].len() == texts.len() * seen.len() * self.columns
            && outputs[1].len() == texts.len() * self.classes;
        if fits { Ok(()) } else { Err(Error::misfit()) }
    }
}

impl Network for WordNetwork {
    fn score(
        &self,
        texts: &[&Scanned],
        hint: Option<usize>,
        scratch: &mut Scratch,
        sink: Sink,
    ) -> Result<()> {
        if let Model::Graph(_) = self.model {
            return self.score_by_length(texts, hint, scratch, sink);
        }
        for (index, text) in texts.iter().enumerate() {
            self.score_text(index, text, hint, scratch, sink)?;
        }
        Ok(())
    }
}

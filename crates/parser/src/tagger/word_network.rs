//! The networks that read one feature vector per word: the compact tagger and BiLSTM-CNN-CRF.

use std::ops::Range;

use smallvec::SmallVec;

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
    sort,
};

/// How many words go to a graph at once: enough to hide a call's cost, few enough for the cache.
const GRAPH_WORDS: usize = 512;
/// The same for the fused pass, whose activations then share the first cache with one layer's weights.
const FUSED_WORDS: usize = 48;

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

    /// Scores a long text, a window at a time.
    fn score_windows(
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
            self.run(&[text], seen.start, &[seen.len()], scratch)?;
            let [words, classes] = &scratch.outputs;
            let words = &words[(kept.start - seen.start) * self.columns..][..kept.len() * self.columns];
            sink(index, Scores { words, classes })?;
        }
        Ok(())
    }

    /// Scores some texts, of which none is empty or longer than a window, together.
    fn score_batch(
        &self,
        texts: &[&Scanned],
        indices: &[usize],
        hint: Option<usize>,
        scratch: &mut Scratch,
        sink: Sink,
    ) -> Result<()> {
        let batch: SmallVec<[&Scanned; 16]> = indices.iter().map(|&index| texts[index]).collect();
        let lengths: SmallVec<[usize; 16]> = batch.iter().map(|text| text.len()).collect();
        scratch.keys.clear();
        self.features.append(&batch, hint, &mut scratch.keys);
        self.run(&batch, 0, &lengths, scratch)?;
        let [mut all_words, mut all_classes] = scratch.outputs.each_ref().map(Vec::as_slice);
        for (&index, length) in indices.iter().zip(&lengths) {
            let (words, classes);
            (words, all_words) = all_words.split_at(length * self.columns);
            (classes, all_classes) = all_classes.split_at(self.classes);
            sink(index, Scores { words, classes })?;
        }
        Ok(())
    }

    /// From the keys of each text's words, so many from `first` on, to their scores.
    fn run(&self, texts: &[&Scanned], first: usize, lengths: &[usize], scratch: &mut Scratch) -> Result<()> {
        let Scratch { keys, sums, fused, outputs } = scratch;
        self.embeddings.sum(keys, sums);
        match &self.model {
            Model::Fused(network) => network.run(sums, self.embeddings.scale, lengths, fused, outputs),
            Model::Graph(graph) => {
                self.run_graph(&**graph, texts, first..first + lengths[0], sums, outputs)?
            }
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
        let mut short = SmallVec::<[usize; 64]>::new();
        for (index, text) in texts.iter().enumerate() {
            if text.len() > self.window {
                self.score_windows(index, text, hint, scratch, sink)?;
            } else if !text.is_empty() {
                short.push(index);
            }
        }
        // A graph needs texts of one length, and they make the fused pass's loops predictable.
        sort::by_key(&mut short, |&index| texts[index].len() as u64);
        let is_graph = matches!(self.model, Model::Graph(_));
        let (mut start, mut words) = (0, 0);
        for (at, &index) in short.iter().enumerate() {
            words += texts[index].len();
            let is_full = words >= if is_graph { GRAPH_WORDS } else { FUSED_WORDS };
            if is_full
                || short.get(at + 1).is_none_or(|&next| is_graph && texts[next].len() != texts[index].len())
            {
                self.score_batch(texts, &short[start..=at], hint, scratch, sink)?;
                (start, words) = (at + 1, 0);
            }
        }
        Ok(())
    }
}

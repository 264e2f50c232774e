//! Feeds the compact tagger to an accelerator, which compiles a graph for each shape it is given.
//!
//! Texts are padded into tiles of a few fixed shapes. The graph's `mask` hides the padding.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;

use super::session::{Plan, Sessions};
use crate::{
    Error, Result,
    engine::{Data, Graph, Input},
};

/// The words of the narrowest tile, which most addresses fit.
const NARROWEST: usize = 16;
/// The words of a tile for several texts, padding included.
const TILE_WORDS: usize = 1024;

pub struct Tiles {
    plan: Plan,
    compiled: Mutex<BTreeMap<[usize; 2], Arc<Sessions>>>,
}

impl Tiles {
    /// Compiles the tile for one address at once, so that a provider that cannot work fails here.
    pub fn new(plan: Plan) -> Result<Self> {
        let tiles = Self { plan, compiled: Mutex::default() };
        tiles.sessions([1, NARROWEST])?;
        Ok(tiles)
    }

    fn sessions(&self, shape: [usize; 2]) -> Result<Arc<Sessions>> {
        let mut compiled = self.compiled.lock();
        if let Some(sessions) = compiled.get(&shape) {
            return Ok(sessions.clone());
        }
        let sessions = Arc::new(Sessions::new(Plan { shape: Some(shape), ..self.plan.clone() })?);
        compiled.insert(shape, sessions.clone());
        Ok(sessions)
    }
}

impl Graph for Tiles {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        let &[Input { name, shape: &[texts, words, width], data: Data::Floats(vectors) }] = inputs else {
            return Err(Error::engine("only the compact tagger's input can be padded"));
        };
        let tile_words = words.next_power_of_two().max(NARROWEST);
        let tile_texts = if texts == 1 { 1 } else { TILE_WORDS.div_ceil(tile_words) };
        let sessions = self.sessions([tile_texts, tile_words])?;
        let mut results = vec![Vec::new(); outputs.len()];
        outputs.iter_mut().for_each(Vec::clear);
        for tile in vectors.chunks(tile_texts * words * width) {
            let mut padded = vec![0.0; tile_texts * tile_words * width];
            for (line, text) in padded.chunks_mut(tile_words * width).zip(tile.chunks(words * width)) {
                line[..text.len()].copy_from_slice(text);
            }
            let mask: Vec<f32> =
                (0..tile_texts * tile_words).map(|at| f32::from(at % tile_words < words)).collect();
            let inputs = [
                Input { name, shape: &[tile_texts, tile_words, width], data: Data::Floats(&padded) },
                Input { name: "mask", shape: &[tile_texts, 1, 1, tile_words], data: Data::Floats(&mask) },
            ];
            sessions.run(&inputs, &mut results)?;
            // The first output has a row for each word, and the others one for each text.
            for (index, (output, result)) in outputs.iter_mut().zip(&results).enumerate() {
                let line = result.len() / tile_texts;
                let kept = if index == 0 { line / tile_words * words } else { line };
                (0..tile.len() / (words * width))
                    .for_each(|text| output.extend(&result[text * line..][..kept]));
            }
        }
        Ok(())
    }
}

//! A recipe's pretrained encoder: its tokenizer, and its pieces as arrays for Python.

use std::{fs, path::Path};

use alamat_parser::tagger::transformer::{self, Settings, Splitter, Window};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{python::Python, recipe::Recipe};
use crate::{PackWriter, corpus::Folders};

/// The room that a word has for its pieces and the punctuation after it. The rest is not trained on.
pub const SLOT: usize = 20;
const LONGEST_WINDOW: usize = 512;

/// What matters here of an encoder's `config.json`.
#[derive(Deserialize)]
pub struct Config {
    max_position_embeddings: Option<usize>,
}

impl Config {
    /// The most pieces that it reads at once. RoBERTa counts two positions that it does not use.
    pub fn window(&self) -> usize {
        self.max_position_embeddings.map_or(LONGEST_WINDOW, |positions| LONGEST_WINDOW.min(positions / 8 * 8))
    }
}

pub struct Encoder {
    /// Its name on Hugging Face, or its folder.
    pub name: String,
    pub splitter: Splitter,
    pub window: usize,
    tokenizer: Vec<u8>,
    settings: Settings,
}

impl Encoder {
    pub fn fetch(
        name: &str,
        recipe: &Recipe,
        folders: &Folders,
        python: &Python,
        work: &Path,
    ) -> Result<Self> {
        let folder = Some(folders.resolve(name)).filter(|folder| folder.is_dir());
        let name = folder.map_or_else(|| name.to_owned(), |folder| folder.display().to_string());
        python.run("encoder", &[name.as_ref(), work.as_ref()])?;
        let config: Config = serde_json::from_slice(&fs::read(work.join("config.json"))?)?;
        let window = recipe.window.map_or(config.window(), |window| window.min(config.window()));
        ensure!(window >= 8, "{name}: a window of {window} pieces is too short");
        let tokenizer = fs::read(work.join("tokenizer.json"))?;
        let settings = Settings { lowercase: !recipe.features.cased, line_breaks: true };
        let splitter = Splitter::new(&tokenizer, settings).context(name.clone())?;
        Ok(Self { name, splitter, window, tokenizer, settings })
    }

    /// Adds the sections that a transformer pack splits words with.
    pub fn add_to(&self, pack: &mut PackWriter) {
        pack.set(transformer::TOKENIZER, self.tokenizer.clone());
        pack.set_json(transformer::SETTINGS, &self.settings);
    }
}

/// A window's ids, dealt out to its words and padded with -1, and where in its slot each word starts.
/// Only the first word has ids before its own.
pub fn slots(window: &Window) -> (Vec<[i32; SLOT]>, Vec<u8>) {
    let lead = window.firsts[0].min(SLOT / 2);
    let mut slots = vec![[-1; SLOT]; window.firsts.len()];
    let ends = window.firsts[1..].iter().copied().chain([window.ids.len()]);
    for (word, ((slot, &first), end)) in slots.iter_mut().zip(&window.firsts).zip(ends).enumerate() {
        let ids = window.ids[..if word == 0 { lead } else { 0 }].iter().chain(&window.ids[first..end]);
        slot.iter_mut().zip(ids).for_each(|(place, &id)| *place = id as i32);
    }
    let mut firsts = vec![0; slots.len()];
    firsts[0] = lead as u8;
    (slots, firsts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slots_hold_the_window_in_order() {
        let window = Window { ids: (10..18).collect(), words: 0..3, firsts: vec![2, 3, 6], kept: 0..3 };
        let (slots, firsts) = slots(&window);
        assert!(slots.iter().flatten().copied().filter(|&id| id >= 0).eq(10..18));
        let starts = slots.iter().zip(firsts).map(|(slot, first)| slot[usize::from(first)]);
        assert_eq!(starts.collect::<Vec<_>>(), [12, 13, 16]);
    }
}

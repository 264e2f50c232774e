//! The networks that read word pieces: BERT and its family.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tokenizers::Tokenizer;

use super::{Network, Scores, Sink, tags::Tags, windows, word_network::Scratch};
use crate::{
    Error, Pack, Result,
    engine::{Data, Graph, Input},
    region::Scanned,
    text::Words,
};

/// The section with the encoder's `tokenizer.json`.
pub const TOKENIZER: &str = "tokenizer";
/// The section with the [`Settings`].
pub const SETTINGS: &str = "pieces";
/// The most marks of punctuation that the encoder sees between two words.
const GAP_MARKS: usize = 4;

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Settings {
    pub lowercase: bool,
    /// Whether the encoder was trained to read its closing token as a line break.
    pub line_breaks: bool,
}

/// Splits words into the pieces that an encoder reads.
pub struct Splitter {
    tokenizer: Tokenizer,
    settings: Settings,
    /// The tokens around every window, such as `[CLS]` and `[SEP]`.
    open: u32,
    close: u32,
}

/// The pieces of one text, without the tokens around them.
pub struct Pieces {
    pub ids: Vec<u32>,
    /// Each word's pieces. Its scores are those of the first.
    pub words: Vec<Range<usize>>,
}

/// What an encoder reads at once.
pub struct Window {
    /// With the opening and closing tokens.
    pub ids: Vec<u32>,
    /// The words that start in the window, and where among `ids` each does.
    pub words: Range<usize>,
    pub firsts: Vec<usize>,
    /// The words whose scores count. These tile the text.
    pub kept: Range<usize>,
}

impl Splitter {
    pub fn new(tokenizer_json: &[u8], settings: Settings) -> Result<Self> {
        let mut tokenizer = Tokenizer::from_bytes(tokenizer_json).map_err(unusable)?;
        tokenizer.with_padding(None).with_truncation(None).map_err(unusable)?;
        match *tokenizer.encode("", true).map_err(unusable)?.get_ids() {
            [open, close] => Ok(Self { tokenizer, settings, open, close }),
            _ => Err(unusable("it does not put one token before a text and one after, as BERT's does")),
        }
    }

    /// The id that fills a short row.
    pub fn padding(&self) -> u32 {
        ["[PAD]", "<pad>"].iter().find_map(|token| self.tokenizer.token_to_id(token)).unwrap_or(0)
    }

    /// Each word and each mark is split on its own, so that no piece lies in two words.
    pub fn split(&self, words: &Words) -> Result<Pieces> {
        let mut pieces = Pieces { ids: Vec::new(), words: Vec::with_capacity(words.len()) };
        let mut done = 0;
        for (index, word) in words.iter().enumerate() {
            self.append_gap(&words.text[done..word.bytes.start], &mut pieces.ids)?;
            let start = pieces.ids.len();
            self.append(words.typed(index), &mut pieces.ids)?;
            if pieces.ids.len() == start {
                // The tokenizer cleaned the word away, and it still needs a place for its scores.
                pieces.ids.push(self.close);
            }
            pieces.words.push(start..pieces.ids.len());
            done = word.bytes.end;
        }
        self.append_gap(words.text[done..].trim_end(), &mut pieces.ids)?;
        Ok(pieces)
    }

    fn append_gap(&self, gap: &str, ids: &mut Vec<u32>) -> Result<()> {
        let gap = if ids.is_empty() { gap.trim_start() } else { gap };
        let is_mark = |mark: &char| !mark.is_whitespace() || (*mark == '\n' && self.settings.line_breaks);
        let mut marks: Vec<char> = gap.chars().filter(is_mark).collect();
        marks.dedup();
        for mark in marks.into_iter().take(GAP_MARKS) {
            match mark {
                '\n' => ids.push(self.close),
                _ => self.append(mark.encode_utf8(&mut [0; 4]), ids)?,
            }
        }
        Ok(())
    }

    fn append(&self, token: &str, ids: &mut Vec<u32>) -> Result<()> {
        // The space tells SentencePiece and byte-level tokenizers that a word starts.
        let token = format!(" {token}");
        let token = if self.settings.lowercase { token.to_lowercase() } else { token };
        ids.extend(self.tokenizer.encode_fast(token, false).map_err(unusable)?.get_ids());
        Ok(())
    }

    /// Overlapping windows of at most `size` tokens, each with a word that counts.
    pub fn windows<'a>(&'a self, pieces: &'a Pieces, size: usize) -> impl Iterator<Item = Window> + 'a {
        let starting_in = |range: &Range<usize>| {
            let before = |piece| pieces.words.partition_point(|word| word.start < piece);
            before(range.start)..before(range.end)
        };
        let windows =
            windows::cover(pieces.ids.len(), size - 2).map(move |windows::Window { seen, kept }| {
                let words = starting_in(&seen);
                Window {
                    ids: [&[self.open], &pieces.ids[seen.clone()], &[self.close]].concat(),
                    firsts: pieces.words[words.clone()]
                        .iter()
                        .map(|word| word.start - seen.start + 1)
                        .collect(),
                    words,
                    kept: starting_in(&kept),
                }
            });
        windows.filter(|window| !window.kept.is_empty())
    }
}

fn unusable(cause: impl std::fmt::Display) -> Error {
    Error::InvalidArgument(format!("the tokenizer cannot be used: {cause}"))
}

pub(super) struct Transformer {
    graph: Box<dyn Graph>,
    splitter: Splitter,
    window: usize,
    columns: usize,
    classes: usize,
}

impl Transformer {
    pub fn open(pack: &Pack, graph: Box<dyn Graph>) -> Result<Self> {
        let manifest = &pack.manifest;
        Ok(Self {
            graph,
            splitter: Splitter::new(&pack.section(TOKENIZER)?, pack.json(SETTINGS)?)
                .map_err(Error::damaged)?,
            window: manifest.window,
            columns: Tags::new(manifest.labels.len()).columns(),
            classes: manifest.class_count(),
        })
    }
}

impl Network for Transformer {
    /// Windows run one at a time: an int8 graph scales its activations by the whole input, so a
    /// text's result would otherwise depend on its neighbours in a batch.
    fn score(&self, texts: &[&Scanned], _hint: Option<usize>, _: &mut Scratch, sink: Sink) -> Result<()> {
        let (mut outputs, mut words) = ([Vec::new(), Vec::new()], Vec::new());
        for (index, text) in texts.iter().enumerate() {
            for window in self.splitter.windows(&self.splitter.split(text)?, self.window) {
                let ids: Vec<i64> = window.ids.into_iter().map(i64::from).collect();
                let input = Input { name: "pieces", shape: &[1, ids.len()], data: Data::Integers(&ids) };
                self.graph.run(&[input], &mut outputs[..1 + usize::from(self.classes > 0)])?;
                if outputs[0].len() != ids.len() * self.columns {
                    return Err(Error::misfit());
                }
                words.clear();
                for first in &window.firsts[window.kept.start - window.words.start..][..window.kept.len()] {
                    words.extend(&outputs[0][first * self.columns..][..self.columns]);
                }
                sink(index, Scores { words: &words, classes: &outputs[1] })?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VOCABULARY: [&str; 9] = ["[UNK]", "[CLS]", "[SEP]", "ma", "##war", "rt", "5", ".", "cafe"];

    fn splitter(line_breaks: bool) -> Splitter {
        let vocabulary: serde_json::Map<_, _> =
            VOCABULARY.iter().enumerate().map(|(id, piece)| (piece.to_string(), id.into())).collect();
        let json = serde_json::json!({
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 2], "cls": ["[CLS]", 1]},
            "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                      "max_input_chars_per_word": 100, "vocab": vocabulary},
        });
        Splitter::new(json.to_string().as_bytes(), Settings { lowercase: true, line_breaks }).unwrap()
    }

    #[test]
    fn each_word_has_its_own_pieces() {
        let words = Words::split("\nMawar....\r\n\r\nRT5 ?\n");
        let pieces = splitter(true).split(&words).unwrap();
        let names: Vec<_> = pieces.ids.iter().map(|&id| VOCABULARY[id as usize]).collect();
        assert_eq!(names, ["ma", "##war", ".", "[SEP]", "rt", "5", "[UNK]"]);
        assert_eq!(pieces.words, [0..2, 4..5, 5..6]);
        assert!(!splitter(false).split(&words).unwrap().ids.contains(&2));
    }

    /// Gives each piece its own id as its every score.
    struct Echo;

    impl Graph for Echo {
        fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
            let Data::Integers(ids) = inputs[0].data else { panic!("pieces are integers") };
            assert!(ids.len() <= 16);
            outputs[0] = ids.iter().map(|&id| id as f32).collect();
            Ok(())
        }
    }

    #[test]
    fn every_word_of_a_long_text_is_scored_once_from_its_first_piece() {
        let network = Transformer {
            graph: Box::new(Echo),
            splitter: splitter(true),
            window: 16,
            columns: 1,
            classes: 0,
        };
        for count in 1..40 {
            let text = "mawar. rt 5\ncafe ".repeat(count);
            let (text, mut all) = (Scanned::new(Words::split(&text), None), Vec::new());
            let mut collect = |_, scores: Scores| {
                all.extend_from_slice(scores.words);
                Ok(())
            };
            network.score(&[&text], None, &mut Scratch::default(), &mut collect).unwrap();
            assert_eq!(all, [3.0, 5.0, 6.0, 8.0].repeat(count));
        }
    }
}

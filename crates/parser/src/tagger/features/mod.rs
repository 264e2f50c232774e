//! What the network is told about each word. Training and parsing share this code, and packs store
//! its hashes: a change here is a change of the pack format.

mod names;
mod spelling;

use std::ops::Range;

use names::Names;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::lexicon::Lexicon;
use crate::{
    Pack, Result,
    region::{Scanned, WordMap},
    text::{self, Gap, Kind, Word, Words, combine},
};

/// The section with the [`Settings`].
pub const SETTINGS: &str = "features";

/// The things that can be said of a word.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Word,
    /// The word with the one before it.
    Bigram,
    ShortPrefix,
    LongPrefix,
    Suffix,
    /// Its kind, length and alphabet, and its letter case in a cased pack.
    Shape,
    GapBefore,
    GapAfter,
    /// How far it is from either end of the text.
    Position,
    /// The first word after the last comma or line break.
    Head,
    /// The last word that a colon followed.
    Key,
    /// The last of the pack's cue words, however far back.
    Cue,
    /// The class that the caller expects, or that the word is its very name.
    Hint,
    /// The labels that the word is known to take.
    KnownWord,
    /// The longest known name that starts at the word, ends at it, or covers it.
    NameStart,
    NameEnd,
    NameCover,
    /// The same for the names of regions.
    RegionStart,
    RegionEnd,
    RegionCover,
}

impl Slot {
    pub const ALL: [Self; SLOTS] = {
        use Slot::*;
        [
            Word,
            Bigram,
            ShortPrefix,
            LongPrefix,
            Suffix,
            Shape,
            GapBefore,
            GapAfter,
            Position,
            Head,
            Key,
            Cue,
            Hint,
            KnownWord,
            NameStart,
            NameEnd,
            NameCover,
            RegionStart,
            RegionEnd,
            RegionCover,
        ]
    };

    /// The key of this slot with this value.
    pub fn key(self, value: u64) -> u64 {
        combine(combine(self as u64 + 1, value), 0)
    }
}

pub const SLOTS: usize = Slot::RegionCover as usize + 1;

/// The slots whose embeddings are summed: identity, spelling, layout, and what the lists know.
pub const GROUPS: [Range<usize>; 4] = [
    0..Slot::ShortPrefix as usize,
    Slot::ShortPrefix as usize..Slot::GapBefore as usize,
    Slot::GapBefore as usize..Slot::KnownWord as usize,
    Slot::KnownWord as usize..SLOTS,
];

/// A word's key for each slot; 0 where the slot has nothing to say.
pub type Keys = [u64; SLOTS];

/// The bytes of a word that a character network reads.
pub const CHARACTERS: usize = 14;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether letter case is evidence. Without it, any case gives the same answer.
    pub cased: bool,
    /// Words that set the scene for all that follows them, such as "sender".
    pub cues: Vec<String>,
}

#[derive(Clone)]
pub struct Features {
    cased: bool,
    cues: WordMap<()>,
    classes: Vec<u64>,
    pub lexicon: Option<Lexicon>,
}

impl Features {
    pub fn open(pack: &Pack) -> Result<Self> {
        let settings: Settings = pack.json(SETTINGS)?;
        // A cue of several words is no word's.
        let cues: Vec<String> =
            settings.cues.iter().map(|cue| text::fold(cue)).filter(|cue| !cue.contains(' ')).collect();
        Ok(Self {
            cased: settings.cased,
            cues: WordMap::of(&cues.join(" ")),
            classes: pack.manifest.class_hashes(),
            lexicon: Lexicon::open(pack)?,
        })
    }

    /// Appends the keys of each word of some texts.
    pub fn append(&self, texts: &[&Scanned], hint: Option<usize>, keys: &mut Vec<Keys>) {
        let first = keys.len();
        for text in texts {
            self.append_own(text, 0..text.len(), hint, &mut Scene::default(), keys);
        }
        let words: SmallVec<[&[Word]; 16]> = texts.iter().map(|text| &text[..]).collect();
        self.mark_known(&words, &mut keys[first..]);
    }

    /// Appends the keys of some words. A text's windows come in order, and share one `scene`.
    /// A name that crosses the window's edge is left out.
    pub fn append_window(
        &self,
        text: &Scanned,
        window: Range<usize>,
        hint: Option<usize>,
        scene: &mut Scene,
        keys: &mut Vec<Keys>,
    ) {
        let first = keys.len();
        self.append_own(text, window.clone(), hint, scene, keys);
        self.mark_known(&[&text[window]], &mut keys[first..]);
    }

    /// Appends the keys that need no lexicon.
    fn append_own(
        &self,
        text: &Scanned,
        window: Range<usize>,
        hint: Option<usize>,
        scene: &mut Scene,
        keys: &mut Vec<Keys>,
    ) {
        let first = keys.len();
        keys.resize(first + window.len(), [0; SLOTS]);
        let keys = &mut keys[first..];
        while scene.word < window.start {
            self.pass(text, spelling::shape(text, scene.word, self.cased, false), scene);
        }
        let mut scene = *scene;
        let is_ascii = window.len() == text.len() && text.is_ascii();
        for keys in keys.iter_mut() {
            let shape = spelling::shape(text, scene.word, self.cased, is_ascii);
            spelling::mark(text, &scene, shape, is_ascii, keys);
            self.layout(text, &scene, hint, keys);
            self.pass(text, shape, &mut scene);
        }
        mark_regions(text, window, keys);
    }

    fn mark_known(&self, texts: &[&[Word]], keys: &mut [Keys]) {
        let Some(lexicon) = &self.lexicon else { return };
        let mut codes = SmallVec::<[u64; 128]>::from_elem(0, keys.len());
        let mut names = Names::new(keys.len());
        lexicon.look_up(
            texts,
            |word, entry| codes[word] = entry.code() + 1,
            |name, entry| names.add(name, entry.code()),
        );
        for (keys, &code) in keys.iter_mut().zip(&codes) {
            set(keys, Slot::KnownWord, code);
        }
        names.mark([Slot::NameStart, Slot::NameEnd, Slot::NameCover], keys);
    }

    /// Moves the scene past its word.
    fn pass(&self, words: &Words, shape: u64, scene: &mut Scene) {
        let word = &words[scene.word];
        scene.previous = match word.kind {
            Kind::Digits => shape,
            Kind::Letters | Kind::Glyph => word.hash,
        };
        if word.after.separates() {
            scene.head = 0;
        } else if scene.head == 0 {
            scene.head = Slot::Head.key(word.hash);
        }
        if word.after.has(Gap::COLON) {
            scene.key = Slot::Key.key(word.hash);
        }
        if self.cues.has(word) {
            scene.cue = Slot::Cue.key(word.hash);
        }
        scene.word += 1;
    }

    fn layout(&self, words: &Words, scene: &Scene, hint: Option<usize>, keys: &mut Keys) {
        let (index, word) = (scene.word, &words[scene.word]);
        set(keys, Slot::GapBefore, word.before.0.into());
        set(keys, Slot::GapAfter, word.after.0.into());
        set(keys, Slot::Position, (index.min(6) * 8 + (words.len() - 1 - index).min(6)) as u64);
        keys[Slot::Head as usize] = scene.head;
        keys[Slot::Key as usize] = scene.key;
        keys[Slot::Cue as usize] = scene.cue;
        if let Some(class) = hint {
            let is_its_name = self.classes.get(class) == Some(&word.hash);
            set(keys, Slot::Hint, if is_its_name { u64::MAX } else { class as u64 });
        }
    }
}

/// What the words before one word say about it.
#[derive(Clone, Copy, Default)]
pub struct Scene {
    word: usize,
    /// The word before, or its shape if it is a number.
    previous: u64,
    /// The keys of the slots with these names.
    head: u64,
    key: u64,
    cue: u64,
}

fn mark_regions(text: &Scanned, window: Range<usize>, keys: &mut [Keys]) {
    if text.mentions.is_empty() {
        return;
    }
    let first = text.mentions.partition_point(|mention| mention.words.start < window.start);
    let mut names = Names::new(keys.len());
    for mention in text.mentions[first..].iter().take_while(|mention| mention.words.start < window.end) {
        if mention.words.end <= window.end {
            let words = mention.words.start - window.start..mention.words.end - window.start;
            names.add(words, u64::from(mention.levels) << 8 | u64::from(mention.supported));
        }
    }
    names.mark([Slot::RegionStart, Slot::RegionEnd, Slot::RegionCover], keys);
}

fn set(keys: &mut Keys, slot: Slot, value: u64) {
    keys[slot as usize] = slot.key(value);
}

/// A word's bytes padded with zeros, or the two ends of a longer one.
pub fn characters(folded: &str) -> [u8; CHARACTERS] {
    let bytes = folded.as_bytes();
    let skipped = bytes.len().saturating_sub(CHARACTERS);
    std::array::from_fn(|at| {
        bytes.get(if at < CHARACTERS / 2 { at } else { at + skipped }).copied().unwrap_or(0)
    })
}

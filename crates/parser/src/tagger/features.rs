//! What the network is told about each word. Training and parsing share this code, and packs store
//! its hashes: a change here is a change of the pack format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{lexicon::Lexicon, tags::Place};
use crate::{
    Pack, Result,
    region::Scanned,
    text::{self, Gap, Kind, Word, Words, combine, hash},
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
    cues: Vec<u64>,
    classes: Vec<u64>,
    pub lexicon: Option<Lexicon>,
}

impl Features {
    pub fn open(pack: &Pack) -> Result<Self> {
        let settings: Settings = pack.json(SETTINGS)?;
        Ok(Self {
            cased: settings.cased,
            cues: settings.cues.iter().map(|cue| hash(&text::fold(cue))).collect(),
            classes: pack.manifest.class_hashes(),
            lexicon: Lexicon::open(pack)?,
        })
    }

    /// Appends the keys of each word.
    pub fn append(&self, text: &Scanned, hint: Option<usize>, keys: &mut Vec<Keys>) {
        self.append_window(text, 0..text.len(), hint, &mut Scene::default(), keys);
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
        keys.resize(first + window.len(), [0; SLOTS]);
        let keys = &mut keys[first..];
        while scene.word < window.start {
            self.pass(text, scene);
        }
        let mut scene = *scene;
        for keys in keys.iter_mut() {
            self.spelling(text, &scene, keys);
            self.layout(text, &scene, hint, keys);
            self.pass(text, &mut scene);
        }
        if let Some(lexicon) = &self.lexicon {
            mark_known(lexicon, &text[window.clone()], keys);
        }
        mark_regions(text, window, keys);
    }

    /// Moves the scene past its word.
    fn pass(&self, words: &Words, scene: &mut Scene) {
        let word = &words[scene.word];
        scene.previous = match word.kind {
            Kind::Digits => self.shape(words, scene.word),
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
        if self.cues.contains(&word.hash) {
            scene.cue = Slot::Cue.key(word.hash);
        }
        scene.word += 1;
    }

    fn shape(&self, words: &Words, index: usize) -> u64 {
        let (kind, folded) = (words[index].kind, words.folded(index));
        let case = if self.cased { case(words.typed(index)) } else { 0 };
        alphabet(kind, folded) << 8 | (folded.len().min(14) as u64) << 4 | case << 2 | kind as u64
    }

    fn spelling(&self, words: &Words, scene: &Scene, keys: &mut Keys) {
        let (word, folded, shape) =
            (&words[scene.word], words.folded(scene.word), self.shape(words, scene.word));
        // A number's value says little, but its length and its first digits do.
        let (identity, prefix) = match word.kind {
            Kind::Digits => (shape, 1),
            Kind::Letters | Kind::Glyph => (word.hash, 3),
        };
        set(keys, Slot::Word, word.hash);
        set(keys, Slot::Bigram, combine(scene.previous, identity));
        let [short_prefix, long_prefix, suffix] = affixes(folded, prefix);
        set(keys, Slot::ShortPrefix, hash(short_prefix));
        set(keys, Slot::LongPrefix, hash(long_prefix));
        set(keys, Slot::Suffix, hash(suffix));
        set(keys, Slot::Shape, shape);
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

fn mark_known(lexicon: &Lexicon, words: &[Word], keys: &mut [Keys]) {
    for keys in keys.iter_mut() {
        set(keys, Slot::KnownWord, 0);
    }
    let mut names = Names::new();
    lexicon.look_up(
        words,
        |word, entry| set(&mut keys[word], Slot::KnownWord, entry.code() + 1),
        |name, entry| names.push((name, entry.code())),
    );
    mark(&mut names, [Slot::NameStart, Slot::NameEnd, Slot::NameCover], keys);
}

fn mark_regions(text: &Scanned, window: Range<usize>, keys: &mut [Keys]) {
    let first = text.mentions.partition_point(|mention| mention.words.start < window.start);
    let mut names = Names::new();
    for mention in text.mentions[first..].iter().take_while(|mention| mention.words.start < window.end) {
        if mention.words.end <= window.end {
            let words = mention.words.start - window.start..mention.words.end - window.start;
            names.push((words, u64::from(mention.levels) << 8 | u64::from(mention.supported)));
        }
    }
    mark(&mut names, [Slot::RegionStart, Slot::RegionEnd, Slot::RegionCover], keys);
}

fn set(keys: &mut Keys, slot: Slot, value: u64) {
    keys[slot as usize] = slot.key(value);
}

/// Runs of words, each with what a list says of it.
type Names = smallvec::SmallVec<[(Range<usize>, u64); 16]>;

/// Tells each word of the longest name that starts at it, that ends at it, and that covers it.
fn mark(names: &mut [(Range<usize>, u64)], slots: [Slot; 3], keys: &mut [Keys]) {
    // Longer names come later, and overwrite.
    names.sort_by_key(|(words, _)| words.len());
    for (words, code) in &*names {
        let sized = code << 3 | words.len().min(4) as u64;
        set(&mut keys[words.start], slots[0], sized);
        set(&mut keys[words.end - 1], slots[1], sized);
        for word in words.clone() {
            set(&mut keys[word], slots[2], code << 2 | Place::of(word, words) as u64);
        }
    }
}

/// A word's first `count` characters, those and one more, and its last three.
fn affixes(word: &str, count: usize) -> [&str; 3] {
    if word.is_ascii() {
        let length = word.len();
        [&word[..count.min(length)], &word[..(count + 1).min(length)], &word[length.saturating_sub(3)..]]
    } else {
        [text::prefix(word, count), text::prefix(word, count + 1), text::suffix(word, 3)]
    }
}

/// Where a word's highest letter stands in Unicode, which tells its script and often its language.
fn alphabet(kind: Kind, folded: &str) -> u64 {
    if kind != Kind::Letters || folded.is_ascii() {
        return 0;
    }
    folded.chars().max().map_or(0, |letter| u64::from(letter) >> 4)
}

/// 0 for no capital, 1 for a first one, 2 for more.
fn case(typed: &str) -> u64 {
    typed.chars().filter(|character| character.is_uppercase()).take(2).count() as u64
}

/// A word's bytes padded with zeros, or the two ends of a longer one.
pub fn characters(folded: &str) -> [u8; CHARACTERS] {
    let bytes = folded.as_bytes();
    let skipped = bytes.len().saturating_sub(CHARACTERS);
    std::array::from_fn(|at| {
        bytes.get(if at < CHARACTERS / 2 { at } else { at + skipped }).copied().unwrap_or(0)
    })
}

//! What the network is told about each word. Training and parsing share this code, and packs store
//! its hashes: a change here is a change of the pack format.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    lexicon::{Entry, Lexicon},
    tags::Place,
};
use crate::{
    Pack, Result,
    region::Scanned,
    text::{self, Gap, Kind, Words, combine, hash},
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
    pub fn append(&self, words: &Scanned, hint: Option<usize>, keys: &mut Vec<Keys>) {
        let first = keys.len();
        keys.resize(first + words.len(), [0; SLOTS]);
        let keys = &mut keys[first..];
        self.spelling(words, keys);
        self.layout(words, hint, keys);
        if let Some(lexicon) = &self.lexicon {
            keys.iter_mut().for_each(|keys| set(keys, Slot::KnownWord, 0));
            let mut names = Names::new();
            let word = |word: usize, entry: Entry| set(&mut keys[word], Slot::KnownWord, entry.code() + 1);
            lexicon.look_up(words, word, |name, entry| names.push((name, entry.code())));
            mark(names, [Slot::NameStart, Slot::NameEnd, Slot::NameCover], keys);
        }
        let mentions = words.mentions.iter();
        let names = mentions
            .map(|name| (name.words.clone(), u64::from(name.levels) << 8 | u64::from(name.supported)));
        mark(names.collect(), [Slot::RegionStart, Slot::RegionEnd, Slot::RegionCover], keys);
    }

    fn spelling(&self, words: &Words, keys: &mut [Keys]) {
        let mut previous = 0;
        for (index, (word, keys)) in words.iter().zip(keys).enumerate() {
            let folded = words.folded(index);
            let case = if self.cased { case(words.typed(index)) } else { 0 };
            let size = folded.len().min(14) as u64;
            let shape = alphabet(word.kind, folded) << 8 | size << 4 | case << 2 | word.kind as u64;
            // A number's value says little, but its length and its first digits do.
            let (identity, prefixes) = match word.kind {
                Kind::Digits => (shape, [1, 2]),
                Kind::Letters | Kind::Glyph => (word.hash, [3, 4]),
            };
            set(keys, Slot::Word, word.hash);
            set(keys, Slot::Bigram, combine(previous, identity));
            set(keys, Slot::ShortPrefix, hash(text::prefix(folded, prefixes[0])));
            set(keys, Slot::LongPrefix, hash(text::prefix(folded, prefixes[1])));
            set(keys, Slot::Suffix, hash(text::suffix(folded, 3)));
            set(keys, Slot::Shape, shape);
            previous = identity;
        }
    }

    fn layout(&self, words: &Words, hint: Option<usize>, keys: &mut [Keys]) {
        let (mut head, mut key, mut cue) = (None, None, None);
        for (index, (word, keys)) in words.iter().zip(keys).enumerate() {
            set(keys, Slot::GapBefore, word.before.0.into());
            set(keys, Slot::GapAfter, word.after.0.into());
            set(keys, Slot::Position, (index.min(6) * 8 + (words.len() - 1 - index).min(6)) as u64);
            head = head.filter(|_| !word.before.separates());
            let hint =
                hint.map(
                    |class| if self.classes.get(class) == Some(&word.hash) { u64::MAX } else { class as u64 },
                );
            for (slot, value) in [(Slot::Head, head), (Slot::Key, key), (Slot::Cue, cue), (Slot::Hint, hint)]
            {
                value.into_iter().for_each(|value| set(keys, slot, value));
            }
            head = head.or(Some(word.hash));
            key = word.after.has(Gap::COLON).then_some(word.hash).or(key);
            cue = self.cues.contains(&word.hash).then_some(word.hash).or(cue);
        }
    }
}

fn set(keys: &mut Keys, slot: Slot, value: u64) {
    keys[slot as usize] = slot.key(value);
}

/// Runs of words, each with what a list says of it.
type Names = smallvec::SmallVec<[(Range<usize>, u64); 16]>;

/// Tells each word of the longest name that starts at it, that ends at it, and that covers it.
fn mark(mut names: Names, slots: [Slot; 3], keys: &mut [Keys]) {
    // Longer names come later, and overwrite.
    names.sort_by_key(|(words, _)| words.len());
    for (words, code) in names {
        let sized = code << 3 | words.len().min(4) as u64;
        set(&mut keys[words.start], slots[0], sized);
        set(&mut keys[words.end - 1], slots[1], sized);
        for word in words.clone() {
            set(&mut keys[word], slots[2], code << 2 | Place::of(word, &words) as u64);
        }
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

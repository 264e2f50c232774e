//! What the network is told about each word. Training and parsing share this code, and packs store
//! its hashes: a change here is a change of the pack format.

use std::{hint::select_unpredictable, ops::Range};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{lexicon::Lexicon, tags::Place};
use crate::{
    Pack, Result,
    region::{Scanned, WordMap},
    text::{self, Gap, Kind, Word, Words, combine, hash, hash_on},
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
            self.pass(text, self.shape(text, scene.word, false), scene);
        }
        let mut scene = *scene;
        let is_ascii = window.len() == text.len() && text.is_ascii();
        for keys in keys.iter_mut() {
            let shape = self.shape(text, scene.word, is_ascii);
            spelling(text, &scene, shape, is_ascii, keys);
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

    /// `is_ascii` if the word is known to be.
    fn shape(&self, words: &Words, index: usize, is_ascii: bool) -> u64 {
        let kind = words[index].kind;
        let case = if self.cased { case(words.typed(index)) } else { 0 };
        let alphabet = if is_ascii { 0 } else { alphabet(kind, words.folded(index)) };
        alphabet << 8 | (words.folded_bytes(index).len().min(14) as u64) << 4 | case << 2 | kind as u64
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

fn spelling(words: &Words, scene: &Scene, shape: u64, is_ascii: bool, keys: &mut Keys) {
    let word = &words[scene.word];
    // A number's value says little, but its length and its first digits do.
    let (identity, prefix) = select_unpredictable(word.kind == Kind::Digits, (shape, 1), (word.hash, 3));
    let [short_prefix, long_prefix, suffix] = if is_ascii {
        ascii_affixes(words.folded_bytes(scene.word), prefix)
    } else {
        affixes(words.folded(scene.word), prefix)
    };
    set(keys, Slot::Word, word.hash);
    set(keys, Slot::Bigram, combine(scene.previous, identity));
    set(keys, Slot::ShortPrefix, short_prefix);
    set(keys, Slot::LongPrefix, long_prefix);
    set(keys, Slot::Suffix, suffix);
    set(keys, Slot::Shape, shape);
}

fn mark_regions(text: &Scanned, window: Range<usize>, keys: &mut [Keys]) {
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

/// For each word, the longest name that starts at it, that ends at it, and that covers it; of equals, the last.
/// Each is a rank above a slot's value of 32 bits, or else 0.
struct Names(SmallVec<[[u64; 3]; 16]>);

impl Names {
    fn new(words: usize) -> Self {
        Self(SmallVec::from_elem([0; 3], words))
    }

    /// Adds a run of words, with what a list says of it.
    fn add(&mut self, words: Range<usize>, code: u64) {
        let (best, rank) = (&mut self.0[..], (words.len() as u64) << 56 | (words.start as u64) << 32);
        let sized = rank | code << 3 | words.len().min(4) as u64;
        best[words.start][0] = best[words.start][0].max(sized);
        best[words.end - 1][1] = best[words.end - 1][1].max(sized);
        for word in words.clone() {
            best[word][2] = best[word][2].max(rank | code << 2 | Place::of(word, &words) as u64);
        }
    }

    fn mark(&self, slots: [Slot; 3], keys: &mut [Keys]) {
        for (keys, best) in keys.iter_mut().zip(&self.0) {
            for (slot, &best) in slots.into_iter().zip(best) {
                keys[slot as usize] = select_unpredictable(best == 0, 0, slot.key(best & 0xffff_ffff));
            }
        }
    }
}

/// The hashes of a word's first `count` characters, of those and one more, and of its last three.
fn affixes(word: &str, count: usize) -> [u64; 3] {
    [text::prefix(word, count), text::prefix(word, count + 1), text::suffix(word, 3)].map(hash)
}

/// The same in a fixed number of steps, since a word's length cannot be predicted. `count` is at most 3.
fn ascii_affixes(word: &[u8], count: usize) -> [u64; 3] {
    let (mut hashes, last) = ([hash(""); 3], word.len() - 1);
    for step in 0..4 {
        let in_suffix = word.len().saturating_sub(3) + step;
        for (hash, (at, end)) in
            hashes.iter_mut().zip([(step, count), (step, count + 1), (in_suffix, word.len())])
        {
            *hash =
                select_unpredictable(at < end.min(word.len()), hash_on(*hash, &[word[at.min(last)]]), *hash);
        }
    }
    hashes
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_words_have_the_affixes_that_any_word_has() {
        for word in (1..=7).map(|length| &"kenanga"[..length]) {
            assert_eq!(
                [1, 3].map(|count| ascii_affixes(word.as_bytes(), count)),
                [1, 3].map(|count| affixes(word, count))
            );
        }
    }
}

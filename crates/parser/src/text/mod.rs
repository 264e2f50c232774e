//! Splits text into words that keep their offsets into what the user typed.

mod characters;

use std::{borrow::Cow, ops::Range};

use characters::Class;
pub use characters::{Gap, unstyled};

/// What a word is made of. A change of kind ends a word, so `rt02rw04` has four.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Letters,
    Digits,
    /// One character of a script that is written without spaces.
    Glyph,
}

/// A run of letters or of digits. Punctuation is no word: it describes the gaps.
#[derive(Debug, Clone)]
pub struct Word {
    /// Where the word stands in the user's text.
    pub bytes: Range<usize>,
    pub kind: Kind,
    pub before: Gap,
    pub after: Gap,
    /// A hash of the folded word.
    pub hash: u64,
    folded: Range<usize>,
}

/// The words of one text. Dereferences to a slice of [`Word`].
#[derive(Debug, Clone, Default)]
pub struct Words<'a> {
    /// The text as the user typed it.
    pub text: &'a str,
    words: Vec<Word>,
    /// Every word in lower case, without accents or styling, joined by single spaces.
    folded: String,
}

impl<'a> Words<'a> {
    pub fn split(text: &'a str) -> Self {
        let mut words = Self {
            text,
            words: Vec::with_capacity(text.len() / 5 + 2),
            folded: String::with_capacity(text.len() + 8),
        };
        // What has stood since the last word; empty while that word goes on.
        let mut gap = Gap::default();
        let mut end = 0;
        while let Some(character) = text[end..].chars().next() {
            let bytes = end..end + character.len_utf8();
            end = bytes.end;
            characters::classify(character, |class| match class {
                Class::Word(kind, folded) => {
                    words.push(bytes.clone(), kind, folded, std::mem::take(&mut gap));
                }
                Class::Mark => {
                    if let Some(word) = words.words.last_mut().filter(|_| gap.is_empty()) {
                        word.bytes.end = bytes.end;
                    }
                }
                Class::Gap(more) => gap = gap | more,
            });
            if character.is_ascii_alphabetic() {
                end = words.take_letters(end);
            }
        }
        words.close(gap);
        words
    }

    fn push(&mut self, bytes: Range<usize>, kind: Kind, character: char, gap: Gap) {
        // One character can fold to several (`½`), and must still lie in one word.
        let goes_on = self.words.last().is_some_and(|last| {
            bytes.start < last.bytes.end || (gap.is_empty() && last.kind == kind && kind != Kind::Glyph)
        });
        if !goes_on {
            self.begin(bytes.clone(), kind, gap);
        }
        self.folded.push(character);
        if let Some(last) = self.words.last_mut() {
            last.hash = hash_on(last.hash, &self.folded.as_bytes()[last.folded.end..]);
            (last.bytes.end, last.folded.end) = (bytes.end, self.folded.len());
        }
    }

    /// Starts a word that has no folded letters yet.
    fn begin(&mut self, bytes: Range<usize>, kind: Kind, gap: Gap) {
        if let Some(last) = self.words.last_mut() {
            last.after = gap;
            self.folded.push(' ');
        }
        let folded = self.folded.len()..self.folded.len();
        self.words.push(Word { bytes, kind, before: gap, after: Gap::default(), hash: hash(""), folded });
    }

    /// Adds the plain letters from `start` on to the last word at once, and returns where they end.
    /// Glued words with capitals, as in `JlAnggrek`, are parted.
    fn take_letters(&mut self, start: usize) -> usize {
        let text = self.text.as_bytes();
        let mut done = self.take_while(start, u8::is_ascii_lowercase);
        if !text.get(done).is_some_and(u8::is_ascii_uppercase) {
            return done;
        }
        let end = done + text[done..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        if !is_camel_case(&text[start - 1..end]) {
            return self.take_while(done, u8::is_ascii_alphabetic);
        }
        while done < end {
            self.begin(done..done, Kind::Letters, Gap::default());
            self.push(
                done..done + 1,
                Kind::Letters,
                char::from(text[done].to_ascii_lowercase()),
                Gap::default(),
            );
            done = self.take_while(done + 1, u8::is_ascii_lowercase);
        }
        end
    }

    /// Folds and hashes ASCII letters onto the last word in one pass, and returns where they end.
    #[inline]
    fn take_while(&mut self, start: usize, is_taken: impl Fn(&u8) -> bool) -> usize {
        let Some(last) = self.words.last_mut() else { return start };
        let (mut end, mut hash) = (start, last.hash);
        for letter in self.text.as_bytes()[start..].iter().take_while(|byte| is_taken(byte)) {
            let folded = letter.to_ascii_lowercase() & 0x7f;
            self.folded.push(char::from(folded));
            (end, hash) = (end + 1, hash_on(hash, &[folded]));
        }
        (last.bytes.end, last.folded.end, last.hash) = (end, self.folded.len(), hash);
        end
    }

    fn close(&mut self, gap: Gap) {
        if let Some(first) = self.words.first_mut() {
            first.before = first.before.at_edge();
        }
        if let Some(last) = self.words.last_mut() {
            last.after = gap.at_edge();
        }
    }

    /// Some words, at least one, as a text of their own. It has the punctuation on their first and
    /// last line, and whatever stands before the text's first word or after its last.
    pub fn part(&self, range: Range<usize>) -> Self {
        let start = if range.start == 0 { 0 } else { self.cut(range.start) };
        let end = if range.end == self.len() { self.text.len() } else { self.cut(range.end) };
        let text = &self.text[start..end];
        let text = if range.end == self.len() { text } else { text.trim_end() };
        let folded = self.words[range.start].folded.start;
        let mut words = self.words[range.clone()].to_vec();
        for word in &mut words {
            word.bytes = word.bytes.start - start..word.bytes.end - start;
            word.folded = word.folded.start - folded..word.folded.end - folded;
        }
        Self { text, words, folded: self.phrase(range).to_owned() }
    }

    /// Where to cut the gap before a word: after its last line break, or else after its last space.
    fn cut(&self, word: usize) -> usize {
        let start = self.words[word - 1].bytes.end;
        let gap = &self.text[start..self.words[word].bytes.start];
        start + gap.rfind(['\n', '\r']).or_else(|| gap.rfind([' ', '\t'])).map_or(gap.len(), |at| at + 1)
    }

    /// One word, folded.
    pub fn folded(&self, index: usize) -> &str {
        &self.folded[self.words[index].folded.clone()]
    }

    /// The same as bytes, which are quicker to get.
    #[inline]
    pub fn folded_bytes(&self, index: usize) -> &[u8] {
        &self.folded.as_bytes()[self.words[index].folded.clone()]
    }

    /// Whether every word folds to ASCII.
    pub fn is_ascii(&self) -> bool {
        self.folded.is_ascii()
    }

    /// One word as the user typed it.
    pub fn typed(&self, index: usize) -> &'a str {
        &self.text[self.words[index].bytes.clone()]
    }

    /// Some words, folded and joined by single spaces.
    pub fn phrase(&self, words: Range<usize>) -> &str {
        if words.is_empty() {
            return "";
        }
        &self.folded[self.words[words.start].folded.start..self.words[words.end - 1].folded.end]
    }

    /// Where some words, at least one, stand in the user's text.
    pub fn bytes(&self, words: Range<usize>) -> Range<usize> {
        self.words[words.start].bytes.start..self.words[words.end - 1].bytes.end
    }

    /// The words that overlap some bytes of the user's text.
    pub fn overlapping(&self, bytes: Range<usize>) -> Range<usize> {
        let first = self.words.partition_point(|word| word.bytes.end <= bytes.start);
        first..self.words.partition_point(|word| word.bytes.start < bytes.end).max(first)
    }

    /// Where some words stand, with the punctuation glued before (`lead`) or after (`trail`) them,
    /// and with the bracket that closes one opened among them.
    pub fn extent(&self, words: Range<usize>, lead: bool, trail: bool) -> Range<usize> {
        let Range { mut start, mut end } = self.bytes(words.clone());
        let glued = |c: &char| c.is_ascii_punctuation() && !matches!(c, ',' | ';');
        if lead {
            let floor = words.start.checked_sub(1).map_or(0, |last| self.words[last].bytes.end);
            let gap = &self.text[floor..start];
            let length = gap.chars().rev().take_while(glued).count();
            // Punctuation that touches the word before is that word's to take.
            start -= if length == gap.len() && floor > 0 { 0 } else { length };
        }
        let ceiling = self.words.get(words.end).map_or(self.text.len(), |next| next.bytes.start);
        let (inside, gap) = (&self.text[start..end], &self.text[end..ceiling]);
        if trail {
            end += gap.chars().take_while(glued).count();
        } else if gap.starts_with(')') && inside.rfind('(') > inside.rfind(')') {
            end += 1;
        }
        start..end
    }
}

impl std::ops::Deref for Words<'_> {
    type Target = [Word];

    fn deref(&self) -> &[Word] {
        &self.words
    }
}

/// Whether some letters are several words that only their capitals part. Each has two letters or
/// more, and one has four, so that `jAlAn` and `KeI` stay whole.
fn is_camel_case(letters: &[u8]) -> bool {
    let lengths = letters.chunk_by(|_, next| next.is_ascii_lowercase()).map(<[u8]>::len);
    lengths.clone().all(|length| length >= 2) && lengths.max() >= Some(4)
}

/// A text's words, folded and joined by single spaces: the form in which tables hold names.
pub fn fold(text: &str) -> String {
    Words::split(text).folded
}

/// Whether a text is printable ASCII, with no space at its start or after another.
pub fn is_plain(text: &str) -> bool {
    let Some((first, rest)) = text.as_bytes().split_first() else { return true };
    // Without an early exit, the loop is vectorised.
    let mut is_plain = first.is_ascii_graphic();
    for (&last, &byte) in text.as_bytes().iter().zip(rest) {
        is_plain &= matches!(byte, b' '..=b'~') & ((last != b' ') | (byte != b' '));
    }
    is_plain
}

/// A text with each run of whitespace inside it as one space.
pub fn on_one_line(text: &str) -> Cow<'_, str> {
    if is_plain(text) { text.into() } else { text.split_whitespace().collect::<Vec<_>>().join(" ").into() }
}

/// Whether a text has no letters but Latin ones.
pub fn is_latin(text: &str) -> bool {
    text.chars().all(|letter| letter < '\u{370}')
}

/// The first `count` characters of a word, or all of a shorter one.
pub fn prefix(word: &str, count: usize) -> &str {
    if word.len() <= count {
        return word;
    }
    word.char_indices().nth(count).map_or(word, |(end, _)| &word[..end])
}

/// The last `count` characters of a word, or all of a shorter one.
pub fn suffix(word: &str, count: usize) -> &str {
    word.char_indices().rev().take(count).last().map_or("", |(start, _)| &word[start..])
}

/// FNV-1a. Packs store these hashes, so it is part of their format.
pub fn hash(text: impl AsRef<[u8]>) -> u64 {
    hash_on(0xcbf2_9ce4_8422_2325, text.as_ref())
}

/// Goes on with a [`hash`] over more bytes.
#[inline]
pub fn hash_on(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Adds a value to a hash, and mixes the bits. Part of the pack format, like [`hash`].
pub fn combine(hash: u64, value: u64) -> u64 {
    let mixed = (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 32)
}

/// A hash as a key has it: 16 hexadecimal digits. This is faster than `format!`.
pub fn hex_digits(hash: u64) -> impl Iterator<Item = char> {
    (0..16).rev().filter_map(move |at| char::from_digit((hash >> (4 * at)) as u32 & 15, 16))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &str) -> Vec<&str> {
        let words = Words::split(text);
        (0..words.len()).map(|index| words.typed(index)).collect()
    }

    #[test]
    fn splits_glued_words_and_keeps_offsets() {
        assert_eq!(typed("Jl.Mawar  no5,rt02/04🙏"), ["Jl", "Mawar", "no", "5", "rt", "02", "04"]);
        assert_eq!(typed("東京都 1-2"), ["東", "京", "都", "1", "2"]);
        assert_eq!(typed("2½ km"), ["2½", "km"]);
        assert_eq!(typed("JlAnggrekNo12Sukajadi"), ["Jl", "Anggrek", "No", "12", "Sukajadi"]);
        assert_eq!(fold("jlAnggrek jAlAn KeI SDNegeri"), "jl anggrek jalan kei sdnegeri");
    }

    #[test]
    fn folds_case_accents_and_styled_letters() {
        for text in [
            "JALAN 12",
            "ｊａｌａｎ\u{a0}１２",
            "𝐉𝐚𝐥𝐚𝐧 𝟏𝟐",
            "ᴊᴀʟᴀɴ\u{0}12",
            "ja\u{200b}la\u{301}n 12",
            "🅹🅰🅻🅰🅽 1️⃣2️⃣",
        ] {
            assert_eq!(fold(text), "jalan 12", "{text}");
        }
    }

    #[test]
    fn whitespace_of_any_length_is_one_gap() {
        let gaps = |text| Words::split(text).iter().map(|w| (w.before, w.after)).collect::<Vec<_>>();
        assert_eq!(gaps("a, b\nc"), gaps("  a ,\t b \r\n\r\n c\n"));
        assert_eq!(gaps("a, b"), gaps("a,b"));
    }

    #[test]
    fn extent_takes_glued_punctuation_only_when_asked() {
        let words = Words::split("toko (abc), $8.20 tbk., x");
        let extent = |range, lead, trail| &words.text[words.extent(range, lead, trail)];
        assert_eq!(extent(0..2, false, false), "toko (abc)");
        assert_eq!(extent(1..2, false, false), "abc");
        assert_eq!(extent(2..4, true, false), "$8.20");
        assert_eq!(extent(3..4, true, false), "20");
        assert_eq!(extent(4..5, false, true), "tbk.");
    }
}

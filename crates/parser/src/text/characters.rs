//! What each character counts as, whatever form or style it was typed in.

use unicode_normalization::char::{decompose_canonical, decompose_compatible, is_combining_mark};

use super::Kind;

/// The set of things that stand between two words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Gap(pub u16);

impl Gap {
    pub const SPACE: Self = Self(1);
    pub const LINE: Self = Self(1 << 1);
    /// A comma, a semicolon or a vertical bar.
    pub const COMMA: Self = Self(1 << 2);
    pub const DOT: Self = Self(1 << 3);
    /// A colon or an equals sign.
    pub const COLON: Self = Self(1 << 4);
    pub const DASH: Self = Self(1 << 5);
    pub const SLASH: Self = Self(1 << 6);
    pub const OPEN: Self = Self(1 << 7);
    pub const CLOSE: Self = Self(1 << 8);
    pub const QUOTE: Self = Self(1 << 9);
    pub const AMPERSAND: Self = Self(1 << 10);
    pub const PLUS: Self = Self(1 << 11);
    pub const HASH: Self = Self(1 << 12);
    /// A question or exclamation mark.
    pub const QUESTION: Self = Self(1 << 13);
    /// Chat's marks for bold and italics, which also mask digits.
    pub const STAR: Self = Self(1 << 14);
    /// An emoji or any other symbol.
    pub const SYMBOL: Self = Self(1 << 15);

    /// Whether the gap holds any of `other`.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the two words touch.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a comma or a line break parts the two words.
    pub fn separates(self) -> bool {
        self.has(Self::COMMA | Self::LINE)
    }

    /// Whitespace around the whole text means nothing.
    pub(super) fn at_edge(self) -> Self {
        Self(self.0 & !Self::LINE.0) | Self::SPACE
    }
}

impl std::ops::BitOr for Gap {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub(super) enum Class {
    /// Part of a word, with its folded form.
    Word(Kind, char),
    /// An accent or the like: it stays with its word, and is folded away.
    Mark,
    Gap(Gap),
}

/// Calls `emit` for each thing that the character folds to: none for an invisible one.
#[inline]
pub(super) fn classify(character: char, mut emit: impl FnMut(Class)) {
    match character {
        '\0'..='\x7f' => emit(plain(character)),
        '\u{ad}' | '\u{34f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
        '\u{2060}'..='\u{206f}' | '\u{feff}' => {}
        // Emoji and signs that Unicode folds to letters.
        '™' | 'ℹ' | '℠' => emit(Class::Gap(Gap::SYMBOL)),
        _ => match styled_letter(character) {
            Some(letter) => emit(plain(letter)),
            None => decompose_compatible(character, |part| {
                part.to_lowercase().for_each(|lower| emit(plain(lower)));
            }),
        },
    }
}

/// A text with styled and full-width characters as plain ones. Letters keep their accents as they were typed.
pub fn unstyled(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        let mut is_accented = false;
        decompose_canonical(character, |part| is_accented |= part != character);
        if is_accented {
            plain.push(character);
            continue;
        }
        // `5½` is not `51/2`.
        if matches!(character, '¼'..='¾' | '⅐'..='⅞') && plain.ends_with(char::is_numeric) {
            plain.push(' ');
        }
        decompose_compatible(character, |part| plain.push(if part == '⁄' { '/' } else { part }));
    }
    plain
}

/// The chat styles that Unicode's compatibility forms leave alone.
fn styled_letter(character: char) -> Option<char> {
    const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ";
    let index = match character {
        '🅐'..='🅩' => character as usize - '🅐' as usize,
        '🅰'..='🆉' => character as usize - '🅰' as usize,
        _ => SMALL_CAPITALS.chars().position(|capital| capital == character)?,
    };
    ('a'..='z').nth(index)
}

#[inline]
fn plain(character: char) -> Class {
    Class::Gap(match character {
        'a'..='z' | 'A'..='Z' => return Class::Word(Kind::Letters, character.to_ascii_lowercase()),
        '0'..='9' => return Class::Word(Kind::Digits, character),
        ' ' => Gap::SPACE,
        // These part words whether or not a space stands beside them.
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Gap::LINE | Gap::SPACE,
        ',' | ';' | '|' | '、' | '،' => Gap::COMMA | Gap::SPACE,
        '.' | '。' => Gap::DOT,
        ':' | '=' => Gap::COLON,
        '-' | '‐'..='―' | '−' => Gap::DASH,
        '/' | '\\' | '⁄' => Gap::SLASH,
        '(' | '[' | '{' | '<' => Gap::OPEN,
        ')' | ']' | '}' | '>' => Gap::CLOSE,
        '\'' | '"' | '`' | '‘'..='‟' => Gap::QUOTE,
        '&' => Gap::AMPERSAND,
        '+' => Gap::PLUS,
        '#' => Gap::HASH,
        '?' | '!' => Gap::QUESTION,
        '*' | '_' | '~' => Gap::STAR,
        _ if character.is_whitespace() || character.is_control() => Gap::SPACE,
        _ if is_combining_mark(character) => return Class::Mark,
        _ if is_unspaced(character) => return Class::Word(Kind::Glyph, character),
        // Lower-casing gives either sigma, depending on where it stands.
        'ς' => return Class::Word(Kind::Letters, 'σ'),
        _ if character.is_alphabetic() => return Class::Word(Kind::Letters, character),
        _ if character.is_numeric() => return Class::Word(Kind::Digits, character),
        _ => Gap::SYMBOL,
    })
}

/// Thai, Lao, Burmese, Khmer, kana and Han.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
        && character.is_alphabetic()
}

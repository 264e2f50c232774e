//! Tidies letter case and spacing, and keeps out what a printer would obey.

use std::{borrow::Cow, ops::Range};

use crate::{
    region::{WordMap, fuzzy::is_vowel},
    shipping::key::roman_value,
    text::{Gap, Kind, Words, is_plain, on_one_line, unstyled},
};

/// The most letters of a word in capitals that is taken for an acronym among words that are not.
const ACRONYM_LETTERS: usize = 4;
/// The most letters of a word that is a part of a code, as in `12CF`.
const CODE_LETTERS: usize = 3;

pub struct Speller {
    spellings: WordMap<String>,
    /// Whether the spellings hold the abbreviations, so that any other word without a vowel is an acronym.
    knows_abbreviations: bool,
}

impl Speller {
    pub fn new(spellings: &str) -> Self {
        let forms: Vec<(String, String)> = spellings
            .split_whitespace()
            .map(|form| (form.trim_end_matches('.').to_lowercase(), form.to_owned()))
            .collect();
        Self {
            knows_abbreviations: !forms.is_empty(),
            spellings: WordMap::new(forms.iter().map(|(word, form)| (word, form.clone()))),
        }
    }

    /// Writes some bytes of a text, whose words are `range`: `jl.kenanga  iv` becomes `Jl. Kenanga IV`.
    pub fn write(
        &self,
        words: &Words,
        bytes: Range<usize>,
        range: Range<usize>,
        is_code: bool,
        line: &mut String,
    ) {
        let value = &words.text[bytes.clone()];
        if range.is_empty() {
            return line.push_str(&printable(value));
        }
        let inner = words.bytes(range.clone());
        let [lead, trail] = [bytes.start..inner.start, inner.end..bytes.end]
            .map(|part| words.text.get(part).unwrap_or_default());
        let is_shouted = !value.contains(char::is_lowercase);
        if !lead.is_empty() {
            line.push_str(&printable(lead));
        }
        for at in range.clone() {
            self.write_word(words, at, is_code, is_shouted, line);
            let is_last = at + 1 == range.end;
            let mut gap =
                if is_last { trail } else { &words.text[words[at].bytes.end..words[at + 1].bytes.start] };
            if line.ends_with('.') {
                gap = gap.trim_start_matches(['.', ' ']);
                if !is_last && !gap.starts_with([',', ')', '-', '/']) {
                    line.push(' ');
                }
            }
            write_gap(gap, line);
            // `KH.Hasyim` gets its space, and `K.H.` does not.
            if gap == "." && !is_last && words[at + 1].kind == Kind::Letters && words.folded(at + 1).len() > 1
            {
                line.push(' ');
            }
        }
    }

    fn write_word(&self, words: &Words, at: usize, is_code: bool, is_shouted: bool, line: &mut String) {
        let (word, typed, folded) = (&words[at], words.typed(at), words.folded(at));
        if word.kind != Kind::Letters {
            // Styled digits become plain ones.
            return line.push_str(if folded.bytes().all(|byte| byte.is_ascii_digit()) {
                folded
            } else {
                typed
            });
        }
        let is_ascii = typed.is_ascii();
        let typed: Cow<str> =
            if is_ascii { typed.into() } else { unstyled(typed).replace(is_hidden, "").into() };
        let is_upper = !typed.contains(char::is_lowercase);
        let is_capitalised = typed.starts_with(char::is_uppercase) && !is_upper;
        let follows_number = word.before.is_empty() && at > 0 && words[at - 1].kind == Kind::Digits;
        let lacks_vowel = !folded.bytes().any(|byte| is_vowel(byte) || byte == b'y' || !byte.is_ascii());
        let is_acronym = match is_upper {
            true => lacks_vowel || (!is_shouted && folded.len() <= ACRONYM_LETTERS),
            false => lacks_vowel && !is_capitalised && self.knows_abbreviations,
        };
        // `Man` and `Ma'ruf` are names, though the spellings hold `MAN` and `MA`.
        let is_name = !typed.is_ascii() || word.after == Gap::QUOTE;
        let spelling = self
            .spellings
            .get(word)
            .filter(|form| !is_name && (!is_capitalised || lacks_vowel || form.ends_with('.')));
        if word.before == Gap::QUOTE && !is_capitalised {
            // The rest of a word, as in `Ma'ruf`.
            line.extend(typed.chars().flat_map(char::to_lowercase));
        } else if (is_code || follows_number) && folded.len() <= CODE_LETTERS {
            line.extend(typed.chars().flat_map(char::to_uppercase));
        } else if let Some(form) = spelling {
            line.push_str(form);
        } else if is_acronym || roman_value(folded).is_some() {
            line.extend(typed.chars().flat_map(char::to_uppercase));
        } else if is_capitalised {
            line.push_str(&typed);
        } else if is_ascii {
            line.push(char::from(folded.as_bytes()[0].to_ascii_uppercase()));
            line.push_str(&folded[1..]);
        } else {
            let mut letters = typed.chars();
            line.extend(letters.next().into_iter().flat_map(char::to_uppercase));
            line.extend(letters.flat_map(char::to_lowercase));
        }
    }
}

/// Writes what stands between two words, without chat's marks for bold and italics.
fn write_gap(gap: &str, line: &mut String) {
    for character in gap.chars().filter(|&character| !is_hidden(character)) {
        if !(character.is_whitespace() || character.is_control() || matches!(character, '*' | '_' | '~')) {
            line.push(character);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
}

/// Whether a character has no shape, or turns the direction of writing.
fn is_hidden(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// A text on one line, without control characters.
pub fn printable(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    if !text.contains(|character: char| character.is_control() || is_hidden(character)) {
        return on_one_line(text);
    }
    let shown = text.replace(is_hidden, "").replace(char::is_control, " ");
    on_one_line(shown.trim()).into_owned().into()
}

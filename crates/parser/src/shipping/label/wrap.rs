//! Breaks a paragraph into lines.

use unicode_width::UnicodeWidthChar;

/// A space at which a line is broken only if it must be, as in `No. 5`.
pub const GLUE: &str = "\u{a0}";

/// Breaks after a comma where that keeps a part whole, else at a space, else inside a word.
pub fn wrap(paragraph: &str, width: usize) -> Vec<String> {
    let mut lines = Lines { done: Vec::new(), line: String::new(), used: 0, width };
    for part in paragraph.split_inclusive(", ") {
        lines.add(part.trim(), &[" ", GLUE]);
    }
    lines.end_line();
    lines.done
}

struct Lines {
    done: Vec<String>,
    line: String,
    used: usize,
    width: usize,
}

impl Lines {
    /// Adds a piece after a space. One that no line can hold is split at the first of the `breaks`.
    fn add(&mut self, piece: &str, breaks: &[&str]) {
        let needed: usize = piece.chars().map(columns).sum();
        if let Some((first, rest)) = breaks.split_first().filter(|_| needed > self.width) {
            return piece.split(first).for_each(|smaller| self.add(smaller, rest));
        }
        if needed == 0 {
            return;
        }
        if self.used + 1 + needed > self.width {
            self.end_line();
        } else if self.used > 0 {
            self.push(' ');
        }
        piece.chars().for_each(|character| self.push(character));
    }

    fn push(&mut self, character: char) {
        if self.used + columns(character) > self.width {
            self.end_line();
        }
        self.line.push(if character.is_whitespace() { ' ' } else { character });
        self.used += columns(character);
    }

    fn end_line(&mut self) {
        if self.used > 0 {
            self.done.push(std::mem::take(&mut self.line));
            self.used = 0;
        }
    }
}

/// An accent counts too, since a simple printer gives each character a cell.
fn columns(character: char) -> usize {
    character.width().unwrap_or(1).max(1)
}

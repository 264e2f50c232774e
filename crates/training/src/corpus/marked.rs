//! Messages whose elements are marked in the text: `ke {street Jl. Mawar} {house_number 5}`.
//! `models/id/messages/README.md` describes the format.

use std::path::Path;

use alamat_tables::{Dialect, lines, located};
use anyhow::{Context, Result};

use super::{Annotation, Example};

/// Stands where a further order starts.
const NEXT: &str = "{next}";
/// The labels of words that only tell how to read others, and are no element.
const SIGNALS: [&str; 2] = ["correction", "aside"];

/// A message, cut where each further order starts.
#[derive(Debug, PartialEq)]
pub struct Message {
    pub orders: Vec<Vec<Piece>>,
}

/// Some unmarked text, and the marked words after it. Only an order's last piece has none.
#[derive(Debug, PartialEq)]
pub struct Piece {
    pub before: String,
    pub mark: Option<Mark>,
}

#[derive(Debug, PartialEq)]
pub struct Mark {
    pub label: String,
    pub text: String,
    /// Whether the words are corrected later, or belong to an address that is no order.
    pub is_discarded: bool,
}

impl Message {
    /// Reads a line of a file. The region codes before its tab are for scoring, and are passed over.
    pub fn parse(line: &str) -> Result<Self> {
        let text = line.split_once('\t').map_or(line, |(_, text)| text).replace("\\n", "\n");
        Ok(Self { orders: text.split(NEXT).map(pieces).collect::<Result<_>>()? })
    }

    /// The message with the elements that `parse` should give: those of its first order.
    pub fn result(&self) -> Example {
        let mut example = Example::default();
        for (order, pieces) in self.orders.iter().enumerate() {
            for Piece { before, mark } in pieces {
                example.text.push_str(before);
                let Some(Mark { label, text, is_discarded }) = mark else { continue };
                let start = example.text.len();
                example.text.push_str(text);
                if order == 0 && !is_discarded && !SIGNALS.contains(&label.as_str()) {
                    example.spans.push(Annotation::new(label, start..example.text.len()));
                }
            }
        }
        example
    }
}

fn pieces(mut rest: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((before, marked)) = rest.split_once('{') {
        let (marked, after) = marked.split_once('}').context("a `{` is never closed")?;
        let (label, text) = marked.split_once(' ').context("a mark needs a label, a space and words")?;
        let is_discarded = label.ends_with('~');
        let mark = Mark { label: label.trim_end_matches('~').into(), text: text.into(), is_discarded };
        pieces.push(Piece { before: before.into(), mark: Some(mark) });
        rest = after;
    }
    pieces.push(Piece { before: rest.into(), mark: None });
    Ok(pieces)
}

/// The messages of every `.txt` file in a folder.
pub fn read(folder: &Path) -> Result<Vec<Message>> {
    let mut messages = Vec::new();
    for path in super::files(folder, "txt")? {
        for line in lines(&path, &Dialect::default())? {
            let (number, line) = line?;
            if !line.trim().is_empty() && !line.starts_with('#') {
                messages.push(Message::parse(&line).map_err(|cause| located(path.display(), number, cause))?);
            }
        }
    }
    Ok(messages)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_result_has_the_first_order_without_what_it_discards() {
        let line = "31,32\t{street Jl. Duku} {km~ 4}\\n{correction eh} {km 5}; {next}{street Jl. Sawo}!";
        let result = Message::parse(line).unwrap().result();
        assert_eq!(result.text, "Jl. Duku 4\neh 5; Jl. Sawo!");
        assert_eq!(result.spans, [Annotation::new("street", 0..8), Annotation::new("km", 14..15)]);
    }

    #[test]
    fn a_faulty_mark_is_refused() {
        assert!(Message::parse("{street Jl. Duku").is_err() && Message::parse("{street}").is_err());
    }
}

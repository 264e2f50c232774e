//! CoNLL: a token and its tag on each line, and a blank line after each text.

use std::ops::Range;

use alamat_parser::pack::ClassKind;
use anyhow::{Result, bail};

use super::Row;
use crate::corpus::Annotation;

/// One token's tag, in BIO or in any of its dialects.
#[derive(Debug, PartialEq)]
pub enum Tag<'a> {
    Outside,
    Begin(&'a str),
    Inside(&'a str),
    End(&'a str),
    Single(&'a str),
}

impl<'a> Tag<'a> {
    /// Reads `B-city`, and also `city-B` and `null`, as copies of MEDIA have them.
    pub fn parse(tag: &'a str) -> Option<Self> {
        if matches!(tag, "O" | "null") {
            return Some(Self::Outside);
        }
        let prefixed = tag.split_once('-').and_then(|(place, label)| Self::new(place, label));
        prefixed.or_else(|| tag.rsplit_once('-').and_then(|(label, place)| Self::new(place, label)))
    }

    fn new(place: &str, label: &'a str) -> Option<Self> {
        match place {
            _ if label.is_empty() => None,
            "B" => Some(Self::Begin(label)),
            "I" => Some(Self::Inside(label)),
            "E" | "L" => Some(Self::End(label)),
            "S" | "U" => Some(Self::Single(label)),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<&'a str> {
        match *self {
            Self::Outside => None,
            Self::Begin(label) | Self::Inside(label) | Self::End(label) | Self::Single(label) => Some(label),
        }
    }

    /// Adds a token to the spans, whose last one may be `open`, and says whether it is open after.
    pub fn apply(&self, bytes: Range<usize>, open: bool, spans: &mut Vec<Annotation>) -> bool {
        let continues = open && matches!(self, Self::Inside(_) | Self::End(_));
        match (self.label(), spans.last_mut()) {
            (None, _) => {}
            (Some(label), Some(last)) if continues && last.label == label => last.bytes.end = bytes.end,
            (Some(label), _) => spans.push(Annotation::new(label, bytes)),
        }
        matches!(self, Self::Begin(_) | Self::Inside(_))
    }
}

/// Whether a file that starts with this line is CoNLL.
pub fn starts_with(line: &str) -> bool {
    line.starts_with("# ") || line.starts_with("-DOCSTART-") || setting(line).is_some() || token(line).is_ok()
}

/// A comment such as `# intent = PlayMusic`.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.strip_prefix('#')?.split_once('=')?;
    Some((key.trim(), value.trim())).filter(|(key, _)| !key.is_empty())
}

/// The first column is the token, and the last its tag.
fn token(line: &str) -> Result<(&str, Tag<'_>)> {
    let separator = if line.contains('\t') { '\t' } else { ' ' };
    let (Some((token, _)), Some((_, tag))) = (line.split_once(separator), line.rsplit_once(separator)) else {
        bail!("a token needs a tag after it");
    };
    match Tag::parse(tag.trim()) {
        Some(tag) => Ok((token.trim_end(), tag)),
        None => bail!("{tag:?} is not a tag such as O, B-label or I-label"),
    }
}

#[derive(Default)]
pub struct Reader {
    pub rows: Vec<Row>,
    /// Whether the next token belongs to the last row.
    in_row: bool,
    /// Whether the next token may continue the last span.
    in_span: bool,
    class: Option<(ClassKind, String)>,
}

impl Reader {
    pub fn read_line(&mut self, number: usize, line: &str) -> Result<()> {
        let line = line.trim();
        if line.is_empty() || line.starts_with("-DOCSTART-") {
            self.in_row = false;
        } else if let Some((key, value)) = setting(line) {
            if let Some(kind) = super::class_kind(key) {
                self.class = Some((kind, value.to_owned()));
                self.in_row = false;
            }
        } else {
            match token(line) {
                Ok((token, tag)) => self.push(number, token, tag),
                Err(_) if line.starts_with('#') => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    fn push(&mut self, line: usize, token: &str, tag: Tag) {
        if !std::mem::replace(&mut self.in_row, true) {
            self.rows.push(Row { line, ..Row::default() }.with_class(self.class.take()));
        }
        let example = &mut self.rows.last_mut().expect("a row was just begun").example;
        if !example.text.is_empty() && token != "," {
            example.text.push(' ');
        }
        let bytes = example.text.len()..example.text.len() + token.len();
        example.text.push_str(token);
        self.in_span = tag.apply(bytes, self.in_span, &mut example.spans);
    }
}

//! JSON objects, one a line or in one array.

use std::{
    io::{self, BufRead, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Deserializer, Map, Value};

use super::{Dialect, Lines, lines::MAX_ROW_BYTES, located, row::holds_nothing};

/// The objects of a file, each with its line. The first bad one is an error.
pub fn objects<T: DeserializeOwned>(
    path: &Path,
    dialect: &Dialect,
) -> Result<impl Iterator<Item = Result<(usize, T)>> + use<T>> {
    let mut objects = Objects::new(Lines::open(path, dialect)?)?;
    Ok(std::iter::from_fn(move || {
        let object = objects.read().transpose()?;
        Some(object.and_then(|object| object.typed(&objects.lines.name)))
    }))
}

pub fn is_object(line: &str) -> bool {
    serde_json::from_str::<Map<String, Value>>(line).is_ok()
}

/// Whether a file that is still unread starts as an array of objects.
pub fn starts_array(lines: &mut Lines) -> Result<bool> {
    if !lines.ahead.is_empty() {
        return Ok(false);
    }
    let start = lines.reader.fill_buf().context(lines.name.clone())?.trim_ascii_start();
    let rest = start.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    Ok(matches!(rest, Some([] | [b'{' | b']', ..])))
}

pub struct Object {
    /// In an array, the object's place.
    pub line: usize,
    /// The object as it was written, on one line.
    pub text: String,
    /// Why the text is no object.
    pub fault: Option<String>,
}

impl Object {
    fn typed<T: DeserializeOwned>(self, file: &str) -> Result<(usize, T)> {
        if let Some(fault) = self.fault {
            return Err(located(file, self.line, fault));
        }
        let value =
            serde_json::from_str(&self.text).map_err(|cause| located(file, self.line, told(&cause)))?;
        Ok((self.line, value))
    }
}

pub struct Objects {
    pub lines: Lines,
    array: Option<Array>,
}

#[derive(Default)]
struct Array {
    objects: usize,
    is_open: bool,
}

impl Objects {
    pub fn new(mut lines: Lines) -> Result<Self> {
        let array = starts_array(&mut lines)?.then(Array::default);
        Ok(Self { lines, array })
    }

    pub fn read(&mut self) -> Result<Option<Object>> {
        if let Some(array) = &mut self.array {
            let line = array.objects + 1;
            let text = array.read(&mut self.lines.reader);
            let text = text.with_context(|| format!("{}, object {line}", self.lines.name))?;
            return Ok(text.map(|text| Object { line, fault: fault(&text), text }));
        }
        let filled = self.lines.find(|line| !line.as_ref().is_ok_and(|line| holds_nothing(&line.text)));
        Ok(filled.transpose()?.map(|line| {
            let fault = line.fault.map(str::to_owned).or_else(|| fault(&line.text));
            Object { line: line.number, text: line.text, fault }
        }))
    }
}

impl Array {
    /// The next element's text, read without holding the others.
    fn read(&mut self, reader: &mut impl BufRead) -> Result<Option<String>> {
        while let Some(&byte) = reader.fill_buf()?.first() {
            match byte {
                b'[' if !self.is_open => self.is_open = true,
                b']' if self.is_open => self.is_open = false,
                b',' if self.is_open => {}
                b'{' if self.is_open => {
                    self.objects += 1;
                    return Ok(Some(read_value(reader)?));
                }
                _ if byte.is_ascii_whitespace() => {}
                _ => bail!("expected an object inside the array, and found {:?}", char::from(byte)),
            }
            reader.consume(1);
        }
        if self.is_open {
            bail!("the file ends before the array's `]`, so it is cut off and may have lost rows");
        }
        Ok(None)
    }
}

/// One value as it was written, but on one line.
fn read_value(reader: &mut impl Read) -> Result<String> {
    let mut recorder = Recorder { reader, bytes: Vec::new() };
    IgnoredAny::deserialize(&mut Deserializer::from_reader(&mut recorder))?;
    let text = String::from_utf8(recorder.bytes).context(super::lines::NOT_UTF8)?;
    // A JSON string holds no line break, so this leaves the strings alone.
    Ok(text.split(['\r', '\n']).map(str::trim_ascii).collect())
}

/// A reader that keeps what was read from it.
struct Recorder<R> {
    reader: R,
    bytes: Vec<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.len() > MAX_ROW_BYTES {
            return Err(io::Error::other(super::lines::TOO_LONG));
        }
        let count = self.reader.read(buffer)?;
        self.bytes.extend(&buffer[..count]);
        Ok(count)
    }
}

fn fault(text: &str) -> Option<String> {
    match serde_json::from_str::<IgnoredAny>(text) {
        Ok(_) if text.trim_start().starts_with('{') => None,
        Ok(_) => Some("not a JSON object".to_owned()),
        Err(cause) => Some(format!("not a JSON object: {}", told(&cause))),
    }
}

/// An error in one line of JSON, whose own line number would mislead.
pub fn told(cause: &serde_json::Error) -> String {
    cause.to_string().replace(" line 1 column", " column")
}

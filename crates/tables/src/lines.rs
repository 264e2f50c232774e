//! From a path to numbered lines of text.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;

use super::{Dialect, SAMPLE_BYTES, dialect::is_gzip};

/// The most bytes of one row that are kept, so that a file without line ends cannot fill the memory.
pub const MAX_ROW_BYTES: usize = 4 << 20;
pub const TOO_LONG: &str = "the row is longer than 4 MiB";
pub const NOT_UTF8: &str = "the text is not UTF-8; name its encoding, as in --encoding windows-1252";
const BUFFER_BYTES: usize = 1 << 16;

type Bytes = Box<dyn Read + Send>;

#[derive(Debug, Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// The line break that followed, which a quoted cell keeps.
    pub ending: &'static str,
    pub fault: Option<&'static str>,
}

impl Line {
    pub fn new(number: usize, bytes: Vec<u8>) -> Self {
        let (text, fault) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), Some(NOT_UTF8)),
        };
        Self { number, text, ending: "", fault }
    }
}

/// A file's bytes, unpacked if it is a `.gz`.
pub struct Input {
    pub name: String,
    pub bytes: Bytes,
    /// It has a length unless the input is a pipe or a terminal.
    pub progress: ProgressBar,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let progress = ProgressBar::hidden();
        if path == Path::new("-") {
            let bytes = Box::new(progress.wrap_read(io::stdin()));
            return Ok(Self { name: "standard input".to_owned(), bytes, progress });
        }
        let name = path.display().to_string();
        let file = File::open(path).context(name.clone())?;
        if let Some(metadata) = file.metadata().ok().filter(std::fs::Metadata::is_file) {
            progress.set_length(metadata.len());
        }
        let file = progress.wrap_read(file);
        let bytes: Bytes =
            if is_gzip(path) { Box::new(flate2::read::MultiGzDecoder::new(file)) } else { Box::new(file) };
        Ok(Self { name, bytes, progress })
    }
}

/// The lines of a file, which can be looked at early and put back.
pub struct Lines {
    pub(super) name: String,
    pub(super) progress: ProgressBar,
    pub(super) reader: BufReader<Bytes>,
    pub(super) ahead: VecDeque<Line>,
    /// Whether reading can block on whoever writes the input.
    pub(super) is_live: bool,
    /// A line feed, or a carriage return in a file that has only those.
    terminator: u8,
    count: usize,
}

impl Lines {
    pub fn open(path: &Path, dialect: &Dialect) -> Result<Self> {
        let Input { name, bytes, progress } = Input::open(path)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        let encoding = dialect.encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
        decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        let mut text = BufReader::new(decoder.build(bytes));
        let mut start = Vec::new();
        text.by_ref().take(MAX_ROW_BYTES as u64).read_until(b'\n', &mut start).context(name.clone())?;
        // Old Macs end lines with a carriage return. One of them before a line feed is just a stray.
        let returns = start.trim_ascii_end().iter().filter(|&&byte| byte == b'\r').count();
        let terminator = if returns > usize::from(start.ends_with(b"\n")) { b'\r' } else { b'\n' };
        start.extend(text.buffer());
        let text: Bytes = Box::new(io::Cursor::new(start).chain(text.into_inner()));
        let (reader, is_live) = (BufReader::with_capacity(BUFFER_BYTES, text), progress.length().is_none());
        Ok(Self { reader, is_live, terminator, progress, ..Self::of(&name, []) })
    }

    pub(super) fn of(name: &str, lines: impl IntoIterator<Item = Line>) -> Self {
        Self {
            name: name.to_owned(),
            progress: ProgressBar::hidden(),
            reader: BufReader::new(Box::new(io::empty())),
            ahead: lines.into_iter().collect(),
            is_live: false,
            terminator: b'\n',
            count: 0,
        }
    }

    /// The next `count` lines at least, if there are so many and they are short. They are still to come out.
    pub fn peek(&mut self, count: usize) -> Result<&VecDeque<Line>> {
        while self.ahead.len() < count
            && self.ahead.iter().map(|line| line.text.len()).sum::<usize>() < SAMPLE_BYTES
            && let Some(line) = self.read().with_context(|| self.name.clone())?
        {
            self.ahead.push_back(line);
        }
        Ok(&self.ahead)
    }

    /// All the lines that are left, as one. It has the number and the fault of the first bad line.
    pub(super) fn joined(&mut self) -> Result<Line> {
        let mut whole = Line::new(1, Vec::new());
        while let Some(line) = self.next().transpose()? {
            if whole.text.len() > MAX_ROW_BYTES {
                bail!(
                    "{}: a paste can have 4 MiB; give --input-format lines if each line is a text",
                    self.name
                );
            }
            whole.text.push_str(whole.ending);
            whole.text.push_str(&line.text);
            whole.ending = "\n";
            if whole.fault.is_none() && line.fault.is_some() {
                (whole.number, whole.fault) = (line.number, line.fault);
            }
        }
        Ok(whole)
    }

    pub(super) fn would_wait(&self) -> bool {
        self.is_live && self.ahead.is_empty() && !self.reader.buffer().trim_ascii_start().contains(&b'\n')
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let terminator = self.terminator;
        let mut bytes = Vec::new();
        let length = self.reader.by_ref().take(MAX_ROW_BYTES as u64).read_until(terminator, &mut bytes)?;
        if length == 0 {
            return Ok(None);
        }
        self.count += 1;
        if length == MAX_ROW_BYTES && bytes.last() != Some(&terminator) {
            self.reader.skip_until(terminator)?;
            bytes.truncate(BUFFER_BYTES);
            return Ok(Some(Line { fault: Some(TOO_LONG), ..Line::new(self.count, bytes) }));
        }
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| bytes.ends_with(ending.as_bytes()));
        let ending = ending.unwrap_or_default();
        bytes.truncate(length - ending.len());
        Ok(Some(Line { ending, ..Line::new(self.count, bytes) }))
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        self.ahead.pop_front().map(Ok).or_else(|| self.read().with_context(|| self.name.clone()).transpose())
    }
}

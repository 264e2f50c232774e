//! What a user can say about a file that does not say it itself.

use std::{ffi::OsStr, path::Path};

use encoding_rs::Encoding;

/// How a file is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Plain text, without a header
    Lines,
    /// A table with a header and any separator
    Csv,
    /// One JSON object a line, or one array of them
    Jsonl,
    /// An Excel or OpenDocument workbook
    Workbook,
}

// The default leaves everything to the file.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Dialect {
    /// The file's layout, where its name does not tell
    #[arg(long, value_name = "KIND", help_heading = "Input")]
    pub input_format: Option<Kind>,
    /// The encoding of a file that is not UTF-8 and has no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Input")]
    pub encoding: Option<&'static Encoding>,
    /// The character between cells, or `tab` [default: the one that the header shows]
    #[arg(long, value_name = "CHAR", value_parser = separator, help_heading = "Input")]
    pub separator: Option<char>,
    /// The sheet of a workbook that has several
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub sheet: Option<String>,
}

impl Dialect {
    /// The layout that the flags or the file's name give.
    pub fn kind(&self, path: &Path) -> Option<Kind> {
        let plain = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
        let extension = plain.extension().and_then(OsStr::to_str).unwrap_or_default();
        self.input_format.or(match extension.to_ascii_lowercase().as_str() {
            "csv" | "tsv" | "psv" | "tab" => Some(Kind::Csv),
            "jsonl" | "ndjson" | "json" => Some(Kind::Jsonl),
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Some(Kind::Workbook),
            _ if self.sheet.is_some() => Some(Kind::Workbook),
            _ => self.separator.map(|_| Kind::Csv),
        })
    }
}

pub(super) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("try windows-1252, utf-16le or utf-8")
}

fn separator(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().ok().filter(|&found| found != '"').ok_or("give one character, or `tab`"),
    }
}

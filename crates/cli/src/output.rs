//! Where results go, and how a stranger's text stays text there.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, IsTerminal, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

const DRAFT_PREFIX: &str = ".alamat-";
/// How many symbolic links are followed, since they may form a circle.
const MOST_LINKS: usize = 8;

/// How a summary is written.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For people to read
    Table,
    /// One object
    Json,
}

impl Format {
    pub fn render<T: serde::Serialize>(self, summary: &T, table: fn(&T) -> String) -> Result<String> {
        Ok(match self {
            Self::Table => table(summary),
            Self::Json => serde_json::to_string(summary)? + "\n",
        })
    }
}

/// Standard output, or a file that appears whole on [`Output::finish`] or not at all. Unbuffered.
pub enum Output {
    Standard(io::Stdout),
    Device(File),
    /// The draft has no name until it is finished, so nothing is left of it however the process ends.
    File {
        draft: File,
        path: PathBuf,
    },
}

impl Output {
    pub fn create(path: Option<&Path>) -> Result<Self> {
        match path.filter(|&path| path != Path::new("-")) {
            Some(path) => Self::file(path).with_context(|| format!("cannot write {}", path.display())),
            None => Ok(Self::Standard(io::stdout())),
        }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let descriptor = descriptor(path);
        if descriptor.as_deref() == Some(Path::new("1")) {
            return Ok(Self::Standard(io::stdout()));
        }
        // A device, a pipe or a file that the shell opened is added to, never replaced.
        if descriptor.is_some() || path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self::Device(File::options().append(true).open(path)?));
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Ok(Self::File { draft: tempfile::tempfile_in(folder(&path))?, path })
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Standard(stream) => stream.is_terminal(),
            Self::Device(device) => device.is_terminal(),
            Self::File { .. } => false,
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if let Self::File { draft, path } = self {
            publish(draft, &path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(stream) => stream,
            Self::Device(device) => device,
            Self::File { draft, .. } => draft,
        }
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The number of the open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
fn descriptor(path: &Path) -> Option<PathBuf> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok()?;
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MOST_LINKS {
        if folder(&path).canonicalize().ok()? == descriptors {
            return path.file_name().map(PathBuf::from);
        }
        path = folder(&path).join(path.read_link().ok()?);
    }
    None
}

/// Gives a draft a hidden name, and at once renames it over the path.
fn publish(mut draft: File, path: &Path) -> io::Result<()> {
    let permissions = path.metadata().or_else(|_| draft.metadata())?.permissions();
    draft.sync_all()?;
    let named = match link(&draft, folder(path)) {
        Ok(named) => named,
        Err(_) => {
            let mut copy = NamedTempFile::with_prefix_in(DRAFT_PREFIX, folder(path))?;
            draft.rewind()?;
            io::copy(&mut draft, copy.as_file_mut())?;
            copy.as_file().sync_all()?;
            copy.into_temp_path()
        }
    };
    std::fs::set_permissions(&named, permissions)?;
    Ok(named.persist(path)?)
}

/// Names a nameless file without copying it, which most of Linux's file systems can do.
#[cfg(target_os = "linux")]
fn link(draft: &File, folder: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let open = format!("/proc/self/fd/{}", draft.as_raw_fd());
    let named = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |name| Ok(linkat(CWD, open.as_str(), CWD, name, AtFlags::SYMLINK_FOLLOW)?))?;
    Ok(named.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(explain)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(explain)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
struct WriteError(io::Error);

fn explain(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), WriteError(error))
}

/// Whether the reader of an [`Output`] has had enough, as `head` does. No other pipe counts.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| {
        error.kind() == io::ErrorKind::BrokenPipe
            && error.get_ref().is_some_and(|inner| inner.is::<WriteError>())
    })
}

/// Writes a whole file, or standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn write(path: Option<&Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(bytes.as_ref())?;
    output.finish()
}

/// Says something on standard error.
pub fn note(message: impl std::fmt::Display) {
    // With standard error closed, there is nobody left to tell.
    writeln!(io::stderr(), "alamat: {}", printable_lines(&message.to_string())).ok();
}

/// Whether a character would steer a terminal, or turn the text after it around.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text for one line of a terminal, with its control characters spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_out(text, is_control)
}

/// The same for text that may take several lines.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    spell_out(text, |character| character != '\n' && is_control(character))
}

fn spell_out(text: &str, is_unsafe: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(shown).collect::<String>().into()
}

/// Text for a CSV cell: what a spreadsheet would run as a formula gets an apostrophe before it.
pub fn inert(text: &str) -> Cow<'_, str> {
    let start = text.trim_start();
    let is_formula = start.starts_with(['=', '+', '-', '@']) && start.len() > 1;
    let is_number = || start[1..].bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte));
    if is_formula && (start.starts_with(['=', '@']) || !is_number()) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        for formula in ["=1+1", " =A1", "+SUM(A1)", "-2+3", "@x", "\t=1", "=12"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
        for plain in ["", "-", "-6.2", "+628120000", "007", "Jl. Mawar = 5"] {
            assert_eq!(inert(plain), plain);
        }
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\u{1b}[2J\né\u{9b}\u{202e}"), "a\\u{1b}[2J\\né\\u{9b}\\u{202e}");
        assert_eq!(printable_lines("a\nb\r"), "a\nb\\r");
    }

    #[test]
    fn a_draft_that_cannot_be_linked_is_copied() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        let mut draft = NamedTempFile::new_in(&folder).unwrap().into_file();
        draft.write_all(b"whole").unwrap();
        publish(draft, &path).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"whole");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn an_unfinished_file_leaves_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        write(Some(&path), "old").unwrap();
        Output::create(Some(&path)).unwrap().write_all(b"half").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

//! Everything that can go wrong, each with its cause.

use std::path::PathBuf;

/// A result whose error is alamat's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The bytes are something other than a pack.
    #[error("not an alamat pack")]
    NotAPack,
    /// The pack has a format that this release does not read.
    #[error("the pack has format version {found}, and this release reads version {expected}")]
    PackVersion {
        /// The pack's version.
        found: u32,
        /// The newest version that this release reads.
        expected: u32,
    },
    /// The pack is truncated or corrupt.
    #[error("the pack is damaged: {0}")]
    DamagedPack(String),
    /// An engine, provider or feature that is needed cannot be had.
    #[error("{0}")]
    Unavailable(String),
    /// The engine failed to load or run the model.
    #[error("the engine failed: {0}")]
    Engine(String),
    /// The text is longer than [`MAX_TEXT_BYTES`](crate::MAX_TEXT_BYTES).
    #[error("the text has {found} bytes, and the limit is {limit}")]
    TextTooLong {
        /// The text's length in bytes.
        found: usize,
        /// The limit.
        limit: usize,
    },
    /// An argument has a value that the call cannot use.
    #[error("{0}")]
    InvalidArgument(String),
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        let path = path.into();
        |cause| Self::Io { path, cause }
    }

    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::DamagedPack(cause.to_string())
    }

    pub(crate) fn misfit() -> Self {
        Self::damaged("the graph's outputs do not fit the labels")
    }

    #[cfg(any(feature = "onnxruntime", feature = "transformers"))]
    pub(crate) fn engine(cause: impl ToString) -> Self {
        Self::Engine(cause.to_string())
    }
}

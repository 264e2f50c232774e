//! Shared views into a pack's bytes, wherever they lie.

use std::{borrow::Cow, fs::File, io, ops::Range};

use bytes::Bytes;
use memmap2::MmapOptions;

/// Some bytes of a pack, which it keeps alive. They may have any alignment.
#[derive(Clone)]
pub struct Section(Bytes);

impl Section {
    pub fn new(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Bytes::from_owner(bytes.into()))
    }

    pub(super) fn map(file: &File, offset: u64, length: u64) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if metadata.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // Reading a mapping past the end of its file would kill the process.
        if offset.checked_add(length).is_none_or(|end| end > metadata.len()) {
            let size = metadata.len();
            let cause = format!("{length} bytes at offset {offset} do not fit in its {size} bytes");
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, cause));
        }
        let length = usize::try_from(length).map_err(io::Error::other)?;
        // SAFETY: the mapping is read-only and inside the file. It stays valid as long as nobody
        // rewrites the file in place, which `Pack::open` forbids and our own writer never does.
        #[allow(unsafe_code)]
        let map = unsafe { MmapOptions::new().offset(offset).len(length).map(file)? };
        Ok(Self(Bytes::from_owner(map)))
    }

    /// A part of this section, if it lies inside it.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        self.get(range.clone())?;
        Some(Self(self.0.slice(range)))
    }
}

impl std::ops::Deref for Section {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Section {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

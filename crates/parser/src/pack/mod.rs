//! The pack: one checksummed file of named sections, used in place. See `docs/pack-format.md`.

mod index;
pub mod layout;
mod manifest;
#[cfg(any(test, feature = "packs"))]
mod shipped;
mod storage;

use std::{borrow::Cow, fs::File, path::Path};

pub use index::{Index, warm};
pub use manifest::*;
pub use storage::Section;

use crate::{Error, Result};

/// A model with its tables. Opening one checks every checksum and copies nothing; clones share it.
#[derive(Clone)]
pub struct Pack {
    #[doc(hidden)]
    pub manifest: Manifest,
    #[doc(hidden)]
    pub sections: Vec<(String, Section)>,
    #[doc(hidden)]
    pub bytes: usize,
}

impl Pack {
    /// Maps a pack file. While it is open, replace the file by renaming, never by writing into it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let whole = File::open(path).and_then(|file| Section::map(&file, 0, file.metadata()?.len()));
        Self::read(whole.map_err(Error::io(path))?)
    }

    /// Maps a pack that lies anywhere inside a file, as an Android asset does.
    /// The file may be closed afterwards.
    pub fn from_file(file: &File, offset: u64, length: u64) -> Result<Self> {
        Self::read(Section::map(file, offset, length).map_err(Error::io("the pack's file"))?)
    }

    /// Uses a pack that is already in memory: a `Vec<u8>`, or the result of `include_bytes!`.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self> {
        Self::read(Section::new(bytes))
    }

    fn read(whole: Section) -> Result<Self> {
        let sections = layout::read(&whole)?;
        let manifest = Manifest::read(require(&sections, Manifest::SECTION)?)?;
        Ok(Self { manifest, sections, bytes: whole.len() })
    }

    /// A section that a pack may lack.
    #[doc(hidden)]
    pub fn get(&self, name: &str) -> Option<Section> {
        self.section(name).ok()
    }

    /// A section that the pack must have.
    #[doc(hidden)]
    pub fn section(&self, name: &str) -> Result<Section> {
        require(&self.sections, name).cloned()
    }

    /// A section of settings.
    #[doc(hidden)]
    pub fn json<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        serde_json::from_slice(&self.section(name)?)
            .map_err(|cause| Error::damaged(format!("section `{name}`: {cause}")))
    }
}

impl std::fmt::Debug for Pack {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Pack({}, {} bytes)", self.manifest.name, self.bytes)
    }
}

fn require<'a>(sections: &'a [(String, Section)], name: &str) -> Result<&'a Section> {
    let found = sections.iter().find(|(other, _)| other == name);
    found.map(|(_, section)| section).ok_or_else(|| Error::damaged(format!("no section `{name}`")))
}

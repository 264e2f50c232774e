//! Puts sections together into a pack.

use std::{collections::BTreeMap, io::Write, path::Path};

use alamat_parser::{Pack, Result, pack::layout};
use zerocopy::IntoBytes;

/// Sections start on cache lines.
const ALIGNMENT: usize = 64;

/// The sections of a pack in the making. One made from a [`Pack`] starts with all of its sections.
#[derive(Default, Clone)]
pub struct PackWriter {
    pub sections: BTreeMap<String, Vec<u8>>,
}

impl PackWriter {
    /// Adds a section, or replaces the one of that name.
    pub fn set(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        self.sections.insert(name.to_owned(), bytes.into());
    }

    pub fn set_json(&mut self, name: &str, settings: &impl serde::Serialize) {
        self.set(name, serde_json::to_vec(settings).expect("settings are plain data"));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let table_end = size_of::<layout::Header>() + self.sections.len() * size_of::<layout::Entry>();
        let mut bytes = vec![0; table_end];
        let mut table = Vec::new();
        for (name, section) in &self.sections {
            bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
            let mut entry = layout::Entry {
                name: Default::default(),
                checksum: crc32fast::hash(section).into(),
                offset: (bytes.len() as u64).into(),
                length: (section.len() as u64).into(),
            };
            entry.name[..name.len()].copy_from_slice(name.as_bytes());
            table.push(entry);
            bytes.extend(section);
        }
        let header = layout::Header {
            magic: layout::MAGIC,
            version: layout::VERSION.into(),
            sections: (table.len() as u32).into(),
            checksum: crc32fast::hash(table.as_bytes()).into(),
        };
        bytes[..table_end].copy_from_slice(&[header.as_bytes(), table.as_bytes()].concat());
        bytes
    }

    pub fn to_pack(&self) -> Result<Pack> {
        Pack::from_bytes(self.to_bytes())
    }

    /// Writes beside `path` and renames, so that a pack already there, mapped or not, is never hurt.
    /// The file is read-only, since a `cp` over a pack would kill every process that has it open.
    pub fn save(&self, path: &Path) -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let write = || {
            // `File::create_new` gives the usual permissions, where a temporary file's are private.
            let mut file =
                tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(&self.to_bytes())?;
            file.as_file().sync_all()?;
            // Windows cannot rename over a read-only file, and lets nobody write into a mapped one.
            if cfg!(unix) {
                let mut permissions = file.as_file().metadata()?.permissions();
                permissions.set_readonly(true);
                file.as_file().set_permissions(permissions)?;
            }
            file.persist(path).map(drop).map_err(std::io::Error::from)
        };
        write().map_err(|cause| alamat_parser::Error::Io { path: path.to_owned(), cause })
    }
}

impl From<&Pack> for PackWriter {
    fn from(pack: &Pack) -> Self {
        let sections = pack.sections.iter().map(|(name, section)| (name.clone(), section.to_vec()));
        Self { sections: sections.collect() }
    }
}

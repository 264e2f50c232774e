//! The header and the section table.

use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    little_endian::{U32, U64},
};

use super::Section;
use crate::{Error, Result};

pub const MAGIC: [u8; 8] = *b"ALAMAT\r\n";
/// The format that is written. Every earlier one is still read.
pub const VERSION: u32 = 2;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    pub magic: [u8; 8],
    pub version: U32,
    pub sections: U32,
    /// The CRC-32 of the section table.
    pub checksum: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Entry {
    /// Padded with zeros.
    pub name: [u8; 28],
    pub checksum: U32,
    pub offset: U64,
    pub length: U64,
}

/// The named sections of a whole pack, each checked against its checksum.
pub fn read(whole: &Section) -> Result<Vec<(String, Section)>> {
    if !whole.starts_with(&MAGIC) {
        return Err(Error::NotAPack);
    }
    let truncated = || Error::damaged("it is cut short");
    let (header, rest) = Header::ref_from_prefix(whole).map_err(|_| truncated())?;
    if !(1..=VERSION).contains(&header.version.get()) {
        return Err(Error::PackVersion { found: header.version.get(), expected: VERSION });
    }
    let (table, _) = <[Entry]>::ref_from_prefix_with_elems(rest, header.sections.get() as usize)
        .map_err(|_| truncated())?;
    if header.checksum != crc32fast::hash(table.as_bytes()) {
        return Err(Error::damaged("the section table fails its checksum"));
    }
    let section = |entry: &Entry| {
        let start = usize::try_from(entry.offset.get()).ok()?;
        whole.slice(start..start.checked_add(usize::try_from(entry.length.get()).ok()?)?)
    };
    let checked = |entry: &Entry| {
        let name = String::from_utf8_lossy(&entry.name).trim_end_matches('\0').to_owned();
        let section = section(entry).ok_or_else(truncated)?;
        if entry.checksum != crc32fast::hash(&section) {
            return Err(Error::damaged(format!("section `{}` fails its checksum", name.escape_debug())));
        }
        Ok((name, section))
    };
    table.iter().map(checked).collect()
}

//! Damages a pack behind its checksums, as a faulty writer would. The fuzzer shares this file.

use alamat::{Options, Pack, Parser};

/// An edit is a section, a kind, a three-byte place in the section, and a byte.
pub const EDIT_BYTES: usize = 6;
// From `docs/pack-format.md`.
const HEADER: usize = 20;
const ENTRY: usize = 48;

const TEXTS: [&str; 4] = [
    "Toko Sejah, Jl. Mawar No. 5 RT 2/4, Tebet Barat, Tebet, Jakarta Selatan 12810",
    "bengkel cemer jl melati gg 2 coblong bandng 99999",
    "Nama: Sari\nHP 0812 0000 1111\nJaksel",
    "x",
];

/// The pack with these edits, and with checksums that fit them.
pub fn damaged(pack: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut pack = pack.to_vec();
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte));
    let sections = number(&pack[12..16]);
    for edit in edits.chunks_exact(EDIT_BYTES) {
        let entry = HEADER + ENTRY * (usize::from(edit[0]) % sections);
        let (start, mut length) =
            (number(&pack[entry + 32..entry + 40]), number(&pack[entry + 40..entry + 48]));
        let (section, byte) = (&mut pack[start..start + length], edit[5]);
        let Some(place) = number(&edit[2..5]).checked_rem(length) else { continue };
        match edit[1] % 8 {
            0 => length = place,
            1 => section[place..].iter_mut().take(4).for_each(|old| *old = byte),
            // Counts and offsets stand at a section's ends.
            2 => section[place % 64] = byte,
            3 => section[length - 1 - place % 64] = byte,
            4 => section[place] ^= 1 << (byte % 8),
            _ => section[place] = byte,
        }
        let checksum = crc32fast::hash(&section[..length]);
        pack[entry + 28..entry + 32].copy_from_slice(&checksum.to_le_bytes());
        pack[entry + 40..entry + 48].copy_from_slice(&(length as u64).to_le_bytes());
    }
    let checksum = crc32fast::hash(&pack[HEADER..HEADER + ENTRY * sections]);
    pack[16..HEADER].copy_from_slice(&checksum.to_le_bytes());
    pack
}

/// Opens a pack and uses every table in it.
pub fn exercise(pack: Vec<u8>) -> alamat::Result<()> {
    let parser = Parser::new(&Pack::from_bytes(pack)?, &Options::default())?;
    let parsed = parser.parse_batch(&TEXTS);
    let listed = [parser.search_regions("te", None, 5), parser.region_children(Some("31.74"))];
    parser.region("31.74.01.1002")?;
    parsed.into_iter().try_for_each(|address| address.map(drop))?;
    listed.into_iter().try_for_each(|regions| regions.map(drop))
}

//! The packs that a binary can carry.

/// Each pack's name and bytes.
pub static SHIPPED: [(&str, &[u8]); 2] =
    [("id", include_bytes!("id.alamat")), ("world", include_bytes!("world.alamat"))];

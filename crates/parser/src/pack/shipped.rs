//! The packs that are built into the binary.

use alamat_packs::SHIPPED;

use super::Pack;
use crate::Result;

impl Pack {
    /// The built-in pack of this name (`id` or `world`), or else the pack at this path.
    pub fn named(name: impl AsRef<std::path::Path>) -> Result<Self> {
        let name = name.as_ref();
        match SHIPPED.iter().find(|(shipped, _)| name.as_os_str() == *shipped) {
            Some((_, bytes)) => Self::from_bytes(*bytes),
            None => Self::open(name),
        }
    }
}

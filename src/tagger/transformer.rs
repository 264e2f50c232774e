//! The networks that read word pieces.

use super::Network;
use crate::{Error, Pack, Result};

pub fn open(_pack: &Pack) -> Result<Box<dyn Network>> {
    Err(Error::Unavailable("transformer packs are not supported".into()))
}

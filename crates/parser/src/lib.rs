//! The parser's stages: all that a phone carries. Programs use them through the `alamat` crate.
//!
//! Data flows one way: `text` splits the input into words, `region` finds the names of regions
//! among them, `tagger` finds the labelled spans, and `orders` sorts those into orders. For each,
//! `region` and `postal` settle the place and the numbers, `repair` completes words that were cut
//! off, and `shipping` gives the verdict. All that they know comes from one memory-mapped [`Pack`].
//!
//! The modules are public for the pack builders, and may change in any release.

#![deny(unsafe_code)]

#[warn(missing_docs)]
mod address;
#[warn(missing_docs)]
mod error;
mod fields;
#[warn(missing_docs)]
mod options;
#[warn(missing_docs)]
mod parser;

mod assembly;
mod orders;
mod sort;
mod unparsed;

pub mod confidence;
pub mod engine;
pub mod labels;
pub mod pack;
pub mod position;
pub mod postal;
pub mod region;
pub mod repair;
pub mod shipping;
pub mod simd;
pub mod tagger;
pub mod text;
pub mod world;

pub use address::*;
pub use error::{Error, Result};
pub use options::*;
pub use pack::Pack;
pub use parser::{MAX_TEXT_BYTES, Parser};

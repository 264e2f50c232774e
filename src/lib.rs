//! An on-device address parser: a messy address in, a shipping label out.
//!
//! ```
//! let parser = alamat::Parser::open("models/id.alamat")?;
//! let address = parser.parse("Jl. Mawar No. 5, Tebet, Jakarta Selatan")?;
//! assert_eq!(address.get("street").unwrap().value, "Jl. Mawar");
//! # Ok::<(), alamat::Error>(())
//! ```
//!
//! Data flows one way: `text` splits the input into words, `tagger` finds the labelled spans,
//! `region` and `postal` check them against the official list, and `repair` completes the words
//! that were cut off. Everything that they know comes from one memory-mapped [`Pack`].

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod address;
mod engine;
mod error;
mod options;
mod pack;
mod parser;
mod postal;
mod region;
mod repair;
mod tagger;
mod text;

pub mod labels;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "corpus")]
mod corpus;
#[cfg(feature = "ffi")]
#[doc(hidden)]
pub mod ffi;
#[cfg(feature = "jni")]
mod jni;
#[cfg(feature = "corpus")]
mod train;

pub use address::{Address, Element, Problem, ProblemKind, Region};
pub use error::{Error, Result};
pub use options::{Engine, Hints, Info, Options, Provider};
pub use pack::Pack;
pub use parser::{MAX_TEXT_BYTES, Parser};

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

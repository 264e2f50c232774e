//! An on-device address parser: a messy address in, a shipping label out.
//!
//! ```
//! let parser = alamat::Parser::open("models/id.alamat")?;
//! let address = parser.parse("Jl. Mawar No. 5, Tebet, Jakarta Selatan")?;
//! assert_eq!(address.get("street").unwrap().value, "Jl. Mawar");
//! # Ok::<(), alamat::Error>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

#[cfg(feature = "ffi")]
#[doc(hidden)]
pub mod ffi;
#[cfg(feature = "jni")]
mod jni;

#[doc(inline)]
pub use alamat_parser::{
    Address, CodeSystem, CourierArea, Element, Engine, Error, Fields, Hints, Info, MAX_TEXT_BYTES, Options,
    Pack, Parser, Position, PositionSource, Problem, ProblemKind, Provider, Region, Result, Severity,
    Unparsed, Verdict, labels,
};

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

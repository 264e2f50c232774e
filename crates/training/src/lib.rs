//! Makes packs: labelled rows (`corpus`), the tables that need no network (`regions`, `postal`),
//! and the network with the tables that depend on it (`train`).

#![forbid(unsafe_code)]

pub mod columns;
pub mod corpus;
pub mod postal;
pub mod regions;
pub mod train;
mod writer;

pub use writer::PackWriter;

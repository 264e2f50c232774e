//! Python: the package's types and stubs, and the tables from which its native module makes their classes.

pub mod native;
pub mod package;

/// The one result that Rust cannot build again from a pickle, so it is a dataclass.
const INFO: &str = "Info";
/// The error that only Python has, besides those of the C ABI.
const WRONG_TYPE: &str = "WrongType";

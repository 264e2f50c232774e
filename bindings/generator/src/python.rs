//! Python: the package's types and stubs, and the tables from which its native module makes their classes.

mod native;
mod package;

pub const FILES: &[(&str, crate::Writer)] = &[
    ("bindings/python/alamat/_native.pyi", package::stubs),
    ("bindings/python/alamat/_types.py", package::types),
    ("bindings/python/alamat/errors.py", package::errors),
    ("bindings/python/alamat/labels.py", package::labels),
    ("bindings/python/src/types.rs", native::types),
];

/// The one result that Rust cannot build again from a pickle, so it is a dataclass.
const INFO: &str = "Info";
/// The error that only Python has, besides those of the C ABI.
const WRONG_TYPE: &str = "WrongType";

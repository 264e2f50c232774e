//! Errors and panics, turned into the classes of `alamat.errors`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use alamat::Error;
use pyo3::prelude::*;

use crate::types::ErrorKind;

/// Why a call failed. Unlike an exception, it can be made and read without the GIL.
#[derive(Clone)]
pub struct Failure {
    pub kind: ErrorKind,
    pub message: String,
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn invalid(message: String) -> Self {
        Self { kind: ErrorKind::InvalidArgument, message }
    }

    pub fn wrong_type(name: &str, wanted: &str, value: &Bound<PyAny>) -> Self {
        // `Display` would call Python's `str`, and swallow a Ctrl-C that is pending.
        let found: String = value.get_type().name().and_then(|found| found.extract()).unwrap_or_default();
        Self { kind: ErrorKind::WrongType, message: format!("{name} must be {wanted}, not {found}") }
    }

    pub fn exception<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("alamat.errors")?.call_method1(format!("{:?}Error", self.kind), (&self.message,))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::InvalidArgument(_) => ErrorKind::InvalidArgument,
            Error::TextTooLong { .. } => ErrorKind::TextTooLong,
            Error::Io { .. } => ErrorKind::Io,
            Error::NotAPack => ErrorKind::NotAPack,
            Error::PackVersion { .. } => ErrorKind::PackVersion,
            Error::DamagedPack(_) => ErrorKind::DamagedPack,
            Error::Unavailable(_) => ErrorKind::Unavailable,
            _ => ErrorKind::Engine,
        };
        Self { kind, message: error.to_string() }
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| failure.exception(py).map_or_else(|error| error, PyErr::from_value))
    }
}

/// Calls the parser. PyO3's own exception for a panic would pass through `except Exception`.
pub fn catch<T>(call: impl FnOnce() -> alamat::Result<T>) -> Outcome<T> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => Ok(result?),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Err(Failure { kind: ErrorKind::Panic, message: format!("a bug in alamat: {cause}") })
        }
    }
}

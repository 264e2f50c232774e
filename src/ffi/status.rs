//! Errors and panics, turned into a status and a message.

use std::{
    cell::RefCell,
    ffi::{CStr, CString},
    panic::{AssertUnwindSafe, catch_unwind},
};

use safer_ffi::{c_char, derive_ReprC, ffi_export};

use crate::Error;

/// How a call ended. Later releases may add values: treat an unknown one as a failure.
/// After a failure, `alamat_last_error` has the cause.
#[derive_ReprC(rename = "alamat_status")]
#[repr(u32)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The call succeeded.
    Ok = 0,
    /// An argument is null, out of range, or of no use with this pack.
    InvalidArgument = 1,
    /// A text is not valid UTF-8.
    InvalidUtf8 = 2,
    /// A text is longer than the limit.
    TextTooLong = 3,
    /// A file could not be read.
    Io = 4,
    /// The bytes are something other than a pack.
    NotAPack = 5,
    /// The pack has a format that this release does not read.
    PackVersion = 6,
    /// The pack is truncated or corrupt.
    DamagedPack = 7,
    /// An engine, provider or feature that is needed cannot be had.
    Unavailable = 8,
    /// The engine failed to load or run the model.
    Engine = 9,
    /// A bug in alamat stopped the call. The parser is still usable.
    Panic = 10,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        match error {
            Error::InvalidArgument(_) => Self::InvalidArgument,
            Error::TextTooLong { .. } => Self::TextTooLong,
            Error::Io { .. } => Self::Io,
            Error::NotAPack => Self::NotAPack,
            Error::PackVersion { .. } => Self::PackVersion,
            Error::DamagedPack(_) => Self::DamagedPack,
            Error::Unavailable(_) => Self::Unavailable,
            _ => Self::Engine,
        }
    }
}

/// Why a call failed.
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn invalid(message: String) -> Self {
        Self { status: Status::InvalidArgument, message }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { status: Status::from(&error), message: error.to_string() }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failed call failed, in English; empty if none has. Never NULL.
/// The string is valid until another call fails on this thread.
#[ffi_export]
fn alamat_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(<&CStr>::default().as_ptr()).cast()
}

/// Runs a call from another language, and turns a panic into a failure.
pub fn catch<T>(call: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure { status: Status::Panic, message: format!("a bug in alamat: {cause}") })
    })
}

/// The body of every C call that can fail: writes what `call` makes to `out`, on success only.
///
/// Safety: `out` is null or writable.
pub unsafe fn answer<T>(out: *mut T, call: impl FnOnce() -> Outcome<T>) -> Status {
    let outcome = if out.is_null() { Err(Failure::invalid("`out` is NULL".into())) } else { catch(call) };
    let Err(failure) = outcome.map(|value| unsafe { out.write(value) }) else { return Status::Ok };
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    // A thread that is exiting has nowhere to keep the message, but still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_a_message() {
        let mut out = 7;
        let code = unsafe { answer(&mut out, || panic!("word {} is missing", 3)) };
        let message = unsafe { CStr::from_ptr(alamat_last_error().cast()) };
        assert_eq!((code, out), (Status::Panic, 7));
        assert_eq!(message, c"a bug in alamat: word 3 is missing");
    }
}

//! What a C caller passes in, checked and turned into Rust's types.
//!
//! Safety, for every function here: a pointer that is not null points to what its C type says.

use std::{ffi::CStr, path::PathBuf};

use safer_ffi::{c_char, derive_ReprC};

use super::status::{Failure, Outcome, Status};
use crate::{Engine, Error, MAX_TEXT_BYTES, Provider};

/// How a parser runs. Start from `ALAMAT_OPTIONS_DEFAULT`, or pass NULL for the defaults.
#[derive_ReprC(rename = "alamat_options")]
#[repr(C)]
pub struct Options {
    /// `sizeof(alamat_options_t)`, which lets later releases add fields.
    pub size: usize,
    /// What runs the model: a value of `enum alamat_engine`.
    pub engine: u32,
    /// The hardware that runs it: a value of `enum alamat_provider`.
    pub provider: u32,
    /// How many threads one batch may use: 1 by default, and 0 means one per core.
    pub threads: usize,
    /// The ONNX Runtime library to load, or NULL to search for it.
    pub runtime_path: *const c_char,
}

/// What a caller knows or wants for one call. Start from `ALAMAT_HINTS_DEFAULT`, or pass NULL.
#[derive_ReprC(rename = "alamat_hints")]
#[repr(C)]
pub struct Hints {
    /// `sizeof(alamat_hints_t)`, which lets later releases add fields.
    pub size: usize,
    /// Tag again with known words replaced by placeholders, and keep the surest round.
    pub delexicalize: bool,
    /// The address's country as an ISO 3166-1 two-letter code, or NULL.
    pub country: *const c_char,
}

pub unsafe fn options(options: *const Options) -> Outcome<crate::Options> {
    use Engine::*;
    use Provider::*;
    let Some(options) = (unsafe { sized(options, "options") })? else { return Ok(Default::default()) };
    let engines = [Engine::Auto, OnnxRuntime, Builtin];
    let providers = [Provider::Auto, Cpu, Cuda, CoreMl, Nnapi];
    let mut checked = crate::Options::default();
    checked.engine = variant(&engines, options.engine, "engine")?;
    checked.provider = variant(&providers, options.provider, "provider")?;
    checked.threads = options.threads;
    checked.runtime_path = unsafe { optional(options.runtime_path, "runtime_path", path) }?;
    Ok(checked)
}

pub unsafe fn hints(hints: *const Hints) -> Outcome<crate::Hints> {
    let Some(hints) = (unsafe { sized(hints, "hints") })? else { return Ok(Default::default()) };
    let mut checked = crate::Hints::default();
    checked.country = unsafe { optional(hints.country, "country", string) }?.map(Into::into);
    checked.delexicalize = hints.delexicalize;
    Ok(checked)
}

/// A struct that starts with its size. A newer caller's extra fields must be zero, their default.
unsafe fn sized<'a, T>(pointer: *const T, name: &str) -> Outcome<Option<&'a T>> {
    let Some(&size) = (unsafe { pointer.cast::<usize>().as_ref() }) else { return Ok(None) };
    // No struct will reach this size: a larger one means that the field was never set.
    const LARGEST: usize = 1024;
    if !(size_of::<T>()..=LARGEST).contains(&size) {
        return Err(Failure::invalid(format!("`{name}.size` is {size}: set it to sizeof(alamat_{name}_t)")));
    }
    if unsafe { slice(pointer.cast::<u8>(), size, name) }?[size_of::<T>()..].iter().any(|&byte| byte != 0) {
        return Err(Error::Unavailable(format!("`{name}` sets a field that this release lacks")).into());
    }
    Ok(unsafe { pointer.as_ref() })
}

fn variant<T: Copy>(variants: &[T], value: u32, name: &str) -> Outcome<T> {
    let unknown = || Failure::invalid(format!("{value} is not a value of `enum alamat_{name}`"));
    variants.get(value as usize).copied().ok_or_else(unknown)
}

pub unsafe fn reference<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| Failure::invalid(format!("`{name}` is NULL")))
}

pub unsafe fn slice<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if first.is_null() {
        return Err(Failure::invalid(format!("`{name}` is NULL")));
    }
    if std::alloc::Layout::array::<T>(count).is_err() {
        return Err(Failure::invalid(format!("`{name}` cannot hold {count} items")));
    }
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// UTF-8 of a given length. One that is too long is refused unread.
pub unsafe fn text<'a>(data: *const c_char, length: usize, name: &str) -> Outcome<&'a str> {
    if length > MAX_TEXT_BYTES {
        return Err(Error::TextTooLong { found: length, limit: MAX_TEXT_BYTES }.into());
    }
    utf8(unsafe { slice(data.cast(), length, name) }?, name)
}

/// UTF-8 that ends with a zero.
pub unsafe fn string<'a>(data: *const c_char, name: &str) -> Outcome<&'a str> {
    utf8(unsafe { terminated(data, name) }?, name)
}

/// A file name: any bytes on Unix, UTF-8 elsewhere.
pub unsafe fn path(data: *const c_char, name: &str) -> Outcome<PathBuf> {
    let bytes = unsafe { terminated(data, name) }?;
    #[cfg(unix)]
    return Ok(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into());
    #[cfg(not(unix))]
    utf8(bytes, name).map(Into::into)
}

/// A string or path for which NULL means none.
pub unsafe fn optional<T>(
    data: *const c_char,
    name: &str,
    read: unsafe fn(*const c_char, &str) -> Outcome<T>,
) -> Outcome<Option<T>> {
    (!data.is_null()).then(|| unsafe { read(data, name) }).transpose()
}

unsafe fn terminated<'a>(data: *const c_char, name: &str) -> Outcome<&'a [u8]> {
    unsafe { reference(data, name).map(|_| CStr::from_ptr(data.cast()).to_bytes()) }
}

fn utf8<'a>(bytes: &'a [u8], name: &str) -> Outcome<&'a str> {
    str::from_utf8(bytes).map_err(|cause| Failure {
        status: Status::InvalidUtf8,
        message: format!("`{name}` is not valid UTF-8 at byte {}", cause.valid_up_to()),
    })
}

//! Opening a parser, and closing it.
//!
//! Safety, for every function here: the caller keeps the header's rules on pointers.

use safer_ffi::{c_char, derive_ReprC, ffi_export};

use super::{
    arena::Owned,
    arguments::{self, Options},
    records::Info,
    status::{Outcome, Status, answer},
};
use crate::{Error, Pack};

/// Parses addresses with one pack. It is immutable: open one, and call it from any number of
/// threads at once. Free it with `alamat_parser_free`.
#[derive_ReprC(rename = "alamat_parser")]
#[repr(opaque)]
pub struct Parser {
    parser: crate::Parser,
    info: Owned<Info>,
}

pub unsafe fn borrow<'a>(parser: *const Parser) -> Outcome<&'a crate::Parser> {
    Ok(&unsafe { arguments::reference(parser, "parser") }?.parser)
}

unsafe fn open(
    options: *const Options,
    out: *mut *mut Parser,
    pack: impl FnOnce() -> Outcome<Pack>,
) -> Status {
    unsafe {
        answer(out, || {
            let options = arguments::options(options)?;
            let parser = crate::Parser::new(&pack()?, &options)?;
            let info = Owned::new(|arena| Info::new(parser.info(), arena));
            Ok(Box::into_raw(Box::new(Parser { parser, info })))
        })
    }
}

/// Maps the pack file at `path` and opens a parser on it. `options` may be NULL.
/// While the parser is open, replace the file by renaming, never by writing into it.
#[ffi_export]
unsafe fn alamat_parser_open(path: *const c_char, options: *const Options, out: *mut *mut Parser) -> Status {
    unsafe { open(options, out, || Ok(Pack::open(arguments::path(path, "path")?)?)) }
}

/// Opens a parser on a copy of a pack in memory. `options` may be NULL.
#[ffi_export]
unsafe fn alamat_parser_open_bytes(
    bytes: *const u8,
    length: usize,
    options: *const Options,
    out: *mut *mut Parser,
) -> Status {
    unsafe {
        open(options, out, || Ok(Pack::from_bytes(arguments::slice(bytes, length, "bytes")?.to_vec())?))
    }
}

/// Opens a parser on a pack in memory, without a copy. The bytes, of any alignment, must stay
/// valid and unchanged until the parser is freed. `options` may be NULL.
#[ffi_export]
unsafe fn alamat_parser_open_borrowed(
    bytes: *const u8,
    length: usize,
    options: *const Options,
    out: *mut *mut Parser,
) -> Status {
    unsafe { open(options, out, || Ok(Pack::from_bytes(arguments::slice(bytes, length, "bytes")?)?)) }
}

/// Maps the `length` bytes at any `offset` of an open file, such as an Android asset, and opens a
/// parser on them. The descriptor stays yours, and may be closed at once. `options` may be NULL.
/// On Windows this returns `ALAMAT_STATUS_UNAVAILABLE`.
#[ffi_export]
unsafe fn alamat_parser_open_descriptor(
    descriptor: i32,
    offset: u64,
    length: u64,
    options: *const Options,
    out: *mut *mut Parser,
) -> Status {
    unsafe { open(options, out, || Ok(map_descriptor(descriptor, offset, length)?)) }
}

/// Maps a pack from the caller's descriptor, which stays open.
#[cfg(unix)]
pub fn map_descriptor(descriptor: i32, offset: u64, length: u64) -> crate::Result<Pack> {
    if descriptor < 0 {
        return Err(Error::InvalidArgument(format!("{descriptor} is not a file descriptor")));
    }
    // SAFETY: the file is only examined and mapped, never closed; a stale number gives an error.
    let file = std::mem::ManuallyDrop::new(unsafe { std::os::fd::FromRawFd::from_raw_fd(descriptor) });
    Pack::from_file(&file, offset, length)
}

#[cfg(not(unix))]
pub fn map_descriptor(_descriptor: i32, _offset: u64, _length: u64) -> crate::Result<Pack> {
    Err(Error::Unavailable("this platform has no file descriptors: open a path".into()))
}

/// The parser's pack, and the engine and provider that really run. The result belongs to the
/// parser: do not free it, and do not use it after the parser is freed.
#[ffi_export]
unsafe fn alamat_parser_info(parser: *const Parser, out: *mut *const Info) -> Status {
    unsafe { answer(out, || Ok(&raw const arguments::reference(parser, "parser")?.info.view)) }
}

/// Frees a parser that no thread is using. Its other results stay valid.
/// NULL is ignored.
#[ffi_export]
unsafe fn alamat_parser_free(parser: *mut Parser) {
    if !parser.is_null() {
        drop(unsafe { Box::from_raw(parser) });
    }
}

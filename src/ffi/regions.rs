//! Questions about the official list of regions.
//!
//! Safety, for every function here: the caller keeps the header's rules on pointers.

use safer_ffi::{c_char, ffi_export};

use super::{
    arena::Owned,
    arguments::{Coded, optional, string, text},
    parser::{Parser, borrow},
    status::{Outcome, Status, answer},
    views::Regions,
};

unsafe fn ask(
    parser: *const Parser,
    out: *mut *mut Regions,
    question: impl FnOnce(&crate::Parser) -> Outcome<Vec<crate::Region>>,
) -> Status {
    unsafe {
        answer(out, || {
            let regions = question(borrow(parser)?)?;
            Ok(Owned::new(|arena| Regions::new(&regions, arena)).into_raw())
        })
    }
}

/// At most `limit` regions whose names best continue the `length` bytes of UTF-8 that were typed.
/// `parent` is the code of a region to search inside, or NULL.
/// Free the result with `alamat_regions_free`.
#[ffi_export]
unsafe fn alamat_regions_search(
    parser: *const Parser,
    query: *const c_char,
    length: usize,
    parent: *const c_char,
    limit: usize,
    out: *mut *mut Regions,
) -> Status {
    unsafe {
        ask(parser, out, |parser| {
            Ok(parser.search_regions(
                text(query, length, "query")?,
                optional(parent, "parent", string)?,
                limit,
            )?)
        })
    }
}

/// The regions directly inside the one whose code is `parent`; for NULL, the provinces.
/// Free the result with `alamat_regions_free`.
#[ffi_export]
unsafe fn alamat_regions_children(
    parser: *const Parser,
    parent: *const c_char,
    out: *mut *mut Regions,
) -> Status {
    unsafe { ask(parser, out, |parser| Ok(parser.region_children(optional(parent, "parent", string)?)?)) }
}

/// The one region with this code, or none. Free the result with `alamat_regions_free`.
#[ffi_export]
unsafe fn alamat_regions_by_code(
    parser: *const Parser,
    code: *const c_char,
    out: *mut *mut Regions,
) -> Status {
    unsafe { ask(parser, out, |parser| Ok(Vec::from_iter(parser.region(string(code, "code")?)?))) }
}

/// The one region that has this code in another system, or none. `code_system` is a value of
/// `enum alamat_code_system`. Free the result with `alamat_regions_free`.
#[ffi_export]
unsafe fn alamat_regions_by_system_code(
    parser: *const Parser,
    code_system: u32,
    code: *const c_char,
    out: *mut *mut Regions,
) -> Status {
    unsafe {
        ask(parser, out, |parser| {
            Ok(Vec::from_iter(parser.region_by_code(Coded::from_code(code_system)?, string(code, "code")?)?))
        })
    }
}

/// Frees a list of regions, with all that it points to. NULL is ignored.
#[ffi_export]
unsafe fn alamat_regions_free(regions: *mut Regions) {
    unsafe { Owned::free(regions) }
}

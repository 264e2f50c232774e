//! Parsing a text, a form or a batch, and printing a label.
//!
//! Safety, for every function here: the caller keeps the header's rules on pointers.

use std::ptr::null;

use safer_ffi::{c_char, ffi_export};

use super::{
    arena::Owned,
    arguments::{self, Fields, Hints},
    parser::{Parser, borrow},
    records::{Address, Element},
    status::{Status, answer},
    views::{Addresses, Batch, Lines, Str},
};

/// Parses one address, or a message that holds one: `length` bytes of UTF-8, which need no final
/// zero. An empty text gives an empty address. `hints` may be NULL.
/// Free the result with `alamat_address_free`.
#[ffi_export]
unsafe fn alamat_parse(
    parser: *const Parser,
    text: *const c_char,
    length: usize,
    hints: *const Hints,
    out: *mut *mut Address,
) -> Status {
    unsafe {
        answer(out, || {
            let parser = borrow(parser)?;
            let address =
                parser.parse_with(arguments::text(text, length, "text")?, &arguments::hints(hints)?)?;
            Ok(Owned::new(|arena| Address::new(&address, arena)).into_raw())
        })
    }
}

/// Parses a text that may hold several orders, and gives one address for each: none if it has no
/// address. An address's `text` is its order's stretch of the input, and its offsets count from there.
/// `hints` may be NULL. Free the result with `alamat_addresses_free`.
#[ffi_export]
unsafe fn alamat_parse_all(
    parser: *const Parser,
    text: *const c_char,
    length: usize,
    hints: *const Hints,
    out: *mut *mut Addresses,
) -> Status {
    unsafe {
        answer(out, || {
            let parser = borrow(parser)?;
            let addresses =
                parser.parse_all_with(arguments::text(text, length, "text")?, &arguments::hints(hints)?)?;
            Ok(Owned::new(|arena| Addresses::new(&addresses, arena)).into_raw())
        })
    }
}

/// Frees the result of `alamat_parse_all`, with all its addresses. NULL is ignored.
#[ffi_export]
unsafe fn alamat_addresses_free(addresses: *mut Addresses) {
    unsafe { Owned::free(addresses) }
}

/// Parses an address that is already split over a form's fields. The result's `text` has the fields
/// that are filled in, a line each. `hints` may be NULL. Free the result with `alamat_address_free`.
#[ffi_export]
unsafe fn alamat_parse_fields(
    parser: *const Parser,
    fields: *const Fields,
    hints: *const Hints,
    out: *mut *mut Address,
) -> Status {
    unsafe {
        answer(out, || {
            let parser = borrow(parser)?;
            let address = parser.parse_fields_with(&arguments::fields(fields)?, &arguments::hints(hints)?)?;
            Ok(Owned::new(|arena| Address::new(&address, arena)).into_raw())
        })
    }
}

/// The lines to print on a parcel, each at most `width` characters wide. `address` is a result, or
/// a copy of one in your own memory: this call never reads a field that a later
/// release adds to a struct. Free the result with `alamat_lines_free`.
#[ffi_export]
unsafe fn alamat_label(
    parser: *const Parser,
    address: *const Address,
    width: usize,
    out: *mut *mut Lines,
) -> Status {
    unsafe {
        answer(out, || {
            let lines = borrow(parser)?.label(&arguments::reference(address, "address")?.read()?, width)?;
            Ok(Owned::new(|arena| Lines::new(&lines, arena)).into_raw())
        })
    }
}

/// Frees the result of `alamat_label`. NULL is ignored.
#[ffi_export]
unsafe fn alamat_lines_free(lines: *mut Lines) {
    unsafe { Owned::free(lines) }
}

/// The first element with this label, which belongs to the address.
/// NULL if there is none, or if an argument is NULL.
#[ffi_export]
unsafe fn alamat_address_get(address: *const Address, label: *const c_char) -> *const Element {
    unsafe {
        let (Some(address), Ok(label)) = (address.as_ref(), arguments::string(label, "label")) else {
            return null();
        };
        let has_label = |&element: &*const Element| {
            let Str { data, length } = (*element).label;
            std::slice::from_raw_parts(data.cast::<u8>(), length) == label.as_bytes()
        };
        let elements = std::slice::from_raw_parts(address.elements, address.elements_count);
        elements.iter().copied().find(has_label).unwrap_or(null())
    }
}

/// Frees the result of `alamat_parse` or `alamat_parse_fields`, with all that it points to.
/// NULL is ignored.
#[ffi_export]
unsafe fn alamat_address_free(address: *mut Address) {
    unsafe { Owned::free(address) }
}

/// Parses `count` texts on up to `threads` threads.
/// A bad text fails its own row only. `hints` may be NULL, and so may `texts` when `count` is 0.
/// Free the result with `alamat_batch_free`.
#[ffi_export]
unsafe fn alamat_parse_batch(
    parser: *const Parser,
    texts: *const Str,
    count: usize,
    hints: *const Hints,
    out: *mut *mut Batch,
) -> Status {
    unsafe {
        answer(out, || {
            let (parser, hints) = (borrow(parser)?, arguments::hints(hints)?);
            let texts = arguments::array(texts, count, "texts")?;
            let texts: Vec<_> =
                texts.iter().map(|text| arguments::text(text.data, text.length, "text")).collect();
            let readable: Vec<&str> = texts.iter().map(|text| *text.as_ref().unwrap_or(&"")).collect();
            let rows = texts.into_iter().zip(parser.parse_batch_with(&readable, &hints));
            let rows: Vec<_> = rows.map(|(text, address)| text.and(address.map_err(Into::into))).collect();
            Ok(Owned::new(|arena| Batch::new(&rows, arena)).into_raw())
        })
    }
}

/// Frees the result of `alamat_parse_batch`, with all its addresses. NULL is ignored.
#[ffi_export]
unsafe fn alamat_batch_free(batch: *mut Batch) {
    unsafe { Owned::free(batch) }
}

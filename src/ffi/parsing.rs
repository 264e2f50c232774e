//! Parsing one text, or a batch.
//!
//! Safety, for every function here: the caller keeps the header's rules on pointers.

use std::ptr::null;

use safer_ffi::{c_char, ffi_export};

use super::{
    arena::Owned,
    arguments::{self, Hints},
    parser::{Parser, borrow},
    status::{Code, answer},
    views::{Address, Batch, Element, Str},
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
) -> Code {
    unsafe {
        answer(out, || {
            let parser = borrow(parser)?;
            let address =
                parser.parse_with(arguments::text(text, length, "text")?, &arguments::hints(hints)?)?;
            Ok(Owned::new(|arena| Address::new(&address, arena)).into_raw())
        })
    }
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

/// Frees the result of `alamat_parse`, with all that it points to. NULL is ignored.
#[ffi_export]
unsafe fn alamat_address_free(address: *mut Address) {
    unsafe { Owned::free(address) }
}

/// Parses `count` texts, several times faster than one by one, on up to `threads` threads.
/// A bad text fails its own row only. `hints` may be NULL, and so may `texts` when `count` is 0.
/// Free the result with `alamat_batch_free`.
#[ffi_export]
unsafe fn alamat_parse_batch(
    parser: *const Parser,
    texts: *const Str,
    count: usize,
    hints: *const Hints,
    out: *mut *mut Batch,
) -> Code {
    unsafe {
        answer(out, || {
            let (parser, hints) = (borrow(parser)?, arguments::hints(hints)?);
            let texts = if count == 0 { &[] } else { arguments::slice(texts, count, "texts")? };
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

//! The C ABI. Its doc comments become the manual in `include/alamat.h`.
//!
//! Every argument arrives as a raw pointer or a plain integer and is checked here, because
//! safer-ffi trusts a C caller to respect references and enums.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod arena;
pub(crate) mod arguments;
#[cfg(all(test, feature = "headers"))]
mod header;
pub(crate) mod parser;
mod parsing;
#[rustfmt::skip]
mod records;
mod regions;
pub(crate) mod status;
mod views;

use safer_ffi::{c_char, ffi_export};
pub use status::Status;

/// The version of the ABI, and the number in the library's soname. It changes only when a program
/// built with an older header would break; new functions and new fields leave it as it is.
pub const ABI_VERSION: u32 = 1;

/// The ABI version of the loaded library. It must equal `ALAMAT_ABI_VERSION`.
#[ffi_export]
fn alamat_abi_version() -> u32 {
    ABI_VERSION
}

/// The library's release, such as "0.1.0". The string is static.
#[ffi_export]
fn alamat_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

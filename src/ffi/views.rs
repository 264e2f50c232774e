//! The C structs that have no Rust namesake. `records` has the others.
//!
//! New fields go at the end of a struct, and never into [`Str`], the only one held by value.

use std::ptr::null;

use safer_ffi::{c_char, derive_ReprC};

use super::{
    arena::Arena,
    arguments,
    records::{Address, Region},
    status::{Outcome, Status},
};

/// UTF-8 text. In a result, a zero follows its `length` bytes, so `data` is a C string too,
/// and `data` is NULL where an optional text is absent.
#[derive_ReprC(rename = "alamat_str")]
#[repr(C)]
pub struct Str {
    /// The first byte.
    pub data: *const c_char,
    /// The number of bytes.
    pub length: usize,
}

impl Str {
    pub const ABSENT: Self = Self { data: null(), length: 0 };

    /// Safety: `data` is null, or points to `length` bytes.
    pub unsafe fn read(&self, name: &str) -> Outcome<String> {
        Ok(arguments::utf8(unsafe { arguments::array(self.data.cast(), self.length, name) }?, name)?.into())
    }

    /// Safety: as for `read`.
    pub unsafe fn read_optional(&self, name: &str) -> Outcome<Option<String>> {
        (!self.data.is_null()).then(|| unsafe { self.read(name) }).transpose()
    }
}

/// A [`Region`] inside a region, under the same C name. safer-ffi cannot derive the layout of a
/// struct that names itself.
#[derive_ReprC(rename = "alamat_region")]
#[repr(opaque)]
pub struct InnerRegion {
    _never_made: (),
}

/// The orders of one text.
#[derive_ReprC(rename = "alamat_addresses")]
#[repr(C)]
pub struct Addresses {
    /// One address for each order, in text order.
    pub addresses: *const *const Address,
    /// The number of `addresses`.
    pub addresses_count: usize,
}

impl Addresses {
    pub fn new(addresses: &[crate::Address], arena: &Arena) -> Self {
        Self { addresses: arena.list(addresses, Address::new), addresses_count: addresses.len() }
    }
}

/// The lines to print on a parcel.
#[derive_ReprC(rename = "alamat_lines")]
#[repr(C)]
pub struct Lines {
    /// The lines, without line breaks.
    pub lines: *const Str,
    /// The number of `lines`.
    pub lines_count: usize,
}

impl Lines {
    pub fn new(lines: &[String], arena: &Arena) -> Self {
        Self { lines: arena.strings(lines), lines_count: lines.len() }
    }
}

/// What came of one text of a batch.
#[derive_ReprC(rename = "alamat_row")]
#[repr(C)]
pub struct Row {
    /// Whether this text was parsed.
    pub status: Status,
    /// Why it was not. Absent on success.
    pub error: Str,
    /// The address, which belongs to the batch. NULL on failure.
    pub address: *const Address,
}

impl Row {
    fn new(outcome: &Outcome<crate::Address>, arena: &Arena) -> Self {
        let (status, error, address) = match outcome {
            Ok(address) => (Status::Ok, Str::ABSENT, arena.pointer(Address::new(address, arena))),
            Err(failure) => (failure.status, arena.string(&failure.message), null()),
        };
        Self { status, error, address }
    }
}

/// The results of a batch.
#[derive_ReprC(rename = "alamat_batch")]
#[repr(C)]
pub struct Batch {
    /// One row for each text, in order.
    pub rows: *const *const Row,
    /// The number of `rows`.
    pub rows_count: usize,
}

impl Batch {
    pub fn new(outcomes: &[Outcome<crate::Address>], arena: &Arena) -> Self {
        Self { rows: arena.list(outcomes, Row::new), rows_count: outcomes.len() }
    }
}

/// The answer to a question about regions.
#[derive_ReprC(rename = "alamat_regions")]
#[repr(C)]
pub struct Regions {
    /// The regions, in order.
    pub regions: *const *const Region,
    /// The number of `regions`.
    pub regions_count: usize,
}

impl Regions {
    pub fn new(regions: &[crate::Region], arena: &Arena) -> Self {
        Self { regions: arena.list(regions, Region::new), regions_count: regions.len() }
    }
}

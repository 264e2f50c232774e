//! Results as read-only C structs, with the field names of the Rust types.
//!
//! New fields go at the end of a struct, and never into [`Str`], the only one held by value.

use std::ptr::null;

use safer_ffi::{c_char, derive_ReprC};

use super::{
    Status,
    arena::Arena,
    spelling::spelled_in_c,
    status::{Code, Outcome},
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
}

/// One labelled part of an address.
#[derive_ReprC(rename = "alamat_element")]
#[repr(C)]
pub struct Element {
    /// One of the pack's labels, such as "street".
    pub label: Str,
    /// Exactly the input between `start` and `end`.
    pub text: Str,
    /// The text with cut-off words completed, or its canonical form.
    pub value: Str,
    /// Where the text starts in the input, in bytes.
    pub start: usize,
    /// Where the text ends in the input, in bytes, exclusive.
    pub end: usize,
    /// The probability, from 0 to 1, that the label, the extent and the value are right.
    pub confidence: f32,
    /// Other values that are possible, the likeliest first.
    pub suggestions: *const Str,
    /// The number of `suggestions`.
    pub suggestions_count: usize,
}

impl Element {
    fn new(element: &crate::Element, arena: &Arena) -> Self {
        Self {
            label: arena.string(&element.label),
            text: arena.string(&element.text),
            value: arena.string(&element.value),
            start: element.start,
            end: element.end,
            confidence: element.confidence,
            suggestions: arena.strings(&element.suggestions),
            suggestions_count: element.suggestions.len(),
        }
    }
}

/// A region of the official list, with the levels above it.
#[derive_ReprC(rename = "alamat_region")]
#[repr(C)]
pub struct Region {
    /// The official dotted code, such as "31.74" or "31.74.01.1002".
    pub code: Str,
    /// The province's official name.
    pub province: Str,
    /// The official name of the regency or city. Optional.
    pub regency: Str,
    /// The district's official name. Optional.
    pub district: Str,
    /// The village's official name. Optional.
    pub village: Str,
    /// The postcode, where the region has exactly one. Optional.
    pub postcode: Str,
    /// The latitude of the region's centre, or NaN.
    pub latitude: f64,
    /// The longitude of the region's centre, or NaN.
    pub longitude: f64,
    /// Your own id for the region, where the pack was given one. Optional.
    pub external_id: Str,
    /// The probability, from 0 to 1, that the address lies in this region.
    pub confidence: f32,
    /// Other regions that the text could mean, the likeliest first. Theirs are empty.
    pub alternatives: Alternatives,
    /// The number of `alternatives`.
    pub alternatives_count: usize,
}

impl Region {
    fn new(region: &crate::Region, arena: &Arena) -> Self {
        Self {
            code: arena.string(&region.code),
            province: arena.string(&region.province),
            regency: arena.optional_string(&region.regency),
            district: arena.optional_string(&region.district),
            village: arena.optional_string(&region.village),
            postcode: arena.optional_string(&region.postcode),
            latitude: region.latitude.unwrap_or(f64::NAN),
            longitude: region.longitude.unwrap_or(f64::NAN),
            external_id: arena.optional_string(&region.external_id),
            confidence: region.confidence,
            alternatives: Alternatives(arena.list(&region.alternatives, Self::new)),
            alternatives_count: region.alternatives.len(),
        }
    }
}

/// Regions inside a region: safer-ffi cannot derive the layout of a struct that names itself.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Alternatives(*const *const Region);

spelled_in_c!(Alternatives, "struct alamat_region const * const *");

/// Something to check before a parcel ships.
#[derive_ReprC(rename = "alamat_problem")]
#[repr(C)]
pub struct Problem {
    /// Which problem it is: a value of `enum alamat_problem_kind`, which later releases may extend.
    pub kind: u32,
    /// The problem in English.
    pub message: Str,
    /// The problem in Indonesian.
    pub message_indonesian: Str,
}

impl Problem {
    fn new(problem: &crate::Problem, arena: &Arena) -> Self {
        Self {
            kind: problem.kind as u32,
            message: arena.string(&problem.message),
            message_indonesian: arena.string(&problem.message_indonesian),
        }
    }
}

/// A parsed address.
#[derive_ReprC(rename = "alamat_address")]
#[repr(C)]
pub struct Address {
    /// A copy of the input.
    pub text: Str,
    /// The country, as a lower-case ISO 3166-1 code. Optional.
    pub country: Str,
    /// The country's main language, from a pack that guesses the country. Optional.
    pub language: Str,
    /// What the text asks for, from a pack with an intent head. Optional.
    pub intent: Str,
    /// The probability, from 0 to 1, that the elements are all right.
    pub confidence: f32,
    /// The parts of the address, in text order. They never overlap.
    pub elements: *const *const Element,
    /// The number of `elements`.
    pub elements_count: usize,
    /// The deepest official region that the text supports, or NULL.
    pub region: *const Region,
    /// What to check before shipping.
    pub problems: *const *const Problem,
    /// The number of `problems`.
    pub problems_count: usize,
    /// The address in postal order.
    pub formatted: Str,
}

impl Address {
    pub fn new(address: &crate::Address, arena: &Arena) -> Self {
        Self {
            text: arena.string(&address.text),
            country: arena.optional_string(&address.country),
            language: arena.optional_string(&address.language),
            intent: arena.optional_string(&address.intent),
            confidence: address.confidence,
            elements: arena.list(&address.elements, Element::new),
            elements_count: address.elements.len(),
            region: address
                .region
                .as_ref()
                .map_or(null(), |region| arena.pointer(Region::new(region, arena))),
            problems: arena.list(&address.problems, Problem::new),
            problems_count: address.problems.len(),
            formatted: arena.string(&address.formatted),
        }
    }
}

/// What came of one text of a batch.
#[derive_ReprC(rename = "alamat_row")]
#[repr(C)]
pub struct Row {
    /// Whether this text was parsed.
    pub status: Code,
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
        Self { status: status.into(), error, address }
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

/// A parser's pack, and the engine and provider that really run.
#[derive_ReprC(rename = "alamat_info")]
#[repr(C)]
pub struct Info {
    /// The pack's name.
    pub pack: Str,
    /// What the pack is for.
    pub description: Str,
    /// The pack's size in bytes.
    pub pack_bytes: usize,
    /// The tagger's architecture.
    pub architecture: Str,
    /// The labels that elements can have.
    pub labels: *const Str,
    /// The number of `labels`.
    pub labels_count: usize,
    /// The engine that runs: a value of `enum alamat_engine`, never the automatic one.
    pub engine: u32,
    /// The engine's name and version.
    pub engine_version: Str,
    /// The provider that runs: a value of `enum alamat_provider`, never the automatic one.
    pub provider: u32,
    /// Why this engine and provider were chosen.
    pub reason: Str,
    /// How many threads one batch may use.
    pub threads: usize,
}

impl Info {
    pub fn new(info: &crate::Info, arena: &Arena) -> Self {
        Self {
            pack: arena.string(&info.pack),
            description: arena.string(&info.description),
            pack_bytes: info.pack_bytes,
            architecture: arena.string(&info.architecture),
            labels: arena.strings(&info.labels),
            labels_count: info.labels.len(),
            engine: info.engine as u32,
            engine_version: arena.string(&info.engine_version),
            provider: info.provider as u32,
            reason: arena.string(&info.reason),
            threads: info.threads,
        }
    }
}

//! What a C caller passes in, checked and turned into Rust's types.
//!
//! Safety, for every function here: a pointer that is not null points to what its C type says.

use std::{ffi::CStr, mem::offset_of, path::PathBuf};

use safer_ffi::{c_char, derive_ReprC};

use super::{
    status::{Failure, Outcome, Status},
    views::Str,
};
use crate::{Error, MAX_TEXT_BYTES};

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
    /// The least confidence, from 0 to 1, of an address with the verdict `ship`, or NULL for the pack's.
    pub ship_threshold: *const f32,
}

/// An address that is already split over a form's fields. Start from `ALAMAT_FIELDS_DEFAULT`.
/// Each field is UTF-8 that ends with a zero, or NULL.
#[derive_ReprC(rename = "alamat_fields")]
#[repr(C)]
pub struct Fields {
    /// `sizeof(alamat_fields_t)`, which lets later releases add fields.
    pub size: usize,
    /// Who receives the parcel.
    pub recipient: *const c_char,
    /// The recipient's phone number.
    pub phone: *const c_char,
    /// The street line, which may repeat the other fields.
    pub address: *const c_char,
    /// A second line, such as a building or a landmark.
    pub second_line: *const c_char,
    /// The village or suburb.
    pub village: *const c_char,
    /// The district.
    pub district: *const c_char,
    /// The regency or city.
    pub city: *const c_char,
    /// The province or state.
    pub province: *const c_char,
    /// The postcode.
    pub postcode: *const c_char,
}

/// A struct that starts with its size, so that it can grow.
///
/// Safety: zero bytes are a valid value of every field. For a field that was added, they mean its default.
unsafe trait Growing {
    const NAME: &str;
    /// Where the struct ended when it was first released.
    const FIRST_SIZE: usize;
}

unsafe impl Growing for Options {
    const NAME: &str = "options";
    const FIRST_SIZE: usize = offset_of!(Self, runtime_path) + size_of::<usize>();
}

unsafe impl Growing for Hints {
    const NAME: &str = "hints";
    const FIRST_SIZE: usize = offset_of!(Self, country) + size_of::<usize>();
}

unsafe impl Growing for Fields {
    const NAME: &str = "fields";
    const FIRST_SIZE: usize = offset_of!(Self, postcode) + size_of::<usize>();
}

/// An enum that crosses as a number.
pub trait Coded: Copy + 'static {
    const NAME: &str;
    /// In the order of their numbers, which start at 0.
    const VARIANTS: &[Self];

    fn from_code(code: u32) -> crate::Result<Self> {
        let unknown =
            || Error::InvalidArgument(format!("{code} is not a value of `enum alamat_{}`", Self::NAME));
        Self::VARIANTS.get(code as usize).copied().ok_or_else(unknown)
    }
}

pub unsafe fn options(options: *const Options) -> Outcome<crate::Options> {
    let mut checked = crate::Options::default();
    let Some(options) = (unsafe { sized(options) })? else { return Ok(checked) };
    checked.engine = Coded::from_code(options.engine)?;
    checked.provider = Coded::from_code(options.provider)?;
    checked.threads = options.threads;
    checked.runtime_path = unsafe { optional(options.runtime_path, "runtime_path", path) }?;
    Ok(checked)
}

pub unsafe fn hints(hints: *const Hints) -> Outcome<crate::Hints> {
    let mut checked = crate::Hints::default();
    let Some(hints) = (unsafe { sized(hints) })? else { return Ok(checked) };
    checked.country = unsafe { owned(hints.country, "country") }?;
    checked.delexicalize = hints.delexicalize;
    checked.ship_threshold = unsafe { hints.ship_threshold.as_ref() }.copied();
    Ok(checked)
}

pub unsafe fn fields(fields: *const Fields) -> Outcome<crate::Fields> {
    let fields = unsafe { sized(fields) }?.ok_or_else(|| Failure::invalid("`fields` is NULL".into()))?;
    let mut checked = crate::Fields::default();
    unsafe {
        checked.recipient = owned(fields.recipient, "recipient")?;
        checked.phone = owned(fields.phone, "phone")?;
        checked.address = owned(fields.address, "address")?;
        checked.second_line = owned(fields.second_line, "second_line")?;
        checked.village = owned(fields.village, "village")?;
        checked.district = owned(fields.district, "district")?;
        checked.city = owned(fields.city, "city")?;
        checked.province = owned(fields.province, "province")?;
        checked.postcode = owned(fields.postcode, "postcode")?;
    }
    Ok(checked)
}

/// A copy of the caller's struct in this release's shape. An older caller's missing fields become
/// zero, their default, and a newer caller's extra fields must be zero.
unsafe fn sized<T: Growing>(pointer: *const T) -> Outcome<Option<T>> {
    // No struct will reach this size: a larger one means that the field was never set.
    const LARGEST: usize = 1024;
    let name = T::NAME;
    let Some(&size) = (unsafe { pointer.cast::<usize>().as_ref() }) else { return Ok(None) };
    if !(T::FIRST_SIZE..=LARGEST).contains(&size) || !size.is_multiple_of(align_of::<T>()) {
        return Err(Failure::invalid(format!("`{name}.size` is {size}: set it to sizeof(alamat_{name}_t)")));
    }
    let known = size.min(size_of::<T>());
    let extra = unsafe { slice(pointer.cast::<u8>().add(known), size - known, name) }?;
    if extra.iter().any(|&byte| byte != 0) {
        return Err(Error::Unavailable(format!("`{name}` sets a field that this release lacks")).into());
    }
    // SAFETY: `Growing` allows zeros, and both structs have at least `known` bytes.
    unsafe {
        let mut copy: T = std::mem::zeroed();
        pointer.cast::<u8>().copy_to_nonoverlapping((&raw mut copy).cast(), known);
        Ok(Some(copy))
    }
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

/// A slice that may be NULL when it is empty.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 { Ok(&[]) } else { unsafe { slice(first, count, name) } }
}

pub unsafe fn read_optional<View, Value>(
    view: *const View,
    read: unsafe fn(&View) -> Outcome<Value>,
) -> Outcome<Option<Value>> {
    unsafe { view.as_ref().map(|view| read(view)).transpose() }
}

pub unsafe fn read_list<View, Value>(
    views: *const *const View,
    count: usize,
    name: &str,
    read: unsafe fn(&View) -> Outcome<Value>,
) -> Outcome<Vec<Value>> {
    unsafe { array(views, count, name)?.iter().map(|&view| read(reference(view, name)?)).collect() }
}

pub unsafe fn read_strings(texts: *const Str, count: usize, name: &str) -> Outcome<Vec<String>> {
    unsafe { array(texts, count, name)?.iter().map(|text| text.read(name)).collect() }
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

unsafe fn owned(data: *const c_char, name: &str) -> Outcome<Option<String>> {
    Ok(unsafe { optional(data, name, string) }?.map(Into::into))
}

unsafe fn terminated<'a>(data: *const c_char, name: &str) -> Outcome<&'a [u8]> {
    unsafe { reference(data, name).map(|_| CStr::from_ptr(data.cast()).to_bytes()) }
}

pub fn utf8<'a>(bytes: &'a [u8], name: &str) -> Outcome<&'a str> {
    str::from_utf8(bytes).map_err(|cause| Failure {
        status: Status::InvalidUtf8,
        message: format!("`{name}` is not valid UTF-8 at byte {}", cause.valid_up_to()),
    })
}

//! Reads the texts of a column.

use arrow_array::{Array, cast::AsArray};
use arrow_schema::DataType;
use pyo3::{prelude::*, types::PyFloat};

use crate::{
    arguments,
    failure::{Failure, Outcome},
    types::ErrorKind,
};

/// A row's text, or why it is none. A null is `None`.
pub type Cell<'a> = Option<Outcome<&'a str>>;

/// NaN is a null, as in pandas.
pub fn from_object<'a>(item: &'a Bound<PyAny>) -> Cell<'a> {
    let is_null = item.is_none() || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    (!is_null).then(|| arguments::text("the text", item))
}

/// Arrow promises UTF-8, but Spark passes on whatever a file had.
pub fn from_bytes(bytes: Option<&[u8]>) -> Cell<'_> {
    let invalid = |cause| Failure { kind: ErrorKind::InvalidUtf8, message: format!("the text has {cause}") };
    Some(std::str::from_utf8(bytes?).map_err(invalid))
}

/// Each row's bytes.
pub fn rows(array: &dyn Array) -> Outcome<Vec<Option<&[u8]>>> {
    // A column with no values has whatever type its reader guessed.
    if array.logical_null_count() == array.len() {
        return Ok(vec![None; array.len()]);
    }
    Ok(match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().iter().map(|text| text.map(str::as_bytes)).collect(),
        DataType::LargeUtf8 => array.as_string::<i64>().iter().map(|text| text.map(str::as_bytes)).collect(),
        DataType::Utf8View => array.as_string_view().iter().map(|text| text.map(str::as_bytes)).collect(),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let values = rows(dictionary.values())?;
            let keys = dictionary.normalized_keys().into_iter().enumerate();
            keys.map(|(row, key)| values[key].filter(|_| array.is_valid(row))).collect()
        }
        other => {
            let message = match other {
                DataType::Struct(_) => "the column is a whole table: pass its column of addresses".into(),
                _ => format!("the column must hold strings, not {other}"),
            };
            return Err(Failure { kind: ErrorKind::WrongType, message });
        }
    })
}

//! The Arrow PyCapsule interface, through which pandas, Polars and pyarrow lend and take columns.

use std::{ffi::CStr, sync::Arc};

use arrow_array::{
    ArrayReader, ArrayRef, NullArray, RecordBatchReader,
    ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi},
    ffi_stream::{ArrayStreamReader, FFI_ArrowArrayStream},
    make_array,
};
use arrow_schema::ArrowError;
use pyo3::{prelude::*, types::PyCapsule};

use crate::failure::Failure;

const ARRAY: &CStr = c"arrow_array";
const SCHEMA: &CStr = c"arrow_schema";
const STREAM: &CStr = c"arrow_array_stream";

/// The chunks of a column, without a copy, or `None` if the object does not speak Arrow.
pub fn import(column: &Bound<PyAny>) -> PyResult<Option<Vec<ArrayRef>>> {
    if let Some(lend) = column.getattr_opt("__arrow_c_array__")? {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) = lend.call0()?.extract()?;
        let schema_pointer = schema.pointer_checked(Some(SCHEMA))?.cast::<FFI_ArrowSchema>();
        let array_pointer = array.pointer_checked(Some(ARRAY))?.cast::<FFI_ArrowArray>();
        // SAFETY: capsules with these names hold these structs, and are alive. Moving the array out marks
        // the capsule's as released.
        let data =
            unsafe { from_ffi(FFI_ArrowArray::from_raw(array_pointer.as_ptr()), schema_pointer.as_ref()) };
        return Ok(Some(vec![make_array(data.map_err(unreadable)?)]));
    }
    let Some(lend) = column.getattr_opt("__arrow_c_stream__")? else { return Ok(None) };
    let stream: Bound<PyCapsule> = lend.call0()?.cast_into()?;
    let pointer = stream.pointer_checked(Some(STREAM))?.cast::<FFI_ArrowArrayStream>();
    // SAFETY: as above.
    let chunks = unsafe { ArrayStreamReader::from_raw(pointer.as_ptr()) }.map_err(unreadable)?;
    // Polars gives an array of this type a buffer, which the reader would refuse.
    if chunks.field().data_type().is_null() {
        return Ok(Some(vec![Arc::new(NullArray::new(column.len()?))]));
    }
    Ok(Some(chunks.collect::<Result<_, _>>().map_err(unreadable)?))
}

pub fn export(py: Python, batches: impl RecordBatchReader + Send + 'static) -> PyResult<Bound<PyCapsule>> {
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), STREAM)
}

fn unreadable(cause: ArrowError) -> Failure {
    Failure::invalid(format!("the column cannot be read: {cause}"))
}

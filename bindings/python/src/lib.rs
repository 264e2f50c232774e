//! The native module of the Python package. `alamat/_parser.py` is its public face.

#![deny(unsafe_code)]

mod arguments;
mod batch;
#[allow(unsafe_code)]
mod capsules;
mod cells;
mod columns;
mod enums;
mod failure;
mod offsets;
mod parser;
mod results;
mod table;
#[rustfmt::skip]
mod types;
mod values;

use pyo3::prelude::*;

/// A result is many small strings.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("MAX_TEXT_BYTES", alamat::MAX_TEXT_BYTES)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<parser::Core>()?;
    module.add_class::<table::Table>()?;
    types::add_results(module)
}

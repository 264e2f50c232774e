//! Reads Python's values, with errors that name the argument.

use std::path::PathBuf;

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyIterator, PyString},
};

use crate::{
    failure::{Failure, Outcome},
    types::ErrorKind,
};

pub trait Argument: Sized {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self>;
}

/// Borrows the string's own UTF-8.
pub fn text<'a>(name: &str, value: &'a Bound<PyAny>) -> Outcome<&'a str> {
    let string = value.cast::<PyString>().map_err(|_| Failure::wrong_type(name, "a str", value))?;
    string.to_str().map_err(|_| Failure {
        kind: ErrorKind::InvalidUtf8,
        message: format!("{name} has a lone surrogate, which is not valid Unicode"),
    })
}

/// Refuses a single text and a DataFrame, of which Python would give the letters or the columns' names.
pub fn iterable<'py>(name: &str, value: &Bound<'py, PyAny>) -> Outcome<Bound<'py, PyIterator>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    let is_table = value.hasattr("columns").unwrap_or_default();
    let items = value.try_iter().ok().filter(|_| !is_text && !is_table);
    items.ok_or_else(|| Failure::wrong_type(name, "a list or another iterable of str", value))
}

impl Argument for String {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        text(name, value).map(str::to_owned)
    }
}

impl Argument for PathBuf {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        value.extract().map_err(|_| Failure::wrong_type(name, "a path", value))
    }
}

impl Argument for bool {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        value.extract().map_err(|_| Failure::wrong_type(name, "a bool", value))
    }
}

impl Argument for f32 {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        value.extract().map_err(|_| Failure::wrong_type(name, "a number", value))
    }
}

impl Argument for usize {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        value.extract().map_err(|cause: PyErr| {
            if cause.is_instance_of::<PyTypeError>(value.py()) {
                Failure::wrong_type(name, "an int", value)
            } else {
                Failure::invalid(format!("{name} is {value}, and must be from 0 to {}", usize::MAX))
            }
        })
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read(name: &str, value: &Bound<PyAny>) -> Outcome<Self> {
        if value.is_none() { Ok(None) } else { T::read(name, value).map(Some) }
    }
}

/// Reads a struct from a dict that has any of its fields.
macro_rules! keywords {
    ($name:ident: $($field:ident),*) => {
        impl $crate::arguments::Argument for alamat::$name {
            fn read(name: &str, value: &Bound<PyAny>) -> $crate::failure::Outcome<Self> {
                use $crate::{arguments::{Argument, text}, failure::Failure};

                let dict = value.cast::<pyo3::types::PyDict>();
                let mut record = Self::default();
                for (key, value) in dict.map_err(|_| Failure::wrong_type(name, "a dict", value))? {
                    match text("a key", &key)? {
                        $(key @ stringify!($field) => record.$field = Argument::read(key, &value)?,)*
                        key => {
                            let known = [$(stringify!($field)),*].join(", ");
                            return Err(Failure::invalid(format!("{key:?} is none of the {name}: {known}")));
                        }
                    }
                }
                Ok(record)
            }
        }
    };
}

pub(crate) use keywords;

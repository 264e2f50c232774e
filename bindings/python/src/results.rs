//! The classes of the results. Each holds the Rust value, and makes a Python object of a field when it is read.

use std::fmt::Write;

use pyo3::{
    prelude::*,
    types::{PyString, PyTuple},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{enums::Named, failure::Failure};

/// Results are compared, hashed and pickled in this form, which has exactly their public fields.
pub fn to_json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("a result's keys are strings")
}

pub fn from_json<T: DeserializeOwned>(class: &str, json: &str) -> PyResult<T> {
    let misfit = |cause| Failure::invalid(format!("the dict is no {class}: {cause}"));
    // By way of a `Value`, the error has no line and column of a text that the caller never saw.
    Ok(serde_json::from_str(json).and_then(serde_json::from_value).map_err(misfit)?)
}

/// As a dataclass prints, but without the fields that hold nothing.
pub fn describe(result: &Bound<PyAny>, fields: &[&str]) -> PyResult<String> {
    let mut shown = Vec::new();
    for field in fields {
        let value = result.getattr(*field)?;
        if !value.is_none() && !value.cast::<PyTuple>().is_ok_and(|items| items.is_empty()) {
            shown.push(format!("{field}={}", value.repr()?));
        }
    }
    Ok(format!("{}({})", result.get_type().name()?, shown.join(", ")))
}

/// All the fields of an address would fill a screen.
pub fn summarize(py: Python, address: &alamat::Address) -> PyResult<String> {
    let mut summary = format!("<Address {}", address.verdict.name());
    for element in &address.elements {
        let _ = write!(summary, " {}={}", element.label, PyString::new(py, &element.value).repr()?);
    }
    if let Some(region) = &address.region {
        let _ = write!(summary, " region={}", region.code);
    }
    for problem in &address.problems {
        let _ = write!(summary, " [{}]", problem.kind.name());
    }
    Ok(summary + ">")
}

/// Defines the class of a Rust struct. Methods after the fields take the place of the usual `__repr__`.
macro_rules! result {
    ($(#[$docs:meta])* $name:ident { $($(#[$field_docs:meta])* $field:ident,)* }) => {
        result! {
            $(#[$docs])* $name { $($(#[$field_docs])* $field,)* }

            fn __repr__(this: &Bound<Self>) -> PyResult<String> {
                $crate::results::describe(this.as_any(), &[$(stringify!($field)),*])
            }
        }
    };
    ($(#[$docs:meta])* $name:ident { $($(#[$field_docs:meta])* $field:ident,)* } $($methods:tt)+) => {
        $(#[$docs])*
        #[pyclass(frozen, module = "alamat")]
        pub struct $name(pub alamat::$name);

        impl $crate::values::Value for alamat::$name {
            fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                Ok(Bound::new(py, $name(self.clone()))?.into_any())
            }
        }

        #[pymethods]
        impl $name {
            $(
                $(#[$field_docs])*
                #[getter]
                fn $field<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                    $crate::values::Value::to_python(&self.0.$field, py)
                }
            )*

            /// The keys and values of the JSON form, with offsets in code points.
            fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                py.import("json")?.call_method1("loads", ($crate::results::to_json(&self.0),))
            }

            /// The opposite of `to_dict`.
            #[classmethod]
            fn from_dict(class: &Bound<pyo3::types::PyType>, fields: &Bound<PyAny>) -> PyResult<Self> {
                let json = class.py().import("json")?.call_method1("dumps", (fields,))?;
                Self::_from_json(class, json.extract()?)
            }

            #[classmethod]
            fn _from_json(_class: &Bound<pyo3::types::PyType>, json: &str) -> PyResult<Self> {
                $crate::results::from_json(stringify!($name), json).map(Self)
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
                Ok((py.get_type::<Self>().getattr("_from_json")?, ($crate::results::to_json(&self.0),)))
            }

            fn __eq__(&self, other: &Self) -> bool {
                $crate::results::to_json(&self.0) == $crate::results::to_json(&other.0)
            }

            fn __hash__(&self, py: Python) -> PyResult<isize> {
                pyo3::types::PyString::new(py, &$crate::results::to_json(&self.0)).hash()
            }

            $($methods)+
        }
    };
}

/// Defines the class of the result that has the elements.
macro_rules! address {
    ($($definition:tt)*) => {
        result! {
            $($definition)*

            /// The first element with this label.
            fn get(&self, label: &str) -> Option<Element> {
                self.0.get(label).cloned().map(Element)
            }

            fn __repr__(&self, py: Python) -> PyResult<String> {
                $crate::results::summarize(py, &self.0)
            }
        }
    };
}

/// Copies a Rust struct into its namesake in `alamat._types`.
macro_rules! dataclass {
    ($name:ident: $($field:ident),*) => {
        impl $crate::values::Value for alamat::$name {
            fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                let fields = pyo3::types::PyTuple::new(py, [$(self.$field.to_python(py)?),*])?;
                py.import("alamat._types")?.call_method1(stringify!($name), fields)
            }
        }
    };
}

pub(crate) use {address, dataclass, result};

//! Joins Rust's enums to those of `alamat._types`.

pub trait Named {
    /// The name in JSON, which is also the value of Python's member.
    fn name(&self) -> &'static str;
}

/// The variants must be given in the order of their numbers.
macro_rules! enumeration {
    ($name:ident: $($variant:ident $text:literal),*) => {
        impl $crate::enums::Named for alamat::$name {
            fn name(&self) -> &'static str {
                [$($text),*][*self as usize]
            }
        }

        impl $crate::values::Value for alamat::$name {
            fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
                static MEMBERS: pyo3::sync::PyOnceLock<Vec<Py<PyAny>>> = pyo3::sync::PyOnceLock::new();
                let members = MEMBERS.get_or_try_init(py, || {
                    let class = py.import("alamat._types")?.getattr(stringify!($name))?;
                    PyResult::Ok(vec![$(class.call1(($text,))?.unbind()),*])
                })?;
                Ok(members[*self as usize].bind(py).clone())
            }
        }

        impl $crate::arguments::Argument for alamat::$name {
            fn read(name: &str, value: &Bound<PyAny>) -> $crate::failure::Outcome<Self> {
                match $crate::arguments::text(name, value)? {
                    $($text => Ok(Self::$variant),)*
                    other => Err($crate::failure::Failure::invalid(format!(
                        "{name} is {other:?}, and must be one of {}",
                        [$($text),*].join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use enumeration;

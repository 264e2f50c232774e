//! The C spelling of the few types that safer-ffi cannot derive.

/// Declares a transparent wrapper of an integer or raw pointer under a name that C already knows.
macro_rules! spelled_in_c {
    ($wrapper:ty, $spelling:literal) => {
        // SAFETY: the wrapper has the layout of the C type that it names.
        unsafe impl safer_ffi::layout::CType for $wrapper {
            type OPAQUE_KIND = safer_ffi::layout::OpaqueKind::Concrete;

            safer_ffi::__cfg_headers__! {
                fn short_name() -> String {
                    stringify!($wrapper).into()
                }

                fn name(_: &dyn safer_ffi::headers::languages::HeaderLanguage) -> String {
                    $spelling.into()
                }

                fn define_self__impl(
                    _: &dyn safer_ffi::headers::languages::HeaderLanguage,
                    _: &mut dyn safer_ffi::headers::Definer,
                ) -> std::io::Result<()> {
                    Ok(())
                }
            }
        }

        // SAFETY: any bits are a valid integer or raw pointer.
        unsafe impl safer_ffi::layout::ReprC for $wrapper {
            type CLayout = Self;

            fn is_valid(_: &Self) -> bool {
                true
            }
        }
    };
}

pub(super) use spelled_in_c;

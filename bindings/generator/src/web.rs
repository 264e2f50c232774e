//! TypeScript's types.

pub const FILES: &[(&str, crate::Writer)] = &[];

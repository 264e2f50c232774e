//! Keeps `include/alamat.h` equal to what safer-ffi makes of the exports.

const AFTER_GUARD: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "alamat_constants.h"
#include "alamat_labels.h"

/** The initializer of an `alamat_options_t`: the best engine and provider at hand, on one thread. */
#define ALAMAT_OPTIONS_DEFAULT {sizeof(alamat_options_t), ALAMAT_ENGINE_AUTO, ALAMAT_PROVIDER_AUTO, 1, NULL}

/** The initializer of an `alamat_hints_t`: nothing is known. */
#define ALAMAT_HINTS_DEFAULT {sizeof(alamat_hints_t), false, NULL, NULL}

/** The initializer of an `alamat_fields_t`: no field is filled in. */
#define ALAMAT_FIELDS_DEFAULT {sizeof(alamat_fields_t), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL}"#;

#[test]
fn the_header_is_fresh() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/include/alamat.h");
    let mut header = Vec::new();
    let builder = safer_ffi::headers::builder().with_banner(include_str!("preface.h")).with_guard("ALAMAT_H");
    builder.with_text_after_guard(AFTER_GUARD).to_writer(&mut header).generate().unwrap();
    // A struct cannot use its own typedef before that is complete: see `InnerRegion`.
    let alternatives = |kind: &str| format!("{kind} const * const * alternatives;");
    let header = String::from_utf8(header).unwrap();
    let header = header.replace(&alternatives("alamat_region_t"), &alternatives("struct alamat_region"));
    if std::env::var_os("ALAMAT_GENERATE").is_some() {
        std::fs::write(path, &header).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == header,
        "include/alamat.h is stale: run `make generate`"
    );
}

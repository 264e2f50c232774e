//! Parses any text with the shipped `id` pack, and checks the result.

#![no_main]

#[path = "../../tests/api/support/promises.rs"]
mod promises;

use std::sync::LazyLock;

use alamat::Parser;

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    Parser::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../models/id.alamat")).expect("the pack opens")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    promises::check(&text, &PARSER.parse(&text).expect("any text within the limit parses"));
    PARSER.search_regions(&text, None, 3).expect("any text can be searched for");
});

//! Edits the sections of a small pack, mends its checksums, opens it and parses with it.

#![no_main]

#[path = "../../tests/api/support/damage.rs"]
mod damage;

static PACK: &[u8] = include_bytes!("../../tests/fixtures/format-1.alamat");

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    // Any error will do. A panic, a crash or a hang will not.
    damage::exercise(damage::damaged(PACK, edits)).ok();
});

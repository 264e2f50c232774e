//! What the tests share with the fuzzer.

pub mod damage;
pub mod promises;

use proptest::test_runner::{Config, RngSeed};

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The fixture with one weight of 65, which is valid ONNX but too large for the fused pass.
pub fn other_graph() -> Vec<u8> {
    let pack = std::fs::read("tests/fixtures/format-1.alamat").unwrap();
    let sections = alamat::Pack::from_bytes(pack.clone()).unwrap().sections;
    let section = sections.iter().position(|(name, _)| name == "model").unwrap();
    // The tensor's name is followed by the tag of its bytes, and by their length in two bytes.
    let (graph, name) = (&sections[section].1, b"layers.0.weight_quantized\x4a");
    let weights = graph.windows(name.len()).position(|bytes| bytes == name).unwrap() + name.len() + 2;
    let [low, middle, high, ..] =
        (weights + graph[weights..].iter().position(|&w| w == 64).unwrap()).to_le_bytes();
    damage::damaged(&pack, &[section as u8, 5, low, middle, high, 65])
}

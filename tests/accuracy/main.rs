//! The accuracy gate, which `docs/accuracy.md` describes. It runs the command on the packs in `models/`.

mod definitions;
mod replay;
mod thresholds;

use std::process::Command;

use serde_json::Value;

const FOLDER: &str = "tests/accuracy";

/// Under `make thresholds`, each test writes the file that it otherwise checks against.
fn is_rewriting() -> bool {
    std::env::var_os("ALAMAT_GENERATE").is_some()
}

/// Runs the command with a shipped pack, and gives the JSON objects that it prints.
fn alamat(arguments: &[&str], pack: &str, engine: &str) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alamat"));
    command.args(arguments).args(["--pack", &format!("models/{pack}.alamat"), "--engine", engine]);
    let output = command.args(["--format", "json"]).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

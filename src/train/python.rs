//! Runs the Python side of training.

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// Trains on the tensors in `work`, which leaves the network's sections in `work/sections`.
pub fn run(work: &Path) -> Result<()> {
    let python = std::env::var_os("ALAMAT_PYTHON").unwrap_or("python3".into());
    let mut command = Command::new(python);
    command.args(["-m", "alamat_training"]).arg(work).env("PYTHONPATH", "training");
    ensure!(command.status().context("cannot run Python")?.success(), "training failed");
    Ok(())
}

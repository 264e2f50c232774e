//! The Python package in this folder, for a binary to carry.

/// The package's name.
pub const PACKAGE: &str = "alamat_training";
/// Its requirements.
pub const PROJECT: &str = include_str!("pyproject.toml");

macro_rules! sources {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("alamat_training/", $name)))),*] };
}

/// Each file's path in the package, and its text. A test holds this list to the folder's files.
pub const SOURCES: &[(&str, &str)] = sources!(
    "__init__.py"
    "__main__.py"
    "accelerators.py"
    "adapt.py"
    "batches.py"
    "crf.py"
    "distil.py"
    "dynamic.py"
    "encoder.py"
    "fit.py"
    "graph.py"
    "loss.py"
    "networks/__init__.py"
    "networks/bilstm.py"
    "networks/compact.py"
    "networks/network.py"
    "networks/transformer.py"
    "networks/words.py"
    "quantize.py"
    "spec.py"
    "validate.py"
    "word2vec.py"
);

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn every_python_file_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(PACKAGE);
        let mut folders = vec![root.clone()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|extension| extension == "py") {
                    assert!(
                        SOURCES.iter().any(|(name, _)| root.join(name) == path),
                        "{path:?} is not listed"
                    );
                }
            }
        }
    }
}

//! Both engines must give the results that are recorded in `references/`.

use std::fs;

use serde_json::Value;

use super::{FOLDER, alamat, is_rewriting};

/// The share of results that must equal their reference. The engines round differently, which
/// can tip a near tie.
const AGREEMENT: f64 = 0.99;

const INDONESIAN_FILES: [&str; 4] = ["pastes.jsonl", "region.csv", "completion.csv", "chatter.csv"];

/// A result on one line: `ship 31.74.01 street:0-9 house_number:14-15`.
fn summary(result: &Value) -> String {
    let region = result["region"]["code"].as_str().or(result["country"].as_str()).unwrap_or("-");
    let mut summary = format!("{} {region}", result["verdict"].as_str().unwrap());
    for element in result["elements"].as_array().unwrap() {
        summary +=
            &format!(" {}:{}-{}", element["label"].as_str().unwrap(), element["start"], element["end"]);
    }
    summary
}

fn results(pack: &str, files: &[&str], engine: &str) -> Vec<Value> {
    let mut results = Vec::new();
    for file in files {
        let path = format!("{FOLDER}/{file}");
        // The labels of a JSON row would be taken for further columns of its address.
        let column: &[&str] = if file.ends_with(".jsonl") { &["--column", "text"] } else { &[] };
        results.extend(alamat(&[&["parse", "--input", &path], column].concat(), pack, engine));
    }
    results
}

fn replay(pack: &str, files: &[&str]) {
    let path = format!("{FOLDER}/references/{pack}.txt");
    if is_rewriting() {
        let lines: String =
            results(pack, files, "builtin").iter().map(|result| summary(result) + "\n").collect();
        fs::write(&path, lines).unwrap();
    }
    let references = fs::read_to_string(&path).unwrap();
    for engine in ["builtin", "onnxruntime"] {
        let results = results(pack, files, engine);
        assert_eq!(results.len(), references.lines().count(), "{path} is for other rows");
        let mut changes = Vec::new();
        for (result, reference) in results.iter().zip(references.lines()) {
            if summary(result) != reference {
                changes.push(format!("{}\n  was {reference}\n  now {}\n", result["text"], summary(result)));
            }
        }
        let report = format!("{pack} on {engine}: {} of {} results changed", changes.len(), results.len());
        println!("{report}");
        let agreement = 1.0 - changes.len() as f64 / results.len() as f64;
        assert!(
            agreement >= AGREEMENT,
            "\n{}{report}. If that is meant, run `make thresholds`.",
            changes.concat()
        );
    }
}

#[test]
fn id_gives_its_references() {
    replay("id", &INDONESIAN_FILES);
}

#[test]
fn id_open_gives_its_references() {
    replay("id-open", &INDONESIAN_FILES);
}

#[test]
fn world_gives_its_references() {
    replay("world", &["world.jsonl"]);
}

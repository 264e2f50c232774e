//! Holds each figure of each pack to its bound in `thresholds.txt`.

use std::fs;

use serde_json::Value;

use super::{FOLDER, alamat, is_rewriting};

/// How far a new bound lies from the measured figure. It lets one paste go wrong, as rounding on
/// another processor might make it, and is less than a point.
const SLACK: f64 = 0.006;

/// A condition such as `exact>=0.85` or `wrong<=0.02`.
struct Bound<'a> {
    figure: &'a str,
    is_minimum: bool,
    limit: f64,
}

impl<'a> Bound<'a> {
    fn parse(text: &'a str) -> Self {
        let (figure, limit) = text.split_once(">=").or(text.split_once("<=")).expect(text);
        Self { figure, is_minimum: text.contains(">="), limit: limit.parse().expect(text) }
    }

    fn allows(&self, value: f64) -> bool {
        if self.is_minimum { value >= self.limit } else { value <= self.limit }
    }

    /// The condition that a measured value just meets.
    fn around(&self, value: f64) -> String {
        match self.is_minimum {
            true => format!("{}>={:.3}", self.figure, (value - SLACK).max(0.0)),
            false => format!("{}<={:.3}", self.figure, value + SLACK),
        }
    }
}

fn measure(pack: &str, file: &str, kind: &str) -> Value {
    let path = format!("{FOLDER}/{file}");
    let mut arguments = vec!["eval", &path];
    if kind != "-" {
        arguments.extend(["--kind", kind]);
    }
    alamat(&arguments, pack, "builtin").remove(0)
}

#[test]
fn every_figure_meets_its_threshold() {
    let path = format!("{FOLDER}/thresholds.txt");
    let mut rewritten = String::new();
    let mut failures = Vec::new();
    for line in fs::read_to_string(&path).unwrap().lines() {
        if line.starts_with('#') {
            rewritten += &format!("{line}\n");
            continue;
        }
        let words: Vec<&str> = line.split_whitespace().collect();
        let [pack, file, kind, conditions @ ..] = &words[..] else { panic!("a short line: {line:?}") };
        let figures = measure(pack, file, kind);
        rewritten += &format!("{pack:7} {file:14} {kind:8}");
        for condition in conditions {
            let bound = Bound::parse(condition);
            let value = figures[bound.figure].as_f64().expect(condition);
            rewritten += &format!(" {}", bound.around(value));
            if !bound.allows(value) {
                failures.push(format!("{pack} on {file} needs {condition}, and has {value:.3}"));
            }
        }
        rewritten.push('\n');
    }
    if is_rewriting() {
        fs::write(path, rewritten).unwrap();
    } else {
        assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    }
}

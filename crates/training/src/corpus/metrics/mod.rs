//! Scores a parser against labelled rows.

mod calibration;
mod comparison;
mod concepts;
pub mod kinds;
mod report;
mod tally;

use std::collections::BTreeMap;

use calibration::Calibration;
pub use comparison::{Compare, Comparison, Entity};
pub use concepts::Edits;
pub use report::page;
use serde::Serialize;
use tally::percent;
pub use tally::{Groups, Tally};

/// Every figure of one file. Shares run from 0 to 1.
#[derive(Debug, Default, Serialize)]
pub struct Figures {
    pub rows: usize,
    /// The share of rows whose elements are all right.
    pub exact: f64,
    /// Over the entities of all labels: the micro average.
    #[serde(flatten)]
    pub overall: Score,
    pub labels: BTreeMap<String, Score>,
    /// For a file of values, the F1 under [`Compare::Fields`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field_f1: Option<f64>,
    pub concept_error_rate: f64,
    pub concept_errors: Edits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intent_accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub country_accuracy: Option<f64>,
    /// The expected gap between a row's confidence and the chance that it is exact.
    pub calibration_error: f64,
    /// The rows by their confidence, where that was asked for.
    #[serde(skip_serializing_if = "Groups::is_empty")]
    pub groups: Groups,
    pub latency: Latency,
}

#[derive(Debug, Default, Clone, Serialize)]
pub struct Score {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    pub right: usize,
    pub found: usize,
    pub wanted: usize,
}

/// Microseconds a row.
#[derive(Debug, Default, Serialize)]
pub struct Latency {
    pub median_us: f64,
    pub p99_us: f64,
    pub batched_us: f64,
}

impl Figures {
    /// The figures of the elements. The optional ones and the latency are the caller's to fill.
    pub fn new(comparisons: &[Comparison]) -> Self {
        let mut figures = Self { rows: comparisons.len(), ..Self::default() };
        let mut calibration = Calibration::default();
        let mut exact_rows = 0;
        for comparison in comparisons {
            for entity in &comparison.wanted {
                for score in figures.scores_of(entity) {
                    score.wanted += 1;
                    score.right += usize::from(entity.is_right);
                }
            }
            for entity in &comparison.found {
                for score in figures.scores_of(entity) {
                    score.found += 1;
                }
            }
            figures.concept_errors += Edits::between(&comparison.wanted, &comparison.found);
            let is_exact = comparison.mistakes() == 0;
            exact_rows += usize::from(is_exact);
            calibration.add(comparison.confidence, is_exact);
        }
        figures.overall.finish();
        for score in figures.labels.values_mut() {
            score.finish();
        }
        figures.exact = share(exact_rows, comparisons.len());
        figures.concept_error_rate = share(figures.concept_errors.total(), figures.overall.wanted);
        figures.calibration_error = calibration.error();
        figures.groups = calibration.bands();
        figures
    }

    /// The scores that an entity counts in: the overall one, and its label's.
    fn scores_of(&mut self, entity: &Entity) -> [&mut Score; 2] {
        [&mut self.overall, self.labels.entry(entity.label.clone()).or_default()]
    }

    /// The figures of the whole file: a name, a value, and a remark.
    pub fn headlines(&self) -> Vec<(&'static str, String, String)> {
        let Edits { substitutions, insertions, deletions } = self.concept_errors;
        let Latency { median_us, p99_us, batched_us } = self.latency;
        let edits = format!("{substitutions} substituted, {insertions} inserted, {deletions} deleted");
        let shares = [
            ("exact match", Some(self.exact), format!("of {} rows", self.rows)),
            ("F1", Some(self.overall.f1), format!("of {} entities", self.overall.wanted)),
            ("field F1", self.field_f1, "the surest value of each label, without case and spaces".to_owned()),
            ("concept error rate", Some(self.concept_error_rate), edits),
            ("intent accuracy", self.intent_accuracy, String::new()),
            ("country accuracy", self.country_accuracy, String::new()),
            (
                "calibration error",
                Some(self.calibration_error),
                "of the confidence in an exact match".to_owned(),
            ),
        ];
        let mut headlines = Vec::new();
        for (name, share, remark) in shares {
            if let Some(share) = share {
                headlines.push((name, percent(share), remark));
            }
        }
        let latency = format!("median; 99th percentile {p99_us:.0} µs; {batched_us:.1} µs a row in a batch");
        headlines.push(("latency", format!("{median_us:.0} µs"), latency));
        headlines
    }

    /// The table of labels, with its header first and the overall score last.
    pub fn label_rows(&self) -> Vec<[String; 6]> {
        let mut rows = vec![["label", "precision", "recall", "F1", "wanted", "found"].map(str::to_owned)];
        for (label, score) in &self.labels {
            rows.push(score.row(label));
        }
        rows.push(self.overall.row("all"));
        rows
    }
}

impl Score {
    fn row(&self, label: &str) -> [String; 6] {
        let [precision, recall, f1] = [self.precision, self.recall, self.f1].map(percent);
        [label.to_owned(), precision, recall, f1, self.wanted.to_string(), self.found.to_string()]
    }

    fn finish(&mut self) {
        self.precision = share(self.right, self.found);
        self.recall = share(self.right, self.wanted);
        self.f1 = share(2 * self.right, self.found + self.wanted);
    }
}

/// A share of nothing is 0, as in seqeval.
pub fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

#[cfg(test)]
mod tests;

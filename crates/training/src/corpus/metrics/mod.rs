//! Scores a parser against labelled rows.

mod concepts;
mod report;
mod verdict;

use std::collections::BTreeMap;

pub use concepts::Edits;
pub use report::page;
use serde::Serialize;
pub use verdict::{Compare, Entity, Verdict};

/// The confidence's range is cut into this many bins to measure its calibration.
const BINS: usize = 10;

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
    pub fn new(verdicts: &[Verdict]) -> Self {
        let mut figures = Self { rows: verdicts.len(), ..Self::default() };
        // For each bin, the sum of the confidences less the number of exact rows.
        let mut gaps = [0.0; BINS];
        for verdict in verdicts {
            for entity in &verdict.wanted {
                figures.count(entity, |score| {
                    score.wanted += 1;
                    score.right += usize::from(entity.is_right);
                });
            }
            verdict.found.iter().for_each(|entity| figures.count(entity, |score| score.found += 1));
            figures.concept_errors += Edits::between(&verdict.wanted, &verdict.found);
            let bin = ((verdict.confidence * BINS as f32) as usize).min(BINS - 1);
            gaps[bin] += f64::from(verdict.confidence) - f64::from(verdict.mistakes() == 0);
        }
        figures.labels.values_mut().chain([&mut figures.overall]).for_each(Score::finish);
        figures.exact =
            share(verdicts.iter().filter(|verdict| verdict.mistakes() == 0).count(), verdicts.len());
        figures.concept_error_rate = share(figures.concept_errors.total(), figures.overall.wanted);
        figures.calibration_error =
            gaps.into_iter().map(f64::abs).sum::<f64>() / verdicts.len().max(1) as f64;
        figures
    }

    fn count(&mut self, entity: &Entity, add: impl Fn(&mut Score)) {
        add(&mut self.overall);
        add(self.labels.entry(entity.label.clone()).or_default());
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
        let shares =
            shares.into_iter().filter_map(|(name, share, remark)| Some((name, percent(share?), remark)));
        let latency = format!("median; 99th percentile {p99_us:.0} µs; {batched_us:.1} µs a row in a batch");
        shares.chain([("latency", format!("{median_us:.0} µs"), latency)]).collect()
    }

    /// The table of labels, with its header first and the overall score last.
    pub fn label_rows(&self) -> Vec<[String; 6]> {
        let scores = self.labels.iter().map(|(label, score)| (label.as_str(), score));
        let rows = scores.chain([("all", &self.overall)]).map(|(label, score)| {
            let [precision, recall, f1] = [score.precision, score.recall, score.f1].map(percent);
            [label.to_owned(), precision, recall, f1, score.wanted.to_string(), score.found.to_string()]
        });
        [["label", "precision", "recall", "F1", "wanted", "found"].map(str::to_owned)]
            .into_iter()
            .chain(rows)
            .collect()
    }
}

impl Score {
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

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

#[cfg(test)]
mod tests;

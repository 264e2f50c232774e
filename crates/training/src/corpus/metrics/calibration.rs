//! How well a result's confidence predicts that it is exactly right.

use super::Groups;

/// The confidence's range is cut into this many bins to measure the error.
const BINS: usize = 10;
/// The wider bands in which reliability is shown, as the bin at which each ends.
const BAND_ENDS: [usize; 5] = [3, 5, 7, 9, 10];

#[derive(Debug, Default)]
pub struct Calibration {
    bins: [Bin; BINS],
}

#[derive(Debug, Default)]
struct Bin {
    rows: usize,
    /// The sum of the rows' confidences.
    confidence: f64,
    /// How many of the rows are exact.
    exact: f64,
}

impl Calibration {
    pub fn add(&mut self, confidence: f32, is_exact: bool) {
        let bin = &mut self.bins[((confidence * BINS as f32) as usize).min(BINS - 1)];
        bin.rows += 1;
        bin.confidence += f64::from(confidence);
        bin.exact += f64::from(is_exact);
    }

    /// The expected gap between a row's confidence and the chance that it is exact.
    pub fn error(&self) -> f64 {
        let rows: usize = self.bins.iter().map(|bin| bin.rows).sum();
        let gaps: f64 = self.bins.iter().map(|bin| (bin.confidence - bin.exact).abs()).sum();
        gaps / rows.max(1) as f64
    }

    /// The mean confidence and the share of exact rows in each band of confidence.
    pub fn bands(&self) -> Groups {
        let mut bands = Groups::new();
        let mut start = 0;
        for end in BAND_ENDS {
            let name =
                format!("confidence {:.1} to {:.1}", start as f64 / BINS as f64, end as f64 / BINS as f64);
            let band = bands.entry(name).or_default();
            for bin in &self.bins[start..end] {
                band.rows += bin.rows;
                band.add("mean_confidence", bin.confidence, bin.rows);
                band.add("exact", bin.exact, bin.rows);
            }
            start = end;
        }
        bands
    }
}

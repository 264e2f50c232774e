//! What a pack says about itself.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub description: String,
    pub architecture: Architecture,
    pub labels: Vec<String>,
    /// The one country of a national pack.
    pub country: Option<String>,
    /// What the sentence-level head predicts, if there is one.
    pub classes: Option<Classes>,
    /// The most words, or word pieces, that the model sees at once.
    pub window: usize,
    pub calibration: Calibration,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Architecture {
    #[default]
    Compact,
    BilstmCnnCrf,
    Transformer,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Classes {
    pub kind: ClassKind,
    pub names: Vec<String>,
    /// For countries, the language of each.
    #[serde(default)]
    pub languages: Vec<Option<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClassKind {
    Country,
    Intent,
}

/// Turns the model's probabilities into the share of answers that are right.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Calibration {
    pub address: Platt,
    pub element: Platt,
    /// The weights of the confidence's evidence, which take the place of `address`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weights: Option<[f32; crate::confidence::FEATURES]>,
    /// The same for full orders, where training had enough of those and of bare fragments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order_weights: Option<[f32; crate::confidence::FEATURES]>,
}

/// A straight line on the log-odds.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Platt {
    pub slope: f32,
    pub offset: f32,
}

impl Default for Platt {
    fn default() -> Self {
        Self { slope: 1.0, offset: 0.0 }
    }
}

impl Platt {
    /// The calibrated probability, to three decimals.
    pub fn apply(self, probability: f32) -> f32 {
        Self::probability(self.slope * Self::log_odds(probability) + self.offset)
    }

    /// The probability of some log-odds, to three decimals.
    pub fn probability(log_odds: f32) -> f32 {
        thousandths(1.0 / (1.0 + (-log_odds).exp()))
    }

    pub fn log_odds(probability: f32) -> f32 {
        let probability = probability.clamp(1e-4, 1.0 - 1e-4);
        (probability / (1.0 - probability)).ln()
    }
}

/// A probability to three decimals. `round` would be a call into the system's library.
pub fn thousandths(probability: f32) -> f32 {
    f32::from((1000.0 * probability + 0.5) as u16) / 1000.0
}

impl Manifest {
    pub const SECTION: &str = "manifest";
    const WINDOWS: std::ops::RangeInclusive<usize> = 8..=8192;

    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let manifest: Self = serde_json::from_slice(bytes)
            .map_err(|cause| Error::damaged(format!("its manifest: {cause}")))?;
        let no_classes = manifest.classes.as_ref().is_some_and(|classes| classes.names.is_empty());
        if manifest.labels.is_empty() || no_classes || !Self::WINDOWS.contains(&manifest.window) {
            return Err(Error::damaged("its manifest lacks labels, classes or a usable window"));
        }
        Ok(manifest)
    }

    /// The labels that results have. The tagger's signals, such as `correction`, are not among them.
    pub fn element_labels(&self) -> Vec<String> {
        self.labels.iter().filter(|label| !crate::orders::is_signal(label)).cloned().collect()
    }

    /// 0 without a sentence-level head.
    pub fn class_count(&self) -> usize {
        self.classes.as_ref().map_or(0, |classes| classes.names.len())
    }

    /// The index of a class.
    pub fn class(&self, name: &str) -> Option<usize> {
        self.classes.as_ref()?.names.iter().position(|class| class == name)
    }

    /// The hash of each class's name, as a word that spells it has.
    pub fn class_hashes(&self) -> Vec<u64> {
        self.classes.iter().flat_map(|classes| &classes.names).map(crate::text::hash).collect()
    }

    /// The index of a label.
    pub fn label(&self, name: &str) -> Option<usize> {
        self.labels.iter().position(|label| label == name)
    }
}

impl std::fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

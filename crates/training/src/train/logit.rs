//! Fits the few weights of a choice among options: a conditional logit.

use rayon::prelude::*;

/// Something that was seen, whose likelihood depends on the weights.
pub trait Observation<const N: usize>: Sync {
    /// The gradient of its likelihood's logarithm.
    fn gradient(&self, weights: &[f32; N]) -> [f32; N];
}

/// Some options' features, and which option was right.
pub struct Choice<const N: usize> {
    pub options: Vec<[f32; N]>,
    pub right: usize,
}

impl<const N: usize> Choice<N> {
    /// A yes or a no, as in logistic regression.
    pub fn binary(features: [f32; N], yes: bool) -> Self {
        Self { options: vec![[0.0; N], features], right: yes.into() }
    }
}

const EPOCHS: usize = 30;
const RATE: f32 = 0.15;
/// How hard the weights are pulled to their start, in choices.
const PRIOR: f32 = 1.0;

/// Maximises the likelihood by AdaGrad. With few choices the weights stay near `start`.
pub fn fit<const N: usize>(choices: &[impl Observation<N>], start: [f32; N]) -> [f32; N] {
    let (mut weights, mut squares) = (start, [1e-6_f32; N]);
    let size = choices.len().div_ceil(32).max(256);
    let passes = EPOCHS * 32 / choices.len().div_ceil(size).max(1);
    for batch in std::iter::repeat_n(choices.chunks(size), passes).flatten() {
        let gradients: Vec<_> = batch.par_iter().map(|choice| choice.gradient(&weights)).collect();
        for at in 0..N {
            let pull = PRIOR * (start[at] - weights[at]) * batch.len() as f32 / choices.len() as f32;
            let gradient = gradients.iter().map(|gradient| gradient[at]).sum::<f32>() + pull;
            squares[at] += gradient * gradient;
            weights[at] += RATE * gradient / squares[at].sqrt();
        }
    }
    weights
}

impl<const N: usize> Observation<N> for Choice<N> {
    fn gradient(&self, weights: &[f32; N]) -> [f32; N] {
        let scores: Vec<f32> = self.options.iter().map(|option| dot(option, weights)).collect();
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        let mut gradient = self.options[self.right];
        for (option, score) in self.options.iter().zip(scores) {
            let share = (score - top).exp() / total;
            for (gradient, feature) in gradient.iter_mut().zip(option) {
                *gradient -= share * feature;
            }
        }
        gradient
    }
}

fn dot(features: &[f32], weights: &[f32]) -> f32 {
    features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_log_odds() {
        let choices: Vec<_> = (0..4000).map(|row| Choice::binary([1.0], row % 4 != 0)).collect();
        assert!((fit(&choices, [0.0])[0] - 3.0_f32.ln()).abs() < 0.02);
    }
}

//! Fits the weights so that the true regions are as likely as can be, then calibrates the confidence.
//!
//! A chain stands for "somewhere in this region", so one that holds the true region is partly right:
//! by the true region's share of it.

use alamat_parser::{
    region::{
        Id, Regions, Resolver, Scanned,
        resolver::{
            Explanation,
            features::{FEATURES, Feature, NAMES, START},
        },
    },
    tagger::Span,
};
use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{Recipe, rows::Row};
use crate::train::logit::{self, Observation};

/// Which chains are found and which are best depends on the weights, so they are fitted several times.
const ROUNDS: usize = 3;

/// One answer to a question.
struct Answer {
    features: Vec<(Feature, f32)>,
    /// The part of its score that has no weight.
    offset: f32,
    /// How right it is, from 0 to 1.
    credit: f32,
}

struct Question(Vec<Answer>);

pub fn fit(
    recipe: &Recipe,
    resolver: &mut Resolver,
    regions: &Regions,
    rows: &[Row],
    texts: &[Scanned],
    spans: &[Vec<Span>],
) -> Result<()> {
    resolver.weights = START;
    let mut fixed = Vec::new();
    for (name, &weight) in &recipe.fixed {
        let at = NAMES
            .iter()
            .position(|known| known == name)
            .with_context(|| format!("the resolver has no feature `{name}`"))?;
        resolver.weights.0[at] = weight;
        fixed.push(at);
    }
    for _ in 0..ROUNDS {
        let questions = ask(resolver, rows, texts, spans, |row, explanation| {
            which_region(recipe, regions, row, explanation)
        });
        refit(questions, &fixed, &mut resolver.weights.0);
    }
    let questions = ask(resolver, rows, texts, spans, |row, explanation| is_right(regions, row, explanation));
    let right: f32 = questions.iter().map(|question| question.0[1].credit).sum();
    eprintln!("{} of {} rows get a region, {right} of them a right one", questions.len(), rows.len());
    refit(questions, &fixed, &mut resolver.weights.0);
    Ok(())
}

fn refit(mut questions: Vec<Question>, fixed: &[usize], weights: &mut [f32; FEATURES]) {
    for answer in questions.iter_mut().flat_map(|question| &mut question.0) {
        for (feature, value) in
            answer.features.extract_if(.., |(feature, _)| fixed.contains(&(*feature as usize)))
        {
            answer.offset += weights[feature as usize] * value;
        }
    }
    *weights = logit::fit(&questions, *weights);
}

fn ask(
    resolver: &Resolver,
    rows: &[Row],
    texts: &[Scanned],
    spans: &[Vec<Span>],
    question: impl Fn(Id, Explanation) -> Option<Question> + Sync,
) -> Vec<Question> {
    let all = (0..rows.len()).into_par_iter();
    all.filter_map(|at| question(rows[at].region, resolver.explain(&texts[at], &spans[at]))).collect()
}

fn which_region(recipe: &Recipe, regions: &Regions, truth: Id, explanation: Explanation) -> Option<Question> {
    let anywhere = Answer { features: Vec::new(), offset: 0.0, credit: regions.prior(truth).exp() };
    let mut answers = vec![anywhere];
    for (id, features) in explanation.ranked {
        answers.push(Answer {
            features,
            offset: regions.prior(id),
            credit: credit(recipe.mislabelled, regions, truth, id),
        });
    }
    (answers.len() > 1).then_some(Question(answers))
}

/// The chance that a row has this label if its address lies in `region`.
fn credit(mislabelled: [f32; 3], regions: &Regions, label: Id, region: Id) -> f32 {
    let label_in = |outer| (regions.prior(label) - regions.prior(outer)).exp().min(1.0);
    match regions.around(label, region) {
        Some(around) if around == label || around == region => label_in(around),
        Some(around) => mislabelled[regions.level(around) as usize] * label_in(around),
        None => mislabelled[0] * regions.prior(label).exp(),
    }
}

fn is_right(regions: &Regions, truth: Id, explanation: Explanation) -> Option<Question> {
    let (id, features) = explanation.chosen?;
    let credit = f32::from(regions.holds(truth, id) || regions.holds(id, truth));
    let no = Answer { features: Vec::new(), offset: 0.0, credit: 1.0 - credit };
    Some(Question(vec![no, Answer { features, offset: 0.0, credit }]))
}

impl Observation<FEATURES> for Question {
    fn gradient(&self, weights: &[f32; FEATURES]) -> [f32; FEATURES] {
        let mut odds = Vec::with_capacity(self.0.len());
        for answer in &self.0 {
            let mut score = answer.offset;
            for &(feature, value) in &answer.features {
                score += weights[feature as usize] * value;
            }
            odds.push(f64::from(score).exp());
        }
        let total: f64 = odds.iter().sum();
        let credited: f64 =
            self.0.iter().zip(&odds).map(|(answer, odds)| f64::from(answer.credit) * odds).sum();
        let mut gradient = [0.0; FEATURES];
        for (answer, odds) in self.0.iter().zip(odds) {
            let surprise = (odds * (f64::from(answer.credit) / credited - 1.0 / total)) as f32;
            for &(feature, value) in &answer.features {
                gradient[feature as usize] += surprise * value;
            }
        }
        gradient
    }
}

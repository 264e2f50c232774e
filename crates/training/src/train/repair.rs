//! Builds the repair tables, and fits the weights of their evidence.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::{
    Options, Pack, engine,
    pack::{Index, Manifest},
    region::{Regions, Scanned},
    repair::{
        self, Repair, Weights,
        evidence::{self, CONTEXTS, FEATURES, Tables},
        vocabulary::{self, LENGTHS, level},
    },
    tagger::{Span, Tagger},
    text::{Kind, Words, hash},
};
use alamat_tables as table;
use anyhow::{Context, Result};
use rayon::prelude::*;
use zerocopy::IntoBytes;

use super::{
    channel::{Channel, Pair},
    logit::{self, Choice},
    recipe,
    sources::Rows,
};
use crate::{
    PackWriter,
    corpus::{Example, Folders},
};

/// The rows of these folds are kept out of the tables on which the weights are fitted.
const FITTING_FOLDS: usize = 2;
/// Shorter words are never a completion.
const SHORTEST_WORD: usize = 3;

struct Builder<'a> {
    recipe: &'a recipe::Repair,
    manifest: Manifest,
    channel: Channel,
    /// The words of the recipe's lists.
    listed: HashMap<String, f32>,
}

pub fn build(recipe: &recipe::Repair, folders: &Folders, rows: &[Rows], pack: &mut PackWriter) -> Result<()> {
    let examples = Rows::training(rows, |source| source.repair);
    let real =
        Rows::training(rows, |source| source.repair && source.names.is_none() && source.recut.is_empty());
    let mut listed = HashMap::new();
    for list in &recipe.words {
        for (_, [text]) in table::columns(&folders.resolve(&list.path), &Default::default(), [&list.column])?
        {
            count_words(&Words::split(&text), list.weight, &mut listed);
        }
    }
    let builder =
        Builder { recipe, manifest: pack.to_pack()?.manifest, channel: Channel::learn(&real), listed };

    builder.add_tables(examples.iter().copied().filter(|example| !is_fitted(example)), pack);
    let tables = Tables::open(&pack.to_pack()?)?;
    let fitted: Vec<_> = real.into_iter().filter(|example| is_fitted(example)).collect();
    let mut weights = Vec::new();
    for name in &recipe.labels {
        let label = builder
            .manifest
            .label(name)
            .with_context(|| format!("[repair] names the unknown label `{name}`"))?;
        let choices: Vec<_> =
            fitted.par_iter().flat_map_iter(|example| builder.choices(&tables, example, label)).collect();
        let candidate = logit::fit(&choices, [0.0; FEATURES]).into();
        weights.push(Weights { label, candidate, gate: [0.0, 1.0, 0.0] });
    }
    pack.set_json(repair::SETTINGS, &weights);

    builder.add_tables(examples.into_iter(), pack);
    let weights = builder.fit_gates(&Rows::validation(rows), &pack.to_pack()?)?;
    pack.set_json(repair::SETTINGS, &weights);
    Ok(())
}

fn is_fitted(example: &Example) -> bool {
    example.fold() < FITTING_FOLDS
}

fn count_words(words: &Words, weight: f32, counts: &mut HashMap<String, f32>) {
    for word in (0..words.len()).filter(|&word| words[word].kind == Kind::Letters) {
        *counts.entry(words.folded(word).to_owned()).or_default() += weight;
    }
}

impl Builder<'_> {
    /// The spans of the repaired labels.
    fn pairs(&self, example: &Example, words: &Words) -> Vec<(Span, Pair)> {
        let mut pairs = Vec::new();
        for span in &example.spans {
            if self.recipe.labels.contains(&span.label)
                && let Some(label) = self.manifest.label(&span.label)
                && let Some(pair) = Pair::new(example, words, span)
            {
                pairs.push((Span { label, words: pair.words.clone(), confidence: 1.0 }, pair));
            }
        }
        pairs
    }

    fn add_tables<'e>(&self, examples: impl Iterator<Item = &'e Example>, pack: &mut PackWriter) {
        let mut counts = self.listed.clone();
        // How often each n-gram must be seen to be kept, and how often it was.
        let mut ngrams = HashMap::<u64, (u32, u32)>::new();
        for example in examples {
            let words = Words::split(&example.text);
            count_words(&words, 1.0, &mut counts);
            for (span, pair) in self.pairs(example, &words) {
                let needed =
                    self.recipe.min_counts.get(&self.manifest.labels[span.label]).unwrap_or(&[1; CONTEXTS]);
                for (word, full) in pair.iter() {
                    if words[word].kind != Kind::Letters || full.len() < SHORTEST_WORD {
                        continue;
                    }
                    let was_cut = full != words.folded(word);
                    *counts.entry(full.to_owned()).or_default() += f32::from(was_cut);
                    // A short word is rarely a completion, so its rare contexts are not worth their bytes.
                    let is_short = self.channel.cut(full) == full;
                    let contexts = evidence::contexts(&words, &span.words, word, span.label);
                    for (context, needed) in
                        contexts.iter().zip(needed).take(CONTEXTS - usize::from(!was_cut))
                    {
                        let needed = needed + 2 * u32::from(is_short);
                        ngrams.entry(evidence::key(*context, hash(full))).or_insert((needed, 0)).1 += 1;
                    }
                }
            }
        }
        let kept = ngrams.into_iter().filter(|(_, (needed, count))| count >= needed);
        let mut entries: Vec<_> = kept.map(|(key, (_, count))| (key, [level(count as f32)])).collect();
        entries.sort_unstable();
        pack.set(evidence::NGRAMS, Index::build(entries));
        pack.set(vocabulary::WORDS, self.words_section(&counts));
    }

    fn words_section(&self, counts: &HashMap<String, f32>) -> Vec<u8> {
        let mut words = BTreeMap::new();
        for (word, &count) in counts {
            if count >= self.recipe.min_word_count && (SHORTEST_WORD..LENGTHS).contains(&word.len()) {
                words.insert((word.len(), word), level(count));
            }
        }
        let header = vocabulary::Header {
            channel: std::array::from_fn(|typed| {
                std::array::from_fn(|full| self.channel.probability(typed, full).into())
            }),
            counts: std::array::from_fn(|length| {
                (words.keys().filter(|key| key.0 == length).count() as u32).into()
            }),
        };
        let mut section = header.as_bytes().to_vec();
        for ((_, word), level) in words {
            section.extend(word.bytes());
            section.push(level);
        }
        section
    }

    /// For each word of a label's spans, its readings and the right one.
    fn choices(&self, tables: &Tables, example: &Example, label: usize) -> Vec<Choice<FEATURES>> {
        let (words, mut choices) = (Words::split(&example.text), Vec::new());
        for (span, pair) in self.pairs(example, &words).iter().filter(|(span, _)| span.label == label) {
            for (word, full) in pair.iter().filter(|&(word, _)| words[word].kind == Kind::Letters) {
                let mut candidates = Vec::new();
                tables.candidates(&words, span, word, evidence::BREADTH, |one| candidates.push(one.clone()));
                let known = candidates.iter().position(|candidate| candidate.word == full.as_bytes());
                let right = known.unwrap_or(usize::from(full != words.folded(word)));
                choices.push(Choice {
                    options: candidates.iter().map(|candidate| candidate.features).collect(),
                    right,
                });
            }
        }
        choices
    }

    /// Weighs the tagger against the tables, on rows that neither has seen.
    fn fit_gates(&self, held_out: &[&Example], pack: &Pack) -> Result<Vec<Weights>> {
        let tagger = Tagger::open(pack, engine::load(pack, &Options::default())?.model)?;
        let repair = Repair::open(pack)?.context("the repair tables are missing")?;
        let regions = Regions::open(pack)?;
        let mut choices: Vec<Vec<_>> = repair.weights.iter().map(|_| Vec::new()).collect();
        for example in held_out {
            let words = Scanned::new(Words::split(&example.text), regions.as_ref());
            let flags = tagger.tag(&[&words], None)?.remove(0).flags;
            for (span, pair) in self.pairs(example, &words) {
                let Some(at) = repair.weights.iter().position(|weights| weights.label == span.label) else {
                    continue;
                };
                for (word, full) in pair.iter().filter(|&(word, _)| Repair::may_be_cut(&words, word, &flags))
                {
                    let evidence =
                        repair.readings(&words, &span, word, &repair.weights[at], flags[word].cut).evidence;
                    choices[at]
                        .push(Choice::binary([1.0, flags[word].cut, evidence], full != words.folded(word)));
                }
            }
        }
        let fitted = repair.weights.iter().zip(choices);
        Ok(fitted
            .map(|(weights, choices)| Weights { gate: logit::fit(&choices, weights.gate), ..weights.clone() })
            .collect())
    }
}

//! Copies of rows with known words replaced by placeholders, so that the network learns the pattern
//! and not the name.

use std::collections::BTreeMap;

use alamat_parser::{
    pack::{Index, Manifest, Section},
    tagger::{
        delexicalize::{Delexicalizer, placeholder},
        lexicon::word_key,
    },
    text::{Kind, Words},
};
use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};

use super::{
    recipe::{Delexicalize, Source},
    sources::Rows,
};
use crate::corpus::{Example, Random};

/// The share of the copies that count for the vocabulary: enough for the placeholders, and too few
/// to make the rare words around them look common.
const VOCABULARY_SHARE: f64 = 0.1;

/// For each word, how often it had each label, or none, in each fold.
type Counts = BTreeMap<u64, BTreeMap<Option<u8>, [u32; Example::FOLDS]>>;

/// Adds the copies to the rows, and returns the pack's section of placeholders.
pub fn add_copies(
    recipe: &Delexicalize,
    rows: &mut Vec<Rows>,
    manifest: &Manifest,
    seed: u64,
) -> Result<Vec<u8>> {
    ensure!(manifest.labels.len() <= 256, "placeholders stand for at most 256 labels");
    let counts = count(&Rows::training(rows, |source| source.lexicon), manifest);
    // As with the lexicon, a row's own labels never decide its placeholders.
    let folds = (0..Example::FOLDS).map(|fold| Section::new(section(&counts, recipe.min_count, Some(fold))));
    let folds = folds.map(Delexicalizer::read).collect::<Result<Vec<_>, _>>()?;
    let mut random = Random::seed_from_u64(seed);
    let mut copies = Vec::new();
    for part in rows.iter() {
        let Rows { source, examples, held_out } = part;
        if !held_out && part.reach_network() && source.per_epoch > 0.0 {
            let originals = examples.iter().cycle().take((examples.len() as f64 * recipe.copies) as usize);
            let vocabulary = source.vocabulary * VOCABULARY_SHARE;
            copies.push(Rows {
                source: Source { lexicon: false, repair: false, vocabulary, ..source.clone() },
                held_out: false,
                examples: originals.filter_map(|row| copy(row, &folds[row.fold()], &mut random)).collect(),
            });
        }
    }
    rows.extend(copies);
    Ok(section(&counts, recipe.min_count, None))
}

fn count(examples: &[&Example], manifest: &Manifest) -> Counts {
    let mut counts = Counts::new();
    for example in examples {
        let (words, fold) = (Words::split(&example.text), example.fold());
        let mut labels = vec![None; words.len()];
        for span in &example.spans {
            labels[words.overlapping(span.bytes.clone())]
                .fill(manifest.label(&span.label).map(|label| label as u8));
        }
        for (word, label) in words.iter().zip(labels).filter(|(word, _)| word.kind == Kind::Letters) {
            counts.entry(word_key(word.hash)).or_default().entry(label).or_default()[fold] += 1;
        }
    }
    counts
}

/// The words whose most frequent use is with a label.
fn section(counts: &Counts, min_count: u32, without: Option<usize>) -> Vec<u8> {
    let mut entries = Vec::new();
    for (&key, labels) in counts {
        let (mut commonest, mut total) = ((0, None), 0);
        for (&label, folds) in labels {
            let count = folds.iter().sum::<u32>() - without.map_or(0, |fold| folds[fold]);
            commonest = commonest.max((count, label));
            total += count;
        }
        if let (count, Some(label)) = commonest
            && count >= min_count.max(1)
        {
            entries.push((key, [label, (255 * u64::from(count) / u64::from(total)) as u8]));
        }
    }
    Index::build(entries)
}

/// Words that repair completes stay, and so do those that the edge of a span cuts.
fn may_be_replaced(example: &Example, bytes: &std::ops::Range<usize>) -> bool {
    example.spans.iter().all(|span| {
        let is_apart = span.bytes.end <= bytes.start || bytes.end <= span.bytes.start;
        let is_inside = span.bytes.start <= bytes.start && bytes.end <= span.bytes.end;
        is_apart || (is_inside && span.value.is_none())
    })
}

/// One known word is replaced, and each other with a chance that is drawn for the row: parsing meets
/// texts with few placeholders and with many. `None` for a row without a known word.
fn copy(original: &Example, known: &Delexicalizer, random: &mut Random) -> Option<Example> {
    let words = Words::split(&original.text);
    let free = words.iter().filter(|word| may_be_replaced(original, &word.bytes));
    let known: Vec<_> = free.filter_map(|word| Some((&word.bytes, known.known(word)?))).collect();
    if known.is_empty() {
        return None;
    }
    let (certain, chance) = (random.random_range(0..known.len()), random.random());
    let mut copy = Example { origin: Some(original.fold()), ..original.clone() };
    for (index, (bytes, [label, _])) in known.into_iter().enumerate().rev() {
        if index == certain || random.random_bool(chance) {
            copy.replace(bytes.clone(), &placeholder(label).to_string());
        }
    }
    Some(copy)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::corpus::Annotation;

    fn row(street: &str, city: &str, fold: usize) -> Example {
        let text = format!("to {street}, {city}");
        let spans = vec![
            Annotation::new("street", 3..3 + street.len()),
            Annotation::new("city", text.len() - city.len()..text.len()),
        ];
        Example { text, spans, origin: Some(fold), ..Example::default() }
    }

    /// The different copies in fold 0, as their spans' texts with `S` and `C` for the placeholders.
    fn copies(examples: Vec<Example>) -> BTreeSet<String> {
        let manifest = Manifest { labels: vec!["street".into(), "city".into()], ..Manifest::default() };
        let mut rows = vec![Rows { source: Source::default(), held_out: false, examples }];
        add_copies(&Delexicalize { copies: 50.0, min_count: 1 }, &mut rows, &manifest, 1).unwrap();
        assert!(!rows[1].source.lexicon && !rows[1].source.repair);
        let shown = rows[1].examples.iter().filter(|copy| copy.fold() == 0).map(|copy| {
            assert!(copy.text.starts_with("to "), "a word that never had a label stays");
            let spans: Vec<_> = copy.spans.iter().map(|span| &copy.text[span.bytes.clone()]).collect();
            spans.join("/").replace(placeholder(0), "S").replace(placeholder(1), "C")
        });
        shown.collect()
    }

    #[test]
    fn a_word_gets_its_most_frequent_label_in_other_rows_and_spans_follow() {
        let examples =
            vec![row("york road", "leeds", 0), row("mill road", "york", 1), row("high road", "york", 2)];
        assert_eq!(copies(examples), ["C road/leeds", "york S/leeds", "C S/leeds"].map(String::from).into());
    }

    #[test]
    fn a_span_with_a_word_to_complete_stays() {
        let mut cut = row("mill ro", "york", 0);
        cut.spans[0].value = Some("mill road".into());
        assert_eq!(copies(vec![cut, row("mill road", "york", 1)]), ["mill ro/C".to_owned()].into());
    }
}

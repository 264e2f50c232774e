//! `alamat eval`.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::Instant,
};

use alamat_parser::{Address, Hints, Parser, pack::ClassKind};
use alamat_tables::{Dialect, key, located};
use alamat_training::corpus::{
    metrics::{
        self, Compare, Comparison, Figures, Groups, Latency,
        kinds::{Kind, Scorer, Scores},
        share,
    },
    read::{self, Corpus, Layout},
};
use anyhow::{Result, ensure};

use super::{
    output::{self, Format, note, printable},
    parse::shopee,
    setup::{HintArgs, ParserArgs},
};

/// At most this many rows are parsed again, one at a time, for the latency.
const TIMED_ROWS: usize = 1000;

/// Score a pack against a labelled file
#[derive(clap::Args)]
pub struct Args {
    /// CSV or JSON lines with the wanted values, JSON lines with spans, or CoNLL
    #[arg(required_unless_present = "input")]
    file: Option<PathBuf>,
    /// The same as FILE, as in `parse`
    #[arg(short, long, value_name = "FILE", conflicts_with = "file", hide = true)]
    input: Option<PathBuf>,
    #[command(flatten)]
    layout: Layout,
    /// Score whole results instead of entities
    #[arg(long, conflicts_with_all = ["compare", "report", "fields", "class"])]
    kind: Option<Kind>,
    /// Also give the figures by confidence, or with `--kind world` by country and label
    #[arg(long)]
    groups: bool,
    /// With --kind, also list what is wrong in each row
    #[arg(long, requires = "kind")]
    mistakes: bool,
    /// With `--kind world`, a table of labels, `theirs`, that count as other labels, `ours`
    #[arg(long, value_name = "FILE", requires = "kind")]
    label_map: Option<PathBuf>,
    /// When an element is right [default: spans or values, as the file has; shopee for just a poi and a street]
    #[arg(long, value_name = "HOW")]
    compare: Option<Compare>,
    /// How to write the figures
    #[arg(short, long, default_value = "table")]
    format: Format,
    /// Also write an HTML page with the confusions and the worst rows
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    hints: HintArgs,
    #[command(flatten)]
    parser: ParserArgs,
}

pub fn run(args: Args) -> Result<()> {
    let parser = args.parser.open()?;
    let hints = args.hints.checked(&parser)?;
    let path = args.file.clone().or(args.input.clone()).unwrap_or_default();
    match args.kind {
        Some(kind) => score_results(&args, kind, &path, &parser, &hints),
        None => score_entities(&args, &path, &parser, &hints),
    }
}

fn score_results(args: &Args, kind: Kind, path: &Path, parser: &Parser, hints: &Hints) -> Result<()> {
    let mut label_map = BTreeMap::new();
    if let Some(file) = &args.label_map {
        ensure!(kind == Kind::World, "--label-map is for --kind world");
        for (_, [theirs, ours]) in alamat_tables::columns(file, &Dialect::default(), ["theirs", "ours"])? {
            label_map.insert(theirs, ours);
        }
    }
    let (dialect, column) = (&args.layout.dialect, args.layout.text.as_deref());
    let mut scores = Scorer { parser, hints, path, dialect, column, label_map }.score(kind)?;
    if !args.groups {
        scores.groups.clear();
    }
    if !args.mistakes {
        scores.mistakes.clear();
    }
    output::write(None, args.format.render(&scores, result_listing)?)
}

fn score_entities(args: &Args, path: &Path, parser: &Parser, hints: &Hints) -> Result<()> {
    let corpus = read::read_with(path, &args.layout)?;
    ensure!(!corpus.examples.is_empty(), "{}: no labelled rows", path.display());
    let scored = scored_labels(&corpus, parser, &args.layout.fields)?;

    let texts: Vec<&str> = corpus.examples.iter().map(|example| example.text.as_str()).collect();
    let (outcomes, batch_time) = timed(|| parser.parse_batch_with(&texts, hints));
    let mut results = Vec::new();
    for (outcome, &line) in outcomes.into_iter().zip(&corpus.lines) {
        results.push(outcome.map_err(|cause| located(path.display(), line, cause))?);
    }

    let compare = args.compare.unwrap_or(match corpus.has_values {
        true if scored == shopee::LABELS => Compare::Shopee,
        true => Compare::Values,
        false => Compare::Spans,
    });
    let comparisons = compare_rows(&corpus, &results, compare, &scored);
    let mut figures = Figures::new(&comparisons);
    if corpus.has_values {
        let by_field = compare_rows(&corpus, &results, Compare::Fields, &scored);
        figures.field_f1 = Some(Figures::new(&by_field).overall.f1);
    }
    figures.latency =
        Latency { batched_us: batch_time / texts.len() as f64, ..latency(parser, &texts, hints) };
    figures.intent_accuracy = class_accuracy(&corpus, &results, ClassKind::Intent);
    figures.country_accuracy = class_accuracy(&corpus, &results, ClassKind::Country);
    if !args.groups {
        figures.groups.clear();
    }
    if let Some(report) = &args.report {
        let title = format!("{} on {}", parser.info().pack, path.file_name().unwrap_or_default().display());
        output::write(Some(report), metrics::page(&title, &figures, &comparisons))?;
    }
    output::write(None, args.format.render(&figures, entity_listing)?)
}

/// The keys of the labels that count. A table may have columns that are no labels at all.
fn scored_labels(corpus: &Corpus, parser: &Parser, fields: &[String]) -> Result<Vec<String>> {
    let (wanted, known) = (keys(&corpus.labels), keys(&parser.info().labels));
    ensure!(
        !wanted.is_disjoint(&known),
        "the file's labels {:?} are none of the pack's {:?}; choose another pack with --pack",
        corpus.labels,
        parser.info().labels
    );
    let scored = match (fields, corpus.has_values) {
        ([], true) => &wanted & &known,
        ([], false) => &wanted | &known,
        _ => keys(fields),
    };
    for label in corpus.labels.iter().filter(|label| !known.contains(&key(label))) {
        let fate = if scored.contains(&key(label)) { "counts as missed" } else { "is not scored" };
        note(format_args!("the pack has no label {label:?}, which {fate}"));
    }
    Ok(scored.into_iter().collect())
}

fn keys(labels: &[String]) -> BTreeSet<String> {
    labels.iter().map(|label| key(label)).collect()
}

/// Compares each result with its row, in the labels that are scored.
fn compare_rows<'a>(
    corpus: &'a Corpus,
    results: &[Address],
    compare: Compare,
    scored: &[String],
) -> Vec<Comparison<'a>> {
    let mut unaligned = corpus.unaligned.chunk_by(|a, b| a.example == b.example).peekable();
    let mut comparisons = Vec::new();
    for (index, (example, result)) in corpus.examples.iter().zip(results).enumerate() {
        let result = as_compared(result, compare, &corpus.labels);
        let missing = unaligned.next_if(|misses| misses[0].example == index).unwrap_or_default();
        let mut comparison = Comparison::new(example, missing, &result, compare);
        comparison.line = corpus.lines[index];
        comparison.wanted.retain(|entity| scored.contains(&key(&entity.label)));
        comparison.found.retain(|entity| scored.contains(&key(&entity.label)));
        comparisons.push(comparison);
    }
    comparisons
}

/// A result with only the elements that `compare` looks at, and its labels spelled as the file's.
fn as_compared(result: &Address, compare: Compare, file_labels: &[String]) -> Address {
    let mut compared = result.clone();
    if compare == Compare::Shopee {
        compared.elements = shopee::elements(result).into_iter().flatten().collect();
        compared.elements.sort_by_key(|element| element.start);
    } else if compare == Compare::Fields {
        compared.elements.retain(|element| shopee::surest(result, &element.label) == Some(element));
    }
    for element in &mut compared.elements {
        if !file_labels.contains(&element.label)
            && let Some(spelled) = file_labels.iter().find(|label| key(label) == key(&element.label))
        {
            element.label.clone_from(spelled);
        }
    }
    compared
}

/// The share of the rows with a class of this kind that got it, if the file has any.
fn class_accuracy(corpus: &Corpus, results: &[Address], kind: ClassKind) -> Option<f64> {
    if corpus.class_kind != Some(kind) {
        return None;
    }
    let (mut right, mut rows) = (0, 0);
    for (example, result) in corpus.examples.iter().zip(results) {
        let Some(wanted) = &example.class else { continue };
        let found = if kind == ClassKind::Intent { &result.intent } else { &result.country };
        right += usize::from(found.as_ref().is_some_and(|found| found.eq_ignore_ascii_case(wanted)));
        rows += 1;
    }
    Some(share(right, rows))
}

fn latency(parser: &Parser, texts: &[&str], hints: &Hints) -> Latency {
    let sample = texts.iter().step_by(texts.len().div_ceil(TIMED_ROWS));
    let mut times: Vec<f64> = sample.map(|text| timed(|| parser.parse_with(text, hints)).1).collect();
    times.sort_by(f64::total_cmp);
    Latency { median_us: times[times.len() / 2], p99_us: times[times.len() * 99 / 100], ..Latency::default() }
}

/// A result, and the microseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e6)
}

fn entity_listing(figures: &Figures) -> String {
    let rows = figures.label_rows();
    let width = rows.iter().map(|[label, ..]| label.chars().count()).max().unwrap_or(0);
    let mut listing = String::new();
    for [label, scores @ ..] in &rows {
        listing += &format!("{:width$}", printable(label));
        for score in scores {
            listing += &format!("{score:>11}");
        }
        listing.push('\n');
    }
    listing.push('\n');
    for (name, value, remark) in figures.headlines() {
        listing += format!("{name:20}{value:>8}  {remark}").trim_end();
        listing.push('\n');
    }
    listing + &group_listing(&figures.groups)
}

fn result_listing(scores: &Scores) -> String {
    let mut listing = format!("{}\n{}", scores.overall, group_listing(&scores.groups));
    for mistake in &scores.mistakes {
        listing += &format!("line {}: {}\n", mistake.line, printable(&mistake.what));
    }
    listing
}

fn group_listing(groups: &Groups) -> String {
    groups.iter().map(|(name, tally)| format!("  {}: {tally}\n", printable(name))).collect()
}

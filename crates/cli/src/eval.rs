//! `alamat eval`.

use std::{collections::BTreeSet, path::PathBuf, time::Instant};

use alamat_parser::{Address, Element, Hints, Parser, pack::ClassKind};
use alamat_tables::{key, located};
use alamat_training::corpus::{
    metrics::{self, Compare, Figures, Latency, Verdict, share},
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
    let corpus = read::read_with(&path, &args.layout)?;
    ensure!(!corpus.examples.is_empty(), "{}: no labelled rows", path.display());
    let scored = scored_labels(&corpus, &parser, &args.layout.fields)?;

    let texts: Vec<&str> = corpus.examples.iter().map(|example| example.text.as_str()).collect();
    let (results, batch_time) = timed(|| parser.parse_batch_with(&texts, &hints));
    let results = results.into_iter().zip(&corpus.lines);
    let results = results.map(|(result, &line)| result.map_err(|cause| located(path.display(), line, cause)));
    let results: Vec<Address> = results.collect::<Result<_>>()?;

    let judged = |compare| judge(&corpus, &results, compare, &scored);
    let verdicts = judged(args.compare.unwrap_or(match corpus.has_values {
        true if scored == shopee::LABELS => Compare::Shopee,
        true => Compare::Values,
        false => Compare::Spans,
    }));
    let mut figures = Figures::new(&verdicts);
    figures.field_f1 = corpus.has_values.then(|| Figures::new(&judged(Compare::Fields)).overall.f1);
    figures.latency =
        Latency { batched_us: batch_time / texts.len() as f64, ..latency(&parser, &texts, &hints) };
    figures.intent_accuracy =
        accuracy(&corpus, ClassKind::Intent, results.iter().map(|result| &result.intent));
    figures.country_accuracy =
        accuracy(&corpus, ClassKind::Country, results.iter().map(|result| &result.country));
    if let Some(report) = &args.report {
        let title = format!("{} on {}", parser.info().pack, path.file_name().unwrap_or_default().display());
        output::write(Some(report), metrics::page(&title, &figures, &verdicts))?;
    }
    output::write(None, args.format.render(&figures, listing)?)
}

/// The keys of the labels that count. A table may have columns that are no labels at all.
fn scored_labels(corpus: &Corpus, parser: &Parser, fields: &[String]) -> Result<Vec<String>> {
    let keys = |labels: &[String]| labels.iter().map(|label| key(label)).collect::<BTreeSet<_>>();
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

/// Cuts each result down to what is scored, and compares it with its row.
fn judge<'a>(
    corpus: &'a Corpus,
    results: &[Address],
    compare: Compare,
    scored: &[String],
) -> Vec<Verdict<'a>> {
    let is_scored = |label: &str| scored.contains(&key(label));
    let keys: Vec<String> = corpus.labels.iter().map(|label| key(label)).collect();
    let mut unaligned = corpus.unaligned.chunk_by(|a, b| a.example == b.example).peekable();
    let verdicts = corpus.examples.iter().zip(results).enumerate().map(|(index, (example, result))| {
        let result = &mut result.clone();
        if compare == Compare::Shopee {
            result.elements = shopee::elements(result).into_iter().flatten().collect();
            result.elements.sort_by_key(|element| element.start);
        } else if compare == Compare::Fields {
            let is_surest = |&element: &&Element| shopee::surest(result, &element.label) == Some(element);
            result.elements = result.elements.iter().filter(is_surest).cloned().collect();
        }
        for element in result.elements.iter_mut().filter(|element| !corpus.labels.contains(&element.label)) {
            let spelled = keys.iter().position(|known| *known == key(&element.label));
            spelled.into_iter().for_each(|index| element.label.clone_from(&corpus.labels[index]));
        }
        let missing = unaligned.next_if(|misses| misses[0].example == index).unwrap_or_default();
        let mut verdict =
            Verdict { line: corpus.lines[index], ..Verdict::new(example, missing, result, compare) };
        verdict.wanted.retain(|entity| is_scored(&entity.label));
        verdict.found.retain(|entity| is_scored(&entity.label));
        verdict
    });
    verdicts.collect()
}

/// The share of the rows with a class of this kind that got it, if the file has any.
fn accuracy<'a>(
    corpus: &Corpus,
    kind: ClassKind,
    found: impl Iterator<Item = &'a Option<String>>,
) -> Option<f64> {
    let checks = corpus.examples.iter().zip(found).filter_map(|(example, found)| {
        let wanted = example.class.as_ref()?;
        Some(found.as_ref().is_some_and(|found| found.eq_ignore_ascii_case(wanted)))
    });
    let checks: Vec<bool> = checks.collect();
    (corpus.class_kind == Some(kind))
        .then(|| share(checks.iter().filter(|&&right| right).count(), checks.len()))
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

fn listing(figures: &Figures) -> String {
    let rows = figures.label_rows();
    let width = rows.iter().map(|[label, ..]| label.chars().count()).max().unwrap_or(0);
    let labels = rows.iter().map(|[label, scores @ ..]| {
        format!(
            "{:width$}{}\n",
            printable(label),
            scores.each_ref().map(|score| format!("{score:>11}")).concat()
        )
    });
    let headlines = figures.headlines().into_iter();
    let headlines = headlines
        .map(|(name, value, remark)| format!("{name:20}{value:>8}  {remark}").trim_end().to_owned() + "\n");
    labels.chain(["\n".to_owned()]).chain(headlines).collect()
}

//! `alamat prepare`: aligns a labelled file, splits it, and writes it out for any trainer.

use std::{
    fs,
    path::{Path, PathBuf},
};

use alamat_parser::tagger::transformer::{Settings, Splitter};
use alamat_training::corpus::{
    export::{self, Bert},
    read::{Corpus, Layout, read_with},
};
use anyhow::{Context, Result, ensure};

use super::output;

/// How many unaligned values the terminal shows.
const SHOWN: usize = 5;

/// Finds field values in their texts, and writes a training and a validation set
#[derive(clap::Args)]
pub struct Args {
    /// A table or JSONL with texts and field values, JSONL with spans, or CoNLL
    data: PathBuf,
    /// The folder for train.*, validation.* and unaligned.jsonl
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    layout: Layout,
    #[arg(long, value_enum, default_value_t = Format::Spans)]
    format: Format,
    /// The share of the rows that goes to validation
    #[arg(long, value_name = "SHARE", default_value_t = 0.1)]
    validation: f64,
    /// Decides the split
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The encoder's tokenizer.json, or its folder, for `--format bert`
    #[arg(long, value_name = "PATH", required_if_eq("format", "bert"))]
    tokenizer: Option<PathBuf>,
    /// The length that `--format bert` pads to. A longer text becomes overlapping windows
    #[arg(long, value_name = "PIECES", default_value_t = 512, value_parser = clap::value_parser!(u16).range(8..=8192))]
    max_length: u16,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// JSONL with spans, which loses nothing
    Spans,
    /// A token and its BIO tag on each line
    Conll,
    /// JSONL with padded input_ids, attention_mask and labels
    Bert,
}

pub fn run(args: Args) -> Result<()> {
    ensure!((0.0..1.0).contains(&args.validation), "--validation is a share: at least 0, and less than 1");
    let corpus = read_with(&args.data, &args.layout)?;
    ensure!(!corpus.examples.is_empty(), "{} has no rows", args.data.display());
    let bert = match args.tokenizer.as_deref().filter(|_| args.format == Format::Bert) {
        Some(tokenizer) => Some(Bert::new(splitter(tokenizer)?, args.max_length.into(), &corpus)),
        None => None,
    };
    let mut files = vec![("unaligned.jsonl".to_owned(), export::unaligned(&corpus))];
    files.extend(bert.iter().map(|bert| ("labels.json".to_owned(), bert.names())));
    let (train, validation) = export::split(&corpus.examples, args.validation, args.seed);
    for (name, examples) in [("train", &train), ("validation", &validation)] {
        files.push(match (&bert, args.format) {
            (Some(bert), _) => (format!("{name}.jsonl"), bert.rows(examples)?),
            (None, Format::Conll) => (format!("{name}.conll"), export::conll(examples, &corpus)),
            (None, _) => (format!("{name}.jsonl"), export::spans(examples, &corpus)),
        });
    }
    write(&args.out, &files, &args.data)?;
    report(&corpus);
    let left_out = corpus.examples.iter().filter(|example| !export::is_whole(example, &corpus)).count();
    if left_out > 0 && args.format == Format::Conll {
        eprintln!("CoNLL has no tag for unknown, so it leaves out the {left_out} rows that lack a label");
    }
    eprintln!(
        "{} rows to train on and {} to validate on, in {}",
        train.len(),
        validation.len(),
        args.out.display()
    );
    Ok(())
}

fn splitter(path: &Path) -> Result<Splitter> {
    let path = if path.is_dir() { path.join("tokenizer.json") } else { path.to_owned() };
    let name = path.display().to_string();
    let tokenizer = fs::read(&path).context(name.clone())?;
    Splitter::new(&tokenizer, Settings::default()).context(name)
}

fn write(folder: &Path, files: &[(String, String)], data: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    let data = data.canonicalize()?;
    for (name, _) in files {
        let is_input = folder.join(name).canonicalize().is_ok_and(|path| path == data);
        ensure!(!is_input, "{} would be overwritten: choose another --out", data.display());
    }
    for (name, content) in files {
        output::write(Some(&folder.join(name)), content)?;
    }
    Ok(())
}

/// Says how many values were found, and shows the first that were not.
pub fn report(corpus: &Corpus) {
    if !corpus.has_values {
        return;
    }
    let found: usize = corpus.examples.iter().map(|example| example.spans.len()).sum();
    let all = found + corpus.unaligned.len();
    eprintln!("{found} of {all} values aligned ({:.1}%)", 100.0 * found as f64 / all.max(1) as f64);
    for miss in corpus.unaligned.iter().take(SHOWN) {
        eprintln!("  line {}: {:?} = {:?}: {}", miss.line, miss.label, miss.value, miss.reason);
    }
    if corpus.unaligned.len() > SHOWN {
        eprintln!(
            "  and {} more, which `alamat prepare` lists in unaligned.jsonl",
            corpus.unaligned.len() - SHOWN
        );
    }
}

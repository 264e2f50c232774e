//! Writes the rows as flat arrays, and describes them to Python.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{BufWriter, Write},
    ops::Range,
    path::Path,
};

use alamat_parser::{
    Pack,
    pack::{Index, Manifest},
    tagger::{
        Flags, embeddings,
        features::{self, CHARACTERS, SLOTS, Slot},
        tags::{Place, Tags},
        windows,
    },
    text::Words,
};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use zerocopy::IntoBytes;

use super::{
    channel::Pair,
    encoder::{self, Encoder},
    lexicon::Folds,
    recipe::Recipe,
    sources::Rows,
};
use crate::corpus::Example;

/// The tag of a word outside its row's spans.
const UNLABELLED: i16 = -1;
/// The tag of a word that may be anything.
const UNSURE: i16 = -2;
/// A flag that the row does not tell.
const UNKNOWN: i8 = -1;

/// The arrays with a row for each word: name, NumPy type, width.
const ARRAYS: [(&str, &str, usize); 6] = [
    ("features", "uint16", SLOTS),
    ("characters", "uint8", CHARACTERS),
    ("tags", "int16", 1),
    ("flags", "int8", Flags::COUNT),
    ("pieces", "int32", encoder::SLOT),
    ("firsts", "uint8", 1),
];
/// How many of them there are without an encoder.
const WORD_ARRAYS: usize = 4;

/// The arrays `pieces` and `firsts` of one window.
type Pieces = (Vec<[i32; encoder::SLOT]>, Vec<u8>);

/// One window of one example.
struct Row {
    words: usize,
    class: Option<usize>,
    complete: usize,
    /// As in [`ARRAYS`].
    arrays: [Vec<u8>; ARRAYS.len()],
}

struct Writer<'a> {
    encoder: Option<&'a Encoder>,
    arrays: &'a [(&'a str, &'a str, usize)],
    manifest: &'a Manifest,
    features: &'a Folds,
    vocabulary: Index,
    /// Each different `Example::complete`.
    kinds: Vec<&'a Option<Vec<String>>>,
}

/// Returns Python's `Spec`.
pub fn write(
    recipe: &Recipe,
    rows: &[Rows],
    features: &Folds,
    encoder: Option<&Encoder>,
    pack: &Pack,
    work: &Path,
) -> Result<serde_json::Value> {
    let manifest = &pack.manifest;
    let rows: Vec<_> = rows.iter().filter(|rows| rows.reach_network()).collect();
    let kinds: BTreeSet<_> =
        rows.iter().flat_map(|rows| &rows.examples).map(|example| &example.complete).collect();
    let vocabulary = Index::read(pack.section(embeddings::VOCABULARY)?)?;
    let arrays = if encoder.is_some() { &ARRAYS } else { &ARRAYS[..WORD_ARRAYS] };
    let writer =
        Writer { encoder, arrays, manifest, features, vocabulary, kinds: kinds.into_iter().collect() };
    let mut parts = Vec::new();
    for (index, rows) in rows.iter().enumerate() {
        let (source, folder) = (&rows.source, format!("part-{index}"));
        let words = writer.write(rows, &work.join(&folder))?;
        let purpose = if rows.held_out { "held out" } else { "to train on" };
        eprintln!("{} rows of {words} words {purpose} {}", rows.examples.len(), source.name);
        if words > 0 {
            parts.push(json!({
                "folder": folder,
                "name": source.name,
                "validation": rows.held_out,
                "per_epoch": source.per_epoch,
                "distil": source.distil,
            }));
        }
    }
    let complete = writer.kinds.iter().map(|kind| match kind {
        Some(labels) => labels.iter().filter_map(|label| manifest.label(label)).collect::<Vec<_>>(),
        None => (0..manifest.labels.len()).collect(),
    });
    let teachers = recipe.teachers.iter().flat_map(|teacher| std::iter::repeat_n(teacher, teacher.count));
    let arrays = arrays.iter().map(|&(name, kind, width)| (name.to_owned(), json!([kind, width])));
    Ok(json!({
        "encoder": encoder.map(|encoder| &encoder.name),
        "seed": recipe.seed,
        "labels": manifest.labels.len(),
        "classes": manifest.classes.as_ref().map_or(0, |classes| classes.names.len()),
        "vocabulary": writer.vocabulary.count(),
        "dimension": embeddings::DIMENSION,
        "slots": Slot::ALL,
        "groups": features::GROUPS.map(|group| [group.start, group.end]),
        "complete": complete.collect::<Vec<_>>(),
        "arrays": serde_json::Map::from_iter(arrays),
        "parts": parts,
        "student": {"network": recipe.network, "training": recipe.training},
        "draft": recipe.draft,
        "teachers": teachers.collect::<Vec<_>>(),
    }))
}

impl Writer<'_> {
    /// Returns the number of words.
    fn write(&self, rows: &Rows, folder: &Path) -> Result<usize> {
        fs::create_dir_all(folder)?;
        let mut index = BufWriter::new(File::create(folder.join("rows"))?);
        let mut files = Vec::new();
        for (name, ..) in self.arrays {
            files.push(BufWriter::new(File::create(folder.join(name))?));
        }
        let mut words = 0;
        for examples in rows.examples.chunks(4096) {
            let encoded = examples.par_iter().map(|example| self.encode(example, rows.held_out));
            for row in encoded.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                let class = row.class.map_or(-1, |class| class as i32);
                index.write_all(
                    [i32::try_from(words)?, row.words as i32, class, row.complete as i32].as_bytes(),
                )?;
                for (file, array) in files.iter_mut().zip(&row.arrays) {
                    file.write_all(array)?;
                }
                words += row.words;
            }
        }
        for file in files.iter_mut().chain([&mut index]) {
            file.flush()?;
        }
        Ok(words)
    }

    fn encode(&self, example: &Example, held_out: bool) -> Result<Vec<Row>> {
        let words = Words::split(&example.text);
        let class = example.class.as_ref().and_then(|class| self.manifest.class(class));
        let keys = self.features.keys(example, &words, held_out, class);
        let mut rows = vec![[0; SLOTS]; keys.len()];
        self.vocabulary.positions(keys.as_flattened(), rows.as_flattened_mut());
        let features: Vec<_> = rows.iter().map(|rows| rows.map(|row| row as u16)).collect();
        let characters: Vec<_> =
            (0..words.len()).map(|word| features::characters(words.folded(word))).collect();
        let flags = flags(example, &words);
        let complete = self.kinds.partition_point(|kind| *kind < &example.complete);
        let mut encoded = Vec::new();
        for (seen, (pieces, firsts)) in self.windows(&words)? {
            let tags = self.tags(example, &words, &seen);
            let arrays = [
                features[seen.clone()].as_bytes(),
                characters[seen.clone()].as_bytes(),
                tags.as_bytes(),
                flags[seen.clone()].as_bytes(),
                pieces.as_bytes(),
                &firsts,
            ];
            encoded.push(Row { words: seen.len(), class, complete, arrays: arrays.map(<[u8]>::to_vec) });
        }
        Ok(encoded)
    }

    /// The words of each window, with their pieces if there is an encoder.
    fn windows(&self, words: &Words) -> Result<Vec<(Range<usize>, Pieces)>> {
        let Some(Encoder { splitter, window, .. }) = self.encoder else {
            let windows = windows::cover(words.len(), self.manifest.window);
            return Ok(windows.map(|window| (window.seen, Pieces::default())).collect());
        };
        let pieces = splitter.split(words)?;
        let windows = splitter.windows(&pieces, *window);
        Ok(windows.map(|window| (window.words.clone(), encoder::slots(&window))).collect())
    }

    fn tags(&self, example: &Example, words: &Words, seen: &Range<usize>) -> Vec<i16> {
        let mut tags = vec![UNLABELLED; words.len()];
        for bytes in &example.unsure {
            tags[words.overlapping(bytes.clone())].fill(UNSURE);
        }
        let layout = Tags::new(self.manifest.labels.len());
        for span in &example.spans {
            let range = words.overlapping(span.bytes.clone());
            // No path through a window fits a span that its edge cuts.
            let label = self
                .manifest
                .label(&span.label)
                .filter(|_| seen.start <= range.start && range.end <= seen.end);
            for word in range.clone() {
                tags[word] = label.map_or(UNSURE, |label| layout.tag(Place::of(word, &range), label) as i16);
            }
        }
        tags[seen.clone()].to_vec()
    }
}

/// For each word of a span: whether it is cut off, and at the span's ends whether punctuation belongs to it.
fn flags(example: &Example, words: &Words) -> Vec<[i8; Flags::COUNT]> {
    let mut flags = vec![[UNKNOWN; Flags::COUNT]; words.len()];
    for span in &example.spans {
        let range = words.overlapping(span.bytes.clone());
        if range.is_empty() {
            continue;
        }
        if span.value.is_none() {
            for word in range.clone() {
                flags[word][0] = 0;
            }
        } else if let Some(pair) = Pair::new(example, words, span) {
            for (word, full) in pair.iter() {
                flags[word][0] = (full != words.folded(word)).into();
            }
        }
        let (bare, widest) =
            (words.extent(range.clone(), false, false), words.extent(range.clone(), true, true));
        if widest.start < bare.start {
            flags[range.start][1] = (span.bytes.start < bare.start).into();
        }
        if widest.end > bare.end {
            flags[range.end - 1][2] = (span.bytes.end > bare.end).into();
        }
    }
    flags
}

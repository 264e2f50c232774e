//! Makes a pack of an ONNX token classifier that was trained elsewhere.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use alamat_parser::{
    Options, Parser,
    pack::{Architecture, Manifest},
    tagger::{
        tags::{Place, Tags},
        transformer::{self, Settings, Splitter},
    },
};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::json;

use super::{encoder, python::Python};
use crate::{PackWriter, corpus::read::conll::Tag};

/// What it costs, in log probability, for a word that the model calls "inside" to start a span.
const STRAY_INSIDE: f32 = 2.0;
/// Keeps a flag off.
const NEVER: f32 = 10.0;

/// One of the model's outputs, with a penalty.
type Choice = (usize, f32);

#[derive(Deserialize)]
struct Config {
    id2label: BTreeMap<usize, String>,
}

/// `path` is the `.onnx` file or its folder, with `config.json` and `tokenizer.json` beside or above it.
pub fn import(path: &Path, name: &str) -> Result<PackWriter> {
    let candidates = [path.to_owned(), path.join("model.onnx"), path.join("onnx/model.onnx")];
    let model = candidates.into_iter().find(|model| model.is_file());
    let model = model
        .with_context(|| format!("{} is neither a file nor a folder with a model.onnx", path.display()))?;
    let (config_path, config) = beside(&model, "config.json")?;
    let config_name = config_path.display().to_string();
    let window = serde_json::from_slice::<encoder::Config>(&config).context(config_name.clone())?.window();
    let config: Config = serde_json::from_slice(&config).context(config_name.clone())?;
    let (labels, columns, tags) = columns(&config.id2label).context(config_name)?;
    let (tokenizer_path, tokenizer) = beside(&model, "tokenizer.json")?;
    Splitter::new(&tokenizer, Settings::default()).with_context(|| tokenizer_path.display().to_string())?;

    let work = tempfile::tempdir()?;
    fs::write(work.path().join("columns.json"), json!({"columns": columns, "tags": tags}).to_string())?;
    let python = Python::with(&["numpy", "onnx", "onnxruntime"], work.path())?;
    python.run("adapt", &[model.as_ref(), work.path().as_ref()])?;

    let mut pack = PackWriter::default();
    let architecture = Architecture::Transformer;
    pack.set_json(
        Manifest::SECTION,
        &Manifest { name: name.into(), architecture, labels, window, ..Manifest::default() },
    );
    pack.set(transformer::TOKENIZER, tokenizer);
    pack.set_json(transformer::SETTINGS, &Settings::default());
    super::add_sections(&work.path().join("sections"), &mut pack)?;
    let trial = Parser::new(&pack.to_pack()?, &Options::default()).and_then(|parser| parser.parse("a 1"));
    trial.with_context(|| format!("{} does not run", model.display()))?;
    Ok(pack)
}

fn beside(model: &Path, name: &str) -> Result<(PathBuf, Vec<u8>)> {
    let places = [model.with_file_name(name), model.with_file_name("..").join(name)];
    let Some(path) = places.into_iter().find(|path| path.is_file()) else {
        bail!("there is no {name} beside {}: Hugging Face's `save_pretrained` writes one", model.display());
    };
    let bytes = fs::read(&path).with_context(|| path.display().to_string())?;
    Ok((path, bytes))
}

/// The labels, the two outputs that each of our columns takes the better of, and the number of outputs.
fn columns(names: &BTreeMap<usize, String>) -> Result<(Vec<String>, Vec<[Choice; 2]>, usize)> {
    ensure!(names.keys().copied().eq(0..names.len()), "`id2label` must count from 0");
    let tags: Vec<Tag> = names.values().map(|name| Tag::parse(name).unwrap_or(Tag::Inside(name))).collect();
    let outside =
        position(&tags, Tag::Outside).context("`id2label` has no tag O, so this is no BIO tagger")?;
    let labels: BTreeSet<&str> = tags.iter().filter_map(Tag::label).collect();
    ensure!(!labels.is_empty(), "`id2label` has no label");
    let layout = Tags::new(labels.len());
    let mut columns = vec![[(outside, NEVER); 2]; layout.columns()];
    columns[Tags::OUTSIDE] = [(outside, 0.0); 2];
    for (index, &label) in labels.iter().enumerate() {
        let [single, begin, inside, end] =
            [Tag::Single, Tag::Begin, Tag::Inside, Tag::End].map(|tag| position(&tags, tag(label)));
        let any = inside.or(begin).or(single).or(end).expect("the label comes from a tag");
        columns[layout.tag(Place::Single, index)] = starting(single.or(begin), any);
        columns[layout.tag(Place::Begin, index)] = starting(begin, any);
        columns[layout.tag(Place::Inside, index)] = going_on(inside, any);
        columns[layout.tag(Place::End, index)] = going_on(end.or(inside), any);
    }
    Ok((labels.into_iter().map(String::from).collect(), columns, tags.len()))
}

fn position(tags: &[Tag], wanted: Tag) -> Option<usize> {
    tags.iter().position(|tag| *tag == wanted)
}

/// The outputs for a span's first word: the model's `own` tag for that, and `any` tag of the label.
/// A model that cannot say "begin" leaves it open where spans part: the penalty joins them.
fn starting(own: Option<usize>, any: usize) -> [Choice; 2] {
    [own.map_or((any, STRAY_INSIDE / 4.0), |own| (own, 0.0)), (any, STRAY_INSIDE)]
}

/// The same for its further words.
fn going_on(own: Option<usize>, any: usize) -> [Choice; 2] {
    [own.map_or((any, STRAY_INSIDE), |own| (own, 0.0)); 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_choices(names: &[&str]) -> Result<Vec<usize>> {
        let (_, columns, _) = columns(&names.iter().map(|name| name.to_string()).enumerate().collect())?;
        Ok(columns[..5].iter().map(|choices| choices[0].0).collect())
    }

    #[test]
    fn each_tagging_scheme_maps_onto_outside_single_begin_inside_end() {
        assert_eq!(first_choices(&["I-x", "O", "B-x"]).unwrap(), [1, 2, 2, 0, 0]);
        assert_eq!(first_choices(&["O", "B-x", "I-x", "E-x", "S-x"]).unwrap(), [0, 4, 1, 2, 3]);
        assert_eq!(first_choices(&["O", "x"]).unwrap(), [0, 1, 1, 1, 1]);
        assert!(first_choices(&["POSITIVE", "NEGATIVE"]).unwrap_err().to_string().contains("no tag O"));
    }
}

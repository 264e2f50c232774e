//! Builds a pack from a recipe: rows, then tables, tensors, the network, repair, the resolver and calibration.

mod calibrate;
mod channel;
pub mod defaults;
mod delexicalize;
mod encoder;
pub mod import;
mod lexicon;
pub(crate) mod logit;
mod python;
pub mod recipe;
mod repair;
pub mod sources;
mod swaps;
mod tensors;
mod vocabulary;
pub mod work;

use std::{collections::BTreeSet, fs, path::Path};

use alamat_parser::{
    Pack, engine,
    pack::{Architecture, Classes, Manifest},
    tagger::{delexicalize::PLACEHOLDERS, draft, embeddings, features, lexicon::LEXICON},
    world::conventions,
};
use alamat_tables as table;
use anyhow::{Result, ensure};
use encoder::Encoder;
use python::Python;
use recipe::Recipe;
use sources::Rows;
use work::Work;

use crate::{PackWriter, corpus::Folders};

/// The most words that a word network sees at once, unless the recipe says.
const WINDOW_WORDS: usize = 256;
/// The graph before quantization, which Python leaves beside the sections.
const FLOAT_MODEL: &str = "model.float";

/// The section with the recipe's `[network]`, which fine-tuning must build again.
const NETWORK: &str = "network";

/// A pack, and the same with its graph before quantization where there is one.
pub struct Trained {
    pub pack: PackWriter,
    pub float: Option<PackWriter>,
}

/// Training resumes from the checkpoints that it finds in `work`.
pub fn train(recipe: &Recipe, folders: &Folders, work: &Work) -> Result<Trained> {
    let python = recipe.trains().then(|| Python::with(&recipe.packages(), &work.folder)).transpose()?;
    let encoder = match (recipe.encoder()?, &python) {
        (Some(name), Some(python)) => Some(Encoder::fetch(name, recipe, folders, python, &work.folder)?),
        _ => None,
    };
    let base = recipe.base.as_ref().map(|base| open_base(base, folders)).transpose()?;
    let mut rows = sources::load(recipe, folders)?;
    if let Some(base) = &base {
        spell_labels_as(&base.manifest.labels, &mut rows);
    }
    let mut manifest = manifest(recipe, &rows, base.as_ref(), encoder.as_ref())?;
    let mut pack = base.as_ref().map(PackWriter::from).unwrap_or_default();
    pack.set_json(Manifest::SECTION, &manifest);
    if base.is_none() {
        pack.set_json(features::SETTINGS, &recipe.features);
        pack.set_json(NETWORK, &recipe.network);
    }
    if let Some(regions) = &recipe.regions {
        crate::regions::build(regions, folders, &mut pack)?;
    }
    if let Some(rules) = &recipe.postal {
        crate::postal::set_rules(&folders.resolve(&rules.rules), &mut pack)?;
    }
    if let Some(rules) = &recipe.shipping {
        crate::postal::set_shipping_rules(&folders.resolve(&rules.rules), &mut pack)?;
    }
    if let Some(rules) = &recipe.conventions {
        pack.set_json(conventions::SECTION, &crate::corpus::world::conventions(&rules.rules, folders)?);
    }
    if let Some(columns) = &recipe.columns {
        crate::columns::set_names(&folders.resolve(&columns.names), &mut pack)?;
    }
    let mut float = None;
    if let Some(python) = python {
        if let Some(settings) = &recipe.delexicalize {
            pack.set(PLACEHOLDERS, delexicalize::add_copies(settings, &mut rows, &manifest, recipe.seed)?);
        }
        write_tensors(recipe, &rows, base.as_ref(), encoder.as_ref(), &mut pack, work)?;
        python.run("__main__", &[work.folder.as_ref()])?;
        // A base pack's draft was trained on the embeddings that are now replaced.
        pack.sections.remove(draft::SECTION);
        add_sections(&work.folder.join("sections"), &mut pack)?;
        float = pack.sections.remove(FLOAT_MODEL);
    }
    if let Some(repair) = &recipe.repair {
        repair::build(repair, folders, &rows, &mut pack)?;
    }
    if let Some(resolver) = &recipe.resolver {
        crate::regions::fit::fit(resolver, folders, recipe.seed, &mut pack)?;
    }
    let repaired = recipe.repair.as_ref().map_or(&[][..], |repair| &repair.labels);
    if let Some(calibration) = calibrate::fit(&rows, repaired, &pack)? {
        manifest.calibration = calibration;
        pack.set_json(Manifest::SECTION, &manifest);
    }
    let float = float.map(|graph| {
        let mut float = pack.clone();
        float.set(engine::MODEL, graph);
        // It points into the quantized graph.
        float.sections.remove("model.accelerated");
        float.sections.remove(draft::SECTION);
        float
    });
    Ok(Trained { pack, float })
}

/// Python leaves each section as a file of its name.
fn add_sections(folder: &Path, pack: &mut PackWriter) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        pack.set(&entry.file_name().to_string_lossy(), fs::read(entry.path())?);
    }
    Ok(())
}

/// A column headed `House Number` means the base pack's `house_number`.
fn spell_labels_as(labels: &[String], rows: &mut [Rows]) {
    let keys: Vec<_> = labels.iter().map(|label| table::key(label)).collect();
    for example in rows.iter_mut().flat_map(|rows| &mut rows.examples) {
        let spans = example.spans.iter_mut().map(|span| &mut span.label);
        for label in
            spans.chain(example.complete.iter_mut().flatten()).filter(|label| !labels.contains(label))
        {
            if let Some(known) = keys.iter().position(|key| *key == table::key(label)) {
                label.clone_from(&labels[known]);
            }
        }
    }
}

fn open_base(base: &str, folders: &Folders) -> Result<Pack> {
    let path = folders.resolve(base);
    if !path.is_file() {
        return Ok(Pack::named(base)?);
    }
    Ok(Pack::open(path)?)
}

/// Adds the tables that the features need, and writes what Python trains on.
fn write_tensors(
    recipe: &Recipe,
    rows: &[Rows],
    base: Option<&Pack>,
    encoder: Option<&Encoder>,
    pack: &mut PackWriter,
    work: &Work,
) -> Result<()> {
    let features = match base {
        Some(base) => {
            ensure!(
                base.manifest.architecture == Architecture::Compact,
                "only a compact pack can be fine-tuned"
            );
            let folder = work.folder.join("base");
            fs::create_dir_all(&folder)?;
            for name in [engine::MODEL, embeddings::EMBEDDINGS] {
                fs::write(folder.join(name), &*base.section(name)?)?;
            }
            lexicon::Folds::same(features::Features::open(base)?, base)?
        }
        None => {
            let (folds, whole) = lexicon::build(recipe.lexicon.as_ref(), rows, &pack.to_pack()?)?;
            if let Some(section) = whole {
                pack.set(LEXICON, section);
            }
            pack.set(
                embeddings::VOCABULARY,
                vocabulary::build(&recipe.vocabulary, rows, &folds, &pack.to_pack()?.manifest),
            );
            folds
        }
    };
    work.clear_tensors()?;
    let mut spec = tensors::write(recipe, rows, &features, encoder, &pack.to_pack()?, &work.folder)?;
    if let Some(network) = base.and_then(|base| base.get(NETWORK)) {
        // The recipe may still change what leaves the weights' shapes alone, such as dropout.
        let mut network: serde_json::Map<_, _> = serde_json::from_slice(&network)?;
        network.extend(
            recipe.network.options.iter().map(|(key, value)| (key.clone(), serde_json::json!(value))),
        );
        spec["student"]["network"] = network.into();
    }
    work.check_checkpoints(&spec)?;
    fs::write(work.folder.join("spec.json"), serde_json::to_vec_pretty(&spec)?)?;
    if let Some(encoder) = encoder.filter(|_| recipe.network.architecture == Architecture::Transformer) {
        pack.sections.retain(|name, _| ![LEXICON, embeddings::VOCABULARY].contains(&name.as_str()));
        encoder.add_to(pack);
    }
    Ok(())
}

/// The manifest of a pack without a base, given the labels and the classes that its rows have.
fn new_manifest(
    recipe: &Recipe,
    labels: &BTreeSet<&String>,
    classes: &BTreeSet<&String>,
    encoder: Option<&Encoder>,
) -> Manifest {
    Manifest {
        architecture: recipe.network.architecture,
        labels: recipe.labels.clone().unwrap_or_else(|| labels.iter().copied().cloned().collect()),
        country: recipe.country.clone(),
        classes: recipe.classes.as_ref().map(|asked| Classes {
            kind: asked.kind,
            names: classes.iter().copied().cloned().collect(),
            languages: classes.iter().map(|&name| asked.languages.get(name).cloned()).collect(),
        }),
        window: match encoder {
            Some(encoder) if recipe.network.architecture == Architecture::Transformer => encoder.window,
            _ => recipe.window.unwrap_or(WINDOW_WORDS),
        },
        ..Manifest::default()
    }
}

/// Labels and classes come from the base pack, else from the recipe, else from the rows.
fn manifest(
    recipe: &Recipe,
    rows: &[Rows],
    base: Option<&Pack>,
    encoder: Option<&Encoder>,
) -> Result<Manifest> {
    let (mut found, mut classes) = (BTreeSet::new(), BTreeSet::new());
    for example in rows.iter().flat_map(|rows| &rows.examples) {
        found.extend(example.spans.iter().map(|span| &span.label));
        classes.extend(&example.class);
    }
    let mut manifest = match base {
        Some(base) => base.manifest.clone(),
        None => new_manifest(recipe, &found, &classes, encoder),
    };
    (manifest.name, manifest.description) = (recipe.name.clone(), recipe.description.clone());
    ensure!(!manifest.labels.is_empty(), "no row has a label");
    ensure!(manifest.classes.as_ref().is_none_or(|classes| !classes.names.is_empty()), "no row has a class");
    if let Some(unknown) = found.iter().find(|label| manifest.label(label).is_none()) {
        anyhow::bail!(
            "the rows have the label `{unknown}`, and the pack has only {}",
            manifest.labels.join(", ")
        );
    }
    Ok(manifest)
}

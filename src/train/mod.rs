//! Builds a pack from a recipe: rows, then tables, tensors, the network, repair and calibration.

mod calibrate;
mod channel;
mod delexicalize;
mod lexicon;
mod logit;
pub mod python;
pub mod recipe;
mod repair;
pub mod sources;
mod swaps;
mod tensors;
mod vocabulary;

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    Pack,
    corpus::Folders,
    engine,
    pack::{Architecture, Classes, Manifest, PackWriter},
    postal, region,
    tagger::{delexicalize::PLACEHOLDERS, embeddings, features, lexicon::LEXICON},
};
use recipe::Recipe;
use sources::Rows;

/// The graph before quantization, which Python leaves beside the sections.
const FLOAT_MODEL: &str = "model.float";

/// A pack, and the same with its graph before quantization where there is one.
pub struct Trained {
    pub pack: PackWriter,
    pub float: Option<PackWriter>,
}

/// `work` is a folder for tensors and checkpoints. Training resumes from those that it finds there.
pub fn train(recipe: &Recipe, folders: &Folders, work: &Path) -> Result<Trained> {
    let base = recipe.base.as_ref().map(|base| open_base(base, folders)).transpose()?;
    let mut rows = sources::load(recipe, folders)?;
    let mut manifest = manifest(recipe, &rows, base.as_ref())?;
    let mut pack = base.as_ref().map(PackWriter::from).unwrap_or_default();
    pack.set_json(Manifest::SECTION, &manifest);
    if base.is_none() {
        pack.set_json(features::SETTINGS, &recipe.features);
    }
    if let Some(regions) = &recipe.regions {
        region::build(regions, folders, &mut pack)?;
    }
    if let Some(rules) = &recipe.postal {
        postal::build(rules, folders, &mut pack)?;
    }
    let mut float = None;
    if recipe.trains() {
        if let Some(settings) = &recipe.delexicalize {
            pack.set(PLACEHOLDERS, delexicalize::add_copies(settings, &mut rows, &manifest, recipe.seed)?);
        }
        fs::create_dir_all(work).with_context(|| work.display().to_string())?;
        write_tensors(recipe, &rows, base.as_ref(), &mut pack, work)?;
        python::run(work)?;
        for entry in fs::read_dir(work.join("sections"))? {
            let entry = entry?;
            pack.set(&entry.file_name().to_string_lossy(), fs::read(entry.path())?);
        }
        float = pack.sections.remove(FLOAT_MODEL);
    }
    if let Some(repair) = &recipe.repair {
        repair::build(repair, folders, &rows, &mut pack)?;
    }
    let repaired = recipe.repair.as_ref().map_or(&[][..], |repair| &repair.labels);
    if let Some(calibration) = calibrate::fit(&rows, repaired, &pack)? {
        manifest.calibration = calibration;
        pack.set_json(Manifest::SECTION, &manifest);
    }
    let float = float.map(|graph| {
        let mut float = pack.clone();
        float.set(engine::MODEL, graph);
        float
    });
    Ok(Trained { pack, float })
}

fn open_base(base: &str, folders: &Folders) -> Result<Pack> {
    let path = folders.resolve(base);
    #[cfg(feature = "packs")]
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
    pack: &mut PackWriter,
    work: &Path,
) -> Result<()> {
    let features = match base {
        Some(base) => {
            ensure!(
                base.manifest.architecture == Architecture::Compact,
                "only a compact pack can be fine-tuned"
            );
            fs::create_dir_all(work.join("base"))?;
            for name in [engine::MODEL, embeddings::EMBEDDINGS] {
                fs::write(work.join("base").join(name), &*base.section(name)?)?;
            }
            lexicon::Folds::same(features::Features::open(base)?)
        }
        None => {
            let (folds, whole) = lexicon::build(recipe.lexicon.as_ref(), rows, &pack.to_pack()?)?;
            whole.into_iter().for_each(|section| pack.set(LEXICON, section));
            pack.set(
                embeddings::VOCABULARY,
                vocabulary::build(&recipe.vocabulary, rows, &folds, &pack.to_pack()?.manifest),
            );
            folds
        }
    };
    tensors::write(recipe, rows, &features, &pack.to_pack()?, work)?;
    if recipe.network.architecture == Architecture::Transformer {
        pack.sections.retain(|name, _| ![LEXICON, embeddings::VOCABULARY].contains(&name.as_str()));
    }
    Ok(())
}

/// Labels and classes come from the base pack, else from the recipe, else from the rows.
fn manifest(recipe: &Recipe, rows: &[Rows], base: Option<&Pack>) -> Result<Manifest> {
    let examples = || rows.iter().flat_map(|rows| &rows.examples);
    let found: BTreeSet<_> = examples().flat_map(|row| &row.spans).map(|span| &span.label).collect();
    let mut manifest = base.map(|base| base.manifest.clone()).unwrap_or_else(|| Manifest {
        architecture: recipe.network.architecture,
        labels: recipe.labels.clone().unwrap_or_else(|| found.iter().copied().cloned().collect()),
        country: recipe.country.clone(),
        classes: recipe.classes.as_ref().map(|classes| {
            let names: BTreeSet<_> = examples().filter_map(|row| row.class.clone()).collect();
            let languages = names.iter().map(|name| classes.languages.get(name).cloned()).collect();
            Classes { kind: classes.kind, names: names.into_iter().collect(), languages }
        }),
        window: recipe.window,
        ..Manifest::default()
    });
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

//! A recipe: the TOML file that says how to build a pack. See `docs/recipes.md`.

use std::collections::BTreeMap;

use alamat_parser::{
    pack::{Architecture, ClassKind},
    tagger::features,
};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::corpus::{distant, read, render, world};

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    pub description: String,
    pub seed: u64,
    /// A pack to start from, whose labels, features and tables are kept.
    pub base: Option<String>,
    /// By default, those of the rows.
    pub labels: Option<Vec<String>>,
    pub country: Option<String>,
    pub classes: Option<Classes>,
    /// The most words, or word pieces, that the network sees at once.
    pub window: Option<usize>,
    pub sources: Vec<Source>,
    pub features: features::Settings,
    pub vocabulary: Vocabulary,
    pub lexicon: Option<Lexicon>,
    pub delexicalize: Option<Delexicalize>,
    pub network: Network,
    /// Python's `Schedule`.
    pub training: toml::Table,
    pub teachers: Vec<Teacher>,
    pub draft: Option<Draft>,
    pub repair: Option<Repair>,
    pub regions: Option<crate::regions::Recipe>,
    pub resolver: Option<crate::regions::fit::Recipe>,
    pub postal: Option<crate::postal::Recipe>,
    pub shipping: Option<crate::postal::Recipe>,
    pub conventions: Option<crate::postal::Recipe>,
    pub columns: Option<crate::columns::Recipe>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            name: "custom".into(),
            description: String::new(),
            seed: 1,
            base: None,
            labels: None,
            country: None,
            classes: None,
            window: None,
            sources: Vec::new(),
            features: features::Settings::default(),
            vocabulary: Vocabulary::default(),
            lexicon: None,
            delexicalize: None,
            network: Network::default(),
            training: toml::Table::new(),
            teachers: Vec::new(),
            draft: None,
            repair: None,
            regions: None,
            resolver: None,
            postal: None,
            shipping: None,
            conventions: None,
            columns: None,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    pub kind: ClassKind,
    /// The language of each country.
    #[serde(default)]
    pub languages: BTreeMap<String, String>,
}

/// Where some rows come from, and what they are used for.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// What logs and a schedule's `per_epoch` call it.
    pub name: String,
    /// A labelled file.
    pub path: Option<String>,
    /// Which of that file's columns hold what.
    pub columns: read::Layout,
    /// A table of bare names, which are not trained on.
    pub names: Option<Names>,
    /// A folder of marked messages, each with the elements of its first order.
    pub marked: Option<String>,
    pub render: Option<render::Recipe>,
    pub distant: Option<distant::Recipe>,
    pub world: Option<world::Recipe>,
    /// Copies of the rows of other sources, with their names swapped.
    pub swap: Option<Swap>,
    /// The labels that the rows have all of, where the file itself does not say.
    pub complete: Option<Vec<String>>,
    /// Whether a label that a row lacks may just have been left out.
    pub patchy: bool,
    pub enrich: Option<distant::Enrich>,
    /// The labels whose cut-off words this source has restored: they are cut again.
    pub recut: Vec<String>,
    /// Use only this many rows, drawn at random.
    pub limit: Option<usize>,
    /// The share of rows that is held out; 1 for a validation file.
    pub validation: f64,
    /// How many times an epoch sees each row, on average; 0 for a source that only feeds tables.
    pub per_epoch: f64,
    /// The share of rows that count when the vocabulary is chosen.
    pub vocabulary: f64,
    pub lexicon: bool,
    pub repair: bool,
    /// Whether the teachers label these rows.
    pub distil: bool,
    /// Whether word2vec reads these texts even if `per_epoch` is 0.
    pub word2vec: bool,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            name: String::new(),
            path: None,
            columns: read::Layout::default(),
            names: None,
            marked: None,
            render: None,
            distant: None,
            world: None,
            swap: None,
            complete: None,
            patchy: false,
            enrich: None,
            recut: Vec::new(),
            limit: None,
            validation: 0.0,
            per_epoch: 1.0,
            vocabulary: 1.0,
            lexicon: true,
            repair: true,
            distil: true,
            word2vec: false,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Names {
    pub path: String,
    /// The label of the names in each column.
    pub columns: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swap {
    /// The names of earlier sources.
    pub sources: Vec<String>,
    pub labels: Vec<String>,
    pub copies: usize,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    /// The most features that get an embedding, of 32 bytes each.
    pub size: u16,
    pub min_count: u32,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self { size: 40_000, min_count: 2 }
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lexicon {
    /// By default, all.
    pub labels: Option<Vec<String>>,
}

/// A recipe's `[delexicalize]`.
#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Delexicalize {
    /// How many copies a row gets, on average.
    pub copies: f64,
    /// How often a word must have had a label to be known.
    pub min_count: u32,
}

impl Default for Delexicalize {
    fn default() -> Self {
        Self { copies: 0.5, min_count: 2 }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Network {
    #[serde(default)]
    pub architecture: Architecture,
    /// A transformer's pretrained encoder: a name on Hugging Face, or a folder.
    #[serde(default, skip_serializing)]
    pub encoder: Option<String>,
    /// The arguments of the architecture's Python class.
    #[serde(flatten)]
    pub options: toml::Table,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teacher {
    /// How many to train, each with its own seed.
    #[serde(default = "one")]
    pub count: usize,
    pub network: Network,
    #[serde(default)]
    pub training: toml::Table,
}

/// A small compact network that answers first.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub network: Network,
    #[serde(default)]
    pub training: toml::Table,
}

fn one() -> usize {
    1
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    pub labels: Vec<String>,
    /// Tables whose words may complete a cut-off one, besides those of the rows.
    #[serde(default)]
    pub words: Vec<WordList>,
    /// How often a word must be seen to be kept.
    pub min_word_count: f32,
    /// For each label, the same for its 1-, 2-, 2-, 3- and 4-grams, and for its typed forms.
    pub min_counts: BTreeMap<String, [u32; alamat_parser::repair::evidence::CONTEXTS]>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordList {
    pub path: String,
    pub column: String,
    /// What one occurrence counts for.
    pub weight: f32,
}

impl Recipe {
    /// Reads a recipe, and applies changes such as `training.epochs=3` or `sources.0.limit=1000`.
    /// A change without a value, such as `lexicon=`, removes the key.
    pub fn parse(text: &str, changes: &[String]) -> Result<Self> {
        let mut recipe = toml::Value::Table(text.parse()?);
        for change in changes {
            apply(&mut recipe, change).with_context(|| format!("cannot set `{change}`"))?;
        }
        let recipe: Self = recipe.try_into()?;
        ensure!(recipe.trains() || recipe.base.is_some(), "a recipe with no epochs needs a `base` pack");
        ensure!(
            recipe.window.is_none_or(|window| (8..=8192).contains(&window)),
            "`window` must be 8 to 8192"
        );
        if let Some(draft) = &recipe.draft {
            let architectures = [draft.network.architecture, recipe.network.architecture];
            ensure!(
                architectures == [Architecture::Compact; 2],
                "`[draft]` is for the compact architecture only"
            );
        }
        recipe.encoder()?;
        Ok(recipe)
    }

    /// The one encoder of the recipe's transformers, student or teachers.
    pub fn encoder(&self) -> Result<Option<&str>> {
        let mut found = None;
        for network in self.teachers.iter().map(|teacher| &teacher.network).chain([&self.network]) {
            match (network.architecture, network.encoder.as_deref()) {
                (Architecture::Transformer, None) => {
                    bail!(
                        "a transformer needs an encoder, such as indobenchmark/indobert-base-p1 for Indonesian"
                    )
                }
                (Architecture::Transformer, Some(name)) => {
                    ensure!(*found.get_or_insert(name) == name, "all transformers must have the same encoder")
                }
                (other, Some(_)) => bail!("the architecture {other} takes no encoder"),
                (_, None) => {}
            }
        }
        Ok(found)
    }

    /// The Python packages that training needs.
    pub fn packages(&self) -> Vec<&'static str> {
        let mut schedules = self.teachers.iter().map(|teacher| &teacher.training).chain([&self.training]);
        let word2vec = schedules.any(|schedule| schedule.get("word2vec") == Some(&true.into()));
        let mut packages = vec!["numpy", "onnx", "onnxruntime", "torch", "tqdm"];
        if matches!(self.encoder(), Ok(Some(_))) {
            packages.push("transformers");
        }
        if word2vec {
            packages.push("gensim");
        }
        packages
    }

    /// With no epochs, the base pack's network is kept and only the other tables are built again.
    pub fn trains(&self) -> bool {
        self.training.get("epochs").and_then(toml::Value::as_integer) != Some(0)
    }
}

fn apply(recipe: &mut toml::Value, change: &str) -> Result<()> {
    let (path, value) = change.split_once('=').context("it has no `=`")?;
    let mut keys = path.trim().split('.');
    let last = keys.next_back().unwrap_or_default();
    let mut parent = recipe;
    for key in keys {
        parent = child(parent, key).context("there is no such table")?;
    }
    let table = parent.as_table_mut().context("there is no such table")?;
    match value.trim() {
        "" => table.remove(last),
        value => table.insert(last.to_owned(), value.parse().unwrap_or_else(|_| value.into())),
    };
    Ok(())
}

/// A list's item by its index, or a table's entry, which is added as a table if it is missing.
fn child<'a>(parent: &'a mut toml::Value, key: &str) -> Option<&'a mut toml::Value> {
    match parent {
        toml::Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        other => Some(other.as_table_mut()?.entry(key).or_insert(toml::Table::new().into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_set_add_and_remove_keys() {
        let changes = ["sources.0.limit=5", "training.epochs=3", "lexicon=", "name=mine"].map(String::from);
        let recipe = Recipe::parse("[lexicon]\n[[sources]]\npath = 'a.csv'", &changes).unwrap();
        assert_eq!((recipe.sources[0].limit, recipe.name.as_str()), (Some(5), "mine"));
        assert_eq!(recipe.training["epochs"].as_integer(), Some(3));
        assert!(recipe.lexicon.is_none());
    }

    #[test]
    fn a_misspelt_key_is_named() {
        assert!(Recipe::parse("lables = []", &[]).unwrap_err().to_string().contains("lables"));
    }
}

//! Makes a pack's region sections from readable files.

mod aliases;
mod centres;
mod encode;
mod files;

use std::collections::{BTreeMap, BTreeSet};

use alamat_parser::region::{Code, Level, Regions, tree::Text, vocabulary::Vocabulary};
use alamat_tables::Dialect;
use anyhow::Context;

use crate::{PackWriter, corpus::Folders};

/// A recipe's `[regions]`: its files.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// `code,name`.
    list: String,
    /// Older lists, whose names people still type.
    #[serde(default)]
    former: Vec<String>,
    /// `village_code,postcode`.
    postcodes: Option<String>,
    /// `code,latitude,longitude`.
    centres: Option<String>,
    /// `code,alias,...`.
    aliases: Option<String>,
    vocabulary: String,
}

/// Adds the region sections to a pack.
pub fn build(recipe: &Recipe, folders: &Folders, pack: &mut PackWriter) -> anyhow::Result<()> {
    let mut atlas = Atlas::default();
    atlas.set_vocabulary(&folders.resolve(&recipe.vocabulary))?;
    for list in recipe.former.iter().chain([&recipe.list]) {
        atlas.set_list(&folders.resolve(list))?;
    }
    let path = |file: &Option<String>| file.as_deref().map(|file| folders.resolve(file));
    path(&recipe.postcodes).map(|path| atlas.set_postcodes(&path)).transpose()?;
    path(&recipe.centres).map(|path| atlas.set_centres(&path)).transpose()?;
    path(&recipe.aliases).map(|path| atlas.add_aliases(&path)).transpose()?;
    atlas.write(pack).context("the regions do not fit a pack")
}

/// All that a pack knows of regions, in a form that can be changed.
#[derive(Default)]
pub struct Atlas {
    /// How its files are laid out.
    pub dialect: Dialect,
    vocabulary: Vocabulary,
    places: BTreeMap<Code, Place>,
}

#[derive(Debug, Clone, Default)]
struct Place {
    name: String,
    /// Only a village's is kept; the others' follow from those.
    postcode: Option<i32>,
    centre: Option<[i32; 2]>,
    external_id: Option<String>,
    aliases: BTreeSet<String>,
}

impl From<&Regions> for Atlas {
    fn from(regions: &Regions) -> Self {
        let (tree, mut code, mut buffer) = (&regions.tree, Code::default(), Text::new());
        let mut places = BTreeMap::new();
        for (id, record) in tree.all(tree.extent(None)) {
            code.0.truncate(tree.level(id) as usize);
            code.0.push(record.number);
            let (name, external_id) = tree.text(record, &mut buffer);
            let place = Place {
                name: name.to_owned(),
                postcode: Some(record.postcode).filter(|&postcode| postcode != 0 && id.is_village()),
                centre: Some(record.centre).filter(|&centre| centre != [0; 2]),
                external_id: external_id.map(str::to_owned),
                aliases: BTreeSet::new(),
            };
            places.insert(code.clone(), place);
        }
        for (code, alias) in regions.aliases() {
            if let Some(place) = Code::parse(code).and_then(|code| places.get_mut(&code)) {
                place.aliases.insert(alias.to_owned());
            }
        }
        Self { vocabulary: regions.vocabulary.clone(), places, ..Self::default() }
    }
}

impl Atlas {
    /// How many regions there are at each level.
    pub fn counts(&self) -> [usize; 4] {
        Level::ALL.map(|level| self.places.keys().filter(|code| code.level() == level).count())
    }

    /// A region and all that lies inside it.
    fn inside<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = (&'a Code, &'a Place)> {
        self.places.range(code..).take_while(|(inner, _)| inner.0.starts_with(&code.0))
    }

    /// A region's name, without a regency's title.
    fn bare<'a>(&self, code: &Code, name: &'a str) -> &'a str {
        if code.level() == Level::Regency { self.vocabulary.split_title(name).1 } else { name }
    }
}

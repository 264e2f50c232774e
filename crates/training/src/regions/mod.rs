//! Makes a pack's region sections from readable files.

mod centres;
mod encode;
mod evidence;
mod files;
pub mod fit;
mod inherit;
mod numerals;
mod spellings;

use std::collections::{BTreeMap, BTreeSet};

use alamat_parser::{
    Pack,
    region::{
        Code, Level, Regions,
        names::{self, Names},
        priors,
        tree::Text,
        usage,
        vocabulary::Vocabulary,
    },
};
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
    /// The usage table's entries for names that stray.
    strays: Vec<(names::Place, u8)>,
}

#[derive(Debug, Clone, Default)]
struct Place {
    name: String,
    /// Only a village's is kept; the others' follow from those.
    postcode: Option<i32>,
    centre: Option<[i32; 2]>,
    external_id: Option<String>,
    aliases: BTreeSet<String>,
    /// A district's share of all addresses.
    share: Option<f32>,
    /// A regency's entries in the usage table.
    phrases: Vec<(names::Place, u8)>,
}

impl Atlas {
    /// All that a pack knows of its regions.
    pub fn of(pack: &Pack) -> anyhow::Result<Self> {
        let regions = Regions::open(pack)?;
        let regions =
            regions.with_context(|| format!("the pack `{}` has no regions to update", pack.manifest.name))?;
        let mut phrases = BTreeMap::<_, Vec<_>>::new();
        for (key, entry) in pack.get(usage::SECTION).map(Names::new).iter().flat_map(Names::places) {
            phrases.entry(entry.id().branch()).or_default().push((key, entry.id().0 as u8));
        }
        let has_priors = pack.get(priors::SECTION).is_some();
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
                share: (has_priors && tree.level(id) == Level::District).then(|| regions.prior(id).exp()),
                phrases: phrases.remove(&id).unwrap_or_default(),
            };
            places.insert(code.clone(), place);
        }
        for (code, alias) in regions.aliases() {
            if let Some(place) =
                regions.vocabulary.code_digits.parse(code).and_then(|code| places.get_mut(&code))
            {
                place.aliases.insert(alias.to_owned());
            }
        }
        let strays = phrases.remove(&usage::STRAYS).unwrap_or_default();
        Ok(Self { vocabulary: regions.vocabulary.clone(), places, strays, ..Self::default() })
    }

    /// How many regions there are at each level.
    pub fn counts(&self) -> [usize; 4] {
        Level::ALL.map(|level| self.places.keys().filter(|code| code.level() == level).count())
    }

    /// A region and all that lies inside it.
    fn inside<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = (&'a Code, &'a Place)> {
        self.places.range(code..).take_while(|(inner, _)| inner.0.starts_with(&code.0))
    }

    fn dotted(&self, code: &Code) -> String {
        self.vocabulary.code_digits.write(code)
    }

    fn bare_name(&self, code: &Code) -> &str {
        self.bare(code, &self.places[code].name)
    }

    /// A region's name, without a regency's title.
    fn bare<'a>(&self, code: &Code, name: &'a str) -> &'a str {
        if code.level() == Level::Regency { self.vocabulary.split_title(name).1 } else { name }
    }
}

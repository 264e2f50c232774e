//! Makes a pack's region sections from readable files.

mod centres;
mod couriers;
mod decode;
mod encode;
mod evidence;
mod files;
pub mod fit;
mod inherit;
mod numerals;
mod sheet;
mod spellings;
mod upgrade;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use alamat_parser::{
    CodeSystem,
    region::{Code, Level, names, vocabulary::Vocabulary},
};
use alamat_tables::Dialect;
use anyhow::{Context, Result};
pub use sheet::Report;

use crate::{PackWriter, corpus::Folders};

/// Reads one kind of table into an atlas.
pub type Reader = fn(&mut Atlas, &Path) -> Result<Report>;

/// A recipe's `[regions]`: its files.
#[derive(Debug, Clone, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// `code,name`.
    list: String,
    /// Older lists, whose names people still type. The last one's codes can be looked up.
    #[serde(default)]
    former: Vec<String>,
    /// `village_code,postcode`.
    postcodes: Option<String>,
    /// `code,latitude,longitude`.
    centres: Option<String>,
    /// `code,alias,...`.
    aliases: Option<String>,
    /// `code,bps_code`.
    bps_codes: Option<String>,
    vocabulary: String,
}

/// Adds the region sections to a pack.
pub fn build(recipe: &Recipe, folders: &Folders, pack: &mut PackWriter) -> Result<()> {
    let mut atlas = Atlas { code_system: Some(CodeSystem::Official), ..Atlas::default() };
    atlas.set_vocabulary(&folders.resolve(&recipe.vocabulary))?;
    let lists =
        recipe.former.iter().chain([&recipe.list]).map(|list| (Some(list), Atlas::set_list as Reader));
    let tables: [(_, Reader); 4] = [
        (recipe.postcodes.as_ref(), Atlas::set_postcodes),
        (recipe.centres.as_ref(), Atlas::set_centres),
        (recipe.aliases.as_ref(), Atlas::add_aliases),
        (recipe.bps_codes.as_ref(), Atlas::set_bps_codes),
    ];
    for (file, read) in lists.chain(tables) {
        let Some(file) = file else { continue };
        let report = read(&mut atlas, &folders.resolve(file))?.checked()?;
        if let Some((line, cause)) = report.skipped.first() {
            eprintln!("{file}: {} rows skipped, such as line {line}: {cause}", report.skipped.len());
        }
    }
    atlas.write(pack).context("the regions do not fit a pack")
}

/// All that a pack knows of regions, in a form that can be changed.
#[derive(Default)]
pub struct Atlas {
    /// How its files are laid out.
    pub dialect: Dialect,
    /// Whose codes its files have. Without one they are official, and any that could be another's is refused.
    pub code_system: Option<CodeSystem>,
    /// How many regions of the former list have no heir in this one.
    pub gone: usize,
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
    /// Its id at each courier.
    couriers: BTreeMap<String, String>,
    /// Its codes in other systems, as numbers.
    former_code: Option<u64>,
    bps_codes: Vec<u64>,
    /// A district's share of all addresses.
    share: Option<f32>,
    /// A regency's entries in the usage table.
    phrases: Vec<(names::Place, u8)>,
}

impl Atlas {
    /// How many regions there are at each level.
    pub fn counts(&self) -> [usize; 4] {
        Level::ALL.map(|level| self.places.keys().filter(|code| code.level() == level).count())
    }

    /// Each region's dotted code, its name without a title, its aliases and its postcode.
    pub fn regions(&self) -> impl Iterator<Item = (String, &str, &BTreeSet<String>, Option<String>)> {
        self.places.iter().map(|(code, place)| {
            let postcode = place.postcode.map(|number| self.vocabulary.postcode(number));
            (self.dotted(code), self.bare(code, &place.name), &place.aliases, postcode)
        })
    }

    /// A region that is known to be in the list.
    fn place(&mut self, code: &Code) -> &mut Place {
        self.places.get_mut(code).expect("the code is in the list")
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

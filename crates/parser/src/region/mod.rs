//! The official list of regions.

mod code;
pub mod couriers;
pub mod fuzzy;
mod locate;
mod markers;
pub mod mentions;
pub mod names;
pub mod other_codes;
pub mod priors;
pub mod resolver;
mod search;
pub mod tree;
pub mod usage;
pub mod vocabulary;
mod word_map;

pub use code::{Code, CodeShape, padded};
pub use mentions::Scanned;
use names::{Key, Names};
use once_cell::race::OnceBox;
pub use resolver::{Match, Resolution, Resolver};
pub use tree::{Id, Level};
use tree::{STEPS_PER_DEGREE, Text, Tree};
use vocabulary::Vocabulary;
pub use vocabulary::{Marker, roman};
pub use word_map::WordMap;

use crate::{CodeSystem, Error, Pack, Region, Result, labels, pack::Section, sort};

/// The names that are not in the official list, a line each: the code, a tab, and the name.
pub const ALIASES: &str = "regions.aliases";
/// Stands before an alias that only hints at its region.
pub const LOOSE: char = '~';

/// The key that sorts regions by their scores, the best first, and then by their codes.
fn best_first(&(id, score): &(Id, f32)) -> u64 {
    sort::highest_first(score) << 32 | u64::from(id.0)
}

/// The label of each level, by its depth in a code.
pub const LEVELS: [&str; 4] = [labels::PROVINCE, labels::REGENCY, labels::DISTRICT, labels::VILLAGE];

impl Region {
    /// Its name at a level, or that of the region above it there.
    pub(crate) fn name(&self, level: Level) -> Option<&str> {
        match level {
            Level::Province => Some(&self.province),
            Level::Regency => self.regency.as_deref(),
            Level::District => self.district.as_deref(),
            Level::Village => self.village.as_deref(),
        }
    }
}

pub struct Regions {
    pub tree: Tree,
    names: Names,
    pub vocabulary: Vocabulary,
    /// For each branch, how much likelier its regency's title makes it, as log-odds.
    log_weights: Vec<f32>,
    priors: Option<Section>,
    former_codes: Option<Section>,
    bps_codes: Option<Section>,
    couriers: Option<Section>,
    /// It takes no lock, which a forked child could wait on for good.
    index: OnceBox<search::Index>,
    aliases: Section,
    short_forms: WordMap<String>,
    pub markers: WordMap<Marker>,
    /// The markers that are long enough to be told from a name that they are glued to.
    long_markers: Vec<(String, Marker)>,
    /// The words that name no place on their own.
    pub generic: WordMap<()>,
}

impl Regions {
    /// `None` for a pack without regions.
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        if pack.get(tree::BRANCHES).is_none() {
            return Ok(None);
        }
        let vocabulary: Vocabulary = pack.json(vocabulary::SECTION)?;
        let tree = Tree::open(pack)?;
        let by_title: Vec<f32> = vocabulary.titles.iter().map(|title| title.weight.max(1.0).ln()).collect();
        let log_weight = |id| by_title.get(tree.title(tree.regency(id)?)?).copied();
        Ok(Some(Self {
            log_weights: tree.branches(tree.extent(None)).map(|id| log_weight(id).unwrap_or(0.0)).collect(),
            tree,
            names: Names::new(pack.section(names::SECTION)?),
            priors: pack.get(priors::SECTION),
            former_codes: pack.get(other_codes::FORMER),
            bps_codes: pack.get(other_codes::BPS),
            couriers: pack.get(couriers::SECTION),
            index: OnceBox::new(),
            aliases: pack.section(ALIASES)?,
            short_forms: vocabulary.short_forms(),
            markers: WordMap::new(vocabulary.markers()),
            long_markers: vocabulary.long_markers(),
            generic: WordMap::of(&vocabulary.generic.join(" ")),
            vocabulary,
        }))
    }

    pub fn children(&self, parent: Option<&str>) -> Result<Vec<Region>> {
        Ok(self.tree.children(self.parent(parent)?).map(|(id, _)| self.region(id, 1.0)).collect())
    }

    pub fn by_code(&self, system: CodeSystem, code: &str) -> Result<Option<Region>> {
        Ok(self.find_in(system, code)?.map(|id| self.region(id, 1.0)))
    }

    /// The region that a caller wants to look inside.
    fn parent(&self, code: Option<&str>) -> Result<Option<Id>> {
        let unknown = |code| Error::InvalidArgument(format!("no region has the code {code:?}"));
        code.map(|code| self.find(code).ok_or_else(|| unknown(code))).transpose()
    }

    pub fn find(&self, code: &str) -> Option<Id> {
        let code = self.vocabulary.code_digits.parse(code)?;
        let child = |parent, number| self.tree.children(parent).find(|(_, child)| child.number == number);
        code.0.iter().try_fold(None, |parent, &number| Some(Some(child(parent, number)?.0)))?
    }

    /// Each alias, after its region's code.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        str::from_utf8(&self.aliases).unwrap_or_default().lines().filter_map(|line| line.split_once('\t'))
    }

    pub fn name(&self, id: Id) -> String {
        self.tree.name(id)
    }

    /// The regions that have a postcode, which are villages.
    fn with_postcode(&self, postcode: &str) -> impl Iterator<Item = Id> {
        let number = postcode.parse().ok();
        let districts = self.names.get(Key::POSTCODE.then(postcode)).iter();
        let villages = districts.flat_map(|district| self.tree.records(district.id()).skip(1));
        villages.filter(move |(_, village)| Some(village.postcode) == number).map(|(id, _)| id)
    }

    /// A region's name without a regency's title.
    fn bare<'a>(&self, id: Id, name: &'a str) -> &'a str {
        if self.tree.title(id).is_some() { self.vocabulary.split_title(name).1 } else { name }
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn holds(&self, outer: Id, inner: Id) -> bool {
        self.tree.holds(outer, inner)
    }

    pub fn level(&self, id: Id) -> Level {
        self.tree.level(id)
    }

    pub fn has_title(&self, name: &str) -> bool {
        self.vocabulary.split_title(name).0.is_some()
    }

    /// Whether a postcode may be right for a region, or without one for any.
    ///
    /// Mail is sorted by district, so any of the district's will do. Lists also lack postcodes that
    /// are still in use, so an unknown one passes if it starts as one of the district's does.
    pub fn may_have_postcode(&self, region: Option<Id>, postcode: &str) -> bool {
        let owners = self.names.get(Key::POSTCODE.then(postcode));
        let Some(region) = region else { return !owners.is_empty() };
        let area = self.tree.extent(region.branch());
        if !names::within(owners, area.clone()).is_empty() {
            return true;
        }
        let start = postcode.parse::<i32>().ok().map(|number| number / 100);
        let mut own =
            self.tree.all(area).map(|(_, record)| record.postcode).filter(|&own| own != 0).peekable();
        own.peek().is_none() || (owners.is_empty() && own.any(|own| Some(own / 100) == start))
    }

    /// The deepest region that holds every village with a postcode.
    pub fn owner(&self, postcode: &str) -> Option<Id> {
        self.with_postcode(postcode).reduce(|a, b| self.around(a, b).unwrap_or(a))
    }

    /// The deepest region that holds both.
    pub fn around(&self, a: Id, b: Id) -> Option<Id> {
        self.tree.lineage(a).find(|&outer| self.tree.holds(outer, b))
    }

    /// A region's name with those above it, for a message.
    pub fn describe(&self, id: Id) -> String {
        let is_told =
            |&part: &Id| self.tree.level(part) != Level::Province || self.tree.level(id) < Level::District;
        let (mut names, mut buffer) = (String::with_capacity(64), Text::default());
        for part in self.tree.lineage(id).filter(is_told) {
            names.push_str(if names.is_empty() { "" } else { ", " });
            names.push_str(self.tree.text(self.tree.record(part), &mut buffer).0);
        }
        names
    }

    /// The regency that a region is or lies in.
    pub fn regency(&self, id: Id) -> Option<Id> {
        self.tree.regency(id)
    }

    /// What the title of a region's regency adds to its log-odds.
    pub fn log_weight(&self, id: Id) -> f32 {
        self.log_weights.get((id.0 >> 8) as usize).copied().unwrap_or(0.0)
    }

    pub fn region(&self, id: Id, confidence: f32) -> Region {
        let mut region = Region { confidence, couriers: self.courier_areas(id), ..Region::default() };
        let (mut code, mut buffer) = (Code::default(), Text::default());
        for part in self.tree.lineage(id) {
            let record = self.tree.record(part);
            let (name, external_id) = self.tree.text(record, &mut buffer);
            code.0.push(record.number);
            match self.tree.level(part) {
                Level::Province => region.province = name.to_owned(),
                Level::Regency => region.regency = Some(name.to_owned()),
                Level::District => region.district = Some(name.to_owned()),
                Level::Village => region.village = Some(name.to_owned()),
            }
            // Couriers number districts, so a village takes the nearest id above it.
            region.external_id = region.external_id.or_else(|| external_id.map(str::to_owned));
            if part == id {
                let degrees = |steps| (record.centre != [0; 2]).then(|| f64::from(steps) / STEPS_PER_DEGREE);
                [region.latitude, region.longitude] = record.centre.map(degrees);
                region.postcode = (record.postcode != 0).then(|| self.vocabulary.postcode(record.postcode));
            }
        }
        code.0.reverse();
        region.code = self.vocabulary.code_digits.write(&code);
        region
    }
}

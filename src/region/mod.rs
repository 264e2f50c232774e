//! The official list of regions.

#[cfg(feature = "corpus")]
mod build;
mod mentions;
mod names;
mod tree;
mod vocabulary;

use std::fmt::Write as _;

#[cfg(feature = "corpus")]
pub use build::{Recipe, build};
use names::Names;
use smallvec::SmallVec;
pub use tree::{Id, Level};
use tree::{STEPS_PER_DEGREE, Text, Tree};
use vocabulary::{ShortForms, Vocabulary};

use crate::{Error, Pack, Region, Result};

/// The names that are not in the official list, a line each: the code, a tab, and the name.
const ALIASES: &str = "regions.aliases";
/// Stands before an alias that only hints at its region.
const LOOSE: char = '~';

pub struct Regions {
    tree: Tree,
    names: Names,
    vocabulary: Vocabulary,
    short_forms: ShortForms,
}

impl Regions {
    /// `None` for a pack without regions.
    pub fn open(pack: &Pack) -> Result<Option<Self>> {
        if pack.get(tree::BRANCHES).is_none() {
            return Ok(None);
        }
        let vocabulary = pack.json(vocabulary::SECTION)?;
        let short_forms = ShortForms::new(&vocabulary);
        Ok(Some(Self { tree: Tree::open(pack)?, names: Names::open(pack)?, vocabulary, short_forms }))
    }

    pub fn search(&self, _query: &str, _parent: Option<&str>, _limit: usize) -> Result<Vec<Region>> {
        Ok(Vec::new())
    }

    pub fn children(&self, parent: Option<&str>) -> Result<Vec<Region>> {
        Ok(self.tree.children(self.parent(parent)?).map(|(id, _)| self.region(id, 1.0)).collect())
    }

    pub fn by_code(&self, code: &str) -> Option<Region> {
        self.find(code).map(|id| self.region(id, 1.0))
    }

    /// The region that a caller wants to look inside.
    fn parent(&self, code: Option<&str>) -> Result<Option<Id>> {
        let unknown = |code| Error::InvalidArgument(format!("no region has the code {code:?}"));
        code.map(|code| self.find(code).ok_or_else(|| unknown(code))).transpose()
    }

    fn find(&self, code: &str) -> Option<Id> {
        let child = |parent, number| self.tree.children(parent).find(|(_, child)| child.number == number);
        Code::parse(code)?.0.iter().try_fold(None, |parent, &number| Some(Some(child(parent, number)?.0)))?
    }

    pub fn region(&self, id: Id, confidence: f32) -> Region {
        let mut region = Region { confidence, ..Region::default() };
        let (mut code, mut buffer) = (Code::default(), Text::new());
        for part in self.tree.lineage(id) {
            let record = self.tree.record(part);
            let (name, external_id) = self.tree.text(record, &mut buffer);
            code.0.insert(0, record.number);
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
                region.postcode = (record.postcode != 0).then(|| format!("{:05}", record.postcode));
            }
        }
        region.code = code.to_string();
        region
    }
}

/// A region's number at each level, from the province down.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Code(SmallVec<[i32; 4]>);

impl Code {
    const DIGITS: [usize; 4] = [2, 2, 2, 4];

    /// Reads `31.74.01.1002`, `3174011002` or the start of either.
    fn parse(text: &str) -> Option<Self> {
        let (mut code, mut rest) = (Self::default(), text.trim());
        for digits in Self::DIGITS {
            let (number, more) = rest.split_at_checked(digits)?;
            code.0.push(number.parse().ok().filter(|_| number.bytes().all(|byte| byte.is_ascii_digit()))?);
            if more.is_empty() {
                return Some(code);
            }
            rest = more.strip_prefix('.').unwrap_or(more);
        }
        None
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        for (level, (number, digits)) in self.0.iter().zip(Self::DIGITS).enumerate() {
            if level > 0 {
                formatter.write_char('.')?;
            }
            write!(formatter, "{number:0digits$}")?;
        }
        Ok(())
    }
}

//! The regions as a tree, read in place.
//!
//! Every region above a village is a *branch*. Branches stand in the order of their codes, and each
//! points to a run of records: its own, then its villages'.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    little_endian::{U16, U32},
};

use crate::{Pack, Result, pack::Section};

pub const BRANCHES: &str = "regions.branches";
pub const RECORDS: &str = "regions.records";
/// What each byte of a record's text stands for: up to seven bytes, then their count.
pub const SYMBOLS: &str = "regions.symbols";

/// Centres are stored in thousandths of a degree, about 110 m.
pub const STEPS_PER_DEGREE: f64 = 1000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Province,
    Regency,
    District,
    Village,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Province, Self::Regency, Self::District, Self::Village];

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A region's branch and, in the low byte, its place among the branch's records.
/// Ids sort as codes do, so the regions inside one form a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    fn of_branch(index: U16) -> Self {
        Self(u32::from(index.get()) << 8)
    }

    /// Itself, or a village's district.
    pub fn branch(self) -> Self {
        Self(self.0 & !0xff)
    }

    pub fn is_village(self) -> bool {
        self.0 & 0xff != 0
    }
}

#[derive(Clone, Copy, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Branch {
    /// Where its records start.
    pub records: U32,
    pub parent: U16,
    /// The first branch after it that is not inside it.
    pub end: U16,
    pub level: u8,
    /// Which of the vocabulary's titles its name starts with, counting from 1.
    pub title: u8,
}

/// What is stored of one region. Its numbers are stored as steps from the record before.
#[derive(Debug, Clone, Copy, Default)]
pub struct Record<'a> {
    /// The last part of its code.
    pub number: i32,
    /// 0 for none.
    pub postcode: i32,
    /// Zeros for none.
    pub centre: [i32; 2],
    /// In symbols: the name and, after a tab, the user's id.
    text: &'a [u8],
}

impl<'a> Record<'a> {
    /// In a record's first number, below the text's length: whether these fields follow.
    pub const HAS_NUMBER: i32 = 1;
    pub const HAS_POSTCODE: i32 = 2;

    fn next(self, bytes: &mut &'a [u8]) -> Option<Self> {
        let head = varint(bytes)? as i32;
        let mut step = |is_stored: bool, usual: i32| match is_stored {
            true => varint(bytes).map(|zigzag| (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32)),
            false => Some(usual),
        };
        Some(Self {
            number: self.number.wrapping_add(step(head & Self::HAS_NUMBER != 0, 1)?),
            postcode: self.postcode.wrapping_add(step(head & Self::HAS_POSTCODE != 0, 0)?),
            centre: [
                self.centre[0].wrapping_add(step(true, 0)?),
                self.centre[1].wrapping_add(step(true, 0)?),
            ],
            text: bytes.split_off(..(head >> 2) as usize)?,
        })
    }
}

#[inline]
fn varint(bytes: &mut &[u8]) -> Option<u32> {
    let mut value = 0;
    for shift in [0, 7, 14, 21] {
        let byte = *bytes.split_off_first()?;
        value |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Some(value)
}

pub struct Tree {
    branches: Section,
    records: Section,
    symbols: Section,
    /// The [`letter_set`] of each symbol.
    letters: [u32; 256],
    /// Whether any record has a user's id.
    has_ids: bool,
}

impl Tree {
    pub fn open(pack: &Pack) -> Result<Self> {
        let symbols = pack.section(SYMBOLS)?;
        let mut letters = [0; 256];
        for (letters, symbol) in letters.iter_mut().zip(symbols.as_chunks::<8>().0) {
            *letters = letter_set(&symbol[..usize::from(symbol[7] & 7)]);
        }
        let has_ids = symbols.contains(&b'\t');
        Ok(Self {
            branches: pack.section(BRANCHES)?,
            records: pack.section(RECORDS)?,
            symbols,
            letters,
            has_ids,
        })
    }

    #[inline]
    fn branch(&self, id: Id) -> Option<&Branch> {
        let bytes = self.branches.get((id.0 >> 8) as usize * size_of::<Branch>()..)?;
        Branch::ref_from_prefix(bytes).ok().map(|(branch, _)| branch)
    }

    #[inline]
    pub fn level(&self, id: Id) -> Level {
        match id.is_village() {
            true => Level::Village,
            false => Level::ALL[self.branch(id).map_or(0, |branch| branch.level.min(2).into())],
        }
    }

    /// The index of the title that the region's name starts with.
    pub fn title(&self, id: Id) -> Option<usize> {
        usize::from(self.branch(id).filter(|_| !id.is_village())?.title).checked_sub(1)
    }

    pub fn parent(&self, id: Id) -> Option<Id> {
        match id.is_village() {
            true => Some(id.branch()),
            false => Some(Id::of_branch(self.branch(id)?.parent)).filter(|&parent| parent < id),
        }
    }

    /// The regency that a region is or lies in.
    pub fn regency(&self, id: Id) -> Option<Id> {
        let branch = self.branch(id).filter(|branch| branch.level != Level::Province as u8)?;
        Some(if branch.level == Level::Regency as u8 { id.branch() } else { Id::of_branch(branch.parent) })
    }

    /// A region and those above it, upwards.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.parent(id)).take(Level::ALL.len())
    }

    /// A region and all that lies inside it; without one, the whole country.
    #[inline]
    pub fn extent(&self, id: impl Into<Option<Id>>) -> Range<Id> {
        let Some(id) = id.into() else {
            return Id(0)..Id(((self.branches.len() / size_of::<Branch>()).min(0xffff) as u32) << 8);
        };
        let end = self.branch(id).filter(|_| !id.is_village()).map(|branch| Id::of_branch(branch.end));
        id..end.unwrap_or(id).max(Id(id.0 + 1))
    }

    /// Whether `inner` is `outer` or lies inside it.
    #[inline]
    pub fn holds(&self, outer: Id, inner: Id) -> bool {
        self.extent(outer).contains(&inner)
    }

    /// The branches in a range.
    pub fn branches(&self, range: Range<Id>) -> impl Iterator<Item = Id> + use<> {
        (range.start.0.div_ceil(0x100)..range.end.0.div_ceil(0x100)).map(|index| Id(index << 8))
    }

    /// A branch's own record, then its villages'.
    pub fn records(&self, id: Id) -> impl Iterator<Item = (Id, Record<'_>)> {
        let start = |id| self.branch(id).map_or(self.records.len(), |branch| branch.records.get() as usize);
        let first = id.branch().0;
        let mut bytes = self.records.get(start(id)..start(Id(first + 0x100))).unwrap_or_default();
        (first..first + 0x100).scan(Record::default(), move |record, id| {
            *record = record.next(&mut bytes)?;
            Some((Id(id), *record))
        })
    }

    pub fn record(&self, id: Id) -> Record<'_> {
        self.records(id).nth((id.0 & 0xff) as usize).unwrap_or((id, Record::default())).1
    }

    /// Every region in a range, in the order of their codes.
    pub fn all(&self, range: Range<Id>) -> impl Iterator<Item = (Id, Record<'_>)> {
        self.branches(range).flat_map(|branch| self.records(branch))
    }

    /// The regions directly inside one; without one, the provinces.
    pub fn children(&self, parent: Option<Id>) -> impl Iterator<Item = (Id, Record<'_>)> {
        let villages =
            parent.filter(|id| !id.is_village()).into_iter().flat_map(|id| self.records(id).skip(1));
        let Range { start, end } = self.extent(parent);
        let first = Id(start.branch().0 + if parent.is_some() { 0x100 } else { 0 });
        let next = |&id: &Id| Some(self.extent(id).end.max(Id(id.0 + 0x100)));
        let branches = std::iter::successors(Some(first), next).take_while(move |&id| id < end);
        branches.map(|id| (id, self.record(id))).chain(villages)
    }

    /// Puts a record's text into `buffer`, and returns its name and the user's id.
    pub fn text<'b>(&self, record: Record, buffer: &'b mut Text) -> (&'b str, Option<&'b str>) {
        let symbols: &[[u8; 8]] = self.symbols.as_chunks().0;
        let symbols = record.text.iter().filter_map(|&byte| symbols.get(usize::from(byte)));
        if buffer.0.len() < 8 * record.text.len() {
            buffer.0.resize(8 * record.text.len(), 0);
        }
        let buffer = &mut buffer.0[..];
        // Copying all eight bytes and writing over the surplus is quicker than copying a varying number.
        let length = symbols.fold(0, |length, symbol| {
            buffer[length..length + 8].copy_from_slice(symbol);
            length + usize::from(symbol[7] & 7)
        });
        let text = str::from_utf8(&buffer[..length]).unwrap_or_default();
        if self.has_ids
            && let Some((name, id)) = text.split_once('\t')
        {
            return (name, Some(id));
        }
        (text, None)
    }

    /// The [`letter_set`] of a record's text, which is far quicker to get than the text.
    pub fn letters(&self, record: Record) -> u32 {
        record.text.iter().fold(0, |all, &symbol| all | self.letters[usize::from(symbol)])
    }

    pub fn name(&self, id: Id) -> String {
        self.text(self.record(id), &mut Text::default()).0.to_owned()
    }
}

/// Room for a record's text.
pub struct Text(SmallVec<[u8; 128]>);

impl Default for Text {
    fn default() -> Self {
        Self(SmallVec::from_buf([0; 128]))
    }
}

/// A bit for each letter that a text has, in either case.
pub fn letter_set(text: &[u8]) -> u32 {
    text.iter().filter(|byte| byte.is_ascii_alphabetic()).fold(0, |all, letter| all | 1 << (letter & 31))
}

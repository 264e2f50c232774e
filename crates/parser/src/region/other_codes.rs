//! The codes that other systems give the regions.

use super::{Id, Regions};
use crate::{CodeSystem, Error, Result, pack::Section};

/// Each is a sorted run of [`entry`]s. The former list's has only the codes that differ from today's.
pub const FORMER: &str = "regions.codes.former";
pub const BPS: &str = "regions.codes.bps";
/// Stands for a code of today's list that the former one lacked.
pub const NOWHERE: Id = Id(0xff_ffff);
/// The most digits of a code.
const DIGITS: usize = 11;

/// A code's digits as a number, after a 1 that keeps their count.
pub fn number(code: &str) -> Option<u64> {
    let digits = code.trim().replace('.', "");
    let is_code = (1..=DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    format!("1{digits}").parse().ok().filter(|_| is_code)
}

/// A code's number in five bytes and its region in three; big-endian, so that they sort.
pub fn entry(number: u64, id: Id) -> [u8; 8] {
    (number << 24 | u64::from(id.0)).to_be_bytes()
}

pub fn entries(section: &Section) -> impl Iterator<Item = (u64, Id)> {
    section.as_chunks().0.iter().map(read)
}

fn read(entry: &[u8; 8]) -> (u64, Id) {
    let bits = u64::from_be_bytes(*entry);
    (bits >> 24, Id(bits as u32 & NOWHERE.0))
}

impl Regions {
    /// The region that has this code in a system. It is an error if the pack lacks that system.
    pub fn find_in(&self, system: CodeSystem, code: &str) -> Result<Option<Id>> {
        let (table, name) = match system {
            CodeSystem::Official => return Ok(self.find(code)),
            CodeSystem::Former => (&self.former_codes, "former"),
            CodeSystem::Bps => (&self.bps_codes, "BPS"),
        };
        let missing = || {
            Error::Unavailable(format!("the pack has no {name} codes; `alamat update --upgrade` adds them"))
        };
        let entries = table.as_ref().ok_or_else(missing)?.as_chunks().0;
        let Some(number) = number(code) else { return Ok(None) };
        Ok(match entries.binary_search_by_key(&number, |entry| read(entry).0) {
            Ok(at) => Some(read(&entries[at]).1).filter(|&id| id != NOWHERE),
            Err(_) if system == CodeSystem::Former => self.find(code),
            Err(_) => None,
        })
    }
}

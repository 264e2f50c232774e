//! The full words that a cut-off one can become, and how words of each length get cut.

use smallvec::SmallVec;
use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    little_endian::{F32, U32},
};

use crate::{Error, Result, pack::Section, sort};

pub const WORDS: &str = "repair.words";

/// Words have fewer bytes than this.
pub const LENGTHS: usize = 20;

/// After it come the words of each length in turn, sorted, each followed by its [`level`].
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// By typed and then by full length: the probability of that cut, given that there is one.
    pub channel: [[F32; LENGTHS]; LENGTHS],
    /// How many words have each length.
    pub counts: [U32; LENGTHS],
}

/// A count on a logarithmic scale, in a byte.
pub fn level(count: f32) -> u8 {
    (count.ln_1p() * LEVELS_PER_NAT).round() as u8
}

pub const LEVELS_PER_NAT: f32 = 16.0;

pub struct Vocabulary {
    /// By typed length: the full lengths with the log-probability of the cut, the likeliest first.
    channel: Vec<Vec<(usize, f32)>>,
    /// The words of each length, and their count.
    by_length: Vec<(Section, usize)>,
    /// The most steps of a binary search among them.
    steps: u32,
}

impl Vocabulary {
    pub fn read(section: &Section) -> Result<Self> {
        let malformed = || Error::damaged("the repair words are cut short");
        let (header, _) = Header::ref_from_prefix(section).map_err(|_| malformed())?;
        let (mut by_length, mut start) = (Vec::new(), size_of::<Header>());
        for (length, count) in header.counts.iter().enumerate() {
            let end = start.saturating_add((count.get() as usize).saturating_mul(length + 1));
            by_length.push((section.slice(start..end).ok_or_else(malformed)?, count.get() as usize));
            start = end;
        }
        let mut channel = Vec::new();
        for (typed, row) in header.channel.iter().enumerate() {
            let mut cuts: Vec<_> = (typed + 1..LENGTHS).map(|full| (full, row[full].get().ln())).collect();
            cuts.retain(|(_, likelihood)| likelihood.is_finite());
            sort::by_key(&mut cuts, |(_, likelihood)| sort::highest_first(*likelihood));
            channel.push(cuts);
        }
        let steps = u32::BITS - header.counts.iter().fold(0, |all, count| all | count.get()).leading_zeros();
        Ok(Self { channel, by_length, steps })
    }

    /// The lengths that a word typed with this many bytes may have had.
    pub fn cuts(&self, typed: usize) -> &[(usize, f32)] {
        self.channel.get(typed).map_or(&[], Vec::as_slice)
    }

    /// Calls `found` with each word of these lengths that starts with `typed`, and with its level.
    pub fn starting_with<'a>(&'a self, typed: &[u8], lengths: &[usize], mut found: impl FnMut(&'a [u8], u8)) {
        let mask = !(u32::MAX.checked_shr(8 * typed.len().min(4) as u32).unwrap_or(0));
        let wanted = first_bytes(typed);
        let mut searches = SmallVec::<[Search; LENGTHS]>::new();
        for &length in lengths {
            let (records, size) =
                self.by_length.get(length).map_or((&[][..], 0), |(words, count)| (words, *count));
            searches.push(Search { records, width: length + 1, low: 0, size });
        }
        // The binary searches go in step, so that their waits for memory overlap.
        for _ in 0..self.steps {
            for Search { records, width, low, size } in &mut searches {
                let is_before = first_bytes(&records[(*low + *size / 2) * *width..]) & mask < wanted;
                *low += usize::from(is_before) * size.div_ceil(2);
                *size /= 2;
            }
        }
        for &Search { records, width, low, .. } in &searches {
            let mut rest = &records[low * width..];
            while let Some(record) = rest.split_off(..width) {
                if first_bytes(record) & mask != wanted {
                    break;
                }
                if record.iter().zip(typed).skip(4).all(|(own, typed)| own == typed) {
                    found(&record[..width - 1], record[width - 1]);
                }
            }
        }
    }
}

/// A binary search among the words of one length. The first that is wanted is one of `size` from `low`.
struct Search<'a> {
    records: &'a [u8],
    width: usize,
    low: usize,
    size: usize,
}

/// The first four bytes as one number, which a search compares without a branch.
fn first_bytes(word: &[u8]) -> u32 {
    match word.first_chunk() {
        Some(first) => u32::from_be_bytes(*first),
        None => u32::from_be_bytes(std::array::from_fn(|at| word.get(at).copied().unwrap_or(0))),
    }
}

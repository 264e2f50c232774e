//! The full words that a cut-off one can become, and how words of each length get cut.

use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout,
    little_endian::{F32, U32},
};

use crate::{Error, Result, pack::Section};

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
    by_length: Vec<Section>,
}

impl Vocabulary {
    pub fn read(section: &Section) -> Result<Self> {
        let malformed = || Error::damaged("the repair words are cut short");
        let (header, _) = Header::ref_from_prefix(section).map_err(|_| malformed())?;
        let mut end = size_of::<Header>();
        let by_length = header.counts.iter().enumerate().map(|(length, count)| {
            let start = end;
            end = start.saturating_add((count.get() as usize).saturating_mul(length + 1));
            section.slice(start..end).ok_or_else(malformed)
        });
        let channel = header.channel.iter().enumerate().map(|(typed, row)| {
            let mut cuts: Vec<_> = (typed + 1..LENGTHS).map(|full| (full, row[full].get().ln())).collect();
            cuts.retain(|(_, likelihood)| likelihood.is_finite());
            cuts.sort_by(|a, b| b.1.total_cmp(&a.1));
            cuts
        });
        Ok(Self { by_length: by_length.collect::<Result<_>>()?, channel: channel.collect() })
    }

    /// The lengths that a word typed with this many bytes may have had.
    pub fn cuts(&self, typed: usize) -> &[(usize, f32)] {
        self.channel.get(typed).map_or(&[], Vec::as_slice)
    }

    /// The words of one length that start with `typed`, with their levels.
    pub fn starting_with(&self, typed: &[u8], length: usize) -> impl Iterator<Item = (&[u8], u8)> {
        let (records, width) = (self.by_length.get(length).map_or(&[][..], |records| records), length + 1);
        // A search by the first bytes, as one number, needs no branches.
        let mask = !(u32::MAX.checked_shr(8 * typed.len().min(4) as u32).unwrap_or(0));
        let number = move |bytes: &[u8]| match bytes.first_chunk() {
            Some(first) => u32::from_be_bytes(*first) & mask,
            None => u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))) & mask,
        };
        let wanted = number(typed);
        let (mut low, mut size) = (0, records.len() / width);
        while size > 0 {
            let is_before = number(&records[(low + size / 2) * width..]) < wanted;
            (low, size) = (low + usize::from(is_before) * size.div_ceil(2), size / 2);
        }
        let alike =
            records[low * width..].chunks_exact(width).take_while(move |record| number(record) == wanted);
        let starts_so =
            move |record: &&[u8]| record.iter().zip(typed).skip(4).all(|(own, typed)| own == typed);
        alike.filter(starts_so).map(move |record| (&record[..length], record[length]))
    }
}

//! Writes an [`Atlas`] as the sections that `tree` and `names` read.

use std::{collections::BTreeMap, fmt::Write as _};

use alamat_parser::{
    region::{
        ALIASES, Id, Level, couriers,
        fuzzy::letters,
        mentions::Readings,
        names::{self, Key, Names},
        other_codes, priors,
        tree::{self, Branch, Record, Tree},
        usage, vocabulary,
    },
    text::Words,
};
use anyhow::{Context, Result, ensure};
use zerocopy::IntoBytes;

use super::{Atlas, evidence, spellings::Speller};
use crate::PackWriter;

/// The sections that a pack has only if there is something to put in them.
const OPTIONAL: [&str; 5] =
    [usage::SECTION, priors::SECTION, couriers::SECTION, other_codes::FORMER, other_codes::BPS];

impl Atlas {
    pub fn write(&self, pack: &mut PackWriter) -> Result<()> {
        let ids = self.write_tree(pack)?;
        self.write_names(&ids, pack);
        let mut aliases = String::new();
        for (code, place) in &self.places {
            for alias in &place.aliases {
                writeln!(aliases, "{}\t{alias}", self.dotted(code))?;
            }
        }
        pack.set(ALIASES, aliases);
        pack.set_json(vocabulary::SECTION, &self.vocabulary);
        pack.sections.retain(|name, _| !OPTIONAL.contains(&name.as_str()));
        self.write_other_codes(&ids, pack);
        self.write_couriers(&ids, pack);
        self.write_evidence(&ids, pack)
    }

    /// Returns each region's id.
    fn write_tree(&self, pack: &mut PackWriter) -> Result<Vec<Id>> {
        let texts = self.places.values().map(|place| match &place.external_id {
            Some(id) => format!("{}\t{id}", place.name).into_bytes(),
            None => place.name.clone().into_bytes(),
        });
        let mut texts: Vec<_> = texts.collect();
        pack.set(tree::SYMBOLS, compress(&mut texts));
        let (mut branches, mut records, mut ids) = (Vec::new(), Vec::new(), Vec::<Id>::new());
        let (mut ancestors, mut previous) = ([0; 3], [0; 4]);
        for ((code, place), text) in self.places.iter().zip(texts) {
            let level = code.level();
            if let Some(last) = ids.last().filter(|_| level == Level::Village) {
                ensure!(
                    last.0 & 0xff < 0xff,
                    "the district of {} has more than 255 villages",
                    self.dotted(code)
                );
                ids.push(Id(last.0 + 1));
            } else {
                let index = branches.len();
                let end = index + self.inside(code).filter(|(code, _)| code.level() < Level::Village).count();
                let title = self.vocabulary.split_title(&place.name).0.filter(|_| level == Level::Regency);
                ancestors[level as usize] = index as u16;
                branches.push(Branch {
                    records: (records.len() as u32).into(),
                    parent: ancestors[(level as usize).saturating_sub(1)].into(),
                    end: u16::try_from(end).context("there are more than 65,535 districts")?.into(),
                    level: level as u8,
                    title: title.map_or(0, |title| title as u8 + 1),
                });
                ids.push(Id((index as u32) << 8));
                previous = [0; 4];
            }
            let villages = self.inside(code).filter(|(code, _)| code.level() == Level::Village);
            let postcode = villages.map(|(_, village)| village.postcode).reduce(|a, b| a.filter(|_| a == b));
            let [latitude, longitude] = place.centre.unwrap_or_default();
            let numbers = [code.0[level as usize], postcode.flatten().unwrap_or(0), latitude, longitude];
            write_record(std::array::from_fn(|at| numbers[at] - previous[at]), &text, &mut records);
            previous = numbers;
        }
        pack.set(tree::BRANCHES, branches.as_bytes());
        pack.set(tree::RECORDS, records);
        Ok(ids)
    }

    fn write_names(&self, ids: &[Id], pack: &mut PackWriter) {
        let (short_forms, speller) = (self.vocabulary.short_forms(), Speller::new(self));
        let mut keys = Vec::new();
        for ((code, place), &id) in self.places.iter().zip(ids) {
            for (name, is_loose) in speller.spellings(code) {
                let words = Words::split(&name);
                let readings = Readings::of(&words, 0..words.len(), &short_forms);
                // One word is a name in its own right: the alias `Bkt` is not every `Bukit`.
                let count = if words.len() == 1 { 1 } else { usize::MAX };
                keys.extend(readings.keys().iter().take(count).map(|key| (key.place(), id, is_loose)));
            }
            if !id.is_village() {
                keys.extend(
                    Key::of_consonants(&letters(self.bare_name(code))).map(|key| (key.place(), id, false)),
                );
            }
            if let Some(postcode) = place.postcode {
                keys.push((
                    Key::POSTCODE.then(self.vocabulary.postcode(postcode)).place(),
                    id.branch(),
                    false,
                ));
            }
        }
        pack.set(names::SECTION, Names::build(keys));
    }

    fn write_other_codes(&self, ids: &[Id], pack: &mut PackWriter) {
        let (mut former, mut bps) = (BTreeMap::new(), BTreeMap::new());
        for ((code, place), &id) in self.places.iter().zip(ids) {
            bps.extend(place.bps_codes.iter().map(|&number| (number, id)));
            if let Some(own) =
                other_codes::number(&self.dotted(code)).filter(|&own| place.former_code != Some(own))
            {
                former.entry(own).or_insert(other_codes::NOWHERE);
                former.extend(place.former_code.map(|number| (number, id)));
            }
        }
        let has_former = self.places.values().any(|place| place.former_code.is_some());
        for (name, is_known, codes) in
            [(other_codes::BPS, !bps.is_empty(), bps), (other_codes::FORMER, has_former, former)]
        {
            if is_known {
                pack.set(
                    name,
                    Vec::from_iter(codes.into_iter().flat_map(|(number, id)| other_codes::entry(number, id))),
                );
            }
        }
    }

    fn write_couriers(&self, ids: &[Id], pack: &mut PackWriter) {
        let mut regions = Vec::new();
        for (place, &id) in self.places.values().zip(ids).filter(|(place, _)| !place.couriers.is_empty()) {
            let lines: Vec<String> =
                place.couriers.iter().map(|(courier, own)| format!("{courier}\t{own}")).collect();
            regions.push((id, lines.join("\n")));
        }
        if !regions.is_empty() {
            pack.set(couriers::SECTION, couriers::build(&regions));
        }
    }

    fn write_evidence(&self, ids: &[Id], pack: &mut PackWriter) -> Result<()> {
        let mut sizes = BTreeMap::new();
        let mut uses = Vec::from_iter(self.strays.iter().map(|&(key, counts)| (key, usage::STRAYS, counts)));
        for (place, &id) in self.places.values().zip(ids) {
            sizes.extend(place.share.map(|share| (id, share)));
            uses.extend(place.phrases.iter().map(|&(key, counts)| (key, id, counts)));
        }
        if !uses.is_empty() {
            evidence::write_usage(&uses, pack);
        }
        if !sizes.is_empty() {
            evidence::write_priors(&Tree::open(&pack.to_pack()?)?, &sizes, pack);
        }
        Ok(())
    }
}

/// Appends a record, given the steps of its number, postcode, latitude and longitude.
fn write_record(steps: [i32; 4], text: &[u8], records: &mut Vec<u8>) {
    let is_stored = [steps[0] != 1, steps[1] != 0, true, true];
    let flags = i32::from(is_stored[0]) * Record::HAS_NUMBER + i32::from(is_stored[1]) * Record::HAS_POSTCODE;
    let stored = steps.into_iter().zip(is_stored).filter(|(_, is_stored)| *is_stored);
    let zigzags = stored.map(|(step, _)| (step << 1) ^ (step >> 31));
    for mut number in [((text.len() as i32) << 2) + flags].into_iter().chain(zigzags) {
        while number >= 0x80 {
            records.push(number as u8 | 0x80);
            number >>= 7;
        }
        records.push(number as u8);
    }
    records.extend(text);
}

/// Byte-pair encoding: gives each byte that no text holds to the commonest pair of symbols.
/// Returns the table of symbols.
fn compress(texts: &mut [Vec<u8>]) -> Vec<u8> {
    let mut symbols = vec![Vec::new(); 256];
    texts.iter().flatten().for_each(|&byte| symbols[usize::from(byte)].resize(1, byte));
    for free in 0..symbols.len() {
        if !symbols[free].is_empty() {
            continue;
        }
        let mut counts = vec![0_u32; 1 << 16];
        for text in &*texts {
            text.windows(2).for_each(|pair| counts[usize::from(pair[0]) << 8 | usize::from(pair[1])] += 1);
        }
        let fits =
            |&pair: &usize| counts[pair] > 1 && symbols[pair >> 8].len() + symbols[pair & 0xff].len() < 8;
        let Some(best) = (0..counts.len()).filter(fits).max_by_key(|&pair| counts[pair]) else { break };
        symbols[free] = [&symbols[best >> 8][..], &symbols[best & 0xff]].concat();
        for text in &mut *texts {
            while let Some(at) = text.windows(2).position(|pair| pair == (best as u16).to_be_bytes()) {
                text[at] = free as u8;
                text.remove(at + 1);
            }
        }
    }
    let padded = |symbol: &Vec<u8>| [&symbol[..], &[0; 7][symbol.len()..], &[symbol.len() as u8]].concat();
    symbols.iter().flat_map(padded).collect()
}

//! Writes what real addresses teach of the regions: how likely each is, and which phrases it uses.

use std::collections::BTreeMap;

use alamat_parser::region::{
    Id, Level,
    names::{Names, Place},
    priors,
    tree::Tree,
    usage,
};

use crate::PackWriter;

/// A phrase's place in the table, the regency that uses it (or `usage::STRAYS`), and its packed counts.
pub type Use = (Place, Id, u8);

pub fn write_usage(uses: &[Use], pack: &mut PackWriter) {
    let entries = uses.iter().map(|&(place, id, counts)| (place, Id(id.0 | u32::from(counts)), false));
    pack.set(usage::SECTION, Names::build(entries.collect()));
}

/// From the sizes of the districts, in any unit. One without a size is taken for half an average one.
pub fn write_priors(tree: &Tree, sizes: &BTreeMap<Id, f32>, pack: &mut PackWriter) {
    let usual = sizes.values().sum::<f32>() / sizes.len() as f32 / 2.0;
    let mut totals = BTreeMap::<Id, f32>::new();
    let mut all = 0.0;
    for district in tree.branches(tree.extent(None)).filter(|&id| tree.level(id) == Level::District) {
        let size = sizes.get(&district).copied().unwrap_or(usual);
        all += size;
        for id in tree.lineage(district) {
            *totals.entry(id).or_default() += size;
        }
    }
    let mut bytes = Vec::new();
    for id in tree.branches(tree.extent(None)) {
        let share = totals.get(&id).unwrap_or(&usual) / all;
        let villages = tree.records(id).skip(1).count().max(1);
        bytes.extend(
            [share, share / villages as f32].map(|share| (-share.ln() * priors::STEPS).round() as u8),
        );
    }
    pack.set(priors::SECTION, bytes);
}

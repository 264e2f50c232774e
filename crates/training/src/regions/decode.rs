//! Reads a pack's region sections back into an [`Atlas`].

use std::collections::BTreeMap;

use alamat_parser::{
    Pack,
    region::{Code, Id, Level, Regions, names::Names, other_codes, priors, tree::Text, usage},
};
use anyhow::{Context, Result};

use super::{Atlas, Place};

impl Atlas {
    pub fn of(pack: &Pack) -> Result<Self> {
        let regions = Regions::open(pack)?;
        let regions =
            regions.with_context(|| format!("the pack `{}` has no regions to update", pack.manifest.name))?;
        let mut atlas = Self { vocabulary: regions.vocabulary.clone(), ..Self::default() };
        let codes = atlas.read_tree(&regions, pack.get(priors::SECTION).is_some());
        for (code, alias) in regions.aliases() {
            if let Some(place) =
                regions.vocabulary.code_digits.parse(code).and_then(|code| atlas.places.get_mut(&code))
            {
                place.aliases.insert(alias.to_owned());
            }
        }
        for (key, entry) in pack.get(usage::SECTION).map(Names::new).iter().flat_map(Names::places) {
            let counted = (key, entry.id().0 as u8);
            match codes.get(&entry.id().branch()) {
                Some(code) => atlas.place(code).phrases.push(counted),
                None => atlas.strays.push(counted),
            }
        }
        for (number, id) in pack.get(other_codes::BPS).iter().flat_map(other_codes::entries) {
            if let Some(code) = codes.get(&id) {
                atlas.place(code).bps_codes.push(number);
            }
        }
        if let Some(section) = pack.get(other_codes::FORMER) {
            atlas.read_former_codes(&other_codes::entries(&section).collect(), &codes);
        }
        Ok(atlas)
    }

    /// Returns each region's code.
    fn read_tree(&mut self, regions: &Regions, has_priors: bool) -> BTreeMap<Id, Code> {
        let (tree, mut code, mut buffer) = (&regions.tree, Code::default(), Text::default());
        let mut codes = BTreeMap::new();
        for (id, record) in tree.all(tree.extent(None)) {
            code.0.truncate(tree.level(id) as usize);
            code.0.push(record.number);
            let (name, external_id) = tree.text(record, &mut buffer);
            let place = Place {
                name: name.to_owned(),
                postcode: Some(record.postcode).filter(|&postcode| postcode != 0 && id.is_village()),
                centre: Some(record.centre).filter(|&centre| centre != [0; 2]),
                external_id: external_id.map(str::to_owned),
                couriers: regions
                    .own_couriers(id)
                    .map(|(courier, id)| (courier.to_owned(), id.to_owned()))
                    .collect(),
                share: (has_priors && tree.level(id) == Level::District).then(|| regions.prior(id).exp()),
                ..Place::default()
            };
            self.places.insert(code.clone(), place);
            codes.insert(id, code.clone());
        }
        codes
    }

    /// A region had today's code, unless that one is among the `changed`.
    fn read_former_codes(&mut self, changed: &BTreeMap<u64, Id>, codes: &BTreeMap<Id, Code>) {
        for code in codes.values() {
            let own = other_codes::number(&self.dotted(code));
            self.place(code).former_code = own.filter(|own| !changed.contains_key(own));
        }
        for (&number, id) in changed {
            if let Some(code) = codes.get(id) {
                self.place(code).former_code = Some(number);
            }
        }
    }
}

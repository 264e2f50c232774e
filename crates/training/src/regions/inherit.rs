//! The other names of a region that follow from its own, or from an older list.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::{
    region::{Code, LOOSE, Level},
    text::fold,
};

use super::{Atlas, Place};

impl Atlas {
    /// Carries over what an older list knew, also to regions that have moved to a new code.
    /// Returns how many are gone.
    pub(super) fn inherit(&mut self, former: BTreeMap<Code, Place>) -> usize {
        let key = |code: &Code, name: &str| fold(self.bare(code, name)).replace(' ', "");
        // A regency may move to any province; a district or a village stays in its regency.
        let home = |code: &Code| code.0.get(..2).filter(|_| code.level() > Level::Regency).map(<[_]>::to_vec);
        let mut newcomers: HashMap<_, Vec<&Code>> = HashMap::new();
        for (code, place) in self.places.iter().filter(|(code, _)| !former.contains_key(code)) {
            newcomers.entry((code.level(), home(code), key(code, &place.name))).or_default().push(code);
        }
        let mut heirs: BTreeMap<&Code, Code> = BTreeMap::new();
        let mut aliases = Vec::new();
        for (code, place) in &former {
            let parent = code.parent().and_then(|parent| heirs.get(&parent).cloned());
            let name = key(code, &place.name);
            let heir = self.places.contains_key(code).then_some(code).or_else(|| {
                let home = home(code).and(parent.as_ref()).map(|parent| parent.0[..2].to_vec());
                let found = newcomers.get(&(code.level(), home, name.clone()))?;
                let stayed = found.iter().find(|heir| heir.parent() == parent);
                stayed.or(found.first().filter(|_| found.len() == 1)).copied()
            });
            let Some(heir) = heir else { continue };
            if key(heir, &self.places[heir].name) != name {
                aliases.push((heir.clone(), self.bare(code, &place.name).to_owned()));
            }
            // People go on writing the district or province that theirs was split from.
            if let (Some(new), Some(old)) = (heir.parent(), code.parent())
                && parent.is_some_and(|parent| parent != new)
            {
                aliases.push((new, format!("{LOOSE}{}", self.bare(&old, &former[&old].name))));
            }
            heirs.insert(code, heir.clone());
        }
        let gone = former.len() - heirs.len();
        for (code, heir) in heirs {
            let known = former[code].clone();
            self.places.entry(heir).and_modify(|place| *place = Place { name: place.name.clone(), ..known });
        }
        for (code, alias) in aliases {
            self.places.entry(code).or_default().aliases.insert(alias);
        }
        gone
    }
}

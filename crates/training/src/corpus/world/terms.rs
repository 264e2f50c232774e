//! libpostal's dictionaries: the words for streets, units, floors and the like, by language.

use std::{collections::HashMap, path::Path};

use alamat_tables as table;
use anyhow::Result;

/// By language and kind. A term is its spellings, the one in full first.
pub struct Terms(HashMap<(String, String), Vec<Vec<String>>>);

impl Terms {
    pub const UNITS: &str = "unit_types_numbered";

    pub fn read(path: &Path, skipped: &[String]) -> Result<Self> {
        let mut terms: HashMap<_, Vec<_>> = HashMap::new();
        let rows = table::columns(path, &Default::default(), ["language", "kind", "spellings"])?;
        for (_, [language, kind, spellings]) in rows {
            let spellings =
                spellings.split('|').map(str::trim).filter(|one| one.starts_with(char::is_alphabetic));
            let spellings: Vec<_> = spellings.map(str::to_owned).collect();
            if spellings.first().is_some_and(|full| !skipped.contains(full)) {
                terms.entry((language, kind)).or_default().push(spellings);
            }
        }
        Ok(Self(terms))
    }

    pub fn of(&self, language: &str, kind: &str) -> &[Vec<String>] {
        self.0.get(&(language.to_owned(), kind.to_owned())).map_or(&[], Vec::as_slice)
    }
}

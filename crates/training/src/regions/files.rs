//! Reads the files that describe regions into an [`Atlas`].

use std::{collections::BTreeMap, path::Path};

use alamat_parser::region::{Code, Level, tree::STEPS_PER_DEGREE};
use alamat_tables::{Dialect, Table, located};
use anyhow::{Context, Result, bail, ensure};

use super::{Atlas, Place};

impl Atlas {
    pub fn set_vocabulary(&mut self, path: &Path) -> Result<()> {
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(path)?)?);
        self.vocabulary = read().with_context(|| path.display().to_string())?;
        Ok(())
    }

    /// Replaces the list. What was known of a region that is still in it is kept.
    /// Returns how many regions are gone.
    pub fn set_list(&mut self, path: &Path) -> Result<usize> {
        let mut places = BTreeMap::new();
        read_rows(path, &self.dialect, |code, cells| {
            let place = Place { name: cell(cells, 0, "name")?.to_owned(), ..Place::default() };
            ensure!(places.insert(code.clone(), place).is_none(), "the code {code:?} is there twice");
            Ok(())
        })?;
        for code in places.keys() {
            if let Some(parent) = code.parent().filter(|parent| !places.contains_key(parent)) {
                bail!("{}: it has {code:?} but not {parent:?}; a list must hold every level", path.display());
            }
        }
        let former = std::mem::replace(&mut self.places, places);
        Ok(self.inherit(former))
    }

    pub fn set_postcodes(&mut self, path: &Path) -> Result<()> {
        self.read_known(path, |code, place, cells| {
            let text = cell(cells, 0, "postcode")?;
            ensure!(code.level() == Level::Village, "{code:?} is not a village's code");
            let postcode = text.parse().ok().filter(|&number| text.len() == 5 && number > 0);
            place.postcode = Some(postcode.with_context(|| format!("{text:?} is not a postcode"))?);
            Ok(())
        })
    }

    /// Lists of centres lag behind the list of regions, so codes that it lacks are passed over.
    pub fn set_centres(&mut self, path: &Path) -> Result<()> {
        read_rows(path, &self.dialect, |code, cells| {
            let steps = |index, name, limit| {
                let text = cell(cells, index, name)?;
                let degrees = text.parse().ok().filter(|degrees: &f64| degrees.abs() <= limit);
                let degrees = degrees.with_context(|| format!("{text:?} is not a {name}"))?;
                anyhow::Ok((degrees * STEPS_PER_DEGREE).round() as i32)
            };
            if let Some(place) = self.places.get_mut(&code) {
                place.centre = Some([steps(0, "latitude", 90.0)?, steps(1, "longitude", 180.0)?]);
            }
            Ok(())
        })?;
        self.mend_centres();
        Ok(())
    }

    pub fn add_aliases(&mut self, path: &Path) -> Result<()> {
        self.read_known(path, |_, place, cells| {
            cell(cells, 0, "alias")?;
            place.aliases.extend(cells.iter().filter(|alias| !alias.is_empty()).cloned());
            Ok(())
        })
    }

    pub fn set_external_ids(&mut self, path: &Path) -> Result<()> {
        let mut seen = BTreeMap::new();
        self.read_known(path, |code, place, cells| {
            let id = cell(cells, 0, "id")?;
            let first = seen.entry(code.clone()).or_insert_with(|| id.to_owned());
            ensure!(first == id, "{code:?} already has the id {first:?}");
            place.external_id = Some(id.to_owned());
            Ok(())
        })
    }

    fn read_known(
        &mut self,
        path: &Path,
        mut each: impl FnMut(&Code, &mut Place, &[String]) -> Result<()>,
    ) -> Result<()> {
        read_rows(path, &self.dialect, |code, cells| {
            let place =
                self.places.get_mut(&code).with_context(|| format!("no region has the code {code:?}"))?;
            each(&code, place, cells)
        })
    }
}

/// Calls `each` with the code and the other cells of every row. Columns count by their place,
/// since lists name them in any language, and a file may do without a header.
fn read_rows(
    path: &Path,
    dialect: &Dialect,
    mut each: impl FnMut(Code, &[String]) -> Result<()>,
) -> Result<()> {
    let mut table = Table::open(path, dialect, &["code"])?;
    let name = table.name.clone();
    let tidy = |cell: &str| cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut count = 0;
    let mut read = |line, cells: Vec<String>| {
        count += 1;
        let code = alamat_parser::region::CodeShape::FORMAT_1
            .parse(&cells[0])
            .with_context(|| format!("{:?} is not a region's code, such as 31.74", cells[0]));
        code.and_then(|code| each(code, &cells[1..])).map_err(|cause| located(&name, line, cause))
    };
    if table.header.first().is_some_and(|first| first.starts_with(|c: char| c.is_ascii_digit())) {
        read(1, table.header.iter().map(|cell| tidy(cell)).collect())?;
    }
    while let Some(row) = table.next().transpose()? {
        let row = table.check(row)?;
        read(row.line, row.cells().map(tidy).collect())?;
    }
    ensure!(count > 0, "{name}: it has no rows");
    Ok(())
}

fn cell<'a>(cells: &'a [String], index: usize, name: &str) -> Result<&'a str> {
    let cell = cells.get(index).filter(|cell| !cell.is_empty());
    cell.map(String::as_str).with_context(|| format!("it has no {name}"))
}

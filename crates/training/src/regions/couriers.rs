//! Imports a courier's area table, whose rows name their regions rather than give their codes.

use std::{collections::BTreeMap, path::Path};

use alamat_parser::{Address, Fields, Parser, ProblemKind, Region, region::Level, text::fold};
use alamat_tables::{ColumnNames, Field};
use anyhow::{Context, Result, bail, ensure};

use super::{
    Atlas,
    sheet::{Line, Report, Sheet},
};

/// The fields that name a region, from the province down.
const LEVELS: [Field; 4] = [Field::Province, Field::City, Field::District, Field::Village];
/// The words by which a header names the column of ids.
const IDS: &[&str] = &["id", "code"];
/// A row that is matched with less confidence is reported instead.
const SURE: f32 = 0.8;

/// Which columns hold what.
struct Layout {
    id: usize,
    /// By level.
    names: [Option<usize>; 4],
    postcode: Option<usize>,
    others: Vec<usize>,
}

impl Atlas {
    /// Replaces a courier's ids. `parser` must have this atlas's regions.
    pub fn set_courier(
        &mut self,
        courier: &str,
        path: &Path,
        parser: &Parser,
        columns: &ColumnNames,
    ) -> Result<Report> {
        let is_header = |cells: &[String]| cells.iter().any(|cell| level_of(columns, cell).is_some());
        let mut sheet = Sheet::read(path, &self.dialect, false, |cells| {
            cells.iter().filter(|cell| !cell.is_empty()).count() > 1 && !is_header(cells)
        })?;
        let layout = Layout::of(&sheet, columns).with_context(|| std::mem::take(&mut sheet.report.file))?;
        let mut ids = BTreeMap::new();
        let report = sheet.apply(|line| {
            let id = line.cell(layout.id, "id")?;
            let (fields, level) = self.fields(&layout, line)?;
            let address = parser.parse_fields(&fields)?;
            let region = match matched(&address, level) {
                Ok(region) => region,
                Err(cause) => return Ok(Some(cause)),
            };
            let mut code =
                self.vocabulary.code_digits.parse(&region.code).context("a region's code is malformed")?;
            code.0.truncate(level as usize + 1);
            let (first, known) = ids.entry(code.clone()).or_insert((line.number, id.to_owned()));
            Ok((known != id)
                .then(|| format!("line {first} already gave {} the id {known:?}", self.dotted(&code))))
        });
        for (code, place) in &mut self.places {
            place.couriers.remove(courier);
            place.couriers.extend(ids.remove(code).map(|(_, id)| (courier.to_owned(), id)));
        }
        Ok(report)
    }

    /// A row's names, and the level of the deepest.
    fn fields(&self, layout: &Layout, line: &Line) -> Result<(Fields, Level)> {
        let [province, mut city, district, village] =
            layout.names.map(|column| Some(line.cell(column?, "").ok()?.to_owned()));
        let deepest = [&province, &city, &district, &village].iter().rposition(|name| name.is_some());
        // Some tables say in a column of its own whether it is a city or a regency.
        let mut others = layout.others.iter().filter_map(|&column| line.cell(column, "").ok());
        let title = others.find(|cell| {
            self.vocabulary.titles.iter().flat_map(|title| &title.forms).any(|form| fold(form) == fold(cell))
        });
        if let (Some(title), Some(name)) =
            (title, city.as_mut().filter(|name| self.vocabulary.split_title(name).0.is_none()))
        {
            name.insert_str(0, &format!("{title} "));
        }
        let mut fields = Fields::default();
        (fields.province, fields.city, fields.district, fields.village) = (province, city, district, village);
        fields.postcode = layout.postcode.and_then(|column| Some(line.cell(column, "").ok()?.to_owned()));
        Ok((fields, Level::ALL[deepest.context("it names no region")?]))
    }
}

impl Layout {
    fn of(sheet: &Sheet, columns: &ColumnNames) -> Result<Self> {
        let (mut names, mut postcode, mut others) = ([None; 4], None, Vec::new());
        for (column, name) in sheet.header.iter().enumerate() {
            match level_of(columns, name) {
                Some(level) if names[level as usize].is_none() => names[level as usize] = Some(column),
                None if columns.meaning(name).field == Some(Field::Postcode) => postcode = Some(column),
                _ => others.push(column),
            }
        }
        ensure!(
            names.iter().any(Option::is_some),
            "it needs a header with a `province`, `city`, `district` or `village` column"
        );
        let id = match (sheet.named(IDS).filter(|column| others.contains(column)), &others[..]) {
            (Some(id), _) | (None, &[id]) => id,
            _ => bail!("it is not clear which column has the courier's ids; head it with `id`"),
        };
        Ok(Self { id, names, postcode, others })
    }
}

/// The level that a column such as `city` or `city_name` names.
fn level_of(columns: &ColumnNames, name: &str) -> Option<Level> {
    let name = fold(name);
    let field = columns.meaning(name.strip_suffix(" name").unwrap_or(&name)).field;
    let plain = ["province", "city", "district", "village"].iter().position(|&own| own == name);
    Some(Level::ALL[plain.or(LEVELS.iter().position(|&own| Some(own) == field))?])
}

/// The row's region, or why there is none that is safe to give its id.
fn matched(address: &Address, level: Level) -> Result<&Region, String> {
    use ProblemKind::*;
    let names = address.text.replace('\n', ", ");
    if let Some(problem) = address
        .problems
        .iter()
        .find(|one| matches!(one.kind, RegionConflict | UnknownRegion | AmbiguousRegion))
    {
        return Err(format!("{names}: {}", problem.message));
    }
    let region = address
        .region
        .as_ref()
        .filter(|region| region.confidence >= SURE && region.code.split('.').count() > level as usize);
    region.ok_or_else(|| format!("{names}: no region is sure to be this one"))
}

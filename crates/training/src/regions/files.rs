//! Reads the tables that are keyed by a region's code into an [`Atlas`].

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Debug,
    path::Path,
};

use alamat_parser::{
    CodeSystem,
    region::{Code, Level, other_codes, tree::STEPS_PER_DEGREE},
};
use anyhow::{Context, Result, bail, ensure};

use super::{
    Atlas, Place,
    sheet::{Line, Report, Sheet},
};

/// The names that a header may give each column. Without them, columns count by their place.
const CODE: &[&str] = &["code"];
const NAME: &[&str] = &["name"];
const POSTCODE: &[&str] = &["postcode", "postalcode", "zip", "zipcode"];
const LATITUDE: &[&str] = &["latitude", "lat"];
const LONGITUDE: &[&str] = &["longitude", "lon", "lng", "long"];
const ID: &[&str] = &["id"];

/// A table with a column of codes.
struct Coded {
    sheet: Sheet,
    codes: Codes,
    /// The other columns.
    rest: Vec<usize>,
}

/// Reads a table's codes in the system that the user named.
struct Codes {
    column: usize,
    system: Option<CodeSystem>,
    /// The regions by their former codes if those are named, and otherwise by their BPS codes.
    others: HashMap<u64, Code>,
}

/// What a file has said of each region so far, and on which line.
struct Said<T>(BTreeMap<Code, (usize, T)>);

impl Atlas {
    pub fn set_vocabulary(&mut self, path: &Path) -> Result<()> {
        let read = || anyhow::Ok(toml::from_str(&std::fs::read_to_string(path)?)?);
        self.vocabulary = read().with_context(|| path.display().to_string())?;
        Ok(())
    }

    /// Replaces the list. What was known of a region that is still in it is kept.
    pub fn set_list(&mut self, path: &Path) -> Result<Report> {
        let table = self.open(path)?;
        let (codes, names) = (table.codes.column, table.column(NAME, 0));
        let mut said = Said::new();
        let mut report = table.sheet.apply(|line| {
            said.record(
                self.official(line.cell(codes, "code")?)?,
                line,
                "name",
                line.cell(names, "name")?.to_owned(),
            )
        });
        for (code, (line, _)) in &said.0 {
            if let Some(parent) = code.parent().filter(|parent| !said.0.contains_key(parent)) {
                let (code, parent) = (self.dotted(code), self.dotted(&parent));
                report
                    .refused
                    .push((*line, format!("it has {code} but not {parent}; a list must hold every level")));
                report.applied -= 1;
            }
        }
        if report.refused.is_empty() {
            let places =
                said.0.into_iter().map(|(code, (_, name))| (code, Place { name, ..Place::default() }));
            let former = std::mem::replace(&mut self.places, places.collect());
            self.inherit(former);
        }
        Ok(report)
    }

    pub fn set_postcodes(&mut self, path: &Path) -> Result<Report> {
        let table = self.open(path)?;
        let (column, mut said) = (table.column(POSTCODE, 0), Said::new());
        let report = table.sheet.apply(|line| {
            let (code, text) = (table.codes.known(self, line)?, line.cell(column, "postcode")?);
            ensure!(code.level() == Level::Village, "{} is not a village's code", self.dotted(&code));
            let postcode =
                text.parse().ok().filter(|&number| number > 0 && self.vocabulary.postcode(number) == text);
            said.record(
                code,
                line,
                "postcode",
                postcode.with_context(|| format!("{text:?} is not a postcode"))?,
            )
        });
        for (code, (_, postcode)) in said.0 {
            self.place(&code).postcode = Some(postcode);
        }
        Ok(report)
    }

    /// Lists of centres lag behind the list of regions and have outliers, so such rows are only skipped.
    pub fn set_centres(&mut self, path: &Path) -> Result<Report> {
        let table = self.open(path)?;
        let (north, east) = (table.column(LATITUDE, 0), table.column(LONGITUDE, 1));
        let mut said = Said::new();
        let mut report = table.sheet.apply(|line| {
            let centre = [degrees(line, north, "latitude", 90.0)?, degrees(line, east, "longitude", 180.0)?];
            match table.codes.find(self, line)? {
                Some(code) => said.record(code, line, "centre", centre),
                None => Ok(Some(table.codes.unknown(line))),
            }
        });
        let centres = said.0.iter().map(|(code, (_, centre))| {
            (code.clone(), centre.map(|degrees| (degrees * STEPS_PER_DEGREE).round() as i32))
        });
        for code in self.move_centres(centres.collect()) {
            let cause = format!("the centre of {} lies far from the villages around it", self.dotted(&code));
            report.skipped.push((said.0[&code].0, cause));
            report.applied -= 1;
        }
        Ok(report)
    }

    pub fn add_aliases(&mut self, path: &Path) -> Result<Report> {
        let table = self.open_with(path, true)?;
        Ok(table.sheet.apply(|line| {
            let code = table.codes.known(self, line)?;
            let aliases: Vec<&str> =
                table.rest.iter().filter_map(|&column| line.cell(column, "alias").ok()).collect();
            ensure!(!aliases.is_empty(), "it has no alias");
            if let Some(blank) = aliases.iter().find(|alias| !alias.contains(char::is_alphanumeric)) {
                bail!("the alias {blank:?} has no letter or digit");
            }
            self.place(&code).aliases.extend(aliases.into_iter().map(str::to_owned));
            Ok(None)
        }))
    }

    pub fn set_external_ids(&mut self, path: &Path) -> Result<Report> {
        let table = self.open(path)?;
        // Any text can be an id, so among several columns only a name tells which is meant.
        let Some(column) = table.named(ID).or((table.rest.len() <= 1).then(|| table.column(ID, 0))) else {
            bail!(
                "{}: it has several columns besides the code; head the one to use with `id`",
                table.sheet.report.file
            );
        };
        let mut said = Said::new();
        let report = table.sheet.apply(|line| {
            said.record(table.codes.known(self, line)?, line, "id", line.cell(column, "id")?.to_owned())
        });
        for (code, (_, id)) in said.0 {
            self.place(&code).external_id = Some(id);
        }
        Ok(report)
    }

    /// The columns are `code`, which is the official one, and `bps_code`.
    pub fn set_bps_codes(&mut self, path: &Path) -> Result<Report> {
        let table = self.open(path)?;
        let column = table.column(&["bpscode", "bps"], 0);
        let mut owners = BTreeMap::new();
        let report = table.sheet.apply(|line| {
            let text = line.cell(column, "BPS code")?;
            let number = other_codes::number(text).with_context(|| format!("{text:?} is not a BPS code"))?;
            let code =
                line.cell(table.codes.column, "code").ok().map(|code| self.official(code)).transpose()?;
            let Some(code) = code.filter(|code| self.places.contains_key(code)) else {
                return Ok(Some(format!("no region of the list goes with the BPS code {text}")));
            };
            ensure!(
                *owners.entry(number).or_insert(code.clone()) == code,
                "the BPS code {text} is there twice"
            );
            Ok(None)
        });
        for place in self.places.values_mut() {
            place.bps_codes.clear();
        }
        for (number, code) in owners {
            self.place(&code).bps_codes.push(number);
        }
        Ok(report)
    }

    fn open(&self, path: &Path) -> Result<Coded> {
        self.open_with(path, false)
    }

    fn open_with(&self, path: &Path, is_ragged: bool) -> Result<Coded> {
        // A row with a mistyped code is data too, and is refused rather than taken for a header.
        let is_data = |cells: &[String]| {
            cells.iter().any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
        };
        let sheet = Sheet::read(path, &self.dialect, is_ragged, is_data)?;
        let mut rest = sheet.filled();
        let holds_codes = |&column: &usize| {
            sheet
                .lines
                .iter()
                .take(1)
                .any(|line| line.cell(column, "").is_ok_and(|cell| self.official(cell).is_ok()))
        };
        let named = sheet
            .named(CODE)
            .filter(|column| holds_codes(column) || alamat_tables::key(&sheet.header[*column]) == CODE[0]);
        let column = named
            .or(rest.iter().copied().find(holds_codes).filter(|_| self.code_system != Some(CodeSystem::Bps)))
            .unwrap_or(0);
        rest.retain(|&other| other != column);
        let mut others = HashMap::new();
        for (code, place) in &self.places {
            let numbers = match self.code_system {
                Some(CodeSystem::Former) => place.former_code.as_slice(),
                _ => &place.bps_codes,
            };
            others.extend(numbers.iter().map(|&number| (number, code.clone())));
        }
        if others.is_empty() && self.code_system.is_some_and(|system| system != CodeSystem::Official) {
            bail!("the pack has no codes of that system; --upgrade adds them");
        }
        Ok(Coded { sheet, codes: Codes { column, system: self.code_system, others }, rest })
    }

    fn official(&self, text: &str) -> Result<Code> {
        self.vocabulary
            .code_digits
            .parse(text)
            .with_context(|| format!("{text:?} is not a region's code, such as 31.74"))
    }
}

impl Coded {
    fn named(&self, names: &[&str]) -> Option<usize> {
        self.sheet.named(names).filter(|&column| column != self.codes.column)
    }

    /// The column with one of these names, or else the one at this place after the codes.
    fn column(&self, names: &[&str], place: usize) -> usize {
        let mut after = self
            .rest
            .iter()
            .copied()
            .filter(|&column| column > self.codes.column)
            .chain(self.rest.iter().copied().filter(|&column| column < self.codes.column));
        self.named(names).or(after.nth(place)).unwrap_or(usize::MAX)
    }
}

impl Codes {
    fn find(&self, atlas: &Atlas, line: &Line) -> Result<Option<Code>> {
        let text = line.cell(self.column, "code")?;
        let other = other_codes::number(text).and_then(|number| self.others.get(&number));
        if self.system.is_some_and(|system| system != CodeSystem::Official) {
            return Ok(other.cloned());
        }
        let official = atlas.official(text);
        // Only the official list writes dots. Bare digits can be either's.
        if let Some(bps) = other.filter(|_| self.system.is_none() && !text.contains('.'))
            && official.as_ref().ok() != Some(bps)
        {
            let name = &atlas.places[bps].name;
            bail!(
                "{text} is {name} as a BPS code, but not as an official one; say which it is with --code-system"
            );
        }
        Ok(Some(official?).filter(|code| atlas.places.contains_key(code)))
    }

    fn known(&self, atlas: &Atlas, line: &Line) -> Result<Code> {
        self.find(atlas, line)?.with_context(|| self.unknown(line))
    }

    fn unknown(&self, line: &Line) -> String {
        format!("no region has the code {}", line.cells[self.column])
    }
}

impl<T: PartialEq + Debug> Said<T> {
    fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// A repeated row is skipped, and one that contradicts an earlier one is refused.
    fn record(&mut self, code: Code, line: &Line, name: &str, value: T) -> Result<Option<String>> {
        let Some((first, known)) = self.0.get(&code) else {
            self.0.insert(code, (line.number, value));
            return Ok(None);
        };
        ensure!(*known == value, "the code is there twice: line {first} gave it the {name} {known:?}");
        Ok(Some(format!("it repeats line {first}")))
    }
}

fn degrees(line: &Line, column: usize, name: &str, limit: f64) -> Result<f64> {
    let text = line.cell(column, name)?;
    // Many spreadsheets write a decimal comma.
    let degrees = text.replace(',', ".").parse().ok().filter(|degrees: &f64| degrees.abs() <= limit);
    degrees.with_context(|| format!("{text:?} is not a {name}"))
}

//! Finds a table's columns by name.

use alamat_parser::text::{Words, fold};
use anyhow::{Result, bail};

use super::Table;

/// What the column of texts is usually called.
pub const TEXT_COLUMNS: [&str; 5] = ["address", "raw_address", "addr", "text", "alamat"];
/// The most words and bytes of a column's name.
const NAME_WORDS: usize = 5;
pub const NAME_BYTES: usize = 200;

/// A column's name without case, accents, spaces and punctuation.
pub fn key(name: &str) -> String {
    Some(fold(name).replace(' ', "")).filter(|key| !key.is_empty()).unwrap_or_else(|| name.trim().to_owned())
}

/// Whether a cell is a short name with one of `names` in it, as "Shipping Address" is.
pub fn mentions(cell: &str, names: &[&str]) -> bool {
    if cell.len() > NAME_BYTES {
        return false;
    }
    let words = Words::split(cell);
    let holds = |name: &&str| {
        let name = key(name);
        (0..words.len())
            .map(|index| words.folded(index))
            .any(|word| word.starts_with(&name) || word.ends_with(&name))
    };
    names.iter().any(holds) && !looks_like_address(cell)
}

/// Whether a cell is too long, or has too many numbers or stops, to be a name such as "Address line 2".
pub fn looks_like_address(cell: &str) -> bool {
    if cell.len() > NAME_BYTES {
        return true;
    }
    let words = Words::split(cell);
    let has_number =
        (0..words.len()).any(|index| words.folded(index).parse().is_ok_and(|number: u64| number > 2));
    let has_stop = [". ", ", ", ": "].iter().any(|stop| cell.trim_end().contains(stop));
    words.len() > NAME_WORDS || (words.len() > 1 && has_number) || has_stop
}

impl Table {
    /// The first column of this name, whatever its case and spacing.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.named(name).first().copied()
    }

    /// The one column of this name or number, which the table must have.
    pub fn column(&self, name: &str) -> Result<usize> {
        let number = name.parse().ok().filter(|number| (1..=self.header.len()).contains(number));
        match (&self.named(name)[..], number) {
            (&[column], _) => Ok(column),
            ([], Some(number)) if looks_like_address(&self.header[number - 1]) => bail!(
                "{}: {} looks like an address and would be lost as the header; add a line of column names",
                self.name,
                self.listed(number - 1..number)
            ),
            ([], Some(number)) => Ok(number - 1),
            ([], None) if self.header.is_empty() => bail!("{}: the file is empty", self.name),
            ([], None) => {
                bail!("{}: no column {name:?} among {}", self.name, self.listed(0..self.header.len()))
            }
            (several, _) => {
                let numbers: Vec<String> = several.iter().map(|column| (column + 1).to_string()).collect();
                bail!(
                    "{}: columns {} are all called {name:?}; give the number of one",
                    self.name,
                    numbers.join(", ")
                )
            }
        }
    }

    /// The columns with exactly this name, or else those with the same key.
    fn named(&self, name: &str) -> Vec<usize> {
        let matching = |form: fn(&str) -> String| -> Vec<usize> {
            (0..self.header.len()).filter(|&column| form(&self.header[column]) == form(name)).collect()
        };
        Some(matching(str::to_owned)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| matching(key))
    }

    /// Some columns' names, for a message.
    pub fn listed(&self, columns: impl Iterator<Item = usize>) -> String {
        let names = columns
            .take(40)
            .map(|column| format!("{:?}", alamat_parser::text::prefix(&self.header[column], 60)));
        names.collect::<Vec<_>>().join(", ")
    }
}

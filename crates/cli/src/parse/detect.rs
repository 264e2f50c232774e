//! Finds the columns of the address that a parcel goes to, by their names and by what their cells hold.

use alamat_parser::{Address, Parser, text::prefix};
use alamat_tables::{ColumnNames, Field, Meaning, Party, Row, Table, looks_like_address, mentions};
use anyhow::{Result, bail};

use super::selection::{Part, Selection, filled};

/// How many characters of a cell are parsed to tell whether it is an address.
const JUDGED_CHARS: usize = 500;
/// The labels that a parser also gives to the names of people and products.
const VAGUE_LABELS: [&str; 6] = ["poi", "note", "recipient", "phone", "sender", "sender_phone"];
const PLACE_FIELDS: [Field; 7] = [
    Field::AddressPart,
    Field::SecondLine,
    Field::Village,
    Field::District,
    Field::City,
    Field::Province,
    Field::Postcode,
];

pub struct Detector<'a> {
    names: &'a ColumnNames,
    parser: &'a Parser,
    mentions: Vec<&'a str>,
}

struct Column<'a> {
    index: usize,
    name: &'a str,
    meaning: Meaning<'a>,
    /// Its cell in each of the first rows; `None` where that is blank.
    cells: Vec<Option<&'a str>>,
}

impl Column<'_> {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    /// Whether at least half of the cells that hold something pass a test.
    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let cells = self.cells.iter().flatten();
        !self.is_blank() && 2 * cells.clone().filter(|cell| test(cell)).count() >= cells.count()
    }

    /// Whether each cell holds the other column's, as a whole street line holds its first part.
    fn holds(&self, other: &Self) -> bool {
        let mut pairs = self.cells.iter().zip(&other.cells);
        pairs.all(|(own, other)| own.unwrap_or_default().contains(other.unwrap_or_default()))
    }

    fn is(&self, field: Field) -> bool {
        self.meaning.field == Some(field)
    }

    fn part(&self, field: Field) -> Part {
        Part { column: self.index, field, marker: self.meaning.marker.to_owned() }
    }
}

impl<'a> Detector<'a> {
    pub fn new(names: &'a ColumnNames, parser: &'a Parser) -> Self {
        Self { names, parser, mentions: names.mentions.iter().map(String::as_str).collect() }
    }

    /// Whether a table's first row is an order: it names no address column, and holds an address or a number.
    pub fn is_data(&self, row: &Row) -> bool {
        let mut is_data = false;
        for cell in row.cells().filter_map(filled) {
            match self.names.meaning(cell).field {
                Some(Field::Address) => return false,
                Some(_) => {}
                None if self.says_address(cell) && cell.split_whitespace().count() == 1 => return false,
                None if mentions(cell, &self.mentions) => {}
                None => {
                    let is_number = !cell.contains(char::is_alphabetic);
                    let is_long = looks_like_address(cell) && cell.contains(char::is_numeric);
                    is_data |= is_number || is_long || self.is_address(cell);
                }
            }
        }
        is_data
    }

    /// A recipient and a phone join an address that is split anyway, or where the format `needs_contacts`.
    pub fn select(&self, table: &mut Table, needs_contacts: bool) -> Result<Selection> {
        let sample = table.sample()?;
        if sample.is_empty() || table.header.len() == 1 {
            let named = table.header.iter().position(|name| self.says_address(name));
            if sample.is_empty() || named.is_some() || !table.has_header {
                return Ok(Selection::text(named.unwrap_or(0)));
            }
        }
        let columns = self.columns(table, &sample);
        let address = self.address_column(table, &columns)?;
        let mut parts = vec![address.part(Field::Address)];
        for field in PLACE_FIELDS {
            parts
                .extend(self.place_columns(&columns, address, field).iter().map(|column| column.part(field)));
        }
        if parts.len() > 1 || needs_contacts {
            parts.extend(contacts(&columns, address.meaning.party));
        }
        for column in &columns {
            let follows = !table.has_header && column.index > address.index;
            if (follows || self.may_continue(column, &parts)) && column.mostly(|cell| self.names_region(cell))
            {
                bail!(
                    "{}: the address in {} may go on in {}; give each of its columns with --column, as in --column city={}",
                    table.name,
                    table.listed([address.index].into_iter()),
                    table.listed([column.index].into_iter()),
                    column.index + 1
                );
            }
        }
        Ok(Selection::new(parts))
    }

    /// The user's columns. Those that an earlier run added are not read again.
    fn columns<'t>(&'t self, table: &'t Table, sample: &'t [Row]) -> Vec<Column<'t>> {
        let mut header = &table.header[..];
        if header.windows(2).any(|pair| pair == ["confidence", "error"])
            && let Some(first) = self.parser.info().labels.first()
            && let Some(added) = header.iter().position(|name| name == first).filter(|&added| added > 0)
        {
            header = &header[..added];
        }
        let mut columns = Vec::new();
        for (index, name) in header.iter().enumerate() {
            let rows = sample.iter().filter(|row| row.fault.is_none());
            let cells = rows.map(|row| filled(row.get(index))).collect();
            columns.push(Column { index, name, meaning: self.names.meaning(name), cells });
        }
        columns
    }

    fn address_column<'c>(&self, table: &Table, columns: &'c [Column<'c>]) -> Result<&'c Column<'c>> {
        let named: Vec<&Column> = columns.iter().filter(|column| column.is(Field::Address)).collect();
        let mut found = self.candidates(columns);
        let Some(party) = found.iter().map(|column| column.meaning.party).min() else {
            match named[..] {
                [only] => return Ok(only),
                _ => bail!(
                    "{}: no evident address column among {}; name one with --column, \
                     or give --input-format lines if each line is an address",
                    table.name,
                    table.listed(0..columns.len())
                ),
            }
        };
        found.retain(|column| column.meaning.party == party);
        // A blank shipping address must not send the parcel to the billing address.
        let better = named.iter().filter(|column| party > Party::Unnamed && column.meaning.party < party);
        let rivals: Vec<&Column> = better.copied().collect();
        match found.iter().find(|column| found.iter().all(|other| column.holds(other))) {
            Some(whole) if rivals.is_empty() => Ok(whole),
            _ => bail!(
                "{}: the addresses may be in any of {}; choose with --column, which may be repeated",
                table.name,
                table.listed(rivals.iter().chain(&found).map(|column| column.index))
            ),
        }
    }

    /// The columns that hold addresses: those that are named so, or else any but the sender's, or else the sender's.
    fn candidates<'c>(&self, columns: &'c [Column<'c>]) -> Vec<&'c Column<'c>> {
        let (mut named, mut unnamed, mut senders) = (Vec::new(), Vec::new(), Vec::new());
        for column in columns {
            let holds_addresses = match column.meaning.field {
                Some(Field::Address) => column.mostly(|cell| is_phrase(cell) || self.names_region(cell)),
                Some(_) => false,
                None => column.mostly(|cell| self.is_address(cell)),
            };
            match column.meaning.party {
                _ if !holds_addresses => {}
                Party::Sender => senders.push(column),
                _ if self.says_address(column.name) => named.push(column),
                _ => unnamed.push(column),
            }
        }
        [named, unnamed, senders].into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The columns with one field of the same address.
    fn place_columns<'c>(
        &self,
        columns: &'c [Column<'c>],
        address: &Column,
        field: Field,
    ) -> Vec<&'c Column<'c>> {
        let party = address.meaning.party;
        let mut found: Vec<&Column> = columns.iter().filter(|column| column.is(field)).collect();
        found.retain(|column| !(is_region(field) && column.mostly(|cell| self.is_code(cell))));
        if party != Party::Unnamed && found.iter().any(|column| column.meaning.party == party) {
            found.retain(|column| column.meaning.party == party);
        } else {
            found.retain(|column| {
                column.meaning.party <= Party::Unnamed && owner(columns, column, address) == address.index
            });
        }
        found
    }

    /// Whether a column that is not read may hold the address's region, as "City you live in" does.
    fn may_continue(&self, column: &Column, parts: &[Part]) -> bool {
        let mut fields =
            column.name.split(|c: char| !c.is_alphabetic()).filter_map(|word| self.names.meaning(word).field);
        column.meaning.field.is_none()
            && column.meaning.party <= Party::Unnamed
            && parts.iter().all(|part| part.column != column.index)
            && fields.any(|field| is_region(field) && parts.iter().all(|part| part.field != field))
    }

    fn says_address(&self, name: &str) -> bool {
        self.names.meaning(name).field == Some(Field::Address) || mentions(name, &self.mentions)
    }

    fn is_address(&self, cell: &str) -> bool {
        let Some(address) = self.parsed(cell).filter(|_| is_phrase(cell)) else { return false };
        let parts =
            address.elements.iter().filter(|element| !VAGUE_LABELS.contains(&element.label.as_str())).count();
        let has_region = address.region.is_some();
        parts >= 2
            || (has_region && address.elements.len() >= 2)
            || (parts == 1 && cell.contains(char::is_numeric))
    }

    fn names_region(&self, cell: &str) -> bool {
        self.parsed(cell).is_some_and(|address| address.region.is_some())
    }

    fn parsed(&self, cell: &str) -> Option<Address> {
        self.parser.parse(prefix(cell, JUDGED_CHARS)).ok()
    }

    /// Whether a region's cell is a shop's own code, such as `151` or `ID-JB`, which the pack's list cannot find.
    fn is_code(&self, cell: &str) -> bool {
        let has_regions = self.parser.region_children(None).is_ok();
        let is_short = cell.split(|c: char| !c.is_alphabetic()).all(|word| word.len() <= 2);
        !cell.contains(char::is_alphabetic) || (has_regions && is_short)
    }
}

fn is_region(field: Field) -> bool {
    (Field::Village..=Field::Province).contains(&field)
}

/// Whether a cell has several words, unlike an e-mail or IP address.
fn is_phrase(cell: &str) -> bool {
    cell.contains(char::is_whitespace) && cell.contains(char::is_alphabetic)
}

/// The address column that a part belongs to: its own party's, or else the nearest before it, or else the first.
fn owner(columns: &[Column], part: &Column, chosen: &Column) -> usize {
    let is_other =
        |column: &Column| column.is(Field::Address) && column.meaning.party != chosen.meaning.party;
    let addresses: Vec<&Column> =
        columns.iter().filter(|column| column.index == chosen.index || is_other(column)).collect();
    let party = part.meaning.party;
    let own = addresses.iter().find(|address| party != Party::Unnamed && address.meaning.party == party);
    let before = addresses.iter().rfind(|address| address.index < part.index);
    own.or(before).or(addresses.first()).map_or(chosen.index, |address| address.index)
}

/// The recipient's columns. The buyer's serve only where the table names nobody else.
fn contacts(columns: &[Column], party: Party) -> Vec<Part> {
    let mut parties = vec![Party::Shipping, Party::Unnamed];
    if party > Party::Unnamed {
        parties.insert(0, party);
    }
    let names_recipient =
        columns.iter().any(|column| column.is(Field::Recipient) && parties.contains(&column.meaning.party));
    if !names_recipient {
        parties.push(Party::Buyer);
    }
    let mut parts = Vec::new();
    for field in [Field::Recipient, Field::Surname, Field::Phone] {
        for &party in &parties {
            let mut found = columns.iter().filter(|column| column.is(field) && column.meaning.party == party);
            let Some(first) = found.next() else { continue };
            // Of two columns with one name, either may be the sender's.
            if found.all(|other| other.name != first.name) {
                parts.push(first.part(field));
            }
            break;
        }
    }
    parts
}

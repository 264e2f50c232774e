//! The API, as far as the languages have it in common.

use crate::releases::{EARLIER_SHAPES, PASSED_BACK};

/// The one enum that is not the parser's own: it comes from the C ABI's statuses.
pub const ERROR_KIND: &str = "ErrorKind";

pub struct Api {
    pub enums: Vec<Enum>,
    /// Each comes after the records that it holds.
    pub records: Vec<Record>,
    pub labels: Vec<Label>,
    pub natives: Vec<Native>,
}

pub struct Enum {
    pub name: String,
    pub docs: String,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: String,
    pub docs: String,
    pub code: u32,
    pub is_default: bool,
    /// Its name in JSON and on the command line.
    pub stable_name: String,
}

pub struct Record {
    pub name: String,
    pub docs: String,
    /// Whether callers pass it in. The library returns the others.
    pub is_input: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub docs: String,
    pub kind: Type,
    /// Its value in Rust's `Default`.
    pub default: Value,
}

#[derive(Debug, PartialEq)]
pub enum Type {
    Bool,
    Count,
    /// A size that can pass 31 bits.
    Bytes,
    Float,
    Double,
    Text,
    /// The text that was parsed, which a binding already has.
    Source,
    /// A position in the source, which each language counts in its own units.
    Offset,
    /// The source between the record's `start` and `end`.
    Excerpt,
    Enum(String),
    Record(String),
    Optional(Box<Type>),
    List(Box<Type>),
}

pub enum Value {
    Absent,
    EmptyList,
    /// A number, a truth value or an empty string, which all the languages write alike.
    Literal(String),
    Variant {
        owner: String,
        name: String,
    },
}

pub struct Label {
    pub docs: String,
    pub value: String,
}

/// A JNI export, with the names of its Rust types.
pub struct Native {
    pub name: String,
    pub docs: String,
    pub parameters: Vec<(String, String)>,
    pub result: Option<String>,
}

impl Api {
    pub fn outputs(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| !record.is_input)
    }

    /// The records that a call takes: the inputs, and the results that `label` gets back.
    pub fn passed(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| !record.passed_fields().is_empty())
    }

    pub fn rust_enums(&self) -> impl Iterator<Item = &Enum> {
        self.enums.iter().filter(|item| item.name != ERROR_KIND)
    }

    /// Whether values of this type cannot be read without the source.
    pub fn needs_source(&self, kind: &Type) -> bool {
        match kind {
            Type::Source | Type::Offset | Type::Excerpt => true,
            Type::Optional(inner) | Type::List(inner) => self.needs_source(inner),
            Type::Record(name) => {
                self.records.iter().any(|record| record.name == *name && record.uses_source())
            }
            _ => false,
        }
    }

    /// A hash of the shapes, by which Kotlin and the library know that they are of one release.
    pub fn fingerprint(&self) -> i32 {
        let variants = self.enums.iter().flat_map(|item| &item.variants);
        let variants = variants.map(|variant| format!("{}{}", variant.name, variant.code));
        let fields = self.records.iter().flat_map(|record| &record.fields);
        let fields = fields.map(|field| format!("{}{:?}", field.name, field.kind));
        let natives = self.natives.iter().map(|native| format!("{}{:?}", native.name, native.parameters));
        let shapes: String = variants.chain(fields).chain(natives).collect();
        shapes.bytes().fold(0, |hash, byte| (hash * 31 + i32::from(byte)) % 999_983)
    }
}

impl Enum {
    pub fn docs_with_growth(&self) -> String {
        format!("{} Later releases may add values.", self.docs)
    }
}

impl Record {
    /// The fields that the library reads when a call takes this record.
    pub fn passed_fields(&self) -> &[Field] {
        if self.is_input { &self.fields } else { self.shapes(PASSED_BACK).pop().unwrap_or_default() }
    }

    /// The fields that it had in earlier releases, oldest first.
    pub fn earlier_shapes(&self) -> Vec<&[Field]> {
        self.shapes(EARLIER_SHAPES)
    }

    fn shapes(&self, last_fields: &[(&str, &str)]) -> Vec<&[Field]> {
        let mut shapes = Vec::new();
        for (_, last) in last_fields.iter().filter(|(record, _)| *record == self.name) {
            let index = self.fields.iter().position(|field| field.name == *last);
            shapes.push(&self.fields[..=index.unwrap_or_else(|| panic!("{} must keep {last}", self.name))]);
        }
        shapes
    }

    pub fn holds_pointers(&self) -> bool {
        self.fields.iter().any(|field| !matches!(field.kind, Type::Float | Type::Double | Type::Enum(_)))
    }

    pub fn has(&self, kind: &Type) -> bool {
        self.fields.iter().any(|field| field.kind == *kind)
    }

    pub fn uses_source(&self) -> bool {
        self.has(&Type::Source) || self.has(&Type::Offset)
    }

    /// Whether it gets `get(label)`, the one method of the value types.
    pub fn has_elements(&self) -> bool {
        self.has(&Type::List(Box::new(Type::Record("Element".into()))))
    }
}

impl Type {
    /// The record inside any options and lists.
    pub fn record(&self) -> Option<&str> {
        match self {
            Self::Record(name) => Some(name),
            Self::Optional(inner) | Self::List(inner) => inner.record(),
            _ => None,
        }
    }
}

//! The API, as far as the languages have it in common.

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
    /// Whether a later release may add variants.
    pub open: bool,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: String,
    pub docs: String,
    pub code: u32,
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
    /// Only an input's fields have one.
    pub default: Option<Value>,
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
    /// A number or a truth value, which all the languages write alike.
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
    pub fn inputs(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| record.is_input)
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|record| !record.is_input)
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

impl Record {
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

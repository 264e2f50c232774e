//! The Rust side of the C ABI's results: a C struct for each record, and its conversions.

use heck::ToSnakeCase;

use crate::{
    api::{Api, Enum, Field, Record, Type},
    layout::{each, slashes},
};

const IMPORTS: &str = "\
use safer_ffi::derive_ReprC;

use super::{
    arena::Arena,
    arguments::{Coded, read_list, read_optional, read_strings},
    status::Outcome,
    views::{InnerRegion, Str},
};

";

pub fn records(api: &Api) -> String {
    format!("{IMPORTS}{}{}", each(api.rust_enums(), coded), each(api.outputs(), record))
}

fn coded(Enum { name, variants, .. }: &Enum) -> String {
    let variants = each(variants, |variant| format!("        Self::{},\n", variant.name));
    format!(
        "impl Coded for crate::{name} {{\n    const NAME: &str = \"{}\";\n    \
         const VARIANTS: &[Self] = &[\n{variants}    ];\n}}\n\n",
        name.to_snake_case(),
    )
}

fn record(record: &Record) -> String {
    let Record { name, docs, fields, .. } = record;
    format!(
        "{}#[derive_ReprC(rename = \"alamat_{}\")]\n#[repr(C)]\npub struct {name} {{\n{}}}\n\n\
         impl {name} {{\n    pub fn new(value: &crate::{name}, {}: &Arena) -> Self {{\n        \
         Self {{\n{}        }}\n    }}\n{}}}\n\n",
        slashes("", docs),
        name.to_snake_case(),
        each(fields, |field| member(name, field)),
        if record.holds_pointers() { "arena" } else { "_" },
        each(fields, |field| write(name, field)),
        reader(record),
    )
}

fn member(owner: &str, Field { name, docs, kind: of, .. }: &Field) -> String {
    let note = match of {
        Type::Offset => " It counts bytes.".into(),
        Type::Enum(name) => format!(" It is a value of `enum alamat_{}`.", name.to_snake_case()),
        Type::Optional(inner) => match **inner {
            Type::Double => " When absent, it is NaN.".into(),
            Type::Text => " Optional.".into(),
            _ => " When absent, it is NULL.".into(),
        },
        _ => String::new(),
    };
    let docs = slashes("    ", &format!("{docs}{note}"));
    let count = match of {
        Type::List(_) => format!("    /// The number of `{name}`.\n    pub {name}_count: usize,\n"),
        _ => String::new(),
    };
    format!("{docs}    pub {name}: {},\n{count}", kind(owner, of))
}

fn kind(owner: &str, of: &Type) -> String {
    match of {
        Type::Bool => "bool".into(),
        Type::Count | Type::Bytes | Type::Offset => "usize".into(),
        Type::Float => "f32".into(),
        Type::Double => "f64".into(),
        Type::Text | Type::Source | Type::Excerpt => "Str".into(),
        Type::Enum(_) => "u32".into(),
        Type::Record(name) if name == owner => format!("*const Inner{name}"),
        Type::Record(name) => format!("*const {name}"),
        Type::Optional(inner) => kind(owner, inner),
        Type::List(inner) => format!("*const {}", kind(owner, inner)),
    }
}

fn write(owner: &str, Field { name, kind: of, .. }: &Field) -> String {
    let cast = if of.record() == Some(owner) { ".cast()" } else { "" };
    let value = match (of, of.record()) {
        (Type::Text | Type::Source | Type::Excerpt, _) => format!("arena.string(&value.{name})"),
        (Type::Enum(_), _) => format!("value.{name} as u32"),
        (Type::Optional(_), Some(record)) => format!("arena.optional(&value.{name}, {record}::new)"),
        (Type::Optional(inner), _) if **inner == Type::Double => format!("value.{name}.unwrap_or(f64::NAN)"),
        (Type::Optional(_), _) => format!("arena.optional_string(value.{name}.as_deref())"),
        (Type::List(_), Some(record)) => format!("arena.list(&value.{name}, {record}::new){cast}"),
        (Type::List(_), _) => format!("arena.strings(&value.{name})"),
        _ => format!("value.{name}"),
    };
    let count = match of {
        Type::List(_) => format!("            {name}_count: value.{name}.len(),\n"),
        _ => String::new(),
    };
    format!("            {name}: {value},\n{count}")
}

fn reader(record: &Record) -> String {
    if record.passed_fields().is_empty() {
        return String::new();
    }
    let name = &record.name;
    let reads = each(record.passed_fields(), |field| {
        format!("        value.{} = {};\n", field.name, read(name, field))
    });
    format!(
        "\n    pub unsafe fn read(&self) -> Outcome<crate::{name}> {{\n        \
         let mut value = crate::{name}::default();\n{reads}        Ok(value)\n    }}\n"
    )
}

fn read(owner: &str, Field { name, kind: of, .. }: &Field) -> String {
    let cast = if of.record() == Some(owner) { ".cast()" } else { "" };
    let call = match (of, of.record()) {
        (Type::Text | Type::Source | Type::Excerpt, _) => format!("self.{name}.read(\"{name}\")"),
        (Type::Enum(_), _) => return format!("Coded::from_code(self.{name})?"),
        (Type::Optional(_), Some(record)) => format!("read_optional(self.{name}, {record}::read)"),
        (Type::Optional(inner), _) if **inner == Type::Double => {
            return format!("(!self.{name}.is_nan()).then_some(self.{name})");
        }
        (Type::Optional(_), _) => format!("self.{name}.read_optional(\"{name}\")"),
        (Type::List(_), Some(record)) => {
            format!("read_list(self.{name}{cast}, self.{name}_count, \"{name}\", {record}::read)")
        }
        (Type::List(_), _) => format!("read_strings(self.{name}, self.{name}_count, \"{name}\")"),
        _ => return format!("self.{name}"),
    };
    format!("unsafe {{ {call} }}?")
}

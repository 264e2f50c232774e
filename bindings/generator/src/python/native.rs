//! The generated Rust of the native module: calls of its macros, and the columns of a table.

use super::{INFO, WRONG_TYPE};
use crate::{
    api::{Api, ERROR_KIND, Enum, Record, Type},
    layout::{each, join, slashes},
};

const IMPORTS: &str = "\
use std::borrow::Cow;

use pyo3::prelude::*;

use crate::{
    arguments::keywords,
    columns::Column,
    enums::{Named, enumeration},
    results::{address, dataclass, result},
    values::widen,
};
";

pub fn types(api: &Api) -> String {
    let address = api.records.iter().find(|record| record.has_elements()).expect("a result has elements");
    let kinds = api.enums.iter().filter(|item| item.name == ERROR_KIND).flat_map(|item| &item.variants);
    let classes = api.outputs().filter(|record| record.name != INFO);
    format!(
        "{IMPORTS}\n\
         /// Each is named as its class in `alamat.errors`, without `Error`.\n\
         #[derive(Debug, Clone, Copy)]\npub enum {ERROR_KIND} {{\n    {WRONG_TYPE},\n{}}}\n\n{}\n{}\
         pub fn add_results(module: &Bound<PyModule>) -> PyResult<()> {{\n{}    Ok(())\n}}\n\n\
         /// The start and the end of everything that has them.\n\
         pub fn spans(address: &mut alamat::Address) -> impl Iterator<Item = [&mut usize; 2]> {{\n    \
         std::iter::empty()\n{}}}\n\n\
         /// A column for each field that is no list.\npub const SINGLE_COLUMNS: &[Column] = &[\n{}];",
        each(kinds, |kind| format!("    {},\n", kind.name)),
        each(api.rust_enums(), enumeration),
        each(&api.records, record),
        each(classes, |record| format!("    module.add_class::<{}>()?;\n", record.name)),
        spans(api, address),
        columns(api, address, "", "address"),
    )
}

fn enumeration(item: &Enum) -> String {
    let variants =
        join(&item.variants, ", ", |variant| format!("{} {:?}", variant.name, variant.stable_name));
    format!("enumeration!({}: {variants});\n", item.name)
}

fn record(record: &Record) -> String {
    let Record { name, docs, fields, is_input } = record;
    if *is_input || name == INFO {
        let maker = if *is_input { "keywords" } else { "dataclass" };
        return format!("{maker}!({name}: {});\n\n", join(fields, ", ", |field| field.name.clone()));
    }
    let maker = if record.has_elements() { "address" } else { "result" };
    let fields =
        each(fields, |field| format!("{}        {},\n", slashes("        ", &field.docs), field.name));
    format!("{maker}! {{\n{}    {name} {{\n{fields}    }}\n}}\n\n", slashes("    ", docs))
}

fn spans(api: &Api, address: &Record) -> String {
    let lists =
        address.fields.iter().filter(|field| field.kind.record().is_some() && api.needs_source(&field.kind));
    each(lists, |field| {
        format!(
            "        .chain(address.{}.iter_mut().map(|span| [&mut span.start, &mut span.end]))\n",
            field.name
        )
    })
}

/// The columns of a record and of those inside it, named as in the command's CSV.
fn columns(api: &Api, record: &Record, prefix: &str, owner: &str) -> String {
    each(&record.fields, |field| {
        let name = match format!("{prefix}{}", field.name).as_str() {
            // `country` is a label.
            "country" => "country_code".to_owned(),
            name => name.to_owned(),
        };
        let (kind, value) = match &field.kind {
            Type::Optional(inner) => (&**inner, format!("{owner}.{}.as_ref()?", field.name)),
            kind => (kind, format!("{owner}.{}", field.name)),
        };
        let (column, cell) = match kind {
            Type::Source | Type::List(_) => return String::new(),
            Type::Record(inner) => {
                let inner = api.outputs().find(|record| record.name == *inner).expect("it was read");
                return columns(api, inner, &format!("{name}_"), &value);
            }
            Type::Text => ("Text", format!("Cow::from({value}.as_str())")),
            Type::Enum(_) => ("Text", format!("Cow::from({value}.name())")),
            Type::Float => ("Number", format!("widen({value}.to_owned())")),
            Type::Double => ("Number", format!("{value}.to_owned()")),
            kind => panic!("a table has no column for {name}, a {kind:?}"),
        };
        format!("    Column::{column}({name:?}, |address| Some({cell})),\n")
    })
}

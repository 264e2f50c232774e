//! Swift: `Sendable` values, and their conversions from and to the C ABI's views.

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::{
    api::{Api, Enum, Field, Record, Type, Value},
    layout::{each, join, slashes},
};

const SUBSCRIPT: &str = "
    /// The first element with this label.
    public subscript(label: String) -> Element? {
        elements.first { $0.label == label }
    }
";

const UNKNOWN: &str = "    /// One that only a later release of the library knows.\n    case unknown\n";

/// Swift writes initialisms in one case.
fn camel(name: &str) -> String {
    let name = name.to_lower_camel_case();
    match name.split_at(name.len().saturating_sub(2)) {
        (stem, initialism @ ("Id" | "Ml")) => format!("{stem}{}", initialism.to_uppercase()),
        _ => name,
    }
}

/// A record's `start` and `end` are one range here.
fn properties(record: &Record) -> impl Iterator<Item = (String, &Field)> {
    let fields = record.fields.iter().filter(|field| field.name != "end");
    fields.map(|field| (if field.kind == Type::Offset { "range".into() } else { camel(&field.name) }, field))
}

pub fn types(api: &Api) -> String {
    let labels = each(&api.labels, |label| {
        format!(
            "{}    public static let {} = \"{}\"\n",
            slashes("    ", &label.docs),
            camel(&label.value),
            label.value
        )
    });
    format!(
        "{}{}/// The labels of the shipped packs.\npublic enum Labels {{\n{labels}}}",
        each(&api.enums, enumeration),
        each(&api.records, record),
    )
}

fn enumeration(item: &Enum) -> String {
    let cases = each(&item.variants, |variant| {
        format!(
            "{}    case {} = \"{}\"\n",
            slashes("    ", &variant.docs),
            camel(&variant.name),
            variant.stable_name
        )
    });
    format!(
        "{}public enum {}: String, Hashable, Sendable, CaseIterable {{\n{cases}{UNKNOWN}}}\n\n",
        slashes("", &item.docs),
        item.name,
    )
}

fn record(record: &Record) -> String {
    let members = each(properties(record), |(name, field)| {
        let docs = match field.kind {
            Type::Offset => "Where the text lies in the input.".into(),
            _ => field.docs.replace("between `start` and `end`", "in `range`"),
        };
        format!("{}    public var {name}: {}\n", slashes("    ", &docs), kind(&field.kind))
    });
    // A field that a release added has a default, so that earlier callers of `init` still compile.
    let first_shape = record.earlier_shapes().first().copied().unwrap_or(&record.fields);
    let parameters = join(properties(record), ",\n", |(name, field)| {
        let is_required = !record.is_input && first_shape.iter().any(|first| first.name == field.name);
        let default = match &field.default {
            _ if is_required => String::new(),
            Value::Absent => " = nil".into(),
            Value::EmptyList => " = []".into(),
            Value::Literal(text) => format!(" = {text}"),
            Value::Variant { name, .. } => format!(" = .{}", camel(name)),
        };
        format!("        {name}: {}{default}", kind(&field.kind))
    });
    let assignments = each(properties(record), |(name, _)| format!("        self.{name} = {name}\n"));
    format!(
        "{}public struct {}: Hashable, Sendable {{\n{members}\n    \
         public init(\n{parameters}\n    ) {{\n{assignments}    }}\n{}}}\n\n",
        slashes("", &record.docs),
        record.name,
        if record.has_elements() { SUBSCRIPT } else { "" },
    )
}

fn kind(of: &Type) -> String {
    match of {
        Type::Bool => "Bool".into(),
        Type::Count | Type::Bytes => "Int".into(),
        Type::Offset => "Range<String.Index>".into(),
        Type::Float => "Float".into(),
        Type::Double => "Double".into(),
        Type::Text | Type::Source | Type::Excerpt => "String".into(),
        Type::Enum(name) | Type::Record(name) => name.clone(),
        Type::Optional(inner) => format!("{}?", kind(inner)),
        Type::List(inner) => format!("[{}]", kind(inner)),
    }
}

pub fn views(api: &Api) -> String {
    format!(
        "import CAlamat\n\n{}{}{}",
        each(&api.enums, codes),
        each(api.outputs(), |record| reader(api, record)),
        each(api.passed(), |record| if record.is_input {
            input_writer(record)
        } else {
            result_writer(api, record)
        }),
    )
}

fn codes(Enum { name, variants, .. }: &Enum) -> String {
    let from = each(variants, |variant| {
        format!("        case {}: self = .{}\n", variant.code, camel(&variant.name))
    });
    let to = each(variants, |variant| {
        format!("        case .{}: return {}\n", camel(&variant.name), variant.code)
    });
    format!(
        "extension {name} {{\n    init(code: UInt32) {{\n        switch code {{\n{from}        \
         default: self = .unknown\n        }}\n    }}\n\n    var code: UInt32 {{\n        \
         switch self {{\n{to}        case .unknown: return .max\n        }}\n    }}\n}}\n\n"
    )
}

fn reader(api: &Api, record: &Record) -> String {
    let assignments = each(properties(record), |(name, field)| {
        format!("        {name} = {}\n", read(api, &field.kind, &format!("view.{}", field.name)))
    });
    format!(
        "extension {} {{\n    init(_ view: alamat_{}_t{}) {{\n{assignments}    }}\n}}\n\n",
        record.name,
        record.name.to_snake_case(),
        if record.uses_source() { ", _ source: inout Source" } else { "" },
    )
}

fn read(api: &Api, of: &Type, view: &str) -> String {
    match of {
        Type::Source => "source.text".into(),
        Type::Offset => "source.range(view.start, view.end)".into(),
        Type::Text | Type::Excerpt => format!("{view}.string"),
        Type::Enum(name) => format!("{name}(code: {view})"),
        Type::Record(name) if api.needs_source(of) => format!("{name}({view}!.pointee, &source)"),
        Type::Record(name) => format!("{name}({view}!.pointee)"),
        Type::Optional(inner) => match &**inner {
            Type::Double => format!("{view}.isNaN ? nil : {view}"),
            Type::Text => format!("{view}.data == nil ? nil : {view}.string"),
            inner => format!("{view} == nil ? nil : {}", read(api, inner, view)),
        },
        Type::List(inner) => format!("list({view}, {view}_count) {{ {} }}", read(api, inner, "$0")),
        _ => view.into(),
    }
}

fn input_writer(Record { name, fields, .. }: &Record) -> String {
    let view = format!("alamat_{}_t", name.to_snake_case());
    let values = each(fields, |Field { name, kind, .. }| {
        let property = camel(name);
        let value = match kind {
            Type::Enum(_) => format!("{property}.code"),
            Type::Count => format!("try count({property}, \"{property}\")"),
            Type::Optional(inner) if **inner == Type::Float => {
                format!("{property}.map {{ arena.keep([$0]) }}")
            }
            Type::Optional(_) => format!("try arena.terminated({property}, \"{property}\")"),
            _ => property,
        };
        format!("        view.{name} = {value}\n")
    });
    format!(
        "extension {name} {{\n    /// The view borrows from `arena`.\n    \
         func view(_ arena: Arena) throws -> {view} {{\n        var view = {view}()\n        \
         view.size = MemoryLayout<{view}>.stride\n{values}        return view\n    }}\n}}\n\n"
    )
}

fn result_writer(api: &Api, record: &Record) -> String {
    let view = format!("alamat_{}_t", record.name.to_snake_case());
    let values = each(record.passed_fields(), |Field { name, kind, .. }| {
        let property = camel(name);
        let count = match kind {
            Type::List(_) => format!("        view.{name}_count = {property}.count\n"),
            _ => String::new(),
        };
        format!("        view.{name} = {}\n{count}", write(api, kind, &property))
    });
    format!(
        "extension {} {{\n    /// The view lives as long as `arena`.\n    \
         func lend(_ arena: Arena{}) -> UnsafePointer<{view}>? {{\n        var view = {view}()\n\
         {values}        return arena.keep([view])\n    }}\n}}\n\n",
        record.name,
        if record.has(&Type::Offset) { ", _ source: String" } else { "" },
    )
}

fn write(api: &Api, of: &Type, value: &str) -> String {
    match of {
        Type::Offset => {
            format!("source.offset(of: range.{})", if value == "start" { "lowerBound" } else { "upperBound" })
        }
        Type::Text | Type::Source | Type::Excerpt => format!("arena.text({value})"),
        Type::Enum(_) => format!("{value}.code"),
        Type::Record(_) => format!("{value}.lend(arena{})", if api.needs_source(of) { ", text" } else { "" }),
        Type::Optional(inner) => match &**inner {
            Type::Double => format!("{value} ?? .nan"),
            Type::Record(_) => write(api, inner, &format!("{value}?")),
            _ => write(api, inner, value),
        },
        Type::List(inner) => format!("arena.keep({value}.map {{ {} }})", write(api, inner, "$0")),
        _ => value.into(),
    }
}

//! C++: plain structs, and their conversions from and to the C ABI's views.

use heck::ToSnakeCase;

use crate::{
    api::{Api, Enum, Field, Record, Type, Value},
    layout::{each, join, slashes},
};

const GET: &str = "
    /// The first element with this label, or null. It lives as long as this address.
    const Element* get(std::string_view label) const& noexcept {
        for (const Element& element : elements) {
            if (element.label == label) return &element;
        }
        return nullptr;
    }
    const Element* get(std::string_view label) const&& = delete;
";

pub fn types(api: &Api) -> String {
    let headers = ["cstddef", "cstdint", "optional", "string", "string_view", "vector"];
    let labels = each(&api.labels, |label| {
        format!("{}inline constexpr std::string_view {1} = \"{1}\";\n", slashes("", &label.docs), label.value)
    });
    format!(
        "#pragma once\n\n{}\nnamespace alamat {{\n\n{}{}\
         /// The labels of the shipped packs.\nnamespace labels {{\n{labels}}}  // namespace labels\n\n\
         }}  // namespace alamat",
        each(headers, |header| format!("#include <{header}>\n")),
        each(&api.enums, enumeration),
        each(&api.records, record),
    )
}

fn enumeration(item: &Enum) -> String {
    let Enum { name, variants, .. } = item;
    let docs = slashes("", &item.docs_with_growth());
    let values = each(variants, |variant| {
        format!("{}    {} = {},\n", slashes("    ", &variant.docs), variant.name, variant.code)
    });
    let cases = each(variants, |variant| {
        format!("        case {name}::{}: return \"{}\";\n", variant.name, variant.stable_name)
    });
    format!(
        "{docs}enum class {name} : std::uint32_t {{\n{values}}};\n\n\
         /// Its name in JSON and on the command line.\n\
         constexpr std::string_view name({name} value) noexcept {{\n    \
         switch (value) {{\n{cases}    }}\n    return \"unknown\";\n}}\n\n"
    )
}

fn record(record: &Record) -> String {
    let Record { name, docs, fields, .. } = record;
    let members = each(fields, |field| {
        let unit = if field.kind == Type::Offset { " It counts bytes." } else { "" };
        let default = match &field.default {
            Value::Literal(text) if record.is_input => text.clone(),
            Value::Variant { owner, name } => format!("{owner}::{name}"),
            _ => String::new(),
        };
        let docs = slashes("    ", &format!("{}{unit}", field.docs));
        format!("{docs}    {} {}{{{default}}};\n", kind(&field.kind), field.name)
    });
    let equal = join(fields, " &&\n           ", |field| format!("a.{0} == b.{0}", field.name));
    format!(
        "{}struct {name} {{\n{members}{}}};\n\n\
         inline bool operator==(const {name}& a, const {name}& b) {{\n    return {equal};\n}}\n\
         inline bool operator!=(const {name}& a, const {name}& b) {{ return !(a == b); }}\n\n",
        slashes("", docs),
        if record.has_elements() { GET } else { "" },
    )
}

fn kind(of: &Type) -> String {
    match of {
        Type::Bool => "bool".into(),
        Type::Count | Type::Bytes | Type::Offset => "std::size_t".into(),
        Type::Float => "float".into(),
        Type::Double => "double".into(),
        Type::Text | Type::Source | Type::Excerpt => "std::string".into(),
        Type::Enum(name) | Type::Record(name) => name.clone(),
        Type::Optional(inner) => format!("std::optional<{}>", kind(inner)),
        Type::List(inner) => format!("std::vector<{}>", kind(inner)),
    }
}

pub fn views(api: &Api) -> String {
    format!(
        "#pragma once\n\n#include \"marshal.hpp\"\n\nnamespace alamat::detail {{\n\n{}{}}}  // namespace alamat::detail",
        each(api.outputs(), reader),
        each(api.passed(), |record| if record.is_input {
            input_writer(record)
        } else {
            result_writer(record)
        }),
    )
}

fn reader(Record { name, fields, .. }: &Record) -> String {
    let values = each(fields, |Field { name, kind: of, .. }| match of {
        Type::List(inner) => format!("        read_all<{}>(view.{name}, view.{name}_count),\n", kind(inner)),
        Type::Optional(inner) => format!("        read_optional<{}>(view.{name}),\n", kind(inner)),
        Type::Enum(owner) => format!("        static_cast<{owner}>(view.{name}),\n"),
        Type::Text | Type::Source | Type::Excerpt => format!("        read<std::string>(view.{name}),\n"),
        _ => format!("        view.{name},\n"),
    });
    format!(
        "template <>\ninline {name} read<{name}>(const alamat_{}_t& view) {{\n    return {{\n{values}    }};\n}}\n\n",
        name.to_snake_case(),
    )
}

fn input_writer(Record { name, fields, .. }: &Record) -> String {
    let view = format!("alamat_{}_t", name.to_snake_case());
    let values = each(fields, |Field { name, kind, .. }| match kind {
        Type::Enum(_) => format!("    view.{name} = static_cast<std::uint32_t>(value.{name});\n"),
        Type::Optional(inner) if **inner == Type::Float => {
            format!("    view.{name} = value.{name} ? &*value.{name} : nullptr;\n")
        }
        Type::Optional(_) => format!("    view.{name} = terminated(value.{name}, \"{name}\");\n"),
        _ => format!("    view.{name} = value.{name};\n"),
    });
    format!(
        "/// The view borrows from `value`.\ninline {view} view_of(const {name}& value) {{\n    \
         {view} view{{}};\n    view.size = sizeof view;\n{values}    return view;\n}}\n\n"
    )
}

fn result_writer(record: &Record) -> String {
    let view = format!("alamat_{}_t", record.name.to_snake_case());
    let values = each(record.passed_fields(), |Field { name, kind, .. }| match kind {
        Type::Enum(_) => format!("    view.{name} = static_cast<std::uint32_t>(value.{name});\n"),
        Type::List(_) => {
            format!(
                "    view.{name} = lend(value.{name}, arena);\n    view.{name}_count = value.{name}.size();\n"
            )
        }
        Type::Optional(_) | Type::Text | Type::Source | Type::Excerpt => {
            format!("    view.{name} = lend(value.{name}, arena);\n")
        }
        _ => format!("    view.{name} = value.{name};\n"),
    });
    format!(
        "inline const {view}* lend(const {}& value, Arena& arena) {{\n    \
         {view}& view = arena.make<{view}>();\n{values}    return &view;\n}}\n\n",
        record.name,
    )
}

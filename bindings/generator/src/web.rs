//! TypeScript's types, and both sides of what crosses into and out of WebAssembly.

use heck::ToLowerCamelCase;

use crate::{
    api::{Api, ERROR_KIND, Enum, Field, Record, Type, Value},
    layout::{each, join, stars},
};

/// WebAssembly has one engine and one thread, so there are no options to choose.
fn records(api: &Api) -> impl Iterator<Item = &Record> {
    api.records.iter().filter(|record| record.name != "Options")
}

fn passed(api: &Api) -> impl Iterator<Item = &Record> {
    records(api).filter(|record| !record.passed_fields().is_empty())
}

fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// A doc comment, with the calls and values that it names spelled as in JavaScript.
fn comment(indent: &str, docs: &str) -> String {
    let spelled = join(docs.split('`').enumerate(), "`", |(at, part)| match at % 2 {
        1 if part.starts_with(char::is_alphabetic) => camel(part),
        _ => part.into(),
    });
    stars(indent, &spelled)
}

pub fn types(api: &Api) -> String {
    let labels = each(&api.labels, |label| {
        format!("{}  {}: \"{}\",\n", comment("  ", &label.docs), camel(&label.value), label.value)
    });
    format!(
        "{}{}/** The labels of the shipped packs. */\nexport const Labels = {{\n{labels}}} as const;",
        each(&api.enums, union),
        each(records(api), interface),
    )
}

fn union(item: &Enum) -> String {
    let values = join(&item.variants, "\n", |variant| {
        format!("{}  | \"{}\"", comment("  ", &variant.docs), variant.stable_name)
    });
    format!("{}export type {} =\n{values};\n\n", comment("", &item.docs_with_growth()), item.name)
}

fn interface(record: &Record) -> String {
    let mark = if record.is_input { "?" } else { "" };
    let members = each(&record.fields, |field| {
        let docs = match field.kind {
            Type::Offset => format!("{} It counts UTF-16 units, as `slice` does.", field.docs),
            _ => field.docs.clone(),
        };
        format!("{}  {}{mark}: {};\n", comment("  ", &docs), camel(&field.name), kind(&field.kind))
    });
    format!("{}export interface {} {{\n{members}}}\n\n", comment("", &record.docs), record.name)
}

fn kind(of: &Type) -> String {
    match of {
        Type::Bool => "boolean".into(),
        Type::Count | Type::Bytes | Type::Offset | Type::Float | Type::Double => "number".into(),
        Type::Text | Type::Source | Type::Excerpt => "string".into(),
        Type::Enum(name) | Type::Record(name) => name.clone(),
        Type::Optional(inner) => format!("{} | null", kind(inner)),
        Type::List(inner) => format!("{}[]", kind(inner)),
    }
}

pub fn typescript_codecs(api: &Api) -> String {
    format!(
        "import type {{ Reply }} from \"./reply.js\";\n\
         import type {{ Request }} from \"./request.js\";\n\
         import type * as types from \"./types.js\";\n\n{}\n{}{}",
        each(&api.enums, names),
        each(api.outputs(), reader),
        each(passed(api), writer),
    )
}

/// An enum crosses as its place in this list.
fn names(Enum { name, variants, .. }: &Enum) -> String {
    let values = join(variants, ", ", |variant| format!("\"{}\"", variant.stable_name));
    format!("export const {}Names: readonly types.{name}[] = [{values}];\n", camel(name))
}

fn reader(Record { name, fields, .. }: &Record) -> String {
    let members = each(fields, |field| format!("    {}: {},\n", camel(&field.name), read(&field.kind)));
    format!("export function read{name}(input: Reply): types.{name} {{\n  return {{\n{members}  }};\n}}\n\n")
}

fn read(of: &Type) -> String {
    match of {
        Type::Bool => "input.count() > 0".into(),
        Type::Count | Type::Offset => "input.count()".into(),
        Type::Bytes | Type::Float | Type::Double => "input.number()".into(),
        Type::Text | Type::Source | Type::Excerpt => "input.text()".into(),
        Type::Enum(name) => format!("{}Names[input.count()]", camel(name)),
        Type::Record(name) => format!("read{name}(input)"),
        Type::Optional(inner) => format!("input.count() ? {} : null", read(inner)),
        Type::List(inner) => format!("input.list(() => {})", read(inner)),
    }
}

fn writer(record: &Record) -> String {
    let (name, fields) = (&record.name, record.passed_fields());
    // Every field of an input may be left out, so a misspelt one would be lost without a word.
    let known = match record.is_input {
        true => format!(", [{}]", join(fields, ", ", |field| format!("\"{}\"", camel(&field.name)))),
        false => String::new(),
    };
    let writes = each(fields, |field| {
        let member = camel(&field.name);
        let value = match &field.default {
            Value::Literal(default) if record.is_input => format!("record.{member} ?? {default}"),
            _ => format!("record.{member}"),
        };
        format!("  {};\n", write(&field.kind, &value, &format!("\"{}.{member}\"", camel(name))))
    });
    format!(
        "export function write{name}(out: Request, value: unknown, name: string): void {{\n  \
         const record = out.record(value, name{known});\n{writes}}}\n\n"
    )
}

/// `name` is what an error calls the value.
fn write(of: &Type, value: &str, name: &str) -> String {
    match of {
        Type::Bool => format!("out.truth({value}, {name})"),
        Type::Count | Type::Bytes | Type::Offset => format!("out.count({value}, {name})"),
        Type::Float | Type::Double => format!("out.number({value}, {name})"),
        Type::Text | Type::Source | Type::Excerpt => format!("out.text({value}, {name})"),
        Type::Enum(owner) => format!("out.choice({value}, {name}, {}Names)", camel(owner)),
        Type::Record(owner) => format!("write{owner}(out, {value}, {name})"),
        Type::Optional(inner) => format!("if (out.isGiven({value})) {}", write(inner, value, name)),
        Type::List(inner) => {
            let item = write(inner, "item", &name.replacen('"', "\"an item of ", 1));
            format!("for (const item of out.list({value}, {name})) {item}")
        }
    }
}

pub fn rust_codecs(api: &Api) -> String {
    format!(
        "use alamat_parser::*;\n\n\
         use crate::{{\n    reply::{{Encode, Reply}},\n    request::{{Decode, Request}},\n}};\n\n{}{}{}{}",
        each(api.enums.iter().filter(|item| item.name == ERROR_KIND), error_kind),
        each(api.rust_enums(), enum_codec),
        each(api.outputs(), encoder),
        each(passed(api), decoder),
    )
}

fn error_kind(kinds: &Enum) -> String {
    let (mut arms, mut other) = (String::new(), 0);
    for (kind, number) in kinds.variants.iter().zip(1..) {
        match kind.name.as_str() {
            // Only a binding has these.
            "InvalidUtf8" | "Panic" => {}
            "Engine" => other = number,
            name => arms += &format!("        Error::{name} {{ .. }} => {number},\n"),
        }
    }
    format!(
        "/// The kind's place in `errorKindNames`, from 1.\n\
         #[allow(clippy::unneeded_struct_pattern, reason = \"it fits a variant of any shape\")]\n\
         pub fn error_kind(error: &Error) -> usize {{\n    match error {{\n{arms}        _ => {other},\n    }}\n}}\n\n"
    )
}

fn encode(name: &str, body: &str) -> String {
    format!("impl Encode for {name} {{\n    fn encode(&self, out: &mut Reply) {{\n{body}    }}\n}}\n\n")
}

fn decode(name: &str, body: &str) -> String {
    format!("impl Decode for {name} {{\n    fn decode(input: &mut Request) -> Self {{\n{body}    }}\n}}\n\n")
}

fn enum_codec(Enum { name, variants, .. }: &Enum) -> String {
    let values = join(variants, ", ", |variant| format!("Self::{}", variant.name));
    encode(name, "        out.count(*self as usize);\n")
        + &decode(name, &format!("        [{values}][usize::decode(input)]\n"))
}

fn encoder(record: &Record) -> String {
    let writes = each(&record.fields, |Field { name, kind, .. }| match kind {
        Type::Source => format!("        out.source(&self.{name});\n"),
        Type::Offset => format!("        out.offset(self.{name});\n"),
        _ => format!("        self.{name}.encode(out);\n"),
    });
    encode(&record.name, &writes)
}

fn decoder(record: &Record) -> String {
    let reads = each(record.passed_fields(), |Field { name, kind, .. }| match kind {
        Type::Source => format!("        record.{name} = input.source();\n"),
        Type::Offset => format!("        record.{name} = input.offset();\n"),
        _ => format!("        record.{name} = input.read();\n"),
    });
    decode(&record.name, &format!("        let mut record = Self::default();\n{reads}        record\n"))
}

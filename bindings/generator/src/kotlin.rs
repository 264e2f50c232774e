//! Kotlin: data classes, their codecs and the `external` functions.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};

use crate::{
    api::{Api, Enum, Field, Native, Record, Type, Value},
    layout::{each, join, stars},
};

const PACKAGE: &str = "package id.alamat\n\n";

const GET: &str = "    /** The first element with this label. */
    public operator fun get(label: String): Element? = elements.firstOrNull { it.label == label }
";

pub fn types(api: &Api) -> String {
    let labels = join(&api.labels, "\n", |label| {
        let name = label.value.to_shouty_snake_case();
        format!("{}    public const val {name}: String = \"{}\"\n", stars("    ", &label.docs), label.value)
    });
    format!(
        "{PACKAGE}{}{}/** The labels of the shipped packs. */\npublic object Labels {{\n{labels}}}",
        each(&api.enums, enumeration),
        each(&api.records, record),
    )
}

fn enumeration(item: &Enum) -> String {
    let variants = join(&item.variants, "\n", |variant| {
        let (docs, name) = (stars("    ", &variant.docs), variant.name.to_shouty_snake_case());
        format!("{docs}    {name}({}, \"{}\"),\n", variant.code, variant.stable_name)
    });
    format!(
        "{}public enum class {}(\n    internal val code: Int,\n    \
         /** Its name in JSON and on the command line. */\n    public val stableName: String,\n) {{\n{variants}}}\n\n",
        stars("", &item.docs_with_growth()),
        item.name,
    )
}

fn record(record: &Record) -> String {
    let fields = each(&record.fields, |field| {
        let unit = if field.kind == Type::Offset { " It counts UTF-16 units, as `String` does." } else { "" };
        let docs = stars("    ", &format!("{}{unit}", field.docs));
        format!("{docs}    val {},\n", parameter(record, field))
    });
    let shapes = record.earlier_shapes();
    let mut members: Vec<String> = shapes.iter().map(|shape| earlier_constructor(record, shape)).collect();
    if record.is_input {
        members.extend(record.fields.iter().map(|field| wither(record, field)));
    }
    if record.has_elements() {
        members.push(GET.into());
    }
    members.extend(shapes.iter().map(|shape| earlier_copy(record, shape)));
    let body = if members.is_empty() { String::new() } else { format!(" {{\n{}}}", members.join("\n")) };
    format!("{}public data class {}(\n{fields}){body}\n\n", stars("", &record.docs), record.name)
}

fn parameter(record: &Record, field: &Field) -> String {
    let default = if record.is_input { format!(" = {}", value(&field.default)) } else { String::new() };
    format!("{}: {}{default}", field.name.to_lower_camel_case(), kind(&field.kind))
}

/// A data class's constructor and `copy` change with each new field. These two keep the old ones.
fn earlier_constructor(record: &Record, shape: &[Field]) -> String {
    let parameters = each(shape, |field| format!("        {},\n", parameter(record, field)));
    let known = each(shape, |field| format!("        {},\n", field.name.to_lower_camel_case()));
    let added = each(&record.fields[shape.len()..], |field| format!("        {},\n", value(&field.default)));
    format!(
        "    /** The constructor of an earlier release. */\n    \
         public constructor(\n{parameters}    ) : this(\n{known}{added}    )\n"
    )
}

fn earlier_copy(record: &Record, shape: &[Field]) -> String {
    let parameters = each(shape, |field| {
        format!("        {0}: {1} = this.{0},\n", field.name.to_lower_camel_case(), kind(&field.kind))
    });
    let arguments =
        each(&record.fields, |field| format!("            {},\n", field.name.to_lower_camel_case()));
    format!(
        "    /** The `copy` of an earlier release. */\n    \
         public fun copy(\n{parameters}    ): {0} =\n        {0}(\n{arguments}        )\n",
        record.name,
    )
}

/// Java has no named arguments.
fn wither(record: &Record, field: &Field) -> String {
    let (name, suffix) = (field.name.to_lower_camel_case(), field.name.to_upper_camel_case());
    format!(
        "    /** A copy with this [{name}]. */\n    \
         public fun with{suffix}({name}: {}): {} = copy({name} = {name})\n",
        kind(&field.kind),
        record.name,
    )
}

fn kind(of: &Type) -> String {
    match of {
        Type::Bool => "Boolean".into(),
        Type::Count | Type::Offset => "Int".into(),
        Type::Bytes => "Long".into(),
        Type::Float => "Float".into(),
        Type::Double => "Double".into(),
        Type::Text | Type::Source | Type::Excerpt => "String".into(),
        Type::Enum(name) | Type::Record(name) => name.clone(),
        Type::Optional(inner) => format!("{}?", kind(inner)),
        Type::List(inner) => format!("List<{}>", kind(inner)),
    }
}

fn value(value: &Value) -> String {
    match value {
        Value::Absent => "null".into(),
        Value::EmptyList => "emptyList()".into(),
        Value::Literal(text) => text.clone(),
        Value::Variant { owner, name } => format!("{owner}.{}", name.to_shouty_snake_case()),
    }
}

pub fn codecs(api: &Api) -> String {
    let enums = each(&api.enums, |Enum { name, .. }| {
        format!(
            "internal fun Reader.{}(): {name} = int().let {{ code -> {name}.entries.first {{ it.code == code }} }}\n\n",
            name.to_lower_camel_case(),
        )
    });
    format!(
        "{PACKAGE}{enums}{}{}",
        each(api.outputs(), |record| reader(api, record)),
        each(api.passed(), writer)
    )
}

fn reader(api: &Api, record: &Record) -> String {
    let Record { name, fields, .. } = record;
    let source = if record.uses_source() { "source: String" } else { "" };
    let head = format!("internal fun Reader.{}({source}): {name}", name.to_lower_camel_case());
    let arguments = each(fields, |field| {
        let read = if field.kind == Type::Offset { field.name.clone() } else { read(api, &field.kind) };
        format!("        {} = {read},\n", field.name.to_lower_camel_case())
    });
    let offsets = fields.iter().filter(|field| field.kind == Type::Offset);
    match each(offsets, |field| format!("    val {} = int()\n", field.name)).as_str() {
        "" => format!("{head} =\n    {name}(\n{arguments}    )\n\n"),
        offsets => format!("{head} {{\n{offsets}    return {name}(\n{arguments}    )\n}}\n\n"),
    }
}

fn read(api: &Api, of: &Type) -> String {
    match of {
        Type::Source => "source".into(),
        Type::Excerpt => "source.substring(start, end)".into(),
        Type::Optional(inner) => format!("optional {{ {} }}", read(api, inner)),
        Type::List(inner) => format!("list {{ {} }}", read(api, inner)),
        _ => format!(
            "{}({})",
            kind(of).to_lower_camel_case(),
            if api.needs_source(of) { "source" } else { "" }
        ),
    }
}

fn writer(record: &Record) -> String {
    let body = each(record.passed_fields(), |field| {
        let name = field.name.to_lower_camel_case();
        format!("    {}\n", write(&field.kind, &name, &format!("value.{name}")))
    });
    format!(
        "internal fun Writer.{}(value: {}) {{\n{body}}}\n\n",
        record.name.to_lower_camel_case(),
        record.name
    )
}

fn write(of: &Type, name: &str, value: &str) -> String {
    match of {
        Type::Enum(_) => format!("int({value}.code)"),
        Type::Count | Type::Offset => format!("count({value}, \"{name}\")"),
        Type::Optional(inner) => format!("optional({value}) {{ {} }}", write(inner, name, "it")),
        Type::List(inner) => format!("list({value}) {{ {} }}", write(inner, name, "it")),
        _ => format!("{}({value})", kind(of).to_lower_camel_case()),
    }
}

pub fn native(api: &Api) -> String {
    format!(
        "{PACKAGE}internal object Native {{\n    init {{\n        loadLibrary()\n    }}\n\n    \
         const val FINGERPRINT = {}\n\n{}}}",
        api.fingerprint(),
        join(&api.natives, "\n", external),
    )
}

fn external(Native { name, docs, parameters, result }: &Native) -> String {
    let declare = |(name, rust): &(String, String)| format!("{}: {}", name.to_lower_camel_case(), jni(rust));
    let parameters = match parameters.as_slice() {
        [] | [_] => each(parameters, declare),
        _ => format!("\n{}    ", each(parameters, |parameter| format!("        {},\n", declare(parameter)))),
    };
    let result = result.as_ref().map_or(String::new(), |result| format!(": {}", jni(result)));
    format!("{}    @JvmStatic\n    external fun {name}({parameters}){result}\n", stars("    ", docs))
}

fn jni(rust: &str) -> &'static str {
    match rust {
        "jint" => "Int",
        "jlong" => "Long",
        "JByteArray" => "ByteArray",
        "JCharArray" => "CharArray",
        _ => panic!("{rust} has no Kotlin type yet"),
    }
}

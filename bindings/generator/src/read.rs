//! Reads the API from the Rust sources. A definition that no binding can express stops it.

use std::path::Path;

use heck::ToSnakeCase;
use syn::{
    Attribute, Expr, FnArg, GenericArgument, Item, Lit, Meta, Pat, PathArguments, ReturnType, Visibility,
};

use crate::api::{Api, ERROR_KIND, Enum, Field, Label, Native, Record, Type, Value, Variant};

const JNI_PREFIX: &str = "Java_id_alamat_Native_";

pub fn api(root: &Path) -> Api {
    let items = |path: &str| {
        let source =
            std::fs::read_to_string(root.join(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"));
        syn::parse_file(&source).unwrap_or_else(|cause| panic!("{path}: {cause}")).items
    };
    let types: Vec<Item> = ["crates/parser/src/address.rs", "crates/parser/src/options.rs"]
        .into_iter()
        .flat_map(items)
        .collect();
    types.iter().for_each(assert_it_can_grow);
    let mut enums: Vec<Enum> = types.iter().filter_map(enumeration).collect();
    let records = types.iter().filter_map(|item| record(item, &types, &enums)).collect();
    enums.push(error_kinds(&items("src/ffi/status.rs")));
    Api {
        enums,
        records: in_dependency_order(records),
        labels: items("crates/parser/src/labels.rs").iter().filter_map(label).collect(),
        natives: items("src/jni/mod.rs").iter().filter_map(native).collect(),
    }
}

fn assert_it_can_grow(item: &Item) {
    let (name, attributes) = match item {
        Item::Enum(syn::ItemEnum { vis: Visibility::Public(_), ident, attrs, .. })
        | Item::Struct(syn::ItemStruct { vis: Visibility::Public(_), ident, attrs, .. }) => (ident, attrs),
        _ => return,
    };
    let can_grow = attributes.iter().any(|attribute| attribute.path().is_ident("non_exhaustive"));
    assert!(can_grow, "{name} needs #[non_exhaustive], so that it can grow without breaking callers");
}

fn enumeration(item: &Item) -> Option<Enum> {
    let Item::Enum(item @ syn::ItemEnum { vis: Visibility::Public(_), .. }) = item else { return None };
    let lowercase = mentions(&item.attrs, "serde", "lowercase");
    let variants = item.variants.iter().zip(0..).map(|(variant, code)| {
        let name = variant.ident.to_string();
        let written = variant.discriminant.as_ref().and_then(|(_, code)| literal(code)?.parse().ok());
        assert_eq!(written, Some(code), "{}::{name} needs the next number", item.ident);
        Variant {
            docs: docs(&variant.attrs),
            code,
            is_default: variant.attrs.iter().any(|attribute| attribute.path().is_ident("default")),
            stable_name: if lowercase { name.to_lowercase() } else { name.to_snake_case() },
            name,
        }
    });
    Some(Enum { name: item.ident.to_string(), docs: docs(&item.attrs), variants: variants.collect() })
}

/// The C ABI's statuses without success, since these languages throw.
fn error_kinds(items: &[Item]) -> Enum {
    let status = items.iter().filter_map(enumeration).find(|item| item.name == "Status");
    let mut variants = status.expect("the C ABI has an enum Status").variants;
    variants.retain(|variant| variant.name != "Ok");
    Enum { name: ERROR_KIND.into(), docs: "Why a call failed.".into(), variants }
}

fn record(item: &Item, items: &[Item], enums: &[Enum]) -> Option<Record> {
    let Item::Struct(item @ syn::ItemStruct { vis: Visibility::Public(_), .. }) = item else { return None };
    let owner = item.ident.to_string();
    let is_input = !mentions(&item.attrs, "derive", "Serialize");
    let is_span = item.fields.iter().any(|field| field.ident.as_ref().is_some_and(|name| name == "start"));
    let public = item.fields.iter().filter(|field| matches!(field.vis, Visibility::Public(_)));
    let fields = public.map(|field| {
        let name = field.ident.as_ref().expect("fields have names").to_string();
        let kind = match name.as_str() {
            "start" | "end" => Type::Offset,
            "text" if is_span => Type::Excerpt,
            "text" => Type::Source,
            _ if name.ends_with("_bytes") => Type::Bytes,
            _ => kind(&field.ty, enums),
        };
        let default = default(items, enums, &owner, &name, &kind);
        Field { name, docs: docs(&field.attrs), kind, default }
    });
    Some(Record { fields: fields.collect(), name: owner, docs: docs(&item.attrs), is_input })
}

fn kind(rust: &syn::Type, enums: &[Enum]) -> Type {
    let segment = last_segment(rust);
    let inner = || match &segment.arguments {
        PathArguments::AngleBracketed(arguments) => match &arguments.args[0] {
            GenericArgument::Type(inner) => Box::new(kind(inner, enums)),
            _ => panic!("{} must hold a type", segment.ident),
        },
        _ => panic!("{} must hold a type", segment.ident),
    };
    match segment.ident.to_string().as_str() {
        "bool" => Type::Bool,
        "usize" => Type::Count,
        "f32" => Type::Float,
        "f64" => Type::Double,
        "String" | "PathBuf" => Type::Text,
        "Option" => Type::Optional(inner()),
        "Vec" => Type::List(inner()),
        name if enums.iter().any(|item| item.name == name) => Type::Enum(name.into()),
        name => Type::Record(name.into()),
    }
}

/// The field's value in the owner's `impl Default`, or else what deriving one gives it.
fn default(items: &[Item], enums: &[Enum], owner: &str, field: &str, kind: &Type) -> Value {
    let written = items.iter().find_map(|item| {
        let Item::Impl(item) = item else { return None };
        let is_default =
            item.trait_.as_ref()?.1.is_ident("Default") && last_segment(&item.self_ty).ident == owner;
        let syn::ImplItem::Fn(function) = item.items.first().filter(|_| is_default)? else { return None };
        let syn::Stmt::Expr(Expr::Struct(value), _) = function.block.stmts.last()? else { return None };
        value.fields.iter().find(|value| matches!(&value.member, syn::Member::Named(name) if name == field))
    });
    match (written.map(|value| &value.expr), kind) {
        (Some(Expr::Path(value)), Type::Enum(owner)) => {
            Value::Variant { owner: owner.clone(), name: value.path.segments[1].ident.to_string() }
        }
        (Some(Expr::Path(_)) | None, Type::Optional(_)) => Value::Absent,
        (None, Type::Bool) => Value::Literal("false".into()),
        (None, Type::Count | Type::Bytes | Type::Offset) => Value::Literal("0".into()),
        (None, Type::Float | Type::Double) => Value::Literal("0.0".into()),
        (None, Type::Text | Type::Source | Type::Excerpt) => Value::Literal("\"\"".into()),
        (None, Type::List(_)) => Value::EmptyList,
        (None, Type::Enum(owner)) => {
            let variants = &enums.iter().find(|item| item.name == *owner).expect("it was read").variants;
            let variant = variants.iter().find(|variant| variant.is_default).unwrap_or(&variants[0]);
            Value::Variant { owner: owner.clone(), name: variant.name.clone() }
        }
        (value, _) => Value::Literal(
            value.and_then(literal).unwrap_or_else(|| panic!("the default of {owner}.{field} is no literal")),
        ),
    }
}

fn in_dependency_order(mut waiting: Vec<Record>) -> Vec<Record> {
    let mut ordered: Vec<Record> = Vec::new();
    while let Some(first) = waiting.first() {
        let is_ready = |record: &Record| {
            let mut held = record.fields.iter().filter_map(|field| field.kind.record());
            held.all(|name| name == record.name || ordered.iter().any(|done| done.name == name))
        };
        let ready = waiting.iter().position(is_ready);
        let ready = ready.unwrap_or_else(|| panic!("{} holds a type that the bindings lack", first.name));
        ordered.push(waiting.remove(ready));
    }
    ordered
}

fn label(item: &Item) -> Option<Label> {
    let Item::Const(item) = item else { return None };
    Some(Label { docs: docs(&item.attrs), value: literal(&item.expr)? })
}

fn native(item: &Item) -> Option<Native> {
    let Item::Fn(function) = item else { return None };
    let name = function.sig.ident.to_string().strip_prefix(JNI_PREFIX)?.to_owned();
    // The first two are JNI's own: the environment and the class.
    let parameters = function.sig.inputs.iter().skip(2).map(|parameter| match parameter {
        FnArg::Typed(syn::PatType { pat, ty, .. }) => match &**pat {
            Pat::Ident(binding) => (binding.ident.to_string(), last_segment(ty).ident.to_string()),
            _ => panic!("each parameter of {name} needs a name"),
        },
        FnArg::Receiver(_) => unreachable!("an export has no self"),
    });
    let result = match &function.sig.output {
        ReturnType::Type(_, result) => Some(last_segment(result).ident.to_string()),
        ReturnType::Default => None,
    };
    Some(Native { docs: docs(&function.attrs), parameters: parameters.collect(), result, name })
}

fn last_segment(rust: &syn::Type) -> &syn::PathSegment {
    match rust {
        syn::Type::Path(path) => path.path.segments.last().expect("a path has a segment"),
        _ => panic!("only named types can cross into another language"),
    }
}

fn literal(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => Some(number.base10_digits().into()),
        Expr::Lit(syn::ExprLit { lit: Lit::Bool(truth), .. }) => Some(truth.value.to_string()),
        _ => None,
    }
}

/// The doc comment, as one line.
fn docs(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(line) if line.path.is_ident("doc") => literal(&line.value),
        _ => None,
    });
    lines.collect::<String>().trim().to_owned()
}

fn mentions(attributes: &[Attribute], name: &str, word: &str) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident(name) && list.tokens.to_string().contains(word))
}

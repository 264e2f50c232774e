//! The generated Python sources.

use heck::ToShoutySnakeCase;

use super::{INFO, WRONG_TYPE};
use crate::{
    api::{Api, ERROR_KIND, Enum, Record, Type},
    layout::{each, join},
};

const TYPES_START: &str = r#""""The enums, the keyword arguments, and a parser's `Info`."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from os import PathLike
from typing import Any, TypedDict


class _Name(StrEnum):
    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"
"#;

const INFO_METHODS: &str = r#"
    def to_dict(self) -> dict[str, Any]:
        """The fields, by name."""
        return asdict(self)
"#;

const ERRORS_START: &str = r#""""Everything that can go wrong. Each error's message names its cause."""


class AlamatError(Exception):
    """The base of every error of alamat."""


class PackError(AlamatError):
    """The base of the errors about a pack's content."""
"#;

const RESULT_METHODS: &str = r#"    def to_dict(self) -> dict[str, Any]:
        """The keys and values of the JSON form, with offsets in code points."""
    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        """The opposite of `to_dict`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
"#;

const GET: &str = r#"    def get(self, label: str) -> Element | None:
        """The first element with this label."""
"#;

/// The written part of the native module. `test.sh` checks it against the real one.
const WRITTEN_STUBS: &str = r#"
@final
class Table:
    """Results as Arrow columns, for `pyarrow.table`, `polars.DataFrame` or `pandas.DataFrame.from_arrow`."""

    @property
    def column_names(self) -> list[str]:
        """The columns' names, in order."""
    def __len__(self) -> int: ...
    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...

@final
class Core:
    def __new__(cls, pack: object, options: Options) -> Self: ...
    def info(self) -> Info: ...
    def parse(self, text: str, hints: Hints) -> Address: ...
    def parse_all(self, text: str, hints: Hints) -> list[Address]: ...
    def parse_fields(self, fields: Fields, hints: Hints) -> Address: ...
    def parse_batch(self, texts: Iterable[str], hints: Hints) -> list[Address | AlamatError]: ...
    def parse_column(self, column: object, hints: Hints) -> Table: ...
    def label(self, address: Address, width: int) -> list[str]: ...
    def local_phone(self, value: str) -> str: ...
    def search_regions(self, query: str, parent: str | None, limit: int) -> list[Region]: ...
    def region_children(self, parent: str | None) -> list[Region]: ...
    def region(self, code: str, system: str) -> Region | None: ...

MAX_TEXT_BYTES: int
__version__: str
"#;

pub fn labels(api: &Api) -> String {
    let constants = each(&api.labels, |label| {
        format!("{}: Final = {:?}\n{}", label.value.to_uppercase(), label.value, docstring("", &label.docs))
    });
    let docs = docstring("", "The labels of the shipped packs. `Parser.info.labels` has those of any pack.");
    format!("{docs}\nfrom typing import Final\n\n{constants}")
}

pub fn errors(api: &Api) -> String {
    let class = |name: &str, docs: &str| {
        let bases = match name {
            "InvalidArgument" | "InvalidUtf8" | "TextTooLong" => "AlamatError, ValueError",
            WRONG_TYPE => "AlamatError, TypeError",
            "Io" => "AlamatError, OSError",
            _ if name.contains("Pack") => "PackError",
            _ => "AlamatError",
        };
        format!(
            "\n\nclass {name}Error({bases}):\n{}",
            docstring("    ", &docs.replace("null, out of range,", "out of range,"))
        )
    };
    let kinds = api.enums.iter().filter(|item| item.name == ERROR_KIND).flat_map(|item| &item.variants);
    format!(
        "{ERRORS_START}{}{}",
        class(WRONG_TYPE, "An argument, or a text of a batch, has the wrong type."),
        each(kinds, |kind| class(&kind.name, &kind.docs))
    )
}

pub fn types(api: &Api) -> String {
    let records = api.records.iter().filter(|record| record.is_input || record.name == INFO);
    format!("{TYPES_START}{}{}", each(api.rust_enums(), enumeration), each(records, plain_class))
}

fn enumeration(item: &Enum) -> String {
    let members = each(&item.variants, |variant| {
        let name = variant.stable_name.to_shouty_snake_case();
        format!("    {name} = {:?}\n{}", variant.stable_name, docstring("    ", &variant.docs))
    });
    format!("\n\nclass {}(_Name):\n{}\n{members}", item.name, docstring("    ", &item.docs_with_growth()))
}

/// `help` shows only a class's own docstring, so that lists the fields.
fn plain_class(record: &Record) -> String {
    let Record { name, docs, fields, is_input } = record;
    let attributes = each(fields, |field| format!("        {}: {}\n", field.name, field.docs));
    let members = each(fields, |field| {
        let annotation = match &field.kind {
            Type::Enum(name) if *is_input => format!("{name} | str"),
            _ if field.name.ends_with("_path") => "str | PathLike[str] | None".into(),
            kind => annotation(kind),
        };
        format!("    {}: {annotation}\n", field.name)
    });
    let body = format!("    \"\"\"{docs}\n\n    Attributes:\n{attributes}    \"\"\"\n\n{members}");
    if *is_input {
        format!("\n\nclass {name}(TypedDict, total=False):\n{body}")
    } else {
        format!("\n\n@dataclass(frozen=True)\nclass {name}:\n{body}{INFO_METHODS}")
    }
}

pub fn stubs(api: &Api) -> String {
    let results = || api.outputs().filter(|record| record.name != INFO);
    let mut imported = vec!["Fields", "Hints", INFO, "Options"];
    for field in results().flat_map(|record| &record.fields) {
        if let Type::Enum(name) = &field.kind {
            imported.push(name);
        }
    }
    imported.sort_unstable();
    imported.dedup();
    let mut exported: Vec<&str> = results().map(|record| record.name.as_str()).collect();
    exported.extend(["Core", "Table", "__version__"]);
    exported.sort_unstable();
    format!(
        "from collections.abc import Iterable\nfrom typing import Any, Self, final\n\n\
         from ._types import {}\nfrom .errors import AlamatError\n\n\
         __all__ = [\n    \"MAX_TEXT_BYTES\",\n{}]\n\n{}{WRITTEN_STUBS}",
        imported.join(", "),
        each(exported, |name| format!("    {name:?},\n")),
        join(results(), "\n", result_stub),
    )
}

fn result_stub(record: &Record) -> String {
    let properties = each(&record.fields, |field| {
        let docs = docstring("        ", &field.docs);
        format!("    @property\n    def {}(self) -> {}:\n{docs}", field.name, annotation(&field.kind))
    });
    format!(
        "@final\nclass {}:\n{}\n{properties}{}{RESULT_METHODS}",
        record.name,
        docstring("    ", &record.docs),
        if record.has_elements() { GET } else { "" },
    )
}

fn annotation(of: &Type) -> String {
    match of {
        Type::Bool => "bool".into(),
        Type::Count | Type::Bytes | Type::Offset => "int".into(),
        Type::Float | Type::Double => "float".into(),
        Type::Text | Type::Source | Type::Excerpt => "str".into(),
        Type::Enum(name) | Type::Record(name) => name.clone(),
        Type::Optional(inner) => format!("{} | None", annotation(inner)),
        Type::List(inner) => format!("tuple[{}, ...]", annotation(inner)),
    }
}

fn docstring(indent: &str, docs: &str) -> String {
    format!("{indent}\"\"\"{docs}\"\"\"\n")
}

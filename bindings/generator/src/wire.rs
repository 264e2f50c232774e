//! The Rust side of what crosses JNI. `kotlin::codecs` writes the other side.

use crate::{
    api::{Api, Enum, Record, Type},
    layout::each,
};

pub fn codecs(api: &Api) -> String {
    format!(
        "use super::wire::{{Decode, Encode, Reader, Writer}};\n\
         use crate::Result;\n\n\
         pub const FINGERPRINT: i32 = {};\n\n{}{}{}",
        api.fingerprint(),
        each(api.rust_enums(), encode_enum),
        each(api.outputs(), encode_record),
        each(api.passed(), decode_record),
    )
}

fn encode(name: &str, body: String) -> String {
    format!(
        "impl Encode for crate::{name} {{\n    fn encode<'a>(&'a self, out: &mut Writer<'a>) {{\n{body}    }}\n}}\n\n"
    )
}

fn encode_enum(item: &Enum) -> String {
    encode(&item.name, "        out.int(*self as u32);\n".into())
}

/// Offsets go first, so that Kotlin can cut the excerpt from its own string.
fn encode_record(record: &Record) -> String {
    let (offsets, others): (Vec<_>, Vec<_>) =
        record.fields.iter().partition(|field| field.kind == Type::Offset);
    let body = each(offsets.into_iter().chain(others), |field| match (&field.kind, &field.name) {
        (Type::Excerpt, _) => String::new(),
        (Type::Source, name) => format!("        out.source(&self.{name});\n"),
        (Type::Offset, name) => format!("        out.offset(self.{name});\n"),
        (Type::Bytes, name) => format!("        out.long(self.{name} as u64);\n"),
        (_, name) => format!("        self.{name}.encode(out);\n"),
    });
    encode(&record.name, body)
}

fn decode_record(record: &Record) -> String {
    let reads = each(record.passed_fields(), |field| {
        let read = match field.kind {
            Type::Source => "input.source()",
            Type::Offset => "input.offset()",
            _ => "Decode::decode(input)",
        };
        format!("        record.{} = {read}?;\n", field.name)
    });
    format!(
        "impl Decode for crate::{} {{\n    fn decode(input: &mut Reader) -> Result<Self> {{\n        \
         let mut record = Self::default();\n{reads}        Ok(record)\n    }}\n}}\n\n",
        record.name,
    )
}

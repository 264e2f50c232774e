//! Prints Rust's result for each case of `cases.txt`, as one line of JSON.

use std::collections::HashMap;

use alamat::{CodeSystem, Fields, Hints, Parser, ffi::Status};
use serde_json::{Value, json};

fn main() {
    let mut parsers = HashMap::new();
    for case in include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')) {
        let columns: Vec<&str> = case.split('\t').collect();
        let (pack, call) = columns[0].split_once(':').unwrap_or((columns[0], ""));
        let parser = open(&mut parsers, pack);
        match parser.and_then(|parser| answer(parser, call, columns[1], &unescape(columns[2]))) {
            Ok(result) => println!("{result}"),
            Err(error) => {
                println!("{}", json!({"status": Status::from(&error) as u32, "message": error.to_string()}));
            }
        }
    }
}

fn open<'a>(parsers: &'a mut HashMap<String, Parser>, pack: &str) -> alamat::Result<&'a Parser> {
    if !parsers.contains_key(pack) {
        parsers.insert(pack.into(), Parser::open(format!("models/{pack}.alamat"))?);
    }
    Ok(&parsers[pack])
}

fn answer(parser: &Parser, call: &str, country: &str, text: &str) -> alamat::Result<Value> {
    let mut hints = Hints::default();
    hints.country = filled(country);
    hints.ship_threshold = (call == "strict").then_some(1.0);
    Ok(match call {
        "all" => json!(parser.parse_all_with(text, &hints)?),
        "fields" => json!(parser.parse_fields_with(&fields(text), &hints)?),
        "label" => json!(parser.label(&parser.parse_with(text, &hints)?, 32)?),
        "official" => json!(parser.region_by_code(CodeSystem::Official, text)?),
        "former" => json!(parser.region_by_code(CodeSystem::Former, text)?),
        "bps" => json!(parser.region_by_code(CodeSystem::Bps, text)?),
        _ => json!(parser.parse_with(text, &hints)?),
    })
}

fn fields(text: &str) -> Fields {
    let mut values = text.split('|').map(filled);
    let mut form = Fields::default();
    let Fields {
        recipient, phone, address, second_line, village, district, city, province, postcode, ..
    } = &mut form;
    for field in [recipient, phone, address, second_line, village, district, city, province, postcode] {
        *field = values.next().flatten();
    }
    form
}

fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

fn unescape(text: &str) -> String {
    let unescape =
        |part: &str| part.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\t", "\t").replace(r"\0", "\0");
    text.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\")
}

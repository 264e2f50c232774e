//! Prints Rust's result for each case of `cases.txt`, as one line of JSON.

use std::collections::HashMap;

use alamat::{Address, Hints, Parser, ffi::Status};

fn main() {
    let mut parsers = HashMap::new();
    for case in include_str!("cases.txt").lines().filter(|line| !line.starts_with('#')) {
        let columns: Vec<&str> = case.split('\t').collect();
        match parse(&mut parsers, columns[0], columns[1], &unescape(columns[2])) {
            Ok(address) => println!("{}", serde_json::json!(address)),
            Err(error) => {
                let status = Status::from(&error) as u32;
                println!("{}", serde_json::json!({"status": status, "message": error.to_string()}));
            }
        }
    }
}

fn parse(
    parsers: &mut HashMap<String, Parser>,
    pack: &str,
    country: &str,
    text: &str,
) -> alamat::Result<Address> {
    if !parsers.contains_key(pack) {
        parsers.insert(pack.into(), Parser::open(format!("models/{pack}.alamat"))?);
    }
    let mut hints = Hints::default();
    hints.country = Some(country.to_owned()).filter(|country| !country.is_empty());
    parsers[pack].parse_with(text, &hints)
}

fn unescape(text: &str) -> String {
    let unescape =
        |part: &str| part.replace(r"\n", "\n").replace(r"\r", "\r").replace(r"\t", "\t").replace(r"\0", "\0");
    text.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\")
}

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn opened(name: &str, bytes: impl AsRef<[u8]>, dialect: &Dialect) -> Result<Table> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(name);
    std::fs::write(&path, bytes)?;
    Table::open_expecting(
        &path,
        dialect,
        &Expected { fallback: Kind::Lines, ..Expected::table(&TEXT_COLUMNS) },
    )
}

/// The last named column of a file, with `!LINE` for a bad row.
fn texts_with(name: &str, bytes: impl AsRef<[u8]>, dialect: &Dialect) -> Result<Vec<String>> {
    let table = opened(name, bytes, dialect)?;
    let column = table.find("text").or(table.header.iter().rposition(|name| !name.is_empty())).unwrap_or(0);
    let text =
        |row: Row| if row.fault.is_some() { format!("!{}", row.line) } else { row.get(column).to_owned() };
    table.map(|row| row.map(text)).collect()
}

fn texts(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    texts_with(name, bytes, &Dialect::default()).unwrap()
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", texts_with(name, bytes, &Dialect::default()).unwrap_err())
}

const TEXTS: [&str; 2] = ["Jl. Mawar 5, Tebet, Jakarta", "Toko Café Gg. Dua"];

#[test]
fn every_way_to_save_a_table_gives_its_rows() {
    let [a, b] = TEXTS;
    let clean = format!("id,address\n1,\"{a}\"\n2,{b}\n");
    let files = [
        clean.clone(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n , \n"),
        clean.replace('\n', ",\n"),
        clean.replace("address", " Raw Address "),
        clean.replace("address", "Shipping Address"),
        clean.replace("address", "destination"),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}"),
        format!("Address list\nPrinted on,2 May\n\n{clean}"),
        format!("Address\n{clean}"),
        format!("Shop,Abadi\nAddress,Jl. Melati 9\n\n{clean}"),
        format!("type;message\ntext;{a}\ntext;{b}\n"),
        format!("```csv\n{clean}```\n"),
        format!("sep=;\nid;ADDRESS\n1;{a}\n2;{b}\n"),
        format!("Orders, May;\nno;destination\n1;{a}\n2;{b}\n"),
        format!("id\taddress\n1\t{a}\n2\t{b}\n"),
        format!("id|address\n1|{a}\n2|{b}\n"),
        format!("id, address\n1, \"{a}\"\n2, {b}\n"),
        format!("address\n{a}\n\"{b}\"\n"),
        format!("Full Address\n{a}\n{b}\n"),
        format!("Email Address,address_id,address\nx,1,\"{a}\"\ny,2,{b}\n"),
    ];
    for file in files {
        assert_eq!(texts("a.CSV", &file), TEXTS, "{file}");
    }
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    assert_eq!(texts("a.txt", utf16(u16::to_le_bytes)), TEXTS);
    assert_eq!(texts("a.csv", utf16(u16::to_be_bytes)), TEXTS);
    assert_eq!(texts("a.txt", format!("Orders\n\nid\taddress\n1\t{a}\n2\t{b}\n")), TEXTS);
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, clean.as_bytes()).unwrap();
    assert_eq!(texts("a.csv.gz", packed.finish().unwrap()), TEXTS);
}

#[test]
fn json_comes_in_lines_or_as_an_array() {
    let [a, b] = TEXTS.map(|text| format!("{text:?}"));
    assert_eq!(texts("a.txt", format!("{{\"text\": {a}}}\n\n{{\"n\": 1, \"Text\": {b}}}")), TEXTS);
    assert_eq!(texts("a.json", format!("[\n {{\n \"text\": {a}\n }},\n {{\"text\": {b}}}\n]\n")), TEXTS);
    assert_eq!(
        texts("a.jsonl", "{\"text\": \"a\"}\n{\"text\": \n[1]\n{\"text\": null}"),
        ["a", "!2", "!3", ""]
    );
}

#[test]
fn an_array_that_is_cut_off_or_holds_other_things_is_refused() {
    for cut in [r#"[{"text": "a"}"#, r#"[{"text": "a"},"#, "[\n"] {
        assert!(refusal("a.json", cut).contains("cut off"), "{cut}");
    }
    assert!(refusal("a.json", r#"[{"text": "a"}, {"text": "b"#).contains("object 2"));
    assert!(refusal("a.json", r#"[{"text": "a"}, 5]"#).contains("expected an object"));
    assert_eq!(texts("a.txt", r#"[{"text": "a"}] [{"text": "b"}]"#), ["a", "b"]);
}

#[test]
fn every_key_of_a_json_file_is_a_column_and_no_digit_changes() {
    let late =
        r#"{"text": "b", "id": 98765432109876543210987, "ID": 1.10, "to": {"zip": "0041", "tags": [1e3]}}"#;
    let file = format!("{}{late}\n", "{\"text\": \"a\"}\n".repeat(SAMPLE_ROWS + 1));
    let table = opened("a.jsonl", file, &Dialect::default()).unwrap();
    assert_eq!(table.header, ["text", "id", "ID", "to.zip", "to.tags"]);
    let last = table.last().unwrap().unwrap();
    assert_eq!(Vec::from_iter(last.cells()), ["b", "98765432109876543210987", "1.10", "0041", "[1e3]"]);
    assert_eq!(last.json.unwrap(), late);
}

#[test]
fn a_list_is_never_a_table() {
    for first in ["Jl. Mawar,5,Tebet", "Address, Jl. Mawar", "address", "Alamat\tJl. Mawar 5", "\"Toko A", ""]
    {
        assert_eq!(texts("a.txt", format!("{first}\na,b,c\n\nd,e,f\n")), [first, "a,b,c", "", "d,e,f"]);
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    let file =
        b"id,address\n1,\"open\n2,b\n3,\"c, d\"\n4,e,f\n5,\xff\n6,\"g\r\nh\"\n7,\"A\" st\n8,\"last\n9,i";
    assert_eq!(texts("a.csv", file), ["!2", "b", "c, d", "!5", "!6", "g\r\nh", "\"A\" st", "!10", "i"]);
    assert_eq!(texts("a.txt", format!("a\n{}\nb", "x".repeat(lines::MAX_ROW_BYTES + 5))), ["a", "!2", "b"]);
}

#[test]
fn what_is_ambiguous_names_its_flag() {
    assert!(
        refusal("a.csv", b"id,adr\xe9s\n1,a\n").contains("line 1: the text is not UTF-8; name its encoding")
    );
    assert!(refusal("a.xlsx", "id,address\n").contains("--input-format csv"));
    let latin = Dialect { encoding: Some(encoding_rs::WINDOWS_1252), ..Dialect::default() };
    assert_eq!(texts_with("a.txt", b"Caf\xe9", &latin).unwrap(), ["Café"]);
    let headless = opened("a.csv", "1;Jl. Mawar 5\n2;Jl. Melati 6\n", &Dialect::default()).unwrap();
    assert!(headless.column("2").unwrap_err().to_string().contains("add a line of column names"));
    let twice = opened("a.csv", "address,address\na,b\n", &Dialect::default()).unwrap();
    assert!(twice.column("address").unwrap_err().to_string().contains("columns 1, 2"));
    assert_eq!(twice.column("2").unwrap(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reads_back_what_a_csv_writer_wrote(
        rows in prop::collection::vec(prop::array::uniform3("[ab é,;\t|\"\n]{0,6}"), 0..8),
        separator in prop::sample::select(&delimited::SEPARATORS[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator as u8).from_writer(Vec::new());
        writer.write_record(["id", "address", "note"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let table = opened("a.csv", writer.into_inner().unwrap(), &Dialect::default()).unwrap();
        let read: Vec<Vec<String>> = table.map(|row| row.unwrap().cells().map(str::to_owned).collect()).collect();
        let filled: Vec<_> = rows.iter().filter(|row| !row.concat().trim().is_empty()).map(|row| row.to_vec()).collect();
        prop_assert_eq!(read, filled);
    }
}

//! Files as people bring them to the command. `crates/tables` tests their many dialects.

use alamat::MAX_TEXT_BYTES;
use rust_xlsxwriter::Workbook;
use serde_json::json;

use crate::command::{ADDRESS, Run, path, run};

/// Runs `parse` on a file of this name and content.
pub fn parse_file(name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    std::fs::write(&file, content).unwrap();
    run(&[&["parse", "--input", path(&file)], flags].concat(), "")
}

fn workbook(cells: &[(u32, u16, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    for &(row, column, text) in cells {
        sheet.write_string(row, column, text).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_table_without_a_header_keeps_its_first_order() {
    let other = "Perumahan Bukit Permai Gresik";
    let table = format!("Rina,{other}\nTono,\"{ADDRESS}\"\n");
    let sheet = workbook(&[(0, 0, "Rina"), (0, 1, other), (1, 0, "Tono"), (1, 1, ADDRESS)]);
    for flags in [&["-f", "csv", "-c", "2"][..], &["-f", "csv", "-c", "2", "--no-header"], &["-f", "csv"]] {
        for run in [parse_file("a.csv", &table, flags), parse_file("a.xlsx", &sheet, flags)] {
            assert!(run.succeeded, "{}", run.err);
            assert_eq!(run.column("column_2"), [other, ADDRESS]);
        }
    }
    let list = parse_file("a.csv", format!("{ADDRESS}\n{ADDRESS}\n"), &["-f", "csv"]);
    assert_eq!(list.column("column_1"), [ADDRESS; 2]);
    assert_eq!(parse_file("a.csv", &table, &["-f", "json", "-c", "2", "--header"]).objects().len(), 1);

    let split = parse_file("a.csv", "Jl. Mawar No. 5,Kota Bandung\nJl. Melati No. 7,Kota Malang\n", &[]);
    assert!(!split.succeeded && split.err.contains("--column"), "{}", split.err);
}

/// A sheet that was held whole would need 17 billion cells.
#[test]
fn a_far_cell_of_a_sheet_is_kept_and_takes_no_room() {
    let sheet = workbook(&[(0, 0, "address"), (1, 0, ADDRESS), (1_048_575, 16_383, "stray")]);
    let run = parse_file("a.xlsx", sheet, &["-f", "csv"]);
    assert_eq!(run.column("address"), [ADDRESS, ""]);
    assert!(run.succeeded && run.out.contains(",stray,"), "{}", run.err);
}

#[test]
fn a_late_json_key_is_a_column_or_in_a_pipe_an_error() {
    let plain = format!("{}\n", json!({"address": ADDRESS}));
    let rows = format!("{}{}\n", plain.repeat(60), json!({"address": ADDRESS, "gift": "yes"}));
    assert_eq!(parse_file("a.jsonl", &rows, &["-f", "csv"]).column("gift")[59..], ["", "yes"]);
    let piped = run(&["parse", "-f", "csv"], &rows);
    assert!(
        !piped.succeeded && piped.err.contains("line 61") && piped.out.contains("gift: yes"),
        "{}",
        piped.err
    );
    assert!(run(&["parse", "-f", "json"], &rows).succeeded);
}

#[test]
fn long_and_short_rows_keep_their_order() {
    let texts: Vec<String> =
        (0..12).map(|number| format!("gang {number}{}", " .".repeat(number % 3 * 40_000))).collect();
    assert_eq!(run(&["parse", "-f", "csv", "--threads", "4"], texts.join("\n")).column("text"), texts);
}

#[test]
fn a_bad_row_gets_an_error_in_its_own_place() {
    let long = "x".repeat(MAX_TEXT_BYTES + 1);
    let rows = format!("2,jl a,b\n3,\"jl c\n4\n5,{long}\n\n6,\n7,\"{ADDRESS}\"\n");
    let file = [b"id,address\n1,caf\xe9\n", rows.as_bytes()].concat();

    let parsed = run(&["parse", "-f", "json"], &file);
    let results = parsed.objects();
    for (result, cause) in results.iter().zip(["--encoding", "3 cells", "quote", "lacks", "limit"]) {
        assert!(result["error"].as_str().unwrap().contains(cause), "{}", result["error"]);
        assert!(result["text"].is_string());
    }
    assert_eq!(
        (results.len(), &results[5]["elements"], &results[6]["text"]),
        (7, &json!([]), &json!(ADDRESS))
    );
    assert!(
        !parsed.succeeded && parsed.err.contains("line 3: ") && parsed.err.contains("5 of 7 rows"),
        "{}",
        parsed.err
    );

    let table = run(&["parse", "-f", "csv"], &file);
    assert_eq!(table.column("id"), ["1", "2", "3", "4", "5", "6", "7"]);
    assert_eq!(table.column("address")[1], "jl a,b");
    assert_eq!(table.column("error").iter().filter(|error| !error.is_empty()).count(), 5);
    assert_eq!(run(&["parse", "-f", "shopee"], &file).column("POI/street")[4..], ["", "/", "/jl. mawar"]);
}

#[test]
fn a_list_gives_one_result_for_every_line() {
    let lines = [ADDRESS, "", "Toko Abadi, Jl. Melati, Depok"];
    assert_eq!(run(&["parse", "-f", "csv", "--input", "-"], lines.join("\r\n")).column("text"), lines);
}

#[test]
fn an_empty_file_has_no_rows() {
    for (flags, input) in [(&[][..], ""), (&["--column", "address"], ""), (&[], "id,address\n")] {
        let run = run(&[&["parse", "-f", "json"], flags].concat(), input);
        assert!(run.succeeded && run.out.is_empty(), "{}", run.err);
    }
}

/// The workbook has a sheet of notes, then the orders under a title, then a hidden sheet.
#[test]
fn a_workbook_is_read_directly() {
    let parse = ["parse", "-f", "csv", "--input", "tests/fixtures/orders.xlsx"];
    let orders = run(&parse, "");
    assert_eq!(orders.column("Order"), ["007", "8"]);
    assert_eq!(orders.column("Date"), ["2024-05-02", "2024-05-03 14:30:00"]);
    assert_eq!(orders.column("Shipping Address"), [ADDRESS, "Toko Abadi\nJl. Melati 7"]);
    let missing = run(&[&parse[..], &["--sheet", "June"]].concat(), "");
    assert!(!missing.succeeded && missing.err.contains("\"Orders\""), "{}", missing.err);
}

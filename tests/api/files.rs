//! Files as people bring them to the command. `src/corpus/table` tests their many dialects.

use alamat::MAX_TEXT_BYTES;
use serde_json::json;

use crate::command::{ADDRESS, run};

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

//! What the command writes, and what it refuses to replace.

use std::{fs, io::Write};

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use crate::{
    ID,
    command::{ADDRESS, path, run, start},
    files::parse_file,
};

const ORDER: &str =
    "Rina Wati 081200001111, Jl. Tebet Barat IV No. 3-5 RT 003 RW 004, Tebet Barat, Tebet, Jakarta Selatan";
const SECOND: &str = "Tono 081300002222, Jl. Cihampelas No. 8, Cipaganti, Coblong, Kota Bandung";
const VAGUE: &str = "Jl. Mawar No. 5, Jawa Barat";

fn verdict(text: &str) -> String {
    json!(ID.parse(text).unwrap().verdict).as_str().unwrap().to_owned()
}

#[test]
fn the_input_is_not_replaced_by_less() {
    let object = format!("{}\n", json!({"total": 5, "address": ADDRESS}));
    let cases: [(&str, &[u8], &[&str], &str); 5] = [
        ("a.jsonl", object.as_bytes(), &[], "--keep-input"),
        ("a.csv", b"id;address\n1;Caf\xe9 Jl. Mawar 5\n", &[], "left as it was"),
        ("a.csv", b"Orders of May\n\nid;address\n1;Jl. Mawar 5\n", &[], "above its header"),
        ("a.csv", b"id;address\n1;Jl. Mawar 5\n", &["-f", "shopee"], "both the input and the output"),
        ("a.xlsx", &fs::read("tests/fixtures/orders.xlsx").unwrap(), &[], "both the input and the output"),
    ];
    for (name, content, flags, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::write(&file, content).unwrap();
        let same = folder.path().join(".").join(name);
        let run = run(&[&["parse", "-i", path(&file), "-o", path(&same)], flags].concat(), "");
        assert!(!run.succeeded && run.err.contains(cause), "{name}: {}", run.err);
        assert_eq!(fs::read(&file).unwrap(), content);
    }
}

#[test]
fn the_input_may_be_replaced_by_more() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.jsonl");
    let object = format!(r#"{{"id": 98765432109876543210987, "total": 1.10, "address": "{ADDRESS}"}}"#);
    fs::write(&file, &object).unwrap();
    assert!(run(&["parse", "-i", path(&file), "-o", path(&file), "--keep-input"], "").succeeded);
    assert!(fs::read_to_string(&file).unwrap().ends_with(&format!(",\"input\":{object}}}\n")));

    let table =
        parse_file("a.csv", format!("id;id;address\n007;8;{ADDRESS}\n"), &["-f", "json", "--keep-input"]);
    assert_eq!(table.objects()[0]["input"], json!({"id": "007", "id_2": "8", "address": ADDRESS}));
}

#[cfg(unix)]
#[test]
fn a_log_that_the_shell_opened_is_added_to() {
    for stream in ["/dev/stdout", "/dev/stderr", "/dev/fd/1"] {
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"earlier\n").unwrap();
        let [out, err] = [(); 2].map(|()| fs::File::options().append(true).open(&log).unwrap());
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_alamat"));
        assert!(
            command
                .args(["parse", ADDRESS, "-o", stream])
                .stdout(out)
                .stderr(err)
                .status()
                .unwrap()
                .success()
        );
        let text = fs::read_to_string(&log).unwrap();
        assert!(text.starts_with("earlier\n") && text.contains(ADDRESS), "{stream}: {text}");
    }
}

#[cfg(unix)]
#[test]
fn a_killed_run_leaves_no_file() {
    for name in ["out.csv", "out.xlsx"] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start(&["parse", "--threads", "1", "-o", path(&folder.path().join(name))]);
        // This is more than a pipe and a batch hold, so results have been written when it returns.
        let rows = format!("{ADDRESS}{}\n", " ".repeat(2000)).repeat(300);
        child.stdin.as_mut().unwrap().write_all(rows.as_bytes()).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_files_name_gives_its_separator_and_excel_gets_its_mark() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in
        [("a.csv", "\u{feff}text,poi,"), ("a.tsv", "\u{feff}text\tpoi\t"), ("a.psv", "\u{feff}text|poi|")]
    {
        let file = folder.path().join(name);
        assert!(run(&["parse", "Café Dua", "-o", path(&file)], "").succeeded);
        assert!(fs::read_to_string(file).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn a_workbook_has_text_cells_and_colours_the_rows_that_do_not_ship() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.xlsx");
    let table = format!("code;address\n32.10;{ORDER}\n=1+1;{VAGUE}\n");
    assert!(parse_file("a.csv", table, &["-o", path(&file), "--ship-threshold", "0"]).succeeded);
    let mut workbook: Xlsx<_> = calamine::open_workbook(&file).unwrap();
    let cells = workbook.worksheet_range("Sheet1").unwrap();
    let column = |name: &str| cells.headers().unwrap().iter().position(|other| other == name).unwrap();
    for (row, name, text) in
        [(1, "code", "32.10"), (1, "rt", "003"), (1, "house_number", "3-5"), (2, "code", "=1+1")]
    {
        assert_eq!(cells[(row, column(name))], Data::String(text.into()));
    }
    assert_eq!([1, 2].map(|row| cells[(row, column("verdict"))].to_string()), ["ship", "ask"]);
    let styles = workbook.worksheet_style("Sheet1").unwrap();
    assert_ne!(styles.get((1, 0)).unwrap().fill, styles.get((2, 0)).unwrap().fill);
}

#[test]
fn the_first_releases_columns_stay_in_their_places() {
    let released = "text,poi,street,alley,house_number,block,km,floor,unit,rt,rw,hamlet,village,district,regency,\
                    province,postcode,country,note,recipient,phone,region_code,region_village,region_district,\
                    region_regency,region_province,region_postcode,region_latitude,region_longitude,\
                    region_external_id,region_confidence,formatted,problems,confidence,error,";
    let run = run(&["parse", "-f", "csv", ORDER, VAGUE], "");
    assert!(run.out.starts_with(released), "{}", run.out);
    let results = [ORDER, VAGUE].map(|text| ID.parse(text).unwrap());
    assert_eq!(run.column("verdict"), [ORDER, VAGUE].map(verdict));
    assert_eq!(run.column("street_line"), results.clone().map(|result| result.street_line));
    assert_eq!(run.column("question"), results.map(|result| result.question.unwrap_or_default()));
}

#[test]
fn the_table_leads_with_the_verdict_and_a_file_ends_with_the_counts() {
    let run = parse_file("a.txt", format!("{ORDER}\n{VAGUE}\n{VAGUE}\n"), &["--ship-threshold", "0"]);
    assert!(run.out.starts_with(&format!("ship\n> {ORDER}\n")), "{}", run.out);
    assert_eq!(run.err, "alamat: 1 ship, 0 check, 2 ask\n");
    let strict =
        parse_file("a.txt", VAGUE.replace("Jawa Barat", "Tebet Barat, Tebet"), &["--ship-threshold", "1"]);
    assert!(strict.err.contains("0 ship"), "{}", strict.err);
}

#[test]
fn a_label_is_the_librarys_and_says_when_it_should_not_ship() {
    let run = run(&["parse", "-f", "label", "--width", "48", "--ship-threshold", "0", ORDER, VAGUE], "");
    let [first, second] =
        [ORDER, VAGUE].map(|text| ID.label(&ID.parse(text).unwrap(), 48).unwrap().join("\n"));
    assert_eq!(run.out, format!("{first}\n\n[ask] row 2\n{second}\n"));
    let table =
        parse_file("a.csv", format!("nama;telepon;alamat\nRina;081200001111;{ADDRESS}\n"), &["-f", "label"]);
    assert!(table.out.contains("Rina") && table.out.contains("1111"), "{}", table.out);
}

#[test]
fn rows_that_name_one_door_are_marked() {
    let rows = [ORDER, SECOND, &ORDER.to_lowercase(), "", "", ""].join("\n");
    let run = parse_file("a.txt", rows, &["-f", "csv", "--duplicates"]);
    assert_eq!(run.column("duplicate_of"), ["", "", "1", "", ""]);
}

#[test]
fn split_gives_each_order_of_a_row_and_one_result_for_a_row_without_any() {
    let paste = format!("1. {ORDER}\n2. {SECOND}");
    let rows = format!("{}\n{}\n", json!({"text": "terima kasih"}), json!({"text": paste}));
    let results = parse_file("a.jsonl", &rows, &["-f", "json", "--split"]).objects();
    assert_eq!([&results[0]["row"], &results[0]["elements"]], [&json!(1), &json!([])]);
    let orders = ID.parse_all(&paste).unwrap();
    let texts: Vec<&str> = orders.iter().map(|order| order.text.as_str()).collect();
    assert_eq!(results[1..].iter().map(|result| &result["text"]).collect::<Vec<&Value>>(), texts);
    assert!(results[1..].iter().all(|result| result["row"] == 2));

    let plain = parse_file("chat.txt", paste.replace('\n', "\r\n"), &["-f", "csv", "--split"]);
    assert_eq!(plain.column("text"), texts);
    let list = parse_file("a.txt", &paste, &["-f", "csv", "--split", "--input-format", "lines"]);
    assert_eq!(list.column("row"), ["1", "2"]);
}

#[test]
fn a_paste_that_is_too_long_for_one_call_loses_no_order() {
    let order = |number| {
        format!("Nama: Tono\nHP: 081300002222\nAlamat: Jl. Cihampelas No. {number}, Coblong, Kota Bandung\n")
    };
    let paste: Vec<String> = (1..=300).map(order).collect();
    let run =
        parse_file("chat.txt", paste.join(&format!("{}\n", " ".repeat(900))), &["-f", "csv", "--split"]);
    assert_eq!(run.column("house_number"), (1..=300).map(|number| number.to_string()).collect::<Vec<_>>());
}

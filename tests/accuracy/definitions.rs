//! Each figure counts what `docs/accuracy.md` says, on rows whose labels are wrong on purpose.

use serde_json::{Value, json};

const ADDRESS: &str = "Jl. Mawar No. 5, Kec. Tebet, Jakarta Selatan";

fn score(kind: &str, pack: &str, rows: &[Value]) -> Value {
    let file = tempfile::NamedTempFile::with_suffix(".jsonl").unwrap();
    std::fs::write(&file, rows.iter().map(|row| format!("{row}\n")).collect::<String>()).unwrap();
    super::alamat(&["eval", file.path().to_str().unwrap(), "--kind", kind], pack, "builtin").remove(0)
}

fn order(house_number: &str, keep: &[&str]) -> Value {
    let fields = json!({
        "street": "jl mawar", "house_number": house_number, "district": "Tebet", "regency": "Jakarta Selatan"
    });
    json!({"text": ADDRESS, "code": "31.74", "fields": fields, "keep": keep, "shippable": true})
}

#[test]
fn a_coarser_region_is_neither_right_nor_wrong() {
    let rows =
        ["31.74", "31.74.01", "31.74.01.1002", "32.73"].map(|code| json!({"address": ADDRESS, "code": code}));
    let figures = score("region", "id", &rows);
    assert_eq!([&figures["right"], &figures["wrong"]], [0.5, 0.25]);
}

#[test]
fn a_wrong_number_or_a_lost_word_is_unsafe() {
    let rows = [order("5", &[]), order("5", &["mawar"]), order("5", &["masjid"]), order("6", &[])];
    let figures = score("pastes", "id", &rows);
    assert_eq!([&figures["f1"], &figures["exact"], &figures["safe"]], [15.0 / 16.0, 0.75, 0.5]);
}

#[test]
fn a_missing_order_is_not_whole() {
    let rows = [1, 2].map(|count| json!({"text": ADDRESS, "orders": vec![order("5", &[]); count]}));
    assert_eq!(score("orders", "id", &rows)["whole"], 0.5);
}

#[test]
fn texts_without_a_key_are_not_one_door() {
    let rows = [
        json!({"same": [ADDRESS, ADDRESS], "different": [ADDRESS]}),
        json!({"same": ["", ""], "different": [""]}),
    ];
    let figures = score("same", "id", &rows);
    assert_eq!([&figures["merged"], &figures["confused"]], [0.5, 0.5]);
}

#[test]
fn world_rows_may_have_fields_or_spans() {
    let text = "12 Oak Street, Springfield";
    let rows = [
        json!({"text": text, "spans": [[0, 2, "house_number"], [3, 13, "street"], [15, 26, "city"]]}),
        json!({"text": text, "fields": {"house_number": "12", "poi": "oak street", "city": "springfield"}}),
    ];
    let figures = score("world", "world", &rows);
    assert_eq!([&figures["exact"], &figures["token"]], [0.5, 0.75]);
}

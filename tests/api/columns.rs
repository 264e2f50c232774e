//! Which columns of an export the command reads.

use alamat::{Address, Fields};

use crate::{
    ID,
    command::{ADDRESS, path, run},
    files::parse_file,
};

const STREET: &str = "Jl. Cihampelas No. 8";
const OTHER: &str = "Jl. Pemuda No. 3";

/// The text that was parsed of a table with one order, whose cells `|` parts.
fn read(header: &str, row: &str, flags: &[&str]) -> String {
    let run = parse_file("a.psv", format!("{header}\n{row}\n"), &[&["-f", "json"], flags].concat());
    assert!(run.succeeded, "{header}: {}", run.err);
    run.objects()[0]["text"].as_str().unwrap().replace('\n', "|")
}

fn refusal(header: &str, row: &str) -> String {
    let run = parse_file("a.psv", format!("{header}\n{row}\n"), &[]);
    assert!(!run.succeeded && run.out.is_empty(), "{header}: {}", run.out);
    run.err
}

#[test]
fn split_columns_are_a_forms_fields() {
    let table =
        "Order;Alamat;Kecamatan;Kab/Kota;Kode Pos\n7;Jl. Duren No. 2 Menteng;Coblong;Kota Bandung;40135\n";
    let run = parse_file("a.csv", table, &["-f", "json"]);
    let mut fields = Fields::default();
    fields.address = Some("Jl. Duren No. 2 Menteng".into());
    fields.district = Some("Coblong".into());
    fields.city = Some("Kota Bandung".into());
    fields.postcode = Some("40135".into());
    let result: Address = serde_json::from_str(&run.out).unwrap();
    assert_eq!(result, ID.parse_fields(&fields).unwrap());
    assert_eq!(result.region.unwrap().regency.unwrap(), "Kota Bandung");
    assert!(run.err.contains("city from \"Kab/Kota\"") && !run.err.contains("Order"), "{}", run.err);
}

#[test]
fn a_shops_export_gives_the_address_that_the_parcel_goes_to() {
    let exports = [
        (
            "Opsi Pengiriman|Username (Pembeli)|Nama Penerima|No. Telepon|Alamat Pengiriman|Kota/Kabupaten",
            format!("Reguler|toko88|Rina Wati|081200001111|{STREET}|Bandung"),
        ),
        (
            "Nama Pembeli|No Telp Pembeli|Nama Penerima|No Telp Penerima|Alamat Pengiriman|Kota|Gudang Pengiriman",
            format!("Tono|081300002222|Rina Wati|081200001111|{STREET}|Bandung|{OTHER}"),
        ),
        (
            "Buyer Username|Recipient|Phone #|Regency and City|Detail Address|Warehouse Name",
            format!("toko88|Rina Wati|081200001111|Bandung|{STREET}|Semarang"),
        ),
        (
            "customerName|shippingName|shippingAddress|shippingPhone|shippingCity|billingAddr|billingCity",
            format!("Tono|Rina Wati|{STREET}|081200001111|Bandung|{OTHER}|Semarang"),
        ),
        (
            "Name|Billing Street|Billing City|Shipping Name|Shipping Street|Shipping Address1|Shipping City|\
             Shipping Province|Shipping Phone",
            format!("#1001|{OTHER}|Semarang|Rina Wati|{STREET}|{STREET}|Bandung|JB|'081200001111"),
        ),
        (
            "First Name (Billing)|Address 1&2 (Billing)|First Name (Shipping)|Last Name (Shipping)|\
             Address 1&2 (Shipping)|City (Shipping)|Phone (Shipping)|City (Billing)",
            format!("Tono|{OTHER}|Rina|Wati|{STREET}|Bandung|081200001111|Semarang"),
        ),
        (
            "Nama Pengirim|Alamat Pengirim|Kota|Nama Penerima|No HP Penerima|Alamat Penerima|Kota",
            format!("Tono|{OTHER}|Semarang|Rina Wati|081200001111|{STREET}|Bandung"),
        ),
        (
            "billing_first_name|billing_last_name|billing_phone|billing_address_1|billing_city",
            format!("Rina|Wati|081200001111|{STREET}|Bandung"),
        ),
    ];
    for (header, row) in exports {
        assert_eq!(read(header, &row, &[]), format!("Rina Wati|081200001111|{STREET}|Bandung"), "{header}");
    }
}

#[test]
fn a_nested_object_gives_its_fields() {
    let order = serde_json::json!({
        "billing_address": {"address1": OTHER, "city": "Semarang"},
        "shipping_address": {"address1": STREET, "city": "Bandung"},
    });
    let run = parse_file("a.jsonl", order.to_string(), &["-f", "json"]);
    assert_eq!(run.objects()[0]["text"], format!("{STREET}\nBandung"));
}

#[test]
fn a_bare_number_gets_its_columns_marker() {
    let text = read("Jalan|No Rumah|RT|RW|Kota", "Jl. Duren|2|003|RW 07|Bandung", &[]);
    assert_eq!(text, "Jl. Duren No. 2 RT 003 RW 07|Bandung");
}

#[test]
fn a_postcode_that_was_saved_as_a_quantity_is_a_postcode() {
    for postcode in ["40.135", "40,135", "40 135", "40135.0", "'40135"] {
        let text = read("Alamat (jalan, nomor)|Kode Pos (jika tahu)", &format!("{STREET}|{postcode}"), &[]);
        assert_eq!(text, format!("{STREET}|40135"));
    }
}

#[test]
fn the_cells_decide_where_the_names_mislead() {
    for (header, cell) in
        [("Jenis Alamat|Dikirim Ke", "Kantor"), ("MAC Address|Place", "00:1b:44"), ("Address|Where", "-")]
    {
        assert_eq!(read(header, &format!("{cell}|{ADDRESS}"), &[]), ADDRESS, "{header}");
    }
    assert_eq!(read("name|address", &format!("Rina|{ADDRESS}"), &[]), ADDRESS);
}

#[test]
fn what_the_table_leaves_open_is_an_error() {
    assert!(
        refusal("Alamat Lama|Alamat Baru", &format!("{OTHER}|{STREET}"))
            .contains("\"Alamat Lama\", \"Alamat Baru\"")
    );
    assert!(refusal("Billing Address|Shipping Address", &format!("{OTHER}|")).contains("may be in any of"));
    assert!(refusal("Alamat|Kota tempat tinggal", &format!("{STREET}|Kota Bandung")).contains("may go on"));
    assert!(refusal("id|IP Address", "1|192.0.2.1").contains("no evident address column"));
}

#[test]
fn the_flag_may_repeat_and_name_a_field() {
    let (header, row) = ("a|Alamat|Kota|b", format!("Coblong|{STREET}|Bandung|Blok C"));
    assert_eq!(read(header, &row, &["-c", "Alamat"]), STREET);
    let flags = ["-c", "Kota", "-c", "2", "-c", "b", "-c", "district=a"];
    assert_eq!(read(header, &row, &flags), format!("{STREET}, Blok C|Coblong|Bandung"));
}

#[test]
fn the_commands_own_columns_are_not_read_again() {
    let first = run(&["parse", "-f", "csv", ADDRESS], "");
    assert_eq!(parse_file("a.csv", first.out, &["-f", "json"]).objects()[0]["text"], ADDRESS);
}

#[test]
fn the_names_are_the_packs_and_can_be_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (names, pack) = (folder.path().join("names.toml"), folder.path().join("own.alamat"));
    std::fs::write(&names, "[fields]\ncity = [\"Gemeente\"]\n").unwrap();
    let update = run(&["update", "--pack", "world", "--columns", path(&names), "-o", path(&pack)], "");
    assert!(update.succeeded, "{}", update.err);
    let text = read("Address|Gemeente|Zip", "Kerkstraat 4|Utrecht|3511", &["--pack", path(&pack)]);
    assert_eq!(text, "Kerkstraat 4|Utrecht");
}

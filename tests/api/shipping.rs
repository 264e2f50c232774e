//! Verdicts, labels and forms' fields, through a whole parse.

use alamat::{Address, Fields, Hints, Options, Pack, Parser, ProblemKind, Verdict};

use crate::{ID, support::promises};

/// The fields in the order of their declaration, parted by `|`.
fn fields(row: &str) -> Fields {
    let mut cells = row.split('|').map(|cell| Some(cell.to_owned()));
    let mut fields = Fields::default();
    let Fields {
        recipient, phone, address, second_line, village, district, city, province, postcode, ..
    } = &mut fields;
    for field in [recipient, phone, address, second_line, village, district, city, province, postcode] {
        *field = cells.next().flatten();
    }
    fields
}

fn parse(row: &str) -> Address {
    let address = ID.parse_fields(&fields(row)).unwrap();
    promises::check(&address.text, &address);
    address
}

fn code(address: &Address) -> &str {
    address.region.as_ref().map_or("", |region| &region.code)
}

fn faults(row: &str) -> Vec<(ProblemKind, String)> {
    parse(row).problems.into_iter().map(|problem| (problem.kind, problem.field.unwrap_or_default())).collect()
}

#[test]
fn fields_give_their_words_a_label() {
    let address =
        parse("Cideng|WA 0811-0000-1234|Jl. Biak No. 7||Gambir|Gambir|Jakarta Pusat|DKI Jakarta|10110");
    assert_eq!((code(&address), address.verdict), ("31.71.01.1001", Verdict::Ship));
    assert_eq!(
        ID.label(&address, 48).unwrap(),
        [
            "Kepada: Cideng",
            "Telp: 0811-0000-1234",
            "Jl. Biak No. 7",
            "Gambir, Kec. Gambir",
            "Jakarta Pusat, DKI Jakarta 10110"
        ]
    );
    assert_eq!(code(&parse("||Jl. Biak No. 7|||Gambir")), "31.71.01");
}

#[test]
fn a_part_typed_twice_is_one_element() {
    let address = parse(
        "||Jl. Biak No. 7, Kel. Cideng, Kec. Gambir, Jakpus 10150||Cideng|Gambir|Kota Jakarta Pusat||10150",
    );
    let labels: Vec<&str> = address.elements.iter().map(|element| &*element.label).collect();
    assert_eq!(labels, ["street", "house_number", "village", "district", "regency", "postcode"]);
    assert_eq!((address.formatted.matches("Cideng").count(), address.verdict), (1, Verdict::Ship));
}

#[test]
fn a_village_that_resembles_its_regency_is_still_printed() {
    let address = parse("||Jl. Biak No. 7||Probolinggu|Paiton|Kab. Probolinggo");
    assert!(ID.label(&address, 48).unwrap().concat().contains("Probolinggu"), "{address:?}");
}

#[test]
fn cells_are_cleaned_and_split() {
    let address = parse(
        "-|81100001234.0| Jl. Biak\r\nNo. 7 |null|Ds. Cibodas|Kec. Pasirjambu|Kab. Bandung, Jawa Barat||40972.0",
    );
    assert_eq!(
        address.text,
        "81100001234\nJl. Biak, No. 7\nDs. Cibodas\nKec. Pasirjambu\nKab. Bandung, Jawa Barat\n40972"
    );
    assert_eq!(address.get("phone").unwrap().value, "+6281100001234");
    let texts =
        ["village", "regency", "province", "postcode"].map(|label| &*address.get(label).unwrap().text);
    assert_eq!((texts, &code(&address)[..8]), (["Cibodas", "Bandung", "Jawa Barat", "40972"], "32.04.38"));
    assert_eq!(parse("-||-").text, "");
}

#[test]
fn a_problem_names_its_field() {
    use ProblemKind::*;
    assert_eq!(
        faults("||Jl. Biak No. 7|||Gambir|Jakarta Pusat||60111"),
        [(PostcodeMismatch, "postcode".into())]
    );
    assert_eq!(faults("||Jl. Biak|||Gambir|Jakarta Pusat"), [(NoHouseNumber, "address".into())]);
    assert_eq!(faults("||Jl. Biak No. 7|||||Jawa Barat"), [(CoarseRegion, "city".into())]);
    assert_eq!(faults("Wati||Jl. Biak No. 7|||Gambir|Jakarta Pusat"), [(NoPhone, "phone".into())]);
    let conflict = faults("||Jl. Biak No. 7|||Gambir|Kota Surabaya");
    assert!(
        matches!(&conflict[..], [(RegionConflict, field)] if field == "city" || field == "district"),
        "{conflict:?}"
    );
    assert_ne!(parse("||Jl. Biak No. 7|||Gambir|Jakarta Pusat||1015").verdict, Verdict::Ship);
}

#[test]
fn the_world_pack_takes_fields_and_prints_labels() {
    let world = Parser::new(&Pack::named("world").unwrap(), &Options::default()).unwrap();
    let address =
        world.parse_fields(&fields("Ann Lee|555 0100|12 Elm Street||||Washington|PA|15301")).unwrap();
    promises::check(&address.text, &address);
    let texts = ["recipient", "phone", "city", "state"].map(|label| &*address.get(label).unwrap().text);
    assert_eq!(
        (texts, &*address.street_line),
        (["Ann Lee", "555 0100", "Washington", "PA"], "12 Elm Street")
    );
    assert_eq!(world.label(&address, 32).unwrap()[..3], ["Ann Lee", "555 0100", "12 Elm Street"]);
    assert_eq!(address.problems, []);
}

#[test]
fn refuses_a_threshold_that_is_no_probability() {
    for threshold in [-0.1, 80.0, f32::NAN] {
        let mut hints = Hints::default();
        hints.ship_threshold = Some(threshold);
        assert!(ID.parse_with("Jl. Biak No. 7", &hints).unwrap_err().to_string().contains("from 0 to 1"));
    }
}

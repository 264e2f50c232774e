//! The shipping label that comes of a whole parse: values, region, problems and postal order.

use alamat::{Address, ProblemKind};

use crate::ID;

fn kinds(text: &str) -> Vec<ProblemKind> {
    ID.parse(text).unwrap().problems.iter().map(|problem| problem.kind).collect()
}

fn value<'a>(address: &'a Address, label: &str) -> &'a str {
    &address.get(label).unwrap_or_else(|| panic!("no {label} in {address:?}")).value
}

const ORDER: &str = "Nama: Wati Lestari\nHP: 0811 0000 1234\n\
    Alamat: Jl. Jend. Urip No. 7, RT 4/RW 11, Kel. Cideng, Kec. Gambir, Jakpus";

#[test]
fn values_are_canonical() {
    let address = ID.parse(ORDER).unwrap();
    let values = ["phone", "street", "rt", "rw", "regency"].map(|label| value(&address, label));
    assert_eq!(values, ["+6281100001234", "Jl. Jend. Urip", "004", "011", "Kota Administrasi Jakarta Pusat"]);
    assert!(address.get("street").unwrap().suggestions.contains(&"Jalan Jenderal Urip".to_owned()));
}

#[test]
fn the_region_fills_in_what_is_implied() {
    let address = ID.parse(ORDER).unwrap();
    assert_eq!(
        address.formatted,
        "Jl. Jend. Urip No. 7, RT 004/RW 011, Cideng, Kec. Gambir, Kota Administrasi Jakarta Pusat, \
         Daerah Khusus Ibukota Jakarta 10150"
    );
    assert_eq!(address.problems, []);
    let region = address.region.unwrap();
    assert_eq!((&*region.code, region.postcode.as_deref()), ("31.71.01.1002", Some("10150")));
    assert!(region.confidence > 0.9 && region.alternatives.is_empty(), "{region:?}");
}

#[test]
fn each_kind_of_problem_is_found() {
    use ProblemKind::*;
    assert_eq!(kinds("Jl. Melati No. 7, Kec. Gambir, Jakarta Pusat 60111"), [PostcodeMismatch]);
    assert_eq!(kinds("Jl. Melati No. 7, Kec. Gambir, Kota Surabaya"), [RegionConflict]);
    assert_eq!(kinds("Jl. Melati No. 7, Desa Sukamaju, Kab. Bogor"), [AmbiguousRegion]);
    assert_eq!(kinds("Jl. Melati, Kec. Gambir, Jakarta Pusat"), [NoHouseNumber]);
    assert_eq!(kinds("Jl. Melati No. 7"), [NoRegion]);
}

#[test]
fn problems_speak_both_languages() {
    let problem = ID.parse("Jl. Melati No. 7, Kec. Gambir, Jakarta Pusat 60111").unwrap().problems.remove(0);
    assert!(problem.message.starts_with("The postcode 60111 belongs to"), "{problem:?}");
    assert!(problem.message_indonesian.starts_with("Kode pos 60111 adalah milik"), "{problem:?}");
}

#[test]
fn a_phone_keeps_its_sign_and_brackets() {
    let text = "Wati (+62) 811-0000-1234, Jl. Melati No. 7, Gambir, Jakarta Pusat";
    let address = ID.parse(text).unwrap();
    let phone = address.get("phone").unwrap();
    assert_eq!((&*phone.text, &text[phone.start..phone.end]), ("(+62) 811-0000-1234", "(+62) 811-0000-1234"));
}

#[test]
fn text_without_an_address_has_no_region() {
    for text in ["besok aku mau liburan ke Malang, stoknya masih ada kan?", "081100001234"] {
        let address = ID.parse(text).unwrap();
        assert_eq!((address.elements, address.region), (vec![], None), "{text}");
    }
}

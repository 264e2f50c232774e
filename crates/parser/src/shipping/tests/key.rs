use std::collections::BTreeMap;

use super::*;

/// Each row is one door in one village, typed in several ways.
const DOORS: &[&[&str]] = &[
    &[
        "[street Jl. Petojo Binatu III] No. [house_number 7A]",
        "[street JALAN PETOJO BINATU 3] nomor [house_number 07 a] rt [rt 2]",
        "[recipient Wati], [poi Toko Mas], [street jln petojo binatu tiga] [house_number 7-A], [note pagar biru]",
        "[poi petojo binatu iii] no [house_number 7a]",
    ],
    &["[street Jl. Petojo Binatu III] No. [house_number 7]"],
    &["[street Jl. Petojo Binatu VII] No. [house_number 3]"],
    &["[street Jl. Petojo Binatu] No. [house_number 37]", "[street jl petojo binatu 37]"],
    &["[street Jl. Petojo Binatu] No. [house_number 3-7]"],
    &["[street Jl. Petojo Binatu] Blok [block 3] No. [house_number 7]"],
    &[
        "[street Jl. Petojo Binatu] [alley Gg. 3] No. [house_number 7]",
        "[street jl petojo binatu gang III] [house_number 7]",
    ],
    &["[street Gg. Petojo Binatu] No. [house_number 37]"],
    &[
        "[street Jl. Petojo Binatu Raya] No. [house_number 37]",
        "[street jl petojo binatu ry] [house_number 37]",
    ],
    &[
        "[street Jl. Letjen H.M. Soetojo Tjakra] [house_number 2]",
        "[street jl sutojo cakra] [house_number 2]",
        "[street Jalan Letnan Jenderal HM Sutojo Tjakra] [house_number 2]",
    ],
    &["[street Jl. Tj. Selor Brt] [house_number 2]", "[street Jalan Tanjungselor Barat] [house_number 2]"],
    &["[street Jl. Tanjung Selor Timur] [house_number 2]"],
    &["[street Jl. Biak] km [km 4] no [house_number 2]"],
    &["[street Jl. Biak] km [km 2] no [house_number 4]"],
    &[
        "[poi Perum Lembah Hijau II] blok [block B-7] no [house_number 21]",
        "[poi lembah hijau 2] [block b7]/[house_number 21]",
        "[street Komplek Lembah Hijau Dua] [block B7/21]",
    ],
    &["[poi Perum Lembah Hijau II] blok [block B-21] no [house_number 7]"],
    &["[poi Perum Lembah Hijau] blok [block V] no [house_number 7]"],
    &["[poi Perum Lembah Hijau] blok [block 5] no [house_number 7]"],
    &["[poi Perum Lembah Hijau], [street Jl. Biak] no [house_number 7]"],
    &["[poi Perum Bukit Hijau], [street Jl. Biak] no [house_number 7]"],
    &["[poi Gedung A], [street Jl. Biak] no [house_number 7]"],
    &["[poi Gedung B], [street Jl. Biak] no [house_number 7]"],
    &[
        "[poi Apartemen Roxy Mas] [poi Tower Kenari] lt [floor 9] unit [unit 912]",
        "[poi apt roxy mas twr kenari] unit [unit 912]",
        "unit [unit 912], tower [block Kenari], [poi Roxy Mas]",
    ],
    &["[poi Apartemen Roxy Mas] [poi Tower Meranti] unit [unit 912]"],
    &["[poi Apartemen Roxy Mas] lt [floor 1] unit [unit 12]"],
    &["[poi Apartemen Roxy Mas] lt [floor 2] unit [unit 12]"],
    &[
        "Dusun [hamlet Krajan] rt [rt 1] rw [rw 2] no [house_number 5]",
        "no [house_number 5] dsn [hamlet KRAJAN] [rt 001]/[rw II]",
    ],
    &["Dusun [hamlet Krajan] rt [rt 2] rw [rw 1] no [house_number 5]"],
    &["[street Gg. 2] no [house_number 5] rt [rt 1]"],
    &["[street Gg. 2] no [house_number 5] rt [rt 2]"],
    &[
        "[recipient Wati] [phone 081100001234], rt [rt 1]",
        "rt [rt 01], bu [recipient WATI] +[phone 62 811 0000 1234]",
    ],
    &["[recipient Sari] [phone 081100001234], rt [rt 1]"],
    &["[poi SDN Cideng 02]", "[poi sdn cideng II]"],
    &["[poi SDN Cideng 03]"],
    &["Kotak Pos {po_box 54}", "[poi PT Karet Mas], PO Box {po_box 054}"],
];

#[test]
fn one_door_has_one_key_and_no_other_door_has_it() {
    let mut seen = BTreeMap::new();
    for texts in DOORS {
        let key = in_gambir(texts[0]).key.unwrap_or_else(|| panic!("no key for {}", texts[0]));
        for text in &texts[1..] {
            assert_eq!(in_gambir(text).key.as_ref(), Some(&key), "{text}");
        }
        assert_eq!(seen.insert(key, texts[0]), None, "{}", texts[0]);
    }
}

#[test]
fn the_village_counts_only_for_a_common_name() {
    let key = |street: &str, region: &str| {
        parse(&format!("[street {street}] no [house_number 5], {region}")).key.unwrap()
    };
    let (district, neighbour) =
        ("Kec. [district Gambir]", "Kel. [village Duri Pulo], Kec. [district Gambir]");
    assert_eq!(key("Jl. Biak", GAMBIR), key("Jl. Biak", district));
    assert_ne!(key("Jl. Biak", district), key("Jl. Biak", "Kec. [district Cilandak]"));
    assert_ne!(key("Jl. Mawar II", GAMBIR), key("Jl. Mawar II", neighbour));
    assert_ne!(key("Jl. Mawar", GAMBIR), key("Perum Mawar", GAMBIR));
}

#[test]
fn a_text_that_fits_many_doors_has_no_key() {
    for marked in [
        "[street Jl. Biak]",
        "[street Biak 2]",
        "[street Gang 45]",
        "[recipient Wati], Dusun [hamlet Krajan] rt [rt 1] rw [rw 2]",
        "[poi Perum Lembah Hijau] blok [block C]",
        "[poi Apartemen Roxy Mas] lt [floor 9]",
        "[street Gg. 2] no [house_number 5]",
        "[street Jl. Biak] no [house_number 0]",
        "[street Jl. Biak] no [house_number 5], [note kos kamar 7]",
        "[street Jl. Biak] {unparsed Ujung} no [house_number 5]",
    ] {
        assert_eq!(in_gambir(marked).key, None, "{marked}");
    }
    assert_eq!(parse("[street Jl. Biak] no [house_number 5], [regency Jakarta Pusat]").key, None);
}

/// Sellers store keys, so a change to this one must be in the changelog.
#[test]
fn keys_stay_the_same_between_releases() {
    assert_eq!(in_gambir("[street Jl. Biak] no [house_number 5]").key.unwrap(), "31.71.01:83f60c01ec6e2fb6");
}

#[test]
fn a_pack_without_shipping_rules_keys_by_the_village() {
    let key = |marked: &str| {
        finish(&WITHOUT_RULES, &Hints::default(), read(&format!("{marked}, {GAMBIR}"))).key.unwrap()
    };
    assert_eq!(
        key("[street Jl. Biak IV] [house_number 5]"),
        key("[street jalan biak 4] no [house_number 5]")
    );
    assert!(key("[street Jl. Biak] [house_number 5]").starts_with("31.71.01.1002:"));
}

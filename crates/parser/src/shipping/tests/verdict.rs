use super::*;
use crate::{ProblemKind::*, Severity, Severity::*, Verdict, Verdict::*};

const DOOR: &str = "[street Jl. Melati] no [house_number 7]";

fn outcome(address: &Address) -> (Verdict, Vec<(ProblemKind, Severity)>) {
    assert_eq!(address.question.is_some(), address.verdict == Ask, "{address:?}");
    (address.verdict, address.problems.iter().map(|problem| (problem.kind, problem.severity)).collect())
}

/// Checks that an address has one problem, which only the buyer can mend, and returns the question's middle.
fn asks(address: Address, kind: ProblemKind, element: &str) -> String {
    assert_eq!(outcome(&address), (Ask, vec![(kind, Error)]), "{}", address.text);
    let problem = &address.problems[0];
    assert_eq!(problem.element.as_deref(), Some(element));
    assert!(
        problem.message != problem.message_indonesian && !problem.message_indonesian.contains('{'),
        "{problem:?}"
    );
    let question = address.question.unwrap();
    question.strip_prefix("Halo Kak. ").unwrap().strip_suffix(" Terima kasih.").unwrap().to_owned()
}

#[test]
fn ships_what_a_courier_can_find() {
    for marked in [
        DOOR,
        "Dusun [hamlet Krajan]",
        "rt [rt 3] rw [rw 1]",
        "[street Jl. Petojo] rt [rt 3]",
        "[poi SDN 2 Pagi]",
        "[poi Perum Griya Mas] blok [block C4]",
        "[note belakang masjid besar]",
        "Kotak Pos {po_box 12}",
    ] {
        assert_eq!(outcome(&in_gambir(marked)), (Ship, vec![]), "{marked}");
    }
}

#[test]
fn a_street_or_an_estate_needs_a_number_or_a_landmark() {
    for marked in ["[street Jl. Petojo]", "[poi Perum Griya Mas]", "[street Jl. Petojo] rt [rt 000]"] {
        let question = asks(in_gambir(marked), NoHouseNumber, "house_number");
        assert_eq!(question, "Untuk pengirimannya, boleh minta nomor rumah atau patokan?");
    }
    let guided = in_gambir("[street Jl. Petojo], [note sebelah apotek]");
    assert_eq!(outcome(&guided), (Ship, vec![(NoHouseNumber, Info)]));
    for marked in ["[street Jl. Petojo], [note cat biru]", "[street Petojo 12]"] {
        assert_eq!(outcome(&in_gambir(marked)), (Check, vec![(NoHouseNumber, Warning)]), "{marked}");
    }
}

#[test]
fn asks_for_something_to_find() {
    assert_eq!(
        asks(parse(GAMBIR), NothingToFind, "street"),
        "Untuk pengirimannya, boleh minta nama jalan atau dusun dan nomor rumah atau patokan?"
    );
}

#[test]
fn asks_for_the_levels_that_are_missing() {
    let request = |marked: &str, kind, element| {
        asks(parse(marked), kind, element).replace("Untuk pengirimannya, boleh minta ", "")
    };
    let all = "desa/kelurahan, kecamatan, dan kota/kabupaten?";
    assert_eq!(request(DOOR, NoRegion, "regency"), all);
    assert_eq!(request(&format!("{DOOR}, [province Jawa Barat]"), CoarseRegion, "regency"), all);
    assert_eq!(
        request(&format!("{DOOR}, Kota [regency Palembang]"), CoarseRegion, "district"),
        "desa/kelurahan dan kecamatan?"
    );
    assert_eq!(
        request("rt [rt 3], Kec. [district Gambir], [regency Jakpus]", CoarseRegion, "village"),
        "desa/kelurahan?"
    );
    assert!(request("ongkirnya berapa kak?", NoRegion, "regency").starts_with("alamat lengkap ("));
}

#[test]
fn offers_the_choices_of_an_ambiguous_region() {
    let twins = parse(&format!("{DOOR}, [regency Bogor]")).question.unwrap();
    assert!(["di Kota Bogor", "Kab. Bogor", "kecamatan?"].iter().all(|part| twins.contains(part)), "{twins}");
    let many =
        asks(parse("rt [rt 1], Desa [village Sukamaju], Kab. [regency Bogor]"), AmbiguousRegion, "village");
    assert_eq!(many.matches("Sukamaju, Kec. ").count(), 3, "{many}");
    assert!(many.ends_with("Kab. Bogor; atau wilayah lain?"), "{many}");
    let anywhere = parse("rt [rt 1], Desa [village Sukamaju]").question.unwrap();
    assert!(anywhere.contains("kota/kabupaten") && !anywhere.contains("Sukamaju"), "{anywhere}");
}

#[test]
fn asks_which_of_two_contradicting_regions_is_meant() {
    let address = parse(&format!("{DOOR}, Kec. [district Cilandak], Kota [regency Jakarta Timur]"));
    assert_eq!((outcome(&address), &address.key), ((Ask, vec![(RegionConflict, Error)]), &None));
    let question = address.question.unwrap();
    assert!(
        question.contains("Kec. Cilandak, Jakarta Selatan") && question.contains("Jakarta Timur"),
        "{question}"
    );
    let twin = parse(&format!("{DOOR}, Kec. [district Wlingi], Kota [regency Blitar]"));
    assert_eq!(outcome(&twin), (Check, vec![(RegionConflict, Warning)]));
}

#[test]
fn a_postcode_matters_by_how_far_off_it_is() {
    let with = |postcode: &str| parse(&format!("{DOOR}, {GAMBIR} [postcode {postcode}]"));
    assert_eq!(outcome(&with("10310")), (Ship, vec![(PostcodeMismatch, Info)]));
    assert_eq!(outcome(&with("10999")), (Check, vec![(PostcodeMismatch, Warning)]));
    assert!(asks(with("60111"), PostcodeMismatch, "postcode").starts_with("Kode pos 60111 tidak cocok"));
}

#[test]
fn asks_for_a_phone_that_can_be_dialled() {
    let with = |phones: &str| in_gambir(&format!("[recipient Wati] {phones}, {DOOR}"));
    assert!(asks(with("{phone 0811-00}"), InvalidPhone, "phone").starts_with("Nomor 0811-00 sepertinya"));
    let mut masked = read(&format!("[recipient Wati], {DOOR}, {GAMBIR}"));
    SHIPPING.report(&mut masked, MaskedPhone, Some("phone"), &[("{phone}", "0811****1234")]);
    let masked = finish(&SHIPPING, &Hints::default(), masked);
    assert!(asks(masked, MaskedPhone, "phone").starts_with("Nomor HP-nya tertutup"));
    let spare = with("[phone 081100001234] atau {phone 0857-00}");
    assert_eq!(outcome(&spare), (Ship, vec![(InvalidPhone, Info)]));
}

#[test]
fn an_order_without_a_name_or_phone_ships_unless_the_pack_says_otherwise() {
    assert_eq!(outcome(&in_gambir(&format!("[recipient Wati], {DOOR}"))), (Ship, vec![(NoPhone, Info)]));
    assert_eq!(
        outcome(&in_gambir(&format!("[phone 081100001234], {DOOR}"))),
        (Ship, vec![(NoRecipient, Info)])
    );

    let mut rules = rules::read(&PACK).unwrap();
    rules.verdict.severities.extend([(NoRecipient, Error), (NoPhone, Error)]);
    let strict = Shipping { judge: Judge::new(rules, &PACK.manifest, true), ..open(&PACK) };
    let order = finish(&strict, &Hints::default(), read(&format!("{{unparsed kirim ke}} {DOOR}, {GAMBIR}")));
    assert!(order.question.unwrap().contains("minta nama penerima dan nomor HP penerima?"));
}

#[test]
fn further_orders_need_a_look_and_a_correction_does_not() {
    let address = read(&format!("{DOOR}, {GAMBIR}"));
    let (mut several, mut corrected) = (address.clone(), address);
    SHIPPING.report(&mut several, MultipleAddresses, None, &[]);
    assert_eq!(
        outcome(&finish(&SHIPPING, &Hints::default(), several)),
        (Check, vec![(MultipleAddresses, Warning)])
    );
    SHIPPING.report(
        &mut corrected,
        Corrected,
        Some("house_number"),
        &[("{old}", "{new}\n5"), ("{new}", "7")],
    );
    let corrected = finish(&SHIPPING, &Hints::default(), corrected);
    assert_eq!(outcome(&corrected), (Ship, vec![(Corrected, Info)]));
    assert_eq!(corrected.problems[0].message, "The buyer changed {new} 5 to 7.");
}

#[test]
fn low_confidence_needs_a_look_and_the_caller_can_move_the_threshold() {
    let verdict = |ship_threshold, confidence, of_region| {
        let mut address = Address { confidence, ..read(&format!("{DOOR}, {GAMBIR}")) };
        address.region.as_mut().unwrap().confidence = of_region;
        finish(&SHIPPING, &Hints { ship_threshold, ..Hints::default() }, address).verdict
    };
    assert_eq!([verdict(None, 0.1, 1.0), verdict(Some(0.05), 0.1, 1.0)], [Check, Ship]);
    assert_eq!([verdict(None, 0.99, 1.0), verdict(Some(1.0), 0.99, 1.0)], [Ship, Check]);
    assert_eq!(verdict(None, 1.0, 0.5), Check);
}

#[test]
fn unparsed_words_need_a_look_where_they_may_be_a_part_of_the_address() {
    for (marked, verdict) in [
        ("{unparsed kak tolong kirim ke} DOOR, REGION {unparsed ya, pesan gamis polos}", Ship),
        ("DOOR, REGION, {unparsed 2 pcs}", Ship),
        ("{unparsed 1}. DOOR\n{unparsed 2}. REGION", Ship),
        ("{unparsed gamis polos}\nDOOR, REGION\n{unparsed kaos kaki}", Ship),
        ("DOOR\n{unparsed 09.14 Ratih: sama ini}\nREGION", Ship),
        ("DOOR\n{unparsed Warna: sage}\nREGION", Ship),
        ("DOOR {unparsed https://maps.app.goo.gl/abc}, REGION", Ship),
        ("DOOR, {unparsed Wisma Biru}, REGION", Check),
        ("DOOR\n{unparsed Sumber Rezeki}\nREGION", Check),
        ("{unparsed Sumber Rezeki}, DOOR, REGION", Check),
        ("DOOR, REGION {unparsed 15}", Check),
        ("DOOR, REGION\n{unparsed yg pagar hitam}", Check),
    ] {
        let address = parse(&marked.replace("DOOR", DOOR).replace("REGION", GAMBIR));
        assert_eq!(address.verdict, verdict, "{marked}");
    }
}

#[test]
fn does_not_ask_for_what_may_be_among_the_unparsed_words() {
    let address = in_gambir("[street Jl. Petojo] {unparsed tujuhbelas}");
    assert_eq!((address.verdict, address.problems[0].kind, address.question), (Check, NoHouseNumber, None));
}

#[test]
fn a_pack_without_shipping_rules_ships_or_checks() {
    let parse = |marked: &str| finish(&WITHOUT_RULES, &Hints::default(), read(marked));
    assert_eq!(outcome(&parse(&format!("{DOOR}, {GAMBIR}"))), (Ship, vec![]));
    assert_eq!(outcome(&parse(DOOR)), (Check, vec![(NoRegion, Error)]));
    let numberless = parse(&format!("[street Jl. Petojo], {GAMBIR}"));
    assert_eq!(outcome(&numberless), (Check, vec![(NoHouseNumber, Error)]));
    assert_eq!(numberless.problems[0].message_indonesian, "Alamat ini tidak memiliki nomor rumah.");
}

#[test]
fn asks_about_a_region_that_does_not_exist() {
    let address = parse(&format!("{DOOR}, Kec. [district Wuluhrejosari], Kota [regency Palembang]"));
    assert_eq!(
        asks(address, UnknownRegion, "district"),
        "Kami tidak menemukan wilayah \"Wuluhrejosari\". Boleh dicek lagi namanya?"
    );
}

#[test]
fn another_country_or_a_distant_position_needs_a_look() {
    let abroad = parse(&format!("{DOOR}, [regency Kuala Lumpur], [country Malaysia]"));
    assert_eq!(outcome(&abroad), (Check, vec![(Abroad, Warning)]));
    let distant = parse(&format!("{DOOR}, {GAMBIR}\n-7.257512, 112.752134"));
    assert_eq!(outcome(&distant), (Check, vec![(PositionMismatch, Warning)]));
    assert!(distant.problems[0].message_indonesian.contains("jauh dari Cideng"), "{distant:?}");
}

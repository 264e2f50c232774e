use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const ORDER: &str = "[note Serda] [recipient bayu PRAKOSO] [phone 081100001234]\n[poi apt taman sari] [poi tower b] \
    kmr no [unit 12cf], [street jl kenanga iv] no [house_number 7a] rt [rt 4]/[rw 11], [village cideng], [regency jakpus], \
    [note titip di pos satpam, jangan dibanting]\ndari {sender toko mekar} {sender_phone +6285700002222}";

fn label(marked: &str, width: usize) -> Vec<String> {
    SHIPPING.label(&parse(marked), width).unwrap()
}

#[test]
fn prints_an_order_at_48_characters() {
    assert_eq!(
        label(ORDER, 48),
        [
            "Kepada: Serda Bayu Prakoso",
            "Telp: 0811-0000-1234",
            "Apt. Taman Sari, Tower B Kamar 12CF,",
            "Jl. Kenanga IV No. 7A, RT 004/RW 011",
            "Cideng, Kec. Gambir",
            "Jakarta Pusat, DKI Jakarta 10150",
            "Catatan: titip di pos satpam, jangan dibanting",
            "Pengirim: Toko Mekar, 0857-0000-2222",
        ]
    );
}

#[test]
fn prints_an_order_at_32_characters() {
    assert_eq!(
        label(ORDER, 32),
        [
            "Kepada: Serda Bayu Prakoso",
            "Telp: 0811-0000-1234",
            "Apt. Taman Sari,",
            "Tower B Kamar 12CF,",
            "Jl. Kenanga IV No. 7A,",
            "RT 004/RW 011",
            "Cideng, Kec. Gambir",
            "Jakarta Pusat, DKI Jakarta 10150",
            "Catatan: titip di pos satpam,",
            "jangan dibanting",
            "Pengirim: Toko Mekar,",
            "0857-0000-2222",
        ]
    );
}

#[test]
fn the_street_line_is_tidy_and_keeps_the_typed_markers() {
    for (marked, expected) in [
        ("[street jl kenanga]", "Jl. Kenanga"),
        ("DSN [hamlet NGEMPLAK]", "Dusun Ngemplak"),
        ("[poi SDN NGEMPLAK IV]", "SDN Ngemplak IV"),
        ("[poi Ruko BSD McAllen], [street JL.KH.MA'RUF  AMIN]", "Ruko BSD McAllen, Jl. KH. Ma'ruf Amin"),
        ("[street jl_teratai] kav [block 5-6]", "Jl. Teratai Kav. 5-6"),
        ("[street 𝐣𝐚𝐥𝐚𝐧 𝐝𝐮𝐤𝐮] no [house_number 𝟏𝟐]", "Jalan Duku No. 12"),
        ("[street Jl. Duku] no [house_number 5½]", "Jl. Duku No. 5 1/2"),
        ("[poi Café Ｓｅｒｏｊａ]", "Café Seroja"),
        ("kotak pos {po_box 54}", "Kotak Pos 54"),
        ("br. dinas [hamlet kaja]", "Banjar Kaja"),
        ("[street Jl. Duku] [house_number 3], [street jl. duku]", "Jl. Duku No. 3"),
    ] {
        assert_eq!(in_gambir(marked).street_line, expected, "{marked}");
    }
}

#[test]
fn regions_get_their_customary_names() {
    assert_eq!(
        label("ds [village sinduadi], [district mlati]", 48),
        ["Desa Sinduadi, Kec. Mlati", "Kab. Sleman, DI Yogyakarta 55284"]
    );
    assert_eq!(label("[regency Purwokerto]", 48), ["Purwokerto, Kab. Banyumas, Jawa Tengah"]);
    assert_eq!(label("Kec. [district cilandak], Kota [regency jakarta timur]", 48)[0], "Kec. Cilandak");
}

#[test]
fn a_title_stays_with_the_name_and_other_notes_stay_notes() {
    let lines = label(&format!("[note titip satpam] bu [recipient marni], [street Jl. Duku], {GAMBIR}"), 48);
    assert_eq!((&*lines[0], &*lines[4]), ("Kepada: Ibu Marni", "Catatan: titip satpam"));
}

#[test]
fn prints_the_values_that_the_caller_hands_back() {
    let mut address = in_gambir("[street jl duku] no [house_number 3]");
    address.elements[1].value = "30b".to_owned();
    assert_eq!(SHIPPING.label(&address, 32).unwrap()[0], "Jl. Duku No. 30B");
}

#[test]
fn refuses_a_width_that_holds_no_phone_number() {
    let error = SHIPPING.label(&parse(ORDER), 15).unwrap_err();
    assert_eq!(error.to_string(), "a label needs a width of at least 16 characters, not 15");
    assert_eq!(label(ORDER, usize::MAX).len(), 7);
}

#[test]
fn a_pack_without_shipping_rules_prints_every_part() {
    let lines = WITHOUT_RULES.label(&read(ORDER), 200).unwrap();
    assert_eq!(lines[..2], ["Bayu Prakoso", "0811-0000-1234"]);
    assert_eq!(lines[2], "Apt Taman Sari, Tower B Unit 12CF, Jl Kenanga IV No. 7A, RT 004/RW 011");
    assert_eq!(lines.last().unwrap(), "From: Toko Mekar, 0857-0000-2222");
}

fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The offsets are arbitrary too, since a caller may hand back anything.
    #[test]
    fn fits_its_width_and_loses_nothing(
        parts in prop::collection::vec((0..26_usize, "[a-zA-Z0-9 .,'東é\\n\\t\\x1b\\x{202e}\\x{a0}]{0,50}", 0..60_usize, 0..60_usize), 0..8),
        width in 16..60_usize,
    ) {
        let names = [&PACK.manifest.labels[..], &["sender", "sender_phone", "po_box", "city", "gate", "suburb"].map(String::from)].concat();
        let mut address = Address { text: "kamar no 7, 東京 dusun é bu x ".repeat(2), ..Address::default() };
        for (label, value, start, end) in parts {
            let label = names[names.len() - 1 - label].clone();
            address.elements.push(Element { label, text: value.clone(), value, start, end, ..Element::default() });
        }
        let lines = SHIPPING.label(&address, width).unwrap();
        for line in &lines {
            let columns = line.chars().count() + line.matches('東').count();
            prop_assert!(columns <= width && !line.contains(|one: char| one.is_control() || one == '\u{202e}'), "{line:?}");
        }
        for element in &address.elements {
            prop_assert!(letters(&lines.concat()).contains(&letters(&element.value)), "{element:?} {lines:?}");
        }
    }
}

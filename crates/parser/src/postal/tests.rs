//! The postal stage on spans that each test writes as `[label words]`, whatever the tagger would say.
//! `[label? words]` is an unsure one.

use std::sync::LazyLock;

use super::*;
use crate::{Element, ProblemKind, shipping};

pub(crate) static PACK: LazyLock<Pack> = LazyLock::new(|| Pack::named("id").unwrap());
pub(crate) static POSTAL: LazyLock<Postal> = LazyLock::new(|| {
    let messages = Messages::new(&shipping::rules::read(&PACK).unwrap());
    Postal::open(&PACK, Regions::open(&PACK).unwrap().map(Arc::new), messages).unwrap().unwrap()
});

pub(crate) fn parse(marked: &str) -> Address {
    let (mut text, mut tagged) = (String::new(), Vec::new());
    for piece in marked.split(']') {
        let (plain, span) = piece.split_once('[').unwrap_or((piece, ""));
        text += plain;
        if let Some((label, words)) = span.split_once(' ') {
            let confidence = if label.ends_with('?') { 0.4 } else { 0.85 };
            let label = PACK.manifest.label(label.trim_end_matches('?')).unwrap();
            tagged.push((label, text.len()..text.len() + words.len(), confidence));
            text += words;
        }
    }
    let words = Scanned::new(Words::split(&text), Some(&POSTAL.regions));
    let span = |(label, bytes, confidence)| Span { label, words: words.overlapping(bytes), confidence };
    let mut spans: Vec<Span> = tagged.into_iter().map(span).collect();
    let review = POSTAL.review(&words, &mut spans);
    assert!(spans.windows(2).all(|pair| pair[0].words.end <= pair[1].words.start), "{spans:?}");
    let element = |span: &Span| {
        let bytes = words.bytes(span.words.clone());
        let typed = text[bytes.clone()].to_owned();
        let label = PACK.manifest.labels[span.label].clone();
        Element {
            label,
            value: typed.clone(),
            text: typed,
            start: bytes.start,
            end: bytes.end,
            ..Element::default()
        }
    };
    let elements = spans.iter().map(element).collect();
    let mut address = Address { text: text.clone(), confidence: 1.0, elements, ..Address::default() };
    POSTAL.finish(&review, &words, &spans, &mut address);
    address
}

fn code(marked: &str) -> String {
    parse(marked).region.map(|region| region.code).unwrap_or_default()
}

fn spans(marked: &str) -> String {
    let elements = parse(marked).elements.into_iter();
    elements.map(|element| format!("[{} {}]", element.label, element.text)).collect()
}

fn kinds(address: &Address) -> Vec<ProblemKind> {
    let kinds = address.problems.iter().map(|problem| problem.kind);
    kinds.filter(|&kind| kind != ProblemKind::NoHouseNumber).collect()
}

#[test]
fn finds_a_region_however_it_is_written() {
    for (marked, expected) in [
        ("[village Cipete Selatan], [district Cilandak], [regency Jakarta Selatan]", "31.74.06.1005"),
        ("[province DKI] [regency Jaksel] [district Cilandak] [village Cipete Sel.]", "31.74.06.1005"),
        ("[village Cipette Selatan], [district Cilandk], [regency Jakrta Selatan]", "31.74.06.1005"),
        ("kec. [district Cilandak]", "31.74.06"),
        ("kec. [district Pesangrahan]", "31.74.10"),
        ("[district Ilir Timur 2], [regency Plg]", "16.71.06"),
        ("[district Ilir Timur Dua]", "16.71.06"),
        ("[district Tiga Raksa], [regency Tangerang]", "36.03.03"),
        ("[district Kb. Jeruk]", "31.73.05"),
        ("[district Mtrman], [regency Jaktim]", "31.75.01"),
        ("Kab. [regency Toba Samosir]", "12.12"),
        ("[regency Merauke], [province Papua]", "93.01"),
        ("[street Jl. Melati] [regency Solo]", "33.72"),
        ("[district Mlati], [regency Sleman], [regency Jogja]", "34.04.06"),
    ] {
        assert_eq!(code(marked), expected, "{marked}");
    }
}

#[test]
fn tells_a_city_from_its_regency() {
    assert_eq!(code("Kab. [regency Blitar]"), "35.05");
    assert_eq!(code("Kota [regency Blitar]"), "35.72");
    assert_eq!(code("[street Jl. Melati] [regency Blitar] kab"), "35.05");
    assert_eq!(code("[district Wlingi], [regency Blitar]"), "35.05.17");
    assert_eq!(code("[street Jl. Melati], [regency Blitar] [postcode 66184]")[..5], *"35.05");
    assert_eq!(code("[hamlet Cikarang], [regency Bekasi]")[..5], *"32.16");
    let bare = parse("[street Jl. Melati], [regency Blitar]");
    assert_eq!(kinds(&bare), [ProblemKind::AmbiguousRegion]);
    assert!(bare.region.unwrap().alternatives.iter().any(|other| other.code == "35.05"));
}

#[test]
fn goes_no_deeper_than_the_text() {
    assert_eq!(code("Kec. [district Gambir], [regency Jakarta Pusat]"), "31.71.01");
    assert_eq!(code("[village Gambir], [district Gambir], [regency Jakarta Pusat]"), "31.71.01.1001");
    assert_eq!(code("Kec. [district Gambir], Kec. [district Gambir]"), "31.71.01");
    assert_eq!(code("[street Jl. Raya Cilandak], [regency Jakarta Selatan]"), "31.74");
    assert_eq!(code("[street Jl. Raya Tegal-Pemalang] Km [km 4]"), "");
    assert_ne!(code("[street Jl. Melati], [regency Bukit]"), "13.75");
}

#[test]
fn a_hamlet_points_to_its_village_and_stays_a_hamlet() {
    let marked = "Dusun [hamlet Cideng], Kec. [district Gambir]";
    assert_eq!((&*code(marked), &*spans(marked)), ("31.71.01.1002", "[hamlet Cideng][district Gambir]"));
    assert_eq!(code("Dusun [hamlet Cideng], Desa [village Wxyz], Kec. [district Gambir]"), "31.71.01");
}

#[test]
fn an_address_typed_twice_is_one_address() {
    let once = "Kel. [village Gambir] Kec. [district Gambir] [regency Jakarta Pusat] [province DKI], ";
    let address =
        parse(&format!("{once}[village Gambir], [district Gambir], [regency Jakpus], [province DKI]"));
    assert_eq!(address.formatted, parse(once).formatted);
}

#[test]
fn returns_the_coarser_region_when_the_text_cannot_decide() {
    let address = parse("Desa [village Sukamaju], Kab. [regency Bogor]");
    assert_eq!(kinds(&address), [ProblemKind::AmbiguousRegion]);
    let region = address.region.unwrap();
    assert_eq!(region.code, "32.01");
    assert!(region.alternatives.len() > 1);
    assert!(region.alternatives.iter().all(|other| other.village.as_deref() == Some("Sukamaju")));
    let anywhere = parse("Desa [village Sukamaju]");
    assert_eq!(kinds(&anywhere), [ProblemKind::AmbiguousRegion, ProblemKind::NoRegion]);
}

#[test]
fn mends_the_taggers_spans() {
    let mended = "[village Cideng][district Gambir][regency Jakarta Pusat]";
    for marked in [
        "[district Cideng], [village Gambir], [province Jakarta Pusat]",
        "[village Cideng Gambir] [regency Jakarta Pusat]",
        "[hamlet Cideng], [district Gambir], [regency Jakarta] Pusat",
        "[village Cideng], Gambir, [regency Jakarta Pusat] ya kak",
        "[village Cideng], [district Gambir Jakarta] [regency Pusat]",
    ] {
        assert_eq!(spans(marked), mended, "{marked}");
    }
    assert_eq!(
        spans("[village Tanah Merdeka], [district Cideng], [district Gambir]"),
        "[hamlet Tanah Merdeka][village Cideng][district Gambir]"
    );
}

#[test]
fn reports_contradictions() {
    let conflict = parse("Kec. [district Cilandak], Kota [regency Jakarta Timur]");
    assert_eq!(kinds(&conflict), [ProblemKind::RegionConflict]);
    assert_eq!(conflict.formatted, "Kec. Cilandak, Kota Jakarta Timur");
    let region = conflict.region.unwrap();
    let mut others: Vec<_> = region.alternatives.iter().map(|other| &*other.code).collect();
    others.sort_unstable();
    assert_eq!((&*region.code, others), ("31", vec!["31.74.06", "31.75"]));

    let far = parse("[district Gambir], [regency Jakarta Pusat] [postcode 60111]");
    assert_eq!(kinds(&far), [ProblemKind::PostcodeMismatch]);
    assert!(far.problems[0].message.contains("Kota Surabaya"), "{:?}", far.problems);
    let near = parse("[village Cideng], [district Gambir] [postcode 10310]");
    assert_eq!(kinds(&near), [ProblemKind::PostcodeMismatch]);
    assert_eq!(kinds(&parse("[district Gambir] [postcode 10999]")), [ProblemKind::PostcodeMismatch]);
    assert_eq!(kinds(&parse("[village Cideng], [district Gambir] [postcode 10110]")), []);

    for marked in
        ["Kota [regency Bandung], [province Jawa Timur]", "[district Gambir], [regency Jakarta Timur]"]
    {
        assert_eq!(kinds(&parse(marked)), [ProblemKind::RegionConflict], "{marked}");
    }
    let twin = parse("Kec. [district Wlingi], Kota [regency Blitar]");
    assert_eq!((kinds(&twin), &*twin.region.unwrap().code), (vec![ProblemKind::RegionConflict], "35.05.17"));
    assert_eq!(kinds(&parse("Kec: [district Wlingi]\nKota: [regency Blitar]")), []);
}

#[test]
fn checks_and_mends_phones() {
    let phone = |marked: &str| {
        let address = parse(&format!("[street Jl. Melati], {marked}"));
        address.get("phone").map(|phone| format!("{} {}", phone.text, phone.value)).unwrap_or_default()
    };
    assert_eq!(phone("[phone 0811.0000.123]"), "0811.0000.123 +628110000123");
    assert_eq!(phone("(+62) [phone 811-0000]-1234"), "(+62) 811-0000-1234 +6281100001234");
    assert_eq!(phone("+[phone 62 0811 0000 1234]"), "+62 0811 0000 1234 +6281100001234");
    assert_eq!(phone("([phone 021) 5550123]"), "(021) 5550123 +62215550123");
    assert_eq!(phone("+[phone 60 12 0000 123]"), "+60 12 0000 123 +60120000123");
    assert_eq!(phone("*081100001234* 2 pcs"), "081100001234 +6281100001234");
    for none in [
        "[phone 0811]-****-**34",
        "[phone 08110000123]xx",
        "[phone 150000]",
        "rek [phone 0341000012]",
        "pengirim 081100001234",
        "081100001234 atau 081100001235",
    ] {
        assert_eq!(phone(none), "", "{none}");
    }
}

#[test]
fn writes_phones_as_they_are_dialled() {
    let local = ["+6281100001234", "+62215550123", "+62274555012", "+60120000123"];
    let local = local.map(|phone| POSTAL.local_phone(phone));
    assert_eq!(local, ["0811-0000-1234", "021-5550-123", "0274-555012", "+601-2000-0123"]);
}

#[test]
fn keeps_other_numbers_out() {
    assert_eq!(spans("[block 7Q]PW+[house_number 5X4], [street Jl. Melati]"), "[street Jl. Melati]");
    assert_eq!(spans("[street Jl. Melati] 0811****[house_number 1234]"), "[street Jl. Melati]");
    assert_eq!(spans("[street Jl. Melati] Rp [postcode 25000], [postcode 1234]"), "[street Jl. Melati]");
}

#[test]
fn dictated_and_misread_numbers_get_their_digits() {
    for (marked, expected) in [
        ("[house_number seratus dua puluh tiga]", "123"),
        ("[house_number dua belas a]", "12A"),
        ("[house_number satu dua]", "12"),
        ("[house_number 1O]", "10"),
        ("[house_number 7 B]", "7 B"),
        ("[block be tiga]", "B3"),
        ("[block O7]", "O7"),
        ("[km lima koma lima]", "5,5"),
        ("[rt kosong empat]", "004"),
        ("[rw 0O2]", "002"),
        ("[postcode empat nol satu tiga dua]", "40132"),
        ("[phone O811OOOO1234]", "+6281100001234"),
        ("[phone nol delapan satu satu nol nol nol nol satu dua tiga]", "+628110000123"),
    ] {
        assert_eq!(parse(&format!("[street Jl. Melati] {marked}")).elements[1].value, expected, "{marked}");
    }
}

#[test]
fn a_number_keeps_the_marker_that_was_typed() {
    for (marked, expected) in [
        ("No.Km [house_number 7]", "[km 7]"),
        ("lantai [block 3]", "[floor 3]"),
        ("kamar no [house_number 3]", "[unit 3]"),
        ("Kotak Pos [house_number 54]", "[po_box 54]"),
        ("rt/rw [rt 1]/[rw 2]", "[rt 1][rw 2]"),
    ] {
        assert_eq!(spans(&format!("[street Jl. Melati] {marked}")), format!("[street Jl. Melati]{expected}"));
    }
}

#[test]
fn finds_no_address_in_small_talk() {
    for marked in [
        "kemarin aku main ke [regency Malang] lho",
        "hubungi [recipient Wati] [phone 081100001234]",
        "sandal no [house_number 40] masih ada [unit 2] unit?",
        "maaf kak baru sempat balas tadi lagi [street? jalan pagi] sama anak anak di taman",
    ] {
        let address = parse(marked);
        assert_eq!((address.elements, address.region, &*address.formatted), (vec![], None, ""), "{marked}");
    }
}

#[test]
fn gives_canonical_values_and_long_forms() {
    let address = parse("[street Jl.Jend. A. Yani] rt [rt 4] rw [rw IX], [regency jakpus], [country ID]");
    let values: Vec<_> = address.elements.iter().map(|element| &*element.value).collect();
    assert_eq!(values, ["Jl.Jend. A. Yani", "004", "009", "Kota Administrasi Jakarta Pusat", "Indonesia"]);
    assert_eq!(address.elements[0].suggestions, ["Jalan Jenderal A. Yani"]);
    assert_eq!(parse("[street gg h. ali blok h]").elements[0].suggestions, ["gang haji ali blok h"]);
    assert_eq!(parse("[poi RS HARAPAN]").elements[0].suggestions, ["RUMAH SAKIT HARAPAN"]);
}

#[test]
fn formats_every_part_in_postal_order() {
    let address = parse(
        "[recipient Wati]\n[village cideng] kp [hamlet Duri] rw [rw 2] rt [rt 1] no [house_number 7A] kav [block 3] \
         [alley Gg. Dua] km [km 4] [street Jl.  Melati] lt [floor 2] unit [unit B] [poi Ruko Mas] [note pagar biru]",
    );
    assert_eq!(
        address.formatted,
        "Ruko Mas Lt. 2 Unit B, Jl. Melati Km 4 Gg. Dua Kav. 3 No. 7A, RT 001/RW 002, Kp. Duri, Cideng, \
         Kec. Gambir, Kota Administrasi Jakarta Pusat, Daerah Khusus Ibukota Jakarta 10150"
    );
    assert_eq!(address.problems, []);
    assert_eq!(parse("[regency Purwokerto]").formatted, "Purwokerto, Kabupaten Banyumas, Jawa Tengah");
    assert_eq!(parse("[regency Sergai]").formatted, "Kabupaten Serdang Bedagai, Sumatera Utara");
}

#[test]
fn drops_unsure_rivals_and_keeps_the_fullest_name() {
    assert_eq!(
        spans("[recipient? Order] [recipient Wati]: [recipient Wati Lubis]\n[street Jl. Melati Raya]"),
        "[recipient Wati Lubis][street Jl. Melati Raya]"
    );
}

#[test]
fn a_building_keeps_its_type_word_and_its_whole_name() {
    assert_eq!(
        spans("Apartemen [poi? Bassura City] Tower Cattleya Lt [floor 9]"),
        "[poi Apartemen Bassura City][poi Tower Cattleya][floor 9]"
    );
    assert_eq!(
        spans("Rusun [village Marunda] Baru, [street Jl. Duku]"),
        "[poi Rusun Marunda Baru][street Jl. Duku]"
    );
    assert_eq!(spans("[street Jl. Duku], bukan apartemen ya"), "[street Jl. Duku]");
}

#[test]
fn a_bare_number_after_a_street_is_the_house_unless_another_is() {
    assert_eq!(
        spans("[street Jl. Duku 5], [district Tebet]"),
        "[street Jl. Duku][house_number 5][district Tebet]"
    );
    assert_eq!(spans("[street Jl. Duku 5] no [house_number 8]"), "[street Jl. Duku 5][house_number 8]");
}

#[test]
fn the_countrys_name_is_no_building() {
    assert_eq!(spans("[street Jl. Duku], [poi Indonesia]"), "[street Jl. Duku][country Indonesia]");
}

#[test]
fn words_that_do_not_fit_their_label_become_a_note() {
    assert_eq!(
        spans(
            "[country Warung Biru], [street Jl. Melati] [rw Ruko Mas] rt [rt VIII] lt [floor dasar] [unit? apotek]"
        ),
        "[note Warung Biru][street Jl. Melati][note Ruko Mas][rt VIII][floor dasar][note apotek]"
    );
}

#[test]
fn other_words_never_get_the_country_as_their_value() {
    assert_eq!(parse("[street Jl. Melati], [country De Latinos]").elements[1].value, "De Latinos");
}

#[test]
fn two_villages_of_one_district_leave_the_district_unless_markers_decide() {
    let address = parse("[hamlet Cideng], [village Duri Pulo], Kec. [district Gambir]");
    let region = address.region.as_ref().unwrap();
    let others: Vec<_> = region.alternatives.iter().map(|other| other.village.as_deref().unwrap()).collect();
    assert_eq!((&*region.code, others), ("31.71.01", vec!["Duri Pulo", "Cideng"]));
    assert_eq!(kinds(&address), [ProblemKind::AmbiguousRegion]);
    assert_eq!(code("[hamlet Cideng], Kel. [village Duri Pulo], Kec. [district Gambir]"), "31.71.01.1006");
    assert_eq!(code("[village Cideng], [regency Jakarta Pusat] [postcode 10310]"), "31.71");
}

#[test]
fn a_business_that_the_tagger_left_out_is_kept_in_a_bare_address() {
    assert_eq!(spans("PT Karet Mas [street Jl. Melati]"), "[poi PT Karet Mas][street Jl. Melati]");
    assert_eq!(spans("[recipient Dita Cafe], [street Jl. Melati]"), "[poi Dita Cafe][street Jl. Melati]");
    assert_eq!(
        spans("[street Jl. Melati], Gedung Biru lt [floor 2]"),
        "[street Jl. Melati][poi Gedung Biru][floor 2]"
    );
    for marked in [
        "dari Ani, Toko Mas, [street Jl. Melati]",
        "lewat bank bca ya [street Jl. Melati]",
        "Toko Mas\n[street Jl. Melati]",
    ] {
        assert_eq!(spans(marked), "[street Jl. Melati]", "{marked}");
    }
}

#[test]
fn reads_a_marker_that_is_glued_to_its_name() {
    assert_eq!(code("[district KecamatanCilandak]"), "31.74.06");
    assert_eq!(code("[regency kabupatenblitar]"), "35.05");
}

#[test]
fn any_spans_over_any_words_stay_in_order() {
    let words = "gambir cideng jakarta pusat kota kab kec desa dusun kampung baru tj sukamaju bogor cilandk 10150 \
                 0811 0000 1234 62 x 7q pw jl h ii é";
    let words: Vec<&str> = words.split(' ').collect();
    let gaps = [" ", " ", " ", ", ", "\n", "-", "+", "**", ": ", " ("];
    let labels =
        ["village", "district", "regency", "province", "hamlet", "postcode", "phone", "street", "rt"];
    let mut state = 7;
    let mut pick = |count: usize| {
        state = crate::text::combine(state, 1);
        state as usize % count
    };
    for _ in 0..1000 {
        let mut marked = String::new();
        for _ in 0..1 + pick(6) {
            let piece = (0..1 + pick(3)).map(|_| [gaps[pick(gaps.len())], words[pick(words.len())]].concat());
            let piece: String = piece.collect();
            marked += &labels.get(pick(12)).map_or(piece.clone(), |label| format!("[{label} {piece}]"));
        }
        let address = parse(&marked);
        assert!(
            address.region.is_none_or(|region| region.alternatives.len() <= 5 && region.confidence <= 1.0)
        );
    }
}

#[test]
fn bears_a_name_repeated_without_end() {
    assert_eq!(code(&"[village Gambir] ".repeat(2000)), "31.71.01.1001");
}

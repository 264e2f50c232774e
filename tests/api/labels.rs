//! What the shipped `id` pack finds in addresses and in chat.

use crate::ID;

/// Parses a text in which `[words|label]` marks each element, as typed and in lower and upper case.
#[track_caller]
fn finds(marked: &str) {
    let pieces: Vec<_> = marked.split(['[', ']']).collect();
    let text: String = pieces.iter().map(|piece| piece.split('|').next().unwrap()).collect();
    for recase in [str::to_owned, str::to_lowercase, str::to_uppercase] {
        let elements = pieces.iter().filter_map(|piece| piece.split_once('|'));
        let wanted: Vec<_> = elements.map(|(words, label)| (label.to_owned(), recase(words))).collect();
        let address = ID.parse(&recase(&text)).unwrap();
        let found: Vec<_> =
            address.elements.into_iter().map(|element| (element.label, element.text)).collect();
        assert_eq!(found, wanted, "{}", address.text);
    }
}

#[test]
fn finds_every_level_of_a_formal_address() {
    finds(
        "[Jl. Cendana Raya|street] [Gg. Sawo 2|alley] No. [17A|house_number], RT.[004|rt]/RW.[009|rw], \
         Kel. [Jakasampurna|village], Kec. [Bekasi Barat|district], Kota [Bekasi|regency], \
         [Jawa Barat|province] [17145|postcode], [Indonesia|country]",
    );
}

#[test]
fn finds_regions_without_markers_or_commas() {
    finds("[jl kenari|street] no [8|house_number] [curug|village] [cimanggis|district] [depok|regency]");
}

#[test]
fn finds_hamlets_and_kilometres() {
    finds("Dusun [Ngemplak|hamlet] RT [2|rt] RW [1|rw], Desa [Sumberejo|village], Kec. [Ngablak|district]");
    finds("[Jl. Timor Raya|street] Km [9,5|km], Kel. [Oesapa|village], [Kupang|regency], [NTT|province]");
}

#[test]
fn an_alley_alone_is_the_street() {
    finds("[Gang Manggis|street] No. [3|house_number], Kec. [Mijen|district], Kota [Semarang|regency]");
}

#[test]
fn finds_a_poi_and_the_way_inside_it() {
    finds("[Toko Besi Makmur|poi], [Jl. Veteran|street] No. [40|house_number], [Kediri|regency]");
    finds("[Perum Griya Mentari|poi] Blok [B4|block] No. [9|house_number], Kec. [Mijen|district]");
    finds(
        "[Apartemen Puri Kencana|poi] Lt. [21|floor] Unit [12|unit], [Jl. Pemuda|street] \
         No. [5|house_number], [Surabaya|regency]",
    );
}

#[test]
fn a_landmark_is_a_note() {
    finds(
        "[Jl. Merbabu|street] No. [4|house_number], Kec. [Sidorejo|district], [Salatiga|regency] \
         ([rumah cat biru, seberang lapangan|note])",
    );
}

#[test]
fn reads_an_order_form() {
    finds(
        "🛒 DATA PEMBELI\nNama : Ibu [Rosita Anggraeni|recipient]\nAlamat : [Jl. Bromo|street] \
         no [11|house_number]\nKecamatan : [Kepanjen|district]\nKabupaten : [Malang|regency]\n\
         No HP : [0812-0000-5120|phone]\nPesanan : sandal no 38, 2 pasang\nTotal : 96500",
    );
}

#[test]
fn reads_an_address_in_the_middle_of_a_message() {
    finds(
        "siang min, jadi ambil 2 ya. tolong antar ke [jl. kalimantan|street] no [27|house_number] \
         [sumbersari|district] [jember|regency], atas nama [alif nugraha|recipient] \
         [085600005121|phone]. nanti sore saya transfer 😊",
    );
}

#[test]
fn the_sender_is_never_the_recipient() {
    let sender = "Pengirim: [Kirana Wulandari|sender]\nHP: [0857-0000-5122|sender_phone]";
    let recipient = "Penerima: [Heri Purnomo|recipient]\nHP: [0813-0000-5123|phone]\n\
                     Alamat: [Jl. Anggrek|street] No. [6|house_number], [Sintang|regency]";
    finds(&format!("{sender}\n\n{recipient}"));
    finds(&format!("{recipient}\n\n{sender}"));
}

#[test]
fn a_bare_number_after_a_street_is_the_house_unless_another_is() {
    finds("[Jl. Kenari|street] [5|house_number], [Cilandak|district], [Jakarta Selatan|regency]");
    finds("[Jl. Kenari 5|street] No. [8|house_number], [Cilandak|district], [Jakarta Selatan|regency]");
}

#[test]
fn keeps_a_building_and_its_tower() {
    finds("[Apartemen Bassura City|poi] [Tower Cattleya|poi] Lt [9|floor]");
}

#[test]
fn a_name_needs_no_marker_or_comma() {
    finds(
        "[Sutinah|recipient] kp [pabuaran|hamlet] rt [03|rt] rw [01|rw] desa [jayanti|village] \
         [jayanti|district] [tangerang|regency] [085600005126|phone]",
    );
}

#[test]
fn finds_a_post_office_box() {
    finds("Kotak Pos [71|po_box], [Salatiga|regency] [50700|postcode]");
}

#[test]
fn finds_a_foreign_phone() {
    finds("[Darto|recipient] [+65 8000 0123|phone], [Jl. Nuri|street] No. [3|house_number]");
}

#[test]
fn reads_words_that_only_their_capitals_part() {
    let address = ID.parse("JlKenariNo8CilandakJaksel").unwrap();
    let texts: Vec<_> = address.elements.iter().map(|element| element.text.as_str()).collect();
    assert_eq!(texts, ["JlKenari", "8", "Cilandak", "Jaksel"]);
}

#[test]
fn a_masked_phone_is_nothing() {
    for masked in ["0812****5124", "0812-xxxx-5124", "(+62) 812-****-**24"] {
        finds(&format!(
            "[Doni Saputra|recipient]\n{masked}\n[Jl. Garuda|street] No. [2|house_number], [Indramayu|regency]"
        ));
    }
}

#[test]
fn a_plus_code_is_nothing() {
    finds("7M3Q+W25, [Wonokromo|village], Kec. [Pleret|district], Kabupaten [Bantul|regency]");
}

#[test]
fn a_text_without_an_address_has_no_elements_and_no_region() {
    for text in [
        "Maaf baru balas, tadi masih di jalan",
        "Pempek Palembang yang isi 20 masih ada kak?",
        "min celana no 32 kekecilan, boleh ditukar?",
        "Barusan saya bayar 45000 lewat Mandiri ya",
        "kode posnya saya tanya dulu ya",
    ] {
        finds(text);
        assert_eq!(ID.parse(text).unwrap().region, None, "{text}");
    }
}

#[test]
fn a_name_typed_in_full_is_never_rewritten() {
    for text in [
        "Toko Mas Sari, Jl. Pala No. 3, Kota Tegal",
        "Jl. Mang Udel No. 12, Kec. Cibinong, Kab. Bogor",
        "Warung Bu Sum, Jl. Kali Baru RT 02 RW 05, Kec. Cilodong, Depok",
    ] {
        for text in [text.to_owned(), text.to_lowercase(), text.to_uppercase()] {
            let address = ID.parse(&text).unwrap();
            assert!(address.get("street").is_some(), "{text}");
            for name in ["poi", "street"].into_iter().filter_map(|label| address.get(label)) {
                assert_eq!(name.value, name.text);
            }
        }
    }
}

//! The shipped `world` pack.

use std::sync::LazyLock;

use alamat::{Address, Error, Hints, Options, Pack, Parser};

static WORLD: LazyLock<Parser> =
    LazyLock::new(|| Parser::new(&Pack::named("world").unwrap(), &Options::default()).unwrap());

/// Each with its country, and its elements as `[label text]`.
const PLAIN: [(&str, &str); 12] = [
    ("br", "[street Rua Canindé], [house_number 102], [city São Paulo], [country Brasil]"),
    ("us", "[house_number 4417] [street Larkspur Drive], [city Dayton], [state OH] [postcode 45406]"),
    ("de", "[street Amselfelder Straße] [house_number 27], [postcode 04317] [city Leipzig]"),
    ("fr", "[house_number 58] [street rue des Tanneurs], [postcode 37000] [city Tours], [country France]"),
    ("gb", "[house_number 71] [street Pennyfarthing Lane], [city Leeds] [postcode LS8 2QT]"),
    ("nl", "[street Zilverschoonstraat] [house_number 9], [postcode 5643 KL] [city Eindhoven]"),
    ("pl", "[street Wierzbowa] [house_number 14a], [postcode 20-353] [city Lublin]"),
    ("ru", "[street улица Садовникова] [house_number 31], [city Казань] [postcode 420012]"),
    ("it", "[street Via dei Gelsomini] [house_number 6], [postcode 37134] [city Verona]"),
    (
        "es",
        "[street Calle de los Almendros] [house_number 23], [postcode 28029] [city Madrid], [country España]",
    ),
    ("ca", "[house_number 905] [street Birchmount Crescent], [city Regina], [state SK] [postcode S4S 3B7]"),
    ("se", "[street Lönnebergavägen] [house_number 8], [postcode 752 36] [city Uppsala]"),
];

/// The text without its marks, and its labelled parts.
fn unmark(marked: &str) -> (String, Vec<(String, String)>) {
    let (mut text, mut elements) = (String::new(), Vec::new());
    let mut pieces = marked.split('[');
    text.extend(pieces.next());
    for piece in pieces {
        let (element, gap) = piece.split_once(']').unwrap();
        let (label, part) = element.split_once(' ').unwrap();
        text.extend([part, gap]);
        elements.push((label.to_owned(), part.to_owned()));
    }
    (text, elements)
}

fn elements(address: &Address) -> Vec<(String, String)> {
    address.elements.iter().map(|element| (element.label.clone(), element.text.clone())).collect()
}

fn hints(country: Option<&str>, delexicalize: bool) -> Hints {
    let mut hints = Hints::default();
    (hints.country, hints.delexicalize) = (country.map(str::to_owned), delexicalize);
    hints
}

fn assert_parsed(marked: impl IntoIterator<Item = impl AsRef<str>>, hints: &Hints) {
    let wrong = marked.into_iter().filter_map(|marked| {
        let (text, wanted) = unmark(marked.as_ref());
        let found = elements(&WORLD.parse_with(&text, hints).unwrap());
        (found != wanted).then(|| format!("{text}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn finds_the_elements_and_the_country() {
    assert_parsed(PLAIN.map(|(_, marked)| marked), &Hints::default());
    for (country, marked) in PLAIN {
        assert_eq!(WORLD.parse(&unmark(marked).0).unwrap().country.as_deref(), Some(country), "{marked}");
    }
    assert_eq!(WORLD.parse(&unmark(PLAIN[0].1).0).unwrap().language.as_deref(), Some("pt"));
}

#[test]
fn needs_no_commas() {
    assert_parsed(PLAIN.map(|(_, marked)| marked.replace(',', "")), &Hints::default());
}

#[test]
fn letter_case_changes_nothing() {
    let reading = |text: &str| {
        let address = WORLD.parse(text).unwrap();
        let parts =
            address.elements.iter().map(|element| (element.label.clone(), element.text.to_uppercase()));
        (parts.collect::<Vec<_>>(), address.country)
    };
    for (text, _) in PLAIN.map(|(_, marked)| unmark(marked)) {
        assert_eq!(reading(&text.to_lowercase()), reading(&text));
        assert_eq!(reading(&text.to_uppercase()), reading(&text));
    }
}

#[test]
fn elements_may_be_missing() {
    let marked = [
        "[street Amselfelder Straße] [house_number 27]",
        "[postcode 04317] [city Leipzig]",
        "[city Dayton], [state OH]",
        "[street Larkspur Drive], [city Dayton]",
        "[city Lyon], [country France]",
    ];
    assert_parsed(marked, &Hints::default());
}

#[test]
fn reads_scripts_without_spaces() {
    let marked = [
        "[city 臺中市][district 西屯區][street 青海南街][house_number 86號]",
        "[state 浙江省][city 杭州市][district 西湖区][street 文三路][house_number 218号]",
    ];
    assert_parsed(marked, &Hints::default());
}

#[test]
fn finds_pois_units_floors_and_po_boxes() {
    let marked = [
        "[poi Harbourview Hotel], [house_number 12] [street Quay Street], [city Bristol] [postcode BS1 4DB]",
        "[poi Bäckerei Sonnleitner], [street Kirchgasse] [house_number 3], [postcode 4020] [city Linz]",
        "[poi Hôtel des Voyageurs], [house_number 4] [street avenue de la Gare], [postcode 21000] [city Dijon]",
        "[house_number 880] [street Juniper Ave] [unit Apt 12C], [city Tulsa], [state OK] [postcode 74105]",
        "[unit Flat 3], [house_number 19] [street Orchard Road], [city Cambridge] [postcode CB4 2AE]",
        "[street Rua das Acácias], [house_number 450], [unit apto 71], [city Curitiba]",
        "[street ул. Лесная] [house_number 5], [unit кв. 18], [city Самара]",
        "[house_number 60] [street Canal Street], [floor 9th Floor], [city Boston], [state MA] [postcode 02114]",
        "[street Ringstraße] [house_number 40], [floor 2. OG], [postcode 53225] [city Bonn]",
        "[po_box PO Box 2291], [city Boise], [state ID] [postcode 83701]",
        "[po_box Postfach 1140], [postcode 79011] [city Freiburg]",
        "[po_box Postbus 310], [postcode 3500 AH] [city Utrecht]",
    ];
    assert_parsed(marked, &Hints::default());
}

#[test]
fn finds_the_address_and_the_phone_in_a_message() {
    let marked = [
        "[house_number 310] [street Linden Street], [city Akron], [state OH] [postcode 44305], Tel [phone 330-555-0188]",
        "Please deliver it to [house_number 26] [street Quarry Road], [city Boise], [state ID] [postcode 83702] by Monday.",
        "Bitte an [street Lerchenweg] [house_number 6], [postcode 53225] [city Bonn] schicken, danke",
        "Nous sommes au [house_number 14] [street rue des Tanneurs], [postcode 37000] [city Tours] depuis lundi",
        "Kind regards,\nAnna Reed\nSales Manager\n[house_number 5] [street Quay Street]\n[city Bristol] [postcode BS1 4DB]\nTel: [phone 0117 496 0321]",
    ];
    assert_parsed(marked, &Hints::default());
    let address = WORLD.parse(&unmark(marked[1]).0).unwrap();
    let unparsed: Vec<_> = address.unparsed.iter().map(|stretch| &stretch.text).collect();
    assert_eq!(unparsed, ["Please deliver it to", "by Monday"]);
}

#[test]
fn a_text_without_an_address_has_no_element_and_no_country() {
    for text in
        ["We received your payment today", "Ticket 30417 is still open", "Das Paket ist noch nicht da"]
    {
        let address = WORLD.parse(text).unwrap();
        assert_eq!((elements(&address), address.country, address.key), (vec![], None, None), "{text}");
        assert!(WORLD.parse_all(text).unwrap().is_empty());
    }
}

#[test]
fn several_addresses_come_apart_each_with_its_country() {
    let text = "4417 Larkspur Drive, Dayton, OH 45406\nAmselfelder Straße 27, 04317 Leipzig";
    let all = WORLD.parse_all(text).unwrap();
    let found: Vec<_> = all.iter().map(|one| (one.country.as_deref().unwrap(), &*one.formatted)).collect();
    let wanted = text.split_once('\n').unwrap();
    assert_eq!(found, [("us", wanted.0), ("de", wanted.1)]);
}

#[test]
fn levels_numbers_and_separators_are_told_apart() {
    let marked = [
        "[house_number 3] [street Vicarage Lane], [city Lewes], [county East Sussex] [postcode BN7 2QT]",
        "[street Pappelallee], [city Erfurt]",
        "[house_number 9], [street Bazaar Road], [city Madurai]-[postcode 625001]",
        "[street Calle 19]#[house_number 4-62], [city Cali]",
        "[house_number 40] [street Juniper Ave], [city Omaha], [state Nebraska].",
        "[house_number 18 bis] [street rue des Tanneurs], [postcode 37000] [city Tours]",
        "[unit Unit 5]/[house_number 31] [street Ocean Street], [city Cairns] [state QLD] [postcode 4870]",
        "[state 福岡県][city 福岡市][district 中央区][suburb 大名][house_number 2-6-11]",
        "[house_number 12], [street Hakdong-ro 34-gil], [district Gangnam-gu], [city Seoul]",
    ];
    assert_parsed(marked, &Hints::default());
}

#[test]
fn an_address_is_written_in_its_countrys_order() {
    for (country, text, formatted) in [
        ("de", "Lerchenweg, 6, 53225, Bonn", "Lerchenweg 6, 53225 Bonn"),
        ("us", "880 Juniper Ave Apt 12C Tulsa OK 74105", "880 Juniper Ave, Apt 12C, Tulsa, OK 74105"),
        ("fr", "58, rue des Tanneurs, 37000, Tours, France", "58 rue des Tanneurs, 37000 Tours, France"),
        ("au", "Unit 5, 31 Ocean Street, Cairns, QLD, 4870", "Unit 5/31 Ocean Street, Cairns QLD 4870"),
        ("jp", "福岡県 福岡市 中央区 大名 2-6-11", "福岡県福岡市中央区大名2-6-11"),
    ] {
        assert_eq!(WORLD.parse_with(text, &hints(Some(country), false)).unwrap().formatted, formatted);
    }
    let address = WORLD.parse("Lerchenweg 6 53225 Bonn Deutschland Tel 0228 000417").unwrap();
    assert_eq!(address.street_line, "Lerchenweg 6");
    assert_eq!(
        WORLD.label(&address, 32).unwrap(),
        ["0228 000417", "Lerchenweg 6", "53225 Bonn", "Deutschland"]
    );
}

#[test]
fn a_key_is_equal_for_one_door_only() {
    let doors: [&[&str]; 8] = [
        &[
            "880 North Juniper Avenue, Apt 12, Tulsa, Oklahoma 74105",
            "880 N. JUNIPER AVE #12 TULSA OK 74105-1187",
        ],
        &["880 South Juniper Avenue, Apt 12, Tulsa, OK 74105"],
        &["880 North Juniper Avenue, Apt 21, Tulsa, OK 74105"],
        &["880 North Juniper Avenue, Tulsa, OK 74105"],
        &["12 Fifth Street, Salem, Oregon", "12 5th St, Salem, OR"],
        &["12 Fifth Street, Salem, MA"],
        &["Mühlenstraße 7a, 53225 Bonn", "Muehlenstr. 7 A, 53225 Bonn", "Mühlenstrasse 7a 53225 Bonn"],
        &["4 boulevard Saint-Michel, 37000 Tours", "4, bd St Michel 37000 Tours"],
    ];
    let mut seen = std::collections::BTreeSet::new();
    for texts in doors {
        let keys: Vec<_> = texts.iter().map(|text| WORLD.parse(text).unwrap().key.expect(text)).collect();
        assert!(keys.iter().all(|key| *key == keys[0]), "{texts:?}");
        assert!(seen.insert(keys[0].clone()), "{texts:?}");
    }
    for text in ["Larkspur Drive, Dayton", "4417 Larkspur Drive", "Dayton, OH 45406"] {
        assert_eq!(WORLD.parse(text).unwrap().key, None, "{text}");
    }
}

#[test]
fn a_hint_settles_the_country_and_changes_the_reading() {
    let parse = |text, country| WORLD.parse_with(text, &hints(Some(country), false)).unwrap();
    let swiss = parse("Bahnhofstrasse 5", "CH");
    assert_eq!((swiss.country.as_deref(), swiss.language.as_deref()), (Some("ch"), Some("de")));
    // These two letters are a state of the USA, and Germany's code.
    let last_label = |text, country| parse(text, country).elements.pop().unwrap().label;
    assert_eq!([last_label("Newark DE", "us"), last_label("Newark DE", "de")], ["state", "country"]);
    assert_eq!([last_label("Richmond CA", "us"), last_label("Richmond CA", "ca")], ["state", "country"]);
}

#[test]
fn an_unknown_country_is_refused() {
    let error = WORLD.parse_with("1 Main St", &hints(Some("zz"), false)).unwrap_err();
    assert!(matches!(&error, Error::InvalidArgument(cause) if cause.contains("zz")), "{error}");
}

#[test]
fn delexicalized_parsing_answers_in_the_original_words() {
    let delexicalized = hints(None, true);
    assert_parsed(PLAIN.map(|(_, marked)| marked), &delexicalized);
    let texts = ["", "…", "road½ ㎞ north", "main 東 road x y z 4", &"old mill road north ".repeat(300)];
    for (text, address) in texts.iter().zip(WORLD.parse_batch_with(&texts, &delexicalized)) {
        let found = address.unwrap().elements;
        assert!(found.iter().all(|element| element.text == text[element.start..element.end]));
        assert!(found.windows(2).all(|pair| pair[0].end <= pair[1].start));
    }
}

#[test]
fn the_pack_is_at_most_four_megabytes() {
    assert!(WORLD.info().pack_bytes <= 4_000_000);
}

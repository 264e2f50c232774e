//! The Rust API, with the shipped `id` pack.

use alamat::{Address, Error, Hints, MAX_TEXT_BYTES, Options, Pack, Parser};

use crate::ID;

fn value(text: &str, label: &str) -> Option<String> {
    ID.parse(text).unwrap().get(label).map(|element| element.value.clone())
}

#[test]
fn finds_the_poi_and_the_street() {
    let text = "sukamaju bengkel sinar motor raya cendana 21 cilodong";
    assert_eq!(value(text, "poi").unwrap(), "bengkel sinar motor");
    assert_eq!(value(text, "street").unwrap(), "raya cendana");
    assert_eq!(value("jalan teuku umar, kel. dauh puri", "street").unwrap(), "jalan teuku umar");
    assert_eq!(value("jalan teuku umar, kel. dauh puri", "poi"), None);
}

#[test]
fn completes_cut_off_words_in_the_case_they_were_typed_in() {
    for (text, poi) in [
        ("beng las sum rej, raya cend,", "bengkel las sumber rejeki"),
        ("Beng Las Sum Rej, Raya Cend,", "Bengkel Las Sumber Rejeki"),
        ("BENG LAS SUM REJ, RAYA CEND,", "BENGKEL LAS SUMBER REJEKI"),
    ] {
        let element = ID.parse(text).unwrap().elements.remove(0);
        assert_eq!((element.text.as_str(), element.value.as_str()), (&text[..16], poi));
    }
}

#[test]
fn a_completion_that_is_only_possible_is_a_suggestion() {
    let address = ID.parse("toko dua putra, raya kebay lama, no 7").unwrap();
    let street = address.get("street").unwrap();
    assert_eq!(street.value, "raya kebay lama");
    assert!(street.suggestions.contains(&"raya kebayoran lama".to_owned()), "{street:?}");
}

#[test]
fn a_text_without_words_gets_an_empty_result() {
    for text in ["", "  \n", ", . 🙏"] {
        let address = ID.parse(text).unwrap();
        assert_eq!(address.text, text);
        assert!(address.elements.is_empty() && address.region.is_none() && address.problems.is_empty());
        assert_eq!((address.confidence, address.formatted.as_str()), (0.0, ""));
    }
}

#[test]
fn a_batch_keeps_its_order_and_an_error_its_place() {
    let mut options = Options::default();
    options.threads = 3;
    let parser = Parser::new(&Pack::named("id").unwrap(), &options).unwrap();
    let mut texts: Vec<_> =
        (0..300).map(|n| format!("Jl. Kenanga {}No. {n}", "Raya ".repeat(n % 3))).collect();
    texts[150] = "a".repeat(MAX_TEXT_BYTES + 1);
    for (n, result) in parser.parse_batch(&texts).into_iter().enumerate() {
        match result {
            Ok(address) => assert_eq!(address.get("house_number").unwrap().value, n.to_string()),
            Err(error) => assert!(n == 150 && matches!(error, Error::TextTooLong { .. }), "{n}: {error}"),
        }
    }
    assert!(parser.parse_batch(&[""; 0]).is_empty());
}

#[test]
fn an_address_is_found_once_wherever_it_stands_in_a_long_text() {
    let streets = |address: Address| -> Vec<_> {
        address
            .elements
            .into_iter()
            .filter(|element| element.label == "street")
            .map(|element| element.text)
            .collect()
    };
    // The seam between the first two windows moves across the street.
    for lines in 52..59 {
        let chatter = "oke kak terima kasih\n";
        let text =
            format!("{}Jl. Taman Kenanga Indah No. 5, Tebet\n{}", chatter.repeat(lines), chatter.repeat(90));
        assert_eq!(streets(ID.parse(&text).unwrap()), ["Jl. Taman Kenanga Indah"], "after {lines} lines");
    }
}

#[test]
fn a_national_pack_takes_only_its_own_country_as_a_hint() {
    let mut hints = Hints::default();
    hints.country = Some("ID".into());
    assert_eq!(ID.parse_with("Jl. Kenanga 5", &hints).unwrap().country.unwrap(), "id");
    hints.country = Some("br".into());
    let error = ID.parse_with("Jl. Kenanga 5", &hints).unwrap_err();
    assert_eq!(error.to_string(), "the pack `id` does not know the country \"br\"");
}

//! Any text that a stranger can type.

use std::sync::LazyLock;

use alamat::{Address, Error, MAX_TEXT_BYTES, Options, Pack, Parser};
use proptest::prelude::*;

use crate::{
    ID,
    support::{promises, seeded},
};

const PLAIN: &str =
    "Toko Abadi, Jl. Mawar No. 15 RT 02 RW 04, Kec. Tebet, Jakarta Selatan 12810, HP 081200001111";

static WORLD: LazyLock<Parser> =
    LazyLock::new(|| Parser::new(&Pack::named("world").unwrap(), &Options::default()).unwrap());
static THREADED: LazyLock<Parser> = LazyLock::new(|| {
    let mut options = Options::default();
    options.threads = 3;
    Parser::new(&Pack::named("id").unwrap(), &options).unwrap()
});

/// Pieces of addresses among anything at all.
fn text() -> impl Strategy<Value = String> {
    let words: Vec<String> = PLAIN.split(' ').map(|word| format!("{word} ")).collect();
    let piece = prop_oneof![
        4 => prop::sample::select(words),
        2 => "[ ,./:()+\n0-9-]{1,4}",
        1 => "[\u{0}\u{a0}\u{200b}\u{301}\u{fe0f}\u{202e}½İßǆ㎞ﷺ𝐉𝟏０東🙏]{1,3}",
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn elements_are_slices_of_the_text_in_order(text in text()) {
        promises::check(&text, &ID.parse(&text).unwrap());
    }

    #[test]
    fn every_word_is_in_an_element_or_unparsed_or_a_marker(text in text()) {
        const MARKERS: [&str; 7] = ["jl", "no", "rt", "rw", "kec", "hp", "km"];
        let address = ID.parse(&text).unwrap();
        let mut rest = text.clone().into_bytes();
        let elements = address.elements.iter().map(|element| element.start..element.end);
        for bytes in elements.chain(address.unparsed.iter().map(|unparsed| unparsed.start..unparsed.end)) {
            rest[bytes].fill(b' ');
        }
        let rest = String::from_utf8(rest).unwrap().to_lowercase();
        for word in rest.split(|c: char| !c.is_ascii_alphanumeric()) {
            // Some markers, such as `a.n.`, are made of single letters.
            let is_letter = word.len() == 1 && word.chars().all(char::is_alphabetic);
            prop_assert!(word.is_empty() || is_letter || MARKERS.contains(&word), "{word:?} of {address:?}");
        }
    }

    #[test]
    fn the_orders_of_any_text_are_stretches_of_it(texts in prop::collection::vec(text(), 3)) {
        let text = texts.join("\n");
        for order in ID.parse_all(&text).unwrap() {
            prop_assert!(text.contains(&order.text));
            promises::check(&order.text, &order);
        }
    }

    #[test]
    fn the_world_packs_elements_are_too(text in text()) {
        promises::check(&text, &WORLD.parse(&text).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn single_batch_and_threaded_calls_agree(texts in prop::collection::vec(text(), 100)) {
        let singly = || texts.iter().map(|text| ID.parse(text).unwrap()).collect::<Vec<_>>();
        let (single, concurrent) = std::thread::scope(|scope| {
            let other = scope.spawn(singly);
            (singly(), other.join().unwrap())
        });
        let [batch, threaded] = [&ID, &THREADED].map(|parser| parser.parse_batch(&texts).into_iter().map(Result::unwrap).collect());
        for others in [concurrent, batch, threaded] {
            for (one, other) in single.iter().zip(&others) {
                prop_assert_eq!(one, other);
            }
        }
    }
}

/// The labels, the values that are canonical, and the region.
fn meaning(address: Address) -> (Vec<(String, Option<String>)>, Option<String>) {
    let elements = address.elements.into_iter().map(|element| {
        let is_typed = ["poi", "street"].contains(&element.label.as_str());
        (element.label, Some(element.value).filter(|_| !is_typed))
    });
    (elements.collect(), address.region.map(|region| region.code))
}

#[test]
fn styled_text_means_what_plain_text_does() {
    let shifted = |capital: u32, small: u32, digit: u32| -> String {
        let shift = |c: char| match c {
            'A'..='Z' => capital + (c as u32 - 'A' as u32),
            'a'..='z' => small + (c as u32 - 'a' as u32),
            '0'..='9' => digit + (c as u32 - '0' as u32),
            _ => c as u32,
        };
        PLAIN.chars().map(shift).filter_map(char::from_u32).collect()
    };
    let styles = [
        PLAIN.replace(' ', "\u{a0}"),
        PLAIN.replace(' ', "\0"),
        PLAIN.replace(' ', " \t "),
        PLAIN.replace('a', "a\u{200b}").replace('0', "0\u{200d}"),
        PLAIN.replace('e', "e\u{301}"),
        format!("\u{feff}\u{202a}{PLAIN}\u{202c}"),
        shifted(0xff21, 0xff41, 0xff10).replace(' ', "\u{3000}").replace(',', "，").replace('.', "．"),
        shifted(0x1d400, 0x1d41a, 0x1d7ce),
        shifted(0x1d5d4, 0x1d5ee, 0x1d7ec),
    ];
    let plain = meaning(ID.parse(PLAIN).unwrap());
    assert!(plain.0.len() >= 8 && plain.1.is_some(), "{plain:?}");
    for styled in styles {
        assert_eq!(meaning(ID.parse(&styled).unwrap()), plain, "{styled}");
    }
}

#[test]
fn hostile_shapes_are_parsed_up_to_the_limit() {
    for piece in ["a", "7", ",", "(", "\u{301}", "ﷺ", "Jakarta ", "rt 1 ", "0812 ", "jl mawar no 5\n"] {
        let text = piece.repeat(MAX_TEXT_BYTES / piece.len());
        promises::check(&text, &ID.parse(&text).unwrap());
    }
}

#[test]
fn a_text_past_the_limit_fails_alone() {
    let results = ID.parse_batch(&[PLAIN, &"a".repeat(MAX_TEXT_BYTES + 1), PLAIN]);
    assert!(matches!(results[..], [Ok(_), Err(Error::TextTooLong { limit: MAX_TEXT_BYTES, .. }), Ok(_)]));
}

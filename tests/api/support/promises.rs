//! What holds for the result of any text. The fuzzer shares this file.

use alamat::Address;

pub fn check(text: &str, address: &Address) {
    assert_eq!(address.text, text);
    assert!((0.0..=1.0).contains(&address.confidence), "{address:?}");
    let mut end = 0;
    for element in &address.elements {
        assert!(end <= element.start && element.start < element.end, "{address:?}");
        assert_eq!(text.get(element.start..element.end), Some(element.text.as_str()), "{address:?}");
        assert!((0.0..=1.0).contains(&element.confidence), "{address:?}");
        end = element.end;
    }
    for region in address.region.iter().flat_map(|region| region.alternatives.iter().chain([region])) {
        assert!((0.0..=1.0).contains(&region.confidence), "{address:?}");
    }
}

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
    let mut end = 0;
    for unparsed in &address.unparsed {
        assert!(end <= unparsed.start && unparsed.start < unparsed.end, "{address:?}");
        assert_eq!(text.get(unparsed.start..unparsed.end), Some(unparsed.text.as_str()), "{address:?}");
        let next = address.elements.partition_point(|element| element.end <= unparsed.start);
        assert!(address.elements.get(next).is_none_or(|next| unparsed.end <= next.start), "{address:?}");
        end = unparsed.end;
    }
    for region in address.region.iter().flat_map(|region| region.alternatives.iter().chain([region])) {
        assert!((0.0..=1.0).contains(&region.confidence), "{address:?}");
    }
}

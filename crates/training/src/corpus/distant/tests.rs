use rand::SeedableRng;

use super::*;
use crate::corpus::{
    parts::{Parts, line::Line},
    render::tests::{country, marked},
};

#[test]
fn labels_what_is_evident_in_a_line_and_doubts_the_rest() {
    let (_folder, folders) = country("");
    let markers = Parts::read("./parts.toml", &folders).unwrap().markers;
    let regions = [
        ("tanjungalit", "village"),
        ("seririt", "village"),
        ("seririt", "district"),
        ("buleleng", "regency"),
    ];
    let regions = regions.map(|(name, label)| (name.to_owned(), label));
    for wanted in [
        "[Jl. Kenari 2|street] No. [14 B|house_number], RT [01|rt]/[02|rw] [Tanjung Alit|village]",
        "[Jl. Desa Baru|street] Km [5,5|km] [Gg. 7|alley] rt/rw [3|rt]/[4|rw]",
        "[Gg. Sawo|street] no.[3-5|house_number] Kec. [Seririt|district] [Buleleng|regency]",
        "[Jl. Kenari|street] [48|house_number] [Seririt|?]",
        "[Jl|?]. [Kenari|?] [4|?]",
        "[Jl|?]. [Kenari|?] [Buleleng|?]",
        "[Perum Asri|poi] Blok [C 2|block] No [7|house_number], [depan|?] [Buleleng|?]",
        "Dusun [III|hamlet] Desa [Tanjungalit|village]",
        "[Kampung|?] [Seririt|?]",
        "[Blok|?] [Manis|?] [Desa|?] [Lain|?]",
    ] {
        let text: String = wanted.split(['[', ']']).map(|part| part.split('|').next().unwrap()).collect();
        assert_eq!(marked(&Line::label(&text, &markers, &regions)), wanted);
    }
}

#[test]
fn a_line_gets_its_own_regions_unless_it_names_one() {
    let (_folder, folders) = country("tail = , @regency{<place.regency>}");
    let recipe = Recipe { parts: "./parts.toml".into(), rows: 10, tail: "tail".into() };
    let mut rows: Vec<_> =
        examples(&recipe, &folders, &mut Random::seed_from_u64(1)).unwrap().iter().map(marked).collect();
    rows.sort_by_key(String::len);
    assert_eq!(rows.len(), 2);
    assert!(rows[0].ends_with("Dusun [Kaja|hamlet] RT [2|rt] [Seririt|district]"), "{rows:?}");
    assert!(rows[1].ends_with("Blok [B|block], [Bandung|regency]"), "{rows:?}");
}

fn enriched(text: &str, street: &str, value: Option<&str>) -> Example {
    let (_folder, folders) = country("");
    let span = text.find(street).filter(|_| !street.is_empty()).map(|start| Annotation {
        value: value.map(str::to_owned),
        ..Annotation::new("street", start..start + street.len())
    });
    let complete = Some(vec!["poi".to_owned(), "street".to_owned()]);
    let mut rows =
        [Example { text: text.into(), spans: span.into_iter().collect(), complete, ..Example::default() }];
    enrich(&Enrich { parts: "./parts.toml".into() }, &folders, &mut rows).unwrap();
    rows[0].clone()
}

#[test]
fn adds_numbers_and_the_regions_that_support_each_other() {
    assert_eq!(
        marked(&enriched("gegerkalong ken ii, 12 rt 5 1 40151 sukasari", "ken ii", None)),
        "[gegerkalong|village] [ken ii|street], [12|house_number] rt [5|rt] [1|rw] [40151|postcode] [sukasari|district]"
    );
    assert_eq!(marked(&enriched("ken gegerkalong seririt", "ken", None)), "[ken|street] gegerkalong seririt");
}

#[test]
fn an_unlabelled_street_is_unsure() {
    assert_eq!(
        marked(&enriched("toko x, jl. kenari no 3", "", None)),
        "toko x, [jl. kenari|?] no [3|house_number]"
    );
}

#[test]
fn an_alley_is_parted_from_its_street_with_its_share_of_the_value() {
    let row = enriched("kena, gg. sawo", "kena, gg. sawo", Some("kenangan, gg. sawo"));
    assert_eq!(marked(&row), "[kena|street], [gg. sawo|alley]");
    assert_eq!([row.spans[0].value.as_deref(), row.spans[1].value.as_deref()], [Some("kenangan"), None]);
    assert_eq!(marked(&enriched("jl. gg. sawo", "jl. gg. sawo", None)), "[jl. gg. sawo|street]");
}

//! Resolving regions, and looking them up.

use std::{path::Path, process::Command};

use alamat::{CodeSystem, Error, Parser, PositionSource, ProblemKind};

use crate::ID;

fn search(parser: &Parser, query: &str, parent: Option<&str>) -> Vec<String> {
    parser.search_regions(query, parent, 5).unwrap().into_iter().map(|region| region.code).collect()
}

/// Runs the command in a folder, and returns its output or its complaint.
fn alamat(folder: &Path, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alamat"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn search_puts_the_likeliest_first() {
    for (query, code) in [
        ("surab", "35.78"),
        ("JAKSEL", "31.74"),
        ("kab bli", "35.05"),
        ("tj. pri", "31.72.02"),
        ("cideng, gambir, jak", "31.71.01.1002"),
        ("jakarta pusat gam", "31.71.01"),
        ("10150", "31.71.01.1002"),
        ("31.71", "31.71"),
        ("palembnag", "16.71"),
        ("cobl band", "32.73.02"),
        ("tebt", "31.74.01"),
    ] {
        assert_eq!(search(&ID, query, None)[0], code, "{query}");
    }
    assert!(search(&ID, "1281", None).iter().any(|code| code.starts_with("31.74.01")));
    assert!(search(&ID, "bsd", None).iter().any(|code| code == "36.74.01"));
    assert_eq!(search(&ID, "qqqq", None), [""; 0]);
    assert_eq!(search(&ID, "suka", None).len(), 5);
}

#[test]
fn search_stays_inside_a_parent() {
    assert_eq!(search(&ID, "pet", Some("31.71.01")), ["31.71.01.1003", "31.71.01.1004"]);
    assert_eq!(search(&ID, "kelapa", Some("31.71.01")), ["31.71.01.1005"]);
    assert!(matches!(ID.search_regions("pet", Some("30.01"), 5), Err(Error::InvalidArgument(_))));
}

#[test]
fn children_lead_from_the_provinces_to_a_village() {
    let counts = [None, Some("31"), Some("31.71"), Some("31.71.01"), Some("31.71.01.1002")];
    assert_eq!(counts.map(|parent| ID.region_children(parent).unwrap().len()), [38, 6, 8, 6, 0]);
    let village = ID.region("3171011002").unwrap().unwrap();
    assert_eq!((village.village.as_deref(), village.postcode.as_deref()), (Some("Cideng"), Some("10150")));
    let (latitude, longitude) = (village.latitude.unwrap(), village.longitude.unwrap());
    assert!((latitude + 6.17).abs() < 0.02 && (longitude - 106.81).abs() < 0.02, "{village:?}");
    for code in ["", "3", "31.", "31.99", "31.71.01.1002.1", "-1", "३१"] {
        assert_eq!(ID.region(code).unwrap(), None, "{code}");
    }
}

#[test]
fn the_command_searches_and_lists() {
    let here = Path::new(".");
    assert!(alamat(here, "regions cideng").unwrap().starts_with("31.71.01.1002  10150  Cideng, Gambir, "));
    let listed = alamat(here, "regions --parent 34 --format json").unwrap();
    let first: alamat::Region = serde_json::from_str(listed.lines().next().unwrap()).unwrap();
    assert_eq!((listed.lines().count(), &*first.code), (5, "34.01"));
    assert!(alamat(here, "regions --pack world x").unwrap_err().contains("has no regions"));
}

fn code(text: &str) -> String {
    ID.parse(text).unwrap().region.map(|region| region.code).unwrap_or_default()
}

fn has(text: &str, kind: ProblemKind) -> bool {
    ID.parse(text).unwrap().problems.iter().any(|problem| problem.kind == kind)
}

#[test]
fn reads_names_as_people_write_them() {
    for (text, expected) in [
        ("Jl. Melati No. 4, East Jakarta", "31.75"),
        ("Jl. Melati No. 4, Central Java", "33"),
        ("Jl. Melati No. 4, Bekasi Regency, West Java", "32.16"),
        ("Jl. Melati No. 4, Sumerta Klod, Kec. Denpasar Tim.", "51.71.02."),
        ("Jl. Melati No. 4, Kec. Mnggr, Kota Blkppn", "64.71"),
        ("Jl. Melati No. 4, Kab. B0g0r, Jawa Barat", "32.01"),
        ("Jl. Melati No. 4, Kec. Pl Gadung", "31.75.02"),
        ("Jl. Melati No. 4, Bjm Sel", "63.71.01"),
    ] {
        assert!(code(text).starts_with(expected), "{text}: {}", code(text));
    }
}

#[test]
fn a_street_breaks_a_tie_but_never_overrules_a_name() {
    assert_eq!(code("Jl. Kaliurang km 11, Kec. Ngemplak"), "34.04.11");
    assert_eq!(code("Jl. Kaliurang No. 11, Kota Malang"), "35.73");
    assert_eq!(code("Jl. Kaliurang No. 11, Kab. Jember"), "35.09");
}

#[test]
fn an_address_abroad_has_no_region() {
    for text in
        ["Jalan Tun Razak 12, 50400 Kuala Lumpur, Malaysia", "Blk 12 Bedok North Street 3, Singapore 460012"]
    {
        assert!(code(text).is_empty() && has(text, ProblemKind::Abroad), "{text}");
    }
    assert!(!has("Jl. Singapura No. 3, Kec. Gambir, Jakarta Pusat", ProblemKind::Abroad));
    assert!(ID.parse("Jl. Melati, Indonesia").unwrap().get("regency").is_none());
}

#[test]
fn a_pin_gives_the_position_and_no_element() {
    let address = ID.parse("RRFG+RV, Gambir, Jakarta Pusat").unwrap();
    let position = address.position.clone().unwrap();
    assert_eq!(
        (position.latitude, position.longitude, position.source),
        (-6.1754375, 106.8271875, PositionSource::PlusCode)
    );
    assert!(address.elements.iter().all(|element| element.start >= 9), "{address:?}");
    assert_eq!(ID.parse("RRFG+RV, Jl. Melati").unwrap().position, None);
    assert!(!has("Jl. Melati No. 4, Gambir, Jakarta Pusat -6.1754, 106.8272", ProblemKind::PositionMismatch));
    assert!(has("Jl. Melati No. 4, Gambir, Jakarta Pusat -7.2575, 112.7521", ProblemKind::PositionMismatch));
}

#[test]
fn a_code_is_looked_up_in_the_system_that_is_named() {
    let code = |system, code| ID.region_by_code(system, code).unwrap().map(|region| region.code);
    assert_eq!(code(CodeSystem::Official, "3171").unwrap(), "31.71");
    assert_eq!(code(CodeSystem::Bps, "3171").unwrap(), "31.74");
    assert_eq!(code(CodeSystem::Bps, "31.99"), None);
    // Merauke moved to a new province in 2022.
    assert_eq!(code(CodeSystem::Former, "91.01").unwrap(), "93.01");
    assert_eq!(code(CodeSystem::Former, "93.01"), None);
    assert_eq!(code(CodeSystem::Former, "31.71").unwrap(), "31.71");
    assert!(alamat(Path::new("."), "regions --code-system bps 3171").unwrap().starts_with("31.74 "));
}

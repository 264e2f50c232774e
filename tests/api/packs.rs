//! Packs that are damaged, foreign, newer or older.

use std::sync::LazyLock;

use alamat::{Address, Error, Options, Pack, Parser};
use proptest::{prelude::*, sample::Index};

use crate::{
    ID,
    command::ADDRESS,
    support::{damage, seeded},
};

const SHIPPED_PATH: &str = "models/id.alamat";
/// Made by the first release. Never build it again: later releases must open it as it is.
const FIXTURE_PATH: &str = "tests/fixtures/format-1.alamat";

static SHIPPED: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read(SHIPPED_PATH).unwrap());
static FIXTURE: LazyLock<Vec<u8>> = LazyLock::new(|| std::fs::read(FIXTURE_PATH).unwrap());

fn parse(pack: Vec<u8>) -> alamat::Result<Address> {
    Parser::new(&Pack::from_bytes(pack)?, &Options::default())?.parse(ADDRESS)
}

#[test]
fn each_kind_of_bad_pack_has_its_error() {
    assert!(matches!(Pack::open("nowhere.alamat"), Err(Error::Io { .. })));
    assert!(matches!(Pack::open("models"), Err(Error::Io { .. })));
    assert!(matches!(Pack::open("Cargo.toml"), Err(Error::NotAPack)));
    assert!(matches!(Pack::open(tempfile::NamedTempFile::new().unwrap()), Err(Error::NotAPack)));
    for length in [8, 19, 100, SHIPPED.len() / 2, SHIPPED.len() - 1] {
        assert!(
            matches!(Pack::from_bytes(SHIPPED[..length].to_vec()), Err(Error::DamagedPack(_))),
            "{length}"
        );
    }
    let mut newer = SHIPPED.clone();
    newer[8] = 200;
    assert!(matches!(Pack::from_bytes(newer), Err(Error::PackVersion { found: 200, .. })));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_corrupt_pack_is_refused_or_answers_as_before(kind in 0..5, place: Index, byte: u8, in_table: bool) {
        let mut pack = SHIPPED.clone();
        let place = place.index(if in_table { 1024 } else { pack.len() });
        match kind {
            0 => pack.truncate(place),
            1 => pack[place] ^= 1 << (byte % 8),
            2 => pack[place..].iter_mut().take(4096).for_each(|old| *old = byte),
            3 => pack.insert(place, byte),
            _ => drop(pack.remove(place)),
        }
        match parse(pack) {
            Ok(address) => prop_assert_eq!(address, ID.parse(ADDRESS).unwrap()),
            Err(error) => assert!(matches!(error, Error::NotAPack | Error::PackVersion { .. } | Error::DamagedPack(_))),
        }
    }

    #[test]
    fn malformed_sections_never_panic(edits in prop::collection::vec(any::<u8>(), damage::EDIT_BYTES..20)) {
        if let Err(error) = damage::exercise(damage::damaged(&FIXTURE, &edits)) {
            prop_assert!(!error.to_string().contains("fails its checksum"), "the edits never reached a section");
        }
    }
}

#[test]
fn a_pack_of_the_first_format_still_answers() {
    let address = Parser::open(FIXTURE_PATH)
        .unwrap()
        .parse("toko sejah, jl mawar no 5, tebet, jakarta selatan")
        .unwrap();
    let elements: Vec<_> =
        address.elements.iter().map(|element| (&*element.label, &*element.value)).collect();
    assert_eq!(elements[..3], [("poi", "toko sejahtera"), ("street", "jl mawar"), ("house_number", "5")]);
    assert_eq!(address.region.unwrap().code, "31.74.01");
    damage::exercise(FIXTURE.clone()).unwrap();
}

#[test]
#[cfg(unix)]
fn a_mapped_pack_can_be_replaced_by_renaming() {
    let folder = tempfile::tempdir().unwrap();
    let (path, draft) = (folder.path().join("pack"), folder.path().join("draft"));
    std::fs::write(&path, &*SHIPPED).unwrap();
    let old = Parser::open(&path).unwrap();
    std::fs::write(&draft, &*FIXTURE).unwrap();
    std::fs::rename(&draft, &path).unwrap();
    assert_eq!(old.parse(ADDRESS).unwrap(), ID.parse(ADDRESS).unwrap());
    assert_eq!(Parser::open(&path).unwrap().info().pack, "tiny");
}

//! Looking regions up, and putting new ones into a pack.

use std::{path::Path, process::Command};

use alamat::{Error, Parser};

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
    ] {
        assert_eq!(search(&ID, query, None)[0], code, "{query}");
    }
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

#[test]
fn an_update_needs_no_retraining() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    // Gambir is renamed, and Cideng moves to a new district.
    write(
        "list.csv",
        "kode;nama\n31;DKI Jakarta\n31.71;Kota Jakarta Pusat\n31.71.01;Medan Merdeka\n31.71.01.1003;Petojo Utara\n\
         31.71.09;Kali Baru\n31.71.09.1001;Cideng\n31.71.09.1002;Taman Anyar\n",
    );
    write("postcodes.csv", "31.71.09.1002,10199\n");
    write("aliases.csv", "code,alias\n31.71.09.1002,Tamnyar\n");
    write("ids.csv", "code,courier\n31.71.09,CGK10909\n");
    let update = "update --regions list.csv --postcodes postcodes.csv --aliases aliases.csv -o new.alamat";
    alamat(folder.path(), update).unwrap();
    alamat(folder.path(), "update --pack new.alamat --ids ids.csv -o new.alamat").unwrap();

    let parser = Parser::open(folder.path().join("new.alamat")).unwrap();
    let region = |text| parser.parse(text).unwrap().region.unwrap();
    let new = region("Jl. Melati No. 7, Kel. Tamnyar, Jakpus");
    assert_eq!((new.postcode.as_deref(), new.external_id.as_deref()), (Some("10199"), Some("CGK10909")));
    let moved = region("Jl. Melati No. 7, Kel. Cideng, Kec. Gambir, Jakarta Pusat");
    assert_eq!((&*moved.code, moved.postcode.as_deref()), ("31.71.09.1001", Some("10150")));
    assert_eq!(region("Jl. Melati No. 7, Kec. Gambir").district.as_deref(), Some("Medan Merdeka"));
    assert_eq!(parser.region("35.78").unwrap(), None);
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, table, cause) in [
        ("aliases", "code,alias\n31.71,Pusat\n31.99,Lain\n", "line 3: no region has the code 31.99"),
        ("aliases", "code,alias\n31.7,Pusat\n", "line 2: \"31.7\" is not a region's code"),
        ("postcodes", "code,postcode\n31.71.01.1002,1015\n", "line 2: \"1015\" is not a postcode"),
        ("regions", "code,name\n31.71,Kota Jakarta Pusat\n", "it has 31.71 but not 31"),
    ] {
        std::fs::write(folder.path().join("table.csv"), table).unwrap();
        let error = alamat(folder.path(), &format!("update --{flag} table.csv -o new.alamat")).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert!(!folder.path().join("new.alamat").exists());
    }
}

//! Putting new regions, ids and couriers into a pack.

use std::{fs, path::PathBuf, process::Command, sync::LazyLock};

use alamat::{CodeSystem, Parser, Region};
use tempfile::TempDir;

const LIST: &str = "code,name\n31,DKI Jakarta\n31.71,Kota Jakarta Pusat\n31.71.01,Gambir\n31.71.01.1002,Cideng\n\
                    31.71.01.1003,Petojo Utara\n31.71.01.1004,Petojo Selatan\n31.71.01.1006,Duri Pulo\n\
                    31.74,Kota Jakarta Selatan\n31.74.06,Cilandak\n";

/// The `id` pack with only these regions, which is quick to update.
static SMALL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = Folder(tempfile::tempdir().unwrap());
    folder.run("--regions table.csv -o own.alamat", LIST).unwrap();
    fs::read(folder.pack()).unwrap()
});

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::write(folder.pack(), &*SMALL).unwrap();
        folder
    }

    fn pack(&self) -> PathBuf {
        self.0.path().join("own.alamat")
    }

    /// Returns what the command says, whether it succeeds or fails.
    fn run(&self, arguments: &str, table: &str) -> Result<String, String> {
        fs::write(self.0.path().join("table.csv"), table).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_alamat"));
        let output = command.current_dir(&self.0).arg("update").args(arguments.split(' ')).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        if output.status.success() { Ok(said) } else { Err(said) }
    }

    /// Updates the pack in place. `flags` end where the table's name goes.
    fn update(&self, flags: &str, table: &str) -> Result<String, String> {
        self.run(&format!("--pack own.alamat -o own.alamat {flags}table.csv"), table)
    }

    fn parser(&self) -> Parser {
        Parser::open(self.pack()).unwrap()
    }

    fn region(&self, code: &str) -> Region {
        self.parser().region(code).unwrap().unwrap()
    }
}

#[test]
fn an_update_needs_no_retraining() {
    let folder = Folder::new();
    // Gambir is renamed, and Cideng moves to a new district.
    let list = "kode;nama\n31;DKI Jakarta\n31.71;Kota Jakarta Pusat\n31.71.01;Medan Merdeka\n31.71.01.1003;Petojo Utara\n\
                31.71.09;Kali Baru\n31.71.09.1001;Cideng\n31.71.09.1002;Taman Anyar\n";
    folder.update("--regions ", list).unwrap();
    folder.update("--postcodes ", "31.71.09.1002,10199\n").unwrap();
    folder.update("--aliases ", "code,alias\n31.71.09.1002,Tamnyar\n").unwrap();
    folder.update("--ids ", "code,courier\n31.71.09,CGK10909\n").unwrap();

    let parser = folder.parser();
    let region = |text| parser.parse(text).unwrap().region.unwrap();
    let new = region("Jl. Melati No. 7, Kel. Tamnyar, Jakpus");
    assert_eq!((new.postcode.as_deref(), new.external_id.as_deref()), (Some("10199"), Some("CGK10909")));
    let moved = region("Jl. Melati No. 7, Kel. Cideng, Kec. Gambir, Jakarta Pusat");
    assert_eq!((&*moved.code, moved.postcode.as_deref()), ("31.71.09.1001", Some("10150")));
    assert_eq!(region("Jl. Melati No. 7, Kec. Gambir").district.as_deref(), Some("Medan Merdeka"));
    assert_eq!(parser.region("35.78").unwrap(), None);
    assert_eq!(parser.region_by_code(CodeSystem::Former, "31.71.01.1002").unwrap().unwrap().code, moved.code);
}

#[test]
fn villages_that_swap_codes_keep_what_is_their_own() {
    let folder = Folder::new();
    folder.update("--ids ", "31.71.01.1002,A\n31.71.01.1006,B\n").unwrap();
    let mut cideng = folder.region("31.71.01.1002");
    let list = LIST.replace("1002,Cideng", "1006,Cideng").replace("1006,Duri", "1002,Duri");
    folder.update("--regions ", &list).unwrap();
    cideng.code = "31.71.01.1006".into();
    assert_eq!(folder.region("31.71.01.1006"), cideng);
    assert_eq!(folder.region("31.71.01.1002").external_id.as_deref(), Some("B"));
}

#[test]
fn no_row_is_lost_to_the_header() {
    for table in [
        "kode,sebutan\n31.71,Pusatku\n31.74,Selatanku,Kidulku\n31.74.06,Landakku,Cilku\n",
        "31.71,Pusatku\n31.74,Selatanku,Kidulku\n31.74.06,Landakku,Cilku\n",
    ] {
        let folder = Folder::new();
        assert!(folder.update("--aliases ", table).unwrap().ends_with("3 rows applied, 0 skipped\n"));
        for (alias, code) in [("pusatku", "31.71"), ("kidulku", "31.74"), ("cilku", "31.74.06")] {
            assert_eq!(folder.parser().search_regions(alias, None, 1).unwrap()[0].code, code);
        }
    }
}

#[test]
fn a_header_says_which_column_is_meant() {
    let folder = Folder::new();
    folder.update("--ids ", "name,id,code\nCilandak,CLD,31.74.06\n").unwrap();
    folder.update("--centres ", "code,lng,lat\n31.71.01.1002,106.811,-6.171\n").unwrap();
    assert_eq!(folder.region("31.74.06").external_id.as_deref(), Some("CLD"));
    assert_eq!(folder.region("31.71.01.1002").latitude, Some(-6.171));
}

#[test]
fn a_centre_that_cannot_be_used_is_reported() {
    let folder = Folder::new();
    let before = folder.region("31.71.01.1002");
    let said = folder
        .update("--centres ", "31.71.01.1002,-7.9,110.1\n31.99,-6.2,106.8\n31.71.01,-6.17,106.82\n")
        .unwrap();
    for part in
        ["line 1: the centre of 31.71.01.1002 lies far", "line 2: no region has", "1 rows applied, 2 skipped"]
    {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(folder.region("31.71.01.1002"), before);
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    let folder = Folder::new();
    for (flag, table, cause) in [
        ("--aliases ", "code,alias\n31.71,Pusat\n31.99,Lain\n", "line 3: no region has the code 31.99"),
        ("--aliases ", "31.7,Pusat\n", "line 1: \"31.7\" is not a region's code"),
        ("--postcodes ", "code,postcode\n31.71.01.1002,1015\n", "line 2: \"1015\" is not a postcode"),
        ("--postcodes ", "31.71.01.1002,10150\n31.71.01.1002,10199\n", "line 2: the code is there twice"),
        ("--regions ", "code,name\n31.71,Kota Jakarta Pusat\n", "it has 31.71 but not 31"),
        ("--ids ", "31.74.06,Cilandak,CLD\n", "head the one to use with `id`"),
        ("--ids ", "3171,JKS\n", "line 1: 3171 is Kota Jakarta Selatan as a BPS code"),
    ] {
        let error = folder.update(flag, table).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert!(fs::read(folder.pack()).unwrap() == *SMALL);
    }
}

#[test]
fn a_table_may_have_codes_of_a_named_system() {
    let folder = Folder::new();
    folder.update("--code-system bps --ids ", "3171,JKS\n").unwrap();
    folder.update("--code-system official --ids ", "3171,JKP\n").unwrap();
    assert_eq!(["31.74", "31.71"].map(|code| folder.region(code).external_id.unwrap()), ["JKS", "JKP"]);
}

#[test]
fn couriers_tables_are_matched_by_name() {
    let folder = Folder::new();
    let table = "id,city,district\nK1,JAKARTA PUSAT,GAMBIR\nK2,Jaksel,Cilandk\nK3,Jakarta Pusat,Cilandak\nK4,Jakarta Pusat,Wanasari\n";
    let said = folder.update("--courier kilat=", table).unwrap();
    for part in ["line 4: ", "line 5: ", "2 rows applied, 2 skipped"] {
        assert!(said.contains(part), "{said}");
    }
    folder.update("--courier cepat=", "city,area\nKota Jakarta Pusat,77\n").unwrap();
    let areas = folder.region("31.71.01.1002").couriers.into_iter();
    assert_eq!(
        Vec::from_iter(areas.map(|area| format!("{} {}", area.courier, area.id))),
        ["cepat 77", "kilat K1"]
    );
    assert_eq!(folder.region("31.74.06").couriers[0].id, "K2");
}

#[test]
fn an_upgrade_keeps_what_the_user_gave_a_pack() {
    let folder = Folder::new();
    let old = "titles = [{ forms = [\"Kota\"], weight = 1 }]\n[short_forms]\npusat = \"pzt\"\n";
    folder.update("--vocabulary ", old).unwrap();
    assert_eq!(folder.parser().search_regions("central jakarta", None, 1).unwrap(), []);
    folder.update("--upgrade --ids ", "31.71,JKP\n").unwrap();
    for query in ["central jakarta", "jakarta pzt"] {
        assert_eq!(
            folder.parser().search_regions(query, None, 1).unwrap()[0].external_id.as_deref(),
            Some("JKP")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_written_pack_is_read_only_and_replaced_by_a_rename() {
    let folder = Folder::new();
    let open = folder.parser();
    for id in ["A", "B"] {
        folder.update("--ids ", &format!("31.71,{id}\n")).unwrap();
        assert!(folder.pack().metadata().unwrap().permissions().readonly());
    }
    assert_eq!(open.region("31.71").unwrap().unwrap().external_id, None);
    assert_eq!(folder.region("31.71").external_id.as_deref(), Some("B"));
}

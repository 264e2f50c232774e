//! The `alamat` command, as a user runs it.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use alamat::Address;
use serde_json::{Value, json};

use crate::ID;

pub const ADDRESS: &str = "Jl. Mawar No. 5, Tebet, Jakarta Selatan";

pub struct Run {
    pub succeeded: bool,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The cells of one column of CSV output.
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.out.as_bytes());
        let column = reader.headers().unwrap().iter().position(|other| other == name).expect(name);
        reader.records().map(|row| row.unwrap()[column].to_owned()).collect()
    }
}

pub fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alamat"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = start(args);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { succeeded: output.status.success(), out, err }
}

pub fn path(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn json_is_the_librarys_result() {
    let run = run(&["parse", "--format", "json", ADDRESS, ""], "");
    let results: Vec<Address> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(run.succeeded, "{}", run.err);
    assert_eq!(results, [ADDRESS, ""].map(|text| ID.parse(text).unwrap()));
    assert_eq!(results[0].get("street").unwrap().value, "Jl. Mawar");
}

#[test]
fn the_table_shows_elements_and_no_control_characters() {
    let run = run(&["parse", ADDRESS, "toko \u{1b}[2J\u{7} abadi\u{9b}"], "");
    assert!(
        run.out.lines().any(|line| line.split_whitespace().take(3).eq(["street", "Jl.", "Mawar"])),
        "{}",
        run.out
    );
    assert!(run.out.contains("toko \\u{1b}[2J") && !run.out.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn shopee_keeps_the_rows_own_ids_or_counts_from_zero() {
    let own = run(&["parse", "-f", "shopee"], format!("ID,raw_address\n007,\"{ADDRESS}\"\n9,\n"));
    assert_eq!(own.out, "id,POI/street\n007,/jl. mawar\n9,/\n");
    assert_eq!(
        run(&["parse", "-f", "shopee"], format!("{ADDRESS}\n\n")).out,
        "id,POI/street\n0,/jl. mawar\n1,/\n"
    );
}

#[test]
fn csv_keeps_the_users_columns_and_runs_no_formula() {
    let input =
        format!("code;street;address\n007;-6.2;{ADDRESS}, HP 0812 0000 1111\n=1+1;\"a\"\"\nb\";@SUM(A1)\n");
    let run = run(&["parse", "-f", "csv", "--column", "address"], input);
    assert_eq!(run.column("code"), ["007", "'=1+1"]);
    assert_eq!(run.column("street"), ["-6.2", "a\"\nb"]);
    assert_eq!(run.column("address")[1], "'@SUM(A1)");
    assert_eq!(run.column("parsed_street")[0], "Jl. Mawar");
    assert_eq!(run.column("phone")[0], "0812-0000-1111");
}

#[test]
fn threads_keep_the_order() {
    let texts: Vec<String> = (0..7000).map(|number| format!("gang {number}")).collect();
    let run = run(&["parse", "-f", "csv", "--threads", "3"], texts.join("\n"));
    assert_eq!(run.column("text"), texts);
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next() {
    for (flags, header) in [(&[][..], ""), (&["--column", "address"], "id;address\n")] {
        let mut child = start(&[&["parse", "-f", "json"], flags].concat());
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let (sender, answers) = mpsc::channel();
        std::thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        stdin.write_all(header.as_bytes()).unwrap();
        for text in ["jl satu", "jl dua"] {
            stdin
                .write_all(format!("{}{text}\n", if header.is_empty() { "" } else { "1;" }).as_bytes())
                .unwrap();
            // The limit only keeps a failure from hanging.
            assert!(answers.recv_timeout(Duration::from_secs(120)).unwrap().contains(text));
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&["parse"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(ADDRESS.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn an_output_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.csv");
    assert!(run(&["parse", ADDRESS, "--output", path(&out)], "").succeeded);
    let whole = std::fs::read_to_string(&out).unwrap();
    assert!(whole.starts_with("\u{feff}text,poi,street,"), "{whole}");

    let broken = format!("[{}{{\"text\": ", "{\"text\": \"a\"},".repeat(100));
    let failed = run(&["parse", "--input-format", "jsonl", "--output", path(&out)], broken);
    assert!(!failed.succeeded && failed.err.contains("object 101"), "{}", failed.err);
    assert_eq!(std::fs::read_to_string(&out).unwrap(), whole);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn bad_arguments_name_their_cause() {
    let cases: [(&[&str], &str); 8] = [
        (&["parse", "--pack", "nowhere.alamat", "x"], "nowhere.alamat"),
        (&["parse", "--pack", "Cargo.toml", "x"], "not an alamat pack"),
        (&["parse", "--input", "nowhere.csv"], "nowhere.csv"),
        (&["parse", "--column", "street"], "no column \"street\" among \"id\", \"place\""),
        (&["parse", "--country", "zz", "x"], "\"zz\""),
        (&["parse", "--output", "out.ods", "x"], ".xlsx"),
        (&["parse", "--width", "40", "x"], "--format label"),
        (&["parse", "--ship-threshold", "1.5", "x"], "from 0 to 1"),
    ];
    for (args, cause) in cases {
        let run = run(args, "id,place\n1,x\n");
        assert!(!run.succeeded && run.out.is_empty() && run.err.contains(cause), "{args:?}: {}", run.err);
    }
}

#[test]
fn info_names_what_runs() {
    let info = &run(&["info", "--engine", "builtin", "-f", "json"], "").objects()[0];
    assert_eq!([&info["pack"], &info["engine"], &info["provider"]], ["id", "builtin", "cpu"]);
    assert!(run(&["info"], "").out.contains(&ID.info().engine_version));
}

#[test]
fn eval_scores_a_file_and_writes_its_report() {
    let folder = tempfile::tempdir().unwrap();
    let (file, report) = (folder.path().join("rows.csv"), folder.path().join("report.html"));
    let rows = format!("text,Street\n\"{ADDRESS}\",Jl. Mawar\n\"{ADDRESS}\",<b>Kenanga</b>\n");
    std::fs::write(&file, rows).unwrap();
    let run = run(&["eval", path(&file), "-f", "json", "--report", path(&report)], "");
    assert!(run.succeeded, "{}", run.err);
    let figures = &run.objects()[0];
    assert_eq!([&figures["exact"], &figures["f1"], &figures["field_f1"]], [&json!(0.5); 3]);
    let report = std::fs::read_to_string(report).unwrap();
    assert!(report.contains("line 3") && report.contains("&lt;b&gt;Kenanga"), "{report}");
}

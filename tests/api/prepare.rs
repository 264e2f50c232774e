//! `alamat prepare`, and what `train` and `import` refuse before Python has any work.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(name, content);
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn rows(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Runs the command, and returns its messages.
    fn run(&self, arguments: &str, succeeds: bool) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alamat"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("ALAMAT_PYTHON", "./no-python");
        let output = command.output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.success(), succeeds, "{arguments}: {messages}");
        messages
    }

    fn prepare(&self, arguments: &str) -> String {
        self.run(&format!("prepare {arguments} --out out --validation 0"), true)
    }
}

#[test]
fn misread_and_cut_off_values_get_tags_on_the_text_as_it_stands() {
    let rows =
        "id,text,shop,total\n1,\"GiggleMartt\nsum $4.50\",GiggleMart,$4.50\n2,toko sejah 7,toko sejahtera,\n";
    let folder = Folder::with("rows.csv", rows);
    assert!(folder.prepare("rows.csv --format conll").contains("3 of 3 values aligned"));
    let wanted = "GiggleMartt\tB-shop\nsum\tO\n$4.50\tB-total\n\ntoko\tB-shop\nsejah\tI-shop\n7\tO\n\n";
    assert_eq!(folder.read("out/train.conll"), wanted);
}

#[test]
fn a_value_that_is_not_there_is_listed_and_its_label_left_open() {
    let folder =
        Folder::with("rows.csv", "id,raw_address,POI/street\n7,\"jl. dahlia, 4\",apotek sehat/jl. dahlia\n");
    assert!(folder.prepare("rows.csv").contains("line 2"));
    let miss = &folder.rows("out/unaligned.jsonl")[0];
    assert_eq!((&miss["label"], &miss["reason"]), (&json!("poi"), &json!("nothing in the text is like it")));
    assert_eq!(folder.rows("out/train.jsonl")[0]["complete"], json!(["street"]));
}

#[test]
fn a_table_as_a_spreadsheet_saves_it_equals_a_clean_one() {
    let folder = Folder::with("clean.csv", "text,shop\nbeli di Kafé Senja,Kafé Senja\n");
    folder.prepare("clean.csv");
    let clean = folder.read("out/train.jsonl");
    let saved = "\u{feff}Order;Note;shop \r\n\r\n9;beli di Kafé Senja; Kafé Senja\r\n";
    folder.write("saved.csv", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert!(folder.run("prepare saved.csv --out out", false).contains("--column"));
    folder.prepare("saved.csv --column note --fields shop");
    assert_eq!(folder.read("out/train.jsonl"), clean);
}

#[test]
fn spans_count_code_points_and_read_back_unchanged() {
    let row = json!({"text": "🙏 à Besançon", "spans": [[4, 12, "ville"]], "intent": "aller"});
    let folder = Folder::with("rows.jsonl", row.to_string());
    folder.prepare("rows.jsonl");
    folder.write("again.jsonl", folder.read("out/train.jsonl"));
    folder.prepare("again.jsonl --format conll");
    assert_eq!(folder.read("out/train.conll"), "# intent = aller\n🙏\tO\nà\tO\nBesançon\tB-ville\n\n");
}

#[test]
fn conll_keeps_its_accents_in_any_dialect() {
    let wanted = "réserver\tB-command-tache\nl'\tO\nhôtel\tB-nom\nÉtoile\tI-nom\n\n";
    for file in [
        wanted,
        "-DOCSTART- -X- O\r\n\r\nréserver V B-command-tache\r\nl' D O\r\nhôtel N B-nom\r\nÉtoile N I-nom",
        "réserver command-tache-B\nl' null\nhôtel nom-B\nÉtoile nom-I\n",
        "# a comment\nréserver\tS-command-tache\nl'\tO\nhôtel\tB-nom\nÉtoile\tE-nom\n",
    ] {
        let folder = Folder::with("media.txt", file);
        folder.prepare("media.txt --format conll");
        assert_eq!(folder.read("out/train.conll"), wanted, "{file}");
    }
}

#[test]
fn the_split_follows_its_seed_and_keeps_copies_together() {
    let rows: String = (0..200).map(|row| format!("gate {0},{0}\n", row / 2)).collect();
    let folder = Folder::with("rows.csv", format!("text,number\n{rows}"));
    let held_out = |seed: u32| {
        folder.run(&format!("prepare rows.csv --out out --validation 0.2 --seed {seed}"), true);
        folder.rows("out/validation.jsonl")
    };
    let (other, first) = (held_out(2), held_out(1));
    assert!(first.len() == 40 && first == held_out(1) && first != other);
    let train = folder.rows("out/train.jsonl");
    assert!(train.len() == 160 && !train.iter().any(|row| first.contains(row)));
}

#[test]
fn bert_rows_are_padded_windows_with_labels_on_first_pieces() {
    let folder = Folder::with("rows.csv", "text,street\nke mawar,mawar\nke ke ke ke ke ke ke mawar,mawar\n");
    let tokenizer = json!({
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                  "max_input_chars_per_word": 100,
                  "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "[PAD]": 3, "ke": 4, "ma": 5, "##war": 6}},
    });
    folder.write("tokenizer.json", tokenizer.to_string());
    folder.prepare("rows.csv --format bert --tokenizer . --max-length 8");
    let rows = folder.rows("out/train.jsonl");
    let first = json!({"input_ids": [1, 4, 5, 6, 2, 3, 3, 3], "attention_mask": [1, 1, 1, 1, 1, 0, 0, 0],
                       "labels": [-100, 0, 1, -100, -100, -100, -100, -100]});
    assert_eq!((rows.len(), &rows[0]), (3, &first));
    assert_eq!(rows[2]["labels"], json!([-100, 0, 0, 0, 0, 1, -100, -100]));
    assert_eq!(folder.rows("out/labels.json")[0]["labels"], json!(["O", "B-street", "I-street"]));
}

#[test]
fn a_malformed_row_gets_its_file_line_and_cause() {
    for (name, content, cause) in [
        (
            "a.jsonl",
            "{\"text\": \"ab\", \"spans\": []}\n{\"text\": \"ab\", \"spans\": [[0, 3, \"x\"]]}",
            "no span",
        ),
        ("b.jsonl", "\n{\"text\": \"abc\", \"spans\": [[0, 2, \"x\"], [1, 3, \"y\"]]}", "overlap"),
        ("c.jsonl", "{\"text\": \"a\"}\n{\"text\": ", "not a JSON object"),
        ("d.jsonl", "\n{\"text\": \"a b\", \"tags\": [\"x\"]}", "1 tags for 2 tokens"),
        ("e.conll", "a\tO\nb\tQ-x\n", "is not a tag"),
        ("f.csv", "raw_address,POI/street\na,a\n", "has no `/`"),
    ] {
        let message = Folder::with(name, content).run(&format!("prepare {name} --out out"), false);
        assert!(message.contains(&format!("{name}, line 2")) && message.contains(cause), "{message}");
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let row = json!({"text": "a", "fields": {"x": "a"}}).to_string();
    let folder = Folder::with("train.jsonl", &row);
    assert!(folder.run("prepare train.jsonl --out .", false).contains("would be overwritten"));
    assert!(folder.run("train train.jsonl --out train.jsonl", false).contains("is not a pack"));
    assert_eq!(folder.read("train.jsonl"), row);
}

#[test]
fn a_failed_training_says_what_is_missing_and_leaves_the_old_pack() {
    let folder = Folder::with("rows.csv", "text,street\nke mawar,mawar\n");
    let old = fs::read("models/world.alamat").unwrap();
    folder.write("my.alamat", &old);
    for (flags, cause) in [
        ("", "ALAMAT_PYTHON is ./no-python"),
        (" --architecture transformer", "needs an encoder"),
        (" --resume", "no checkpoint"),
        (" --set lables=1", "lables"),
    ] {
        let message = folder.run(&format!("train rows.csv --out my.alamat{flags}"), false);
        assert!(message.contains(cause), "{message}");
    }
    assert!(folder.run("import rows.csv --out my.alamat", false).contains("no config.json"));
    assert!(fs::read(folder.0.path().join("my.alamat")).unwrap() == old);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

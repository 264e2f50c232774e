use std::collections::BTreeSet;

use rand::SeedableRng;

use super::*;

/// Two districts, with a school in each, and the `id` pack's markers.
pub fn country(grammar: &str) -> (tempfile::TempDir, Folders) {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("parts.toml", include_str!("../../../../../models/id/parts.toml")),
        ("grammar/test.grammar", grammar),
        ("chatter/train.csv", "text\npaketnya belum sampai\nmain ke Bandung\n"),
        ("chatter/given_names.txt", "Wening\n"),
        ("messages/test.txt", "32\tke {street Jl. Duku} {house_number 14}, {regency Garut}\n-\thalo\n"),
        ("aliases.csv", "code,aliases\n32,Jabar\n32.73,Bdg,~Kembang\n"),
        ("regions/postcodes_2025.csv", "village_code,postcode\n32.73.01.1001,40151\n51.08.02.2001,81153\n"),
        (
            "regions/regions_2025.csv",
            "code,name\n32,Jawa Barat\n32.73,Kota Bandung\n32.73.01,Sukasari\n32.73.01.1001,Gegerkalong\n\
             51,Bali\n51.08,Kabupaten Buleleng\n51.08.02,Seririt\n51.08.02.2001,Tanjung Alit\n",
        ),
    ];
    let schools = "name,address,district,regency\n\
                   SD Tunas,Jl. Kenari Gg. Sawo No. 4 Perum Asri Blok B,Kec. Sukasari,Kota Bandung\n\
                   SMP Bakti,Dusun Kaja RT 2 Seririt,KEC. SERIRIT,Kab. Buleleng\n\
                   SMA Jauh,Jl. Hilang,Kec. Lain,Kab. Lain\n";
    let mut zipped = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(schools.as_bytes(), flate2::Compression::fast());
    std::io::copy(&mut encoder, &mut zipped).unwrap();
    let files = files.map(|(name, text)| (name, text.as_bytes()));
    for (name, bytes) in files.into_iter().chain([("institutions/schools.csv.gz", zipped.as_slice())]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let folders = Folders { recipe: folder.path().into(), data: folder.path().into() };
    (folder, folders)
}

/// A row as text, with `[text|label]` for a span and `[text|?]` for what is unsure.
pub fn marked(example: &Example) -> String {
    let spans = example.spans.iter().map(|span| (span.bytes.clone(), span.label.as_str()));
    let mut marks: Vec<_> = spans.chain(example.unsure.iter().map(|bytes| (bytes.clone(), "?"))).collect();
    marks.sort_by_key(|(bytes, _)| bytes.start);
    let mut text = example.text.clone();
    for (bytes, label) in marks.into_iter().rev() {
        text.insert_str(bytes.end, &format!("|{label}]"));
        text.insert(bytes.start, '[');
    }
    text
}

fn render(grammar: &str, rules: &[&str], count: usize) -> Result<Vec<Example>> {
    let (_folder, folders) = country(grammar);
    let rows = rules.iter().map(|rule| (rule.to_string(), count)).collect();
    examples(&Recipe { parts: "./parts.toml".into(), rows }, &folders, &mut Random::seed_from_u64(1))
}

/// Every row that the rule `row` can give, in alphabetical order.
fn all(grammar: &str) -> Vec<String> {
    let rows: BTreeSet<_> = render(grammar, &["row"], 400).unwrap().iter().map(marked).collect();
    rows.into_iter().collect()
}

#[test]
fn expands_alternatives_options_and_numbers() {
    assert_eq!(
        all("row = a[ b] | <c>\n  0:never\nc = {x |y}<08-09>\\|"),
        ["a", "a b", "x 08|", "x 09|", "y08|", "y09|"]
    );
}

#[test]
fn a_row_lies_in_one_place() {
    assert_eq!(
        all("row = {^??.7^city|^51^isle} @v{<place.village>}, <alias.regency> <place.postcode>"),
        ["city [Gegerkalong|v], Bdg 40151", "isle [Tanjung Alit|v], Buleleng 81153"]
    );
    assert_eq!(
        all("row = <place.regency> %nearby{<place.district>}"),
        ["Bandung Sukasari", "Buleleng Seririt"]
    );
    assert_eq!(all("row = <place.regency> %elsewhere{<place.district>}").len(), 4);
}

#[test]
fn a_habit_holds_for_the_whole_row() {
    assert_eq!(all("row = a<$gap>b<$gap>c\ngap = , | /"), ["a,b,c", "a/b/c"]);
}

#[test]
fn the_outer_label_wins() {
    assert_eq!(all("row = @a{ x @b{y} }%hide{@b{z}} %unsure{@b{w}}"), [" [x y|a] z [w|?]"]);
}

#[test]
fn labels_follow_their_words_through_noise() {
    assert_eq!(all("row = %bare{no. @a{5,5}, @b{jl. x}}"), ["no [5,5|a] [jl x|b]"]);
    assert_eq!(all("row = %glue{no. @a{5}, @b{jl. x y}}"), ["no.[5|a],[jl.x y|b]"]);
    assert_eq!(all("row = %flatten{@a{x}\\n@b{y}}"), ["[x|a] [y|b]"]);
    assert_eq!(all("row = %shuffle{@a{x}.|@b{y}.}"), ["[x|a].[y|b].", "[y|b].[x|a]."]);
    assert_eq!(all("row = %vary{@a{long} @b{y}}\n~long = l."), ["[l.|a] [y|b]", "[long|a] [y|b]"]);
    assert_eq!(
        all("row = @a{%join{p q}} @b{%split{lembata}} @c{%consonants{medan}} @d{%initials{x y}}"),
        ["[pq|a] [lem bata|b] [mdn|c] [xy|d]"]
    );
    assert_eq!(all("row = %cut{@a{kemuning}} @b{y}"), ["[kemu|a] [y|b]", "[kem|a] [y|b]"]);
    for row in render("row = %typo{@a{kemuning} @b{y}}", &["row"], 100).unwrap() {
        assert!(strsim::osa_distance(row.value(&row.spans[0]), "kemuning") <= 1, "{}", row.text);
        assert_eq!(row.value(&row.spans[1]), "y");
    }
}

#[test]
fn real_names_come_without_their_markers() {
    assert_eq!(all("row = <real.street> <real.alley> <real.poi> <real.hamlet>"), ["Kenari Sawo Asri Kaja"]);
    assert_eq!(all("row = <real.institution>"), ["SD Tunas", "SMP Bakti"]);
}

#[test]
fn a_span_never_cuts_a_word() {
    assert_eq!(all("row = blok[ ]@a{c}2"), ["blok [c|a]2"]);
}

#[test]
fn a_rule_that_cannot_give_a_row_is_an_error() {
    for (grammar, cause) in [
        ("row = blok@a{c}", "cut a word"),
        ("row = a<row>", "refers to itself"),
        ("other = a", "no rule `row`"),
    ] {
        let error = format!("{:#}", render(grammar, &["row"], 1).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_indonesian_grammar_teaches_every_label_and_repeats_with_its_seed() {
    let models = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/id");
    let files: BTreeSet<_> =
        models.join("grammar").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    let grammar: String = files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let recipe: toml::Table = std::fs::read_to_string(models.join("recipe.toml")).unwrap().parse().unwrap();
    let wanted: BTreeSet<_> =
        recipe["labels"].as_array().unwrap().iter().map(|label| label.as_str().unwrap()).collect();

    let (_folder, folders) = country(&grammar);
    for file in models
        .join("messages")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file())
    {
        std::fs::copy(&file, folders.recipe.join("messages").join(file.file_name().unwrap())).unwrap();
    }
    let render = |rules: &[&str]| {
        let rows = rules.iter().map(|rule| (rule.to_string(), 500)).collect();
        examples(&Recipe { parts: "./parts.toml".into(), rows }, &folders, &mut Random::seed_from_u64(1))
            .unwrap()
    };
    let rules = ["address", "message", "orders", "styles", "written"];
    let rows = render(&rules);
    let found: BTreeSet<_> = rows.iter().flat_map(|row| &row.spans).map(|span| span.label.as_str()).collect();
    assert_eq!(found, wanted);
    assert!(rows.iter().all(|row| row.spans.is_sorted_by(|one, next| one.bytes.end <= next.bytes.start)));
    assert_eq!(rows, render(&rules));
    assert!(render(&["chatter"]).iter().all(|row| row.spans.is_empty()));
}

#[test]
fn a_streets_last_number_is_the_house_unless_another_number_is() {
    let rows = all("row = %doors{@street{jl. duku 5}[ no @house_number{2}]|@street{gang 5}}");
    assert_eq!(
        rows,
        ["[gang 5|street]", "[jl. duku 5|street] no [2|house_number]", "[jl. duku|street] [5|house_number]"]
    );
}

#[test]
fn a_written_message_gets_other_places_and_numbers() {
    let rows = all("row = <written.message>\nswap.regency = <place.regency>");
    assert!(
        rows.contains(&"ke [Jl. Duku|street] [17|house_number], [Buleleng|regency]".to_owned()),
        "{rows:?}"
    );
    assert!(rows.iter().all(|row| row.starts_with("ke [Jl. Duku|street]") && !row.contains("Garut")));
}

#[test]
fn real_talk_that_names_a_place_is_left_out() {
    assert_eq!(all("row = <real.talk>"), ["paketnya belum sampai"]);
}

#[test]
fn words_are_squeezed_together_with_their_labels() {
    assert_eq!(
        all("row = %camel{@street{jl. duku} no @house_number{5}}"),
        ["[JlDuku|street]No[5|house_number]"]
    );
}

use std::{collections::BTreeSet, fs, path::Path};

use alamat_parser::text::Words;
use rand::SeedableRng;

use super::*;

const FORMATS: &str = "
number_last: &number_last |
    {{{house}}}
    {{{road}}} {{{house_number}}}
    {{{postcode}}} {{#first}} {{{town}}} || {{{city}}} || {{{state}}} {{/first}}
    {{{country}}}
default:
    address_template: *number_last
US:
    address_template: |
        {{{house}}}
        {{{house_number}}} {{{road}}}
        {{{city}}}, {{#first}} {{{state_code}}} || {{{state}}} {{/first}} {{{postcode}}}
PR:
    use_country: US
JP_ja:
    address_template: '{{{city}}} {{{road}}} {{{house_number}}}'
";

const TERMS: &str = "language,kind,spellings
en,unit_types_numbered,suite|ste
en,level_types_numbered,floor|fl
en,staircases,stair
en,post_office,po box
en,place_names,library
en,company_types,limited|ltd
en,building_types,tower
en,street_types,road|rd
de,concatenated_suffixes_separable,straße|str
";

const SETS: &str = r######"
[labelled.fields]
file = "fields.jsonl"

[labelled.tokens]
file = "tokens.jsonl"
country = "us"
labels = "./labels.csv"
floor_words = ["floor"]

[labelled.flats]
file = "flats.jsonl"
slashed_units = ["au"]

[prose]
file = "prose.jsonl"
places = ["city"]

[records.shops]
file = "shops.jsonl"
country = "/land"
fields = { poi = "/name", line = "/at/line", city = "/at/city", postcode = "/at/zip" }
names.city = { 7 = "Recife" }
masks.postcode = "#####-###"
"######;

const FIELDS: &str = r#"
{"text": "lindenstraße 4, 12345 oberdorf", "country": "de", "fields": {"street": "lindenstraße", "house_number": "4", "postcode": "12345", "city": "oberdorf"}}
{"text": "mühlenweg 17, niederau", "country": "de", "fields": {"street": "mühlenweg", "house_number": "17", "city": "niederau"}}
{"text": "9 quarry road, fairview", "country": "us", "fields": {"street": "quarry road", "house_number": "9", "city": "fairview"}}
{"text": "青葉市 桜通 12", "country": "jp", "fields": {"street": "桜通", "house_number": "12", "city": "青葉市"}}
"#;

const TOKENS: &str = r#"
{"text": "7 N Elm St, 3rd Floor, # 4, Dover see map", "tags": ["AddressNumber", "StreetNamePreDirectional", "StreetName", "StreetNamePostType", "OccupancyIdentifier", "OccupancyType", "SubaddressIdentifier", "SubaddressIdentifier", "PlaceName", "NotAddress", "NotAddress"]}
"#;

const FLATS: &str = r#"
{"text": "3/18 gum street", "country": "au", "fields": {"house_number": "3/18", "street": "gum street"}}
{"text": "polna 3/18", "country": "pl", "fields": {"house_number": "3/18", "street": "polna"}}
"#;

const PROSE: &str = r#"
{"text": "play something calm", "fields": {"genre": "calm"}}
{"text": "is it raining in dover", "fields": {"city": "dover"}}
"#;

const SHOPS: &str = r#"
{"land": "Puerto Rico", "name": "Blue Door", "at": {"line": "12 Palm Rd Ste 4", "city": "Ponce"}}
{"land": "Brasil", "at": {"line": "Rua 7 de Maio, 30", "city": "7", "zip": "50000123"}}
{"land": "jp", "at": {"line": "桜通 5", "city": "青葉市"}}
{"land": "us", "at": {"line": "Behind the mill", "city": "Dover"}}
{"land": "Atlantis", "at": {"line": "1 Reef Rd", "city": "Deep"}}
"#;

/// The shipped tables and chances, with these small sets as the data.
fn folders() -> Result<(Folders, tempfile::TempDir)> {
    let (data, recipe) =
        (tempfile::tempdir()?, Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/world"));
    let shipped = fs::read_to_string(recipe.join("sets.toml"))?;
    let sets = shipped[..shipped.find("[labelled.").unwrap()].to_owned() + SETS;
    fs::create_dir_all(data.path().join("world/templates"))?;
    for (name, content) in [
        ("world/templates/worldwide.yaml", FORMATS),
        ("world/templates/state_codes.yaml", "US:\n  OH: Ohio"),
        ("world/terms.csv", TERMS),
        ("sets.toml", &sets),
        ("fields.jsonl", FIELDS),
        ("tokens.jsonl", TOKENS),
        ("shops.jsonl", SHOPS),
        ("flats.jsonl", FLATS),
        ("prose.jsonl", PROSE),
        ("conventions.toml", &fs::read_to_string(recipe.join("conventions.toml"))?.replace("./sets", "sets")),
    ] {
        fs::write(data.path().join(name), content)?;
    }
    Ok((Folders { recipe, data: data.path().into() }, data))
}

fn make(source: &str) -> Result<Vec<Example>> {
    let (folders, _data) = folders()?;
    let source = toml::from_str(&format!("sets = 'sets.toml'\n{source}"))?;
    examples(&source, &folders, &mut Random::seed_from_u64(1))
}

/// The country, then the text with each span as `[label text]`.
fn marked(example: &Example) -> String {
    let mut text = example.text.clone();
    for span in example.spans.iter().rev() {
        text.insert(span.bytes.end, ']');
        text.insert_str(span.bytes.start, &format!("[{} ", span.label));
    }
    format!("{}: {text}", example.class.as_deref().unwrap_or("none"))
}

#[test]
fn tokens_become_spans_with_our_labels() {
    assert_eq!(
        marked(&make("real = ['tokens']").unwrap()[0]),
        "us: [house_number 7] [street N Elm St], [floor 3rd Floor], [unit # 4], [city Dover] see map"
    );
}

#[test]
fn records_are_written_as_their_country_does_and_doubtful_ones_are_left_out() {
    assert_eq!(
        make("real = ['shops']").unwrap().iter().map(marked).collect::<Vec<_>>(),
        [
            "pr: [poi Blue Door], [house_number 12] [street Palm Rd] [unit Ste 4], [city Ponce]",
            "br: [street Rua 7 de Maio] [house_number 30], [postcode 50000-123] [city Recife]",
            "jp: [city 青葉市] [street 桜通] [house_number 5]",
        ]
    );
}

#[test]
fn varied_rows_have_whole_words_in_every_span_and_every_kind_of_change() {
    let rows = make("varied = { fields = 3000 }").unwrap();
    assert_eq!(rows.len(), 3000);
    for row in &rows {
        let words = Words::split(&row.text);
        let covered: Vec<_> =
            row.spans.iter().flat_map(|span| words.overlapping(span.bytes.clone())).collect();
        assert_eq!(covered, (0..words.len()).collect::<Vec<_>>(), "{}", marked(row));
        assert!(!row.spans.is_empty());
    }
    let all: String = rows.iter().map(|row| marked(row) + "\n").collect();
    for wanted in [
        "[poi ",
        "[unit ",
        "[floor ",
        "[staircase ",
        "[po_box ",
        "[country Deutschland]",
        "[street lindenstr.]",
        "[street quarry rd]",
        "[city München]",
        "us: [house_number 9] [street quarry road] [city fairview]\n",
        "de: [city niederau]\n",
        "[city 青葉市][street 桜通]",
    ] {
        assert!(all.contains(wanted), "no row has {wanted}");
    }
    assert!(!all.contains("[unit 4:"), "a weight was read as text");
    assert_eq!(rows, make("varied = { fields = 3000 }").unwrap());
}

#[test]
fn a_real_street_stays_in_its_fold_and_country() {
    let (real, varied) = (make("real = ['fields']").unwrap(), make("varied = { fields = 1000 }").unwrap());
    for (original, street) in real.iter().zip(["lindenstraße", "mühlenweg", "quarry road", "桜通"]) {
        let copies = varied.iter().filter(|row| marked(row).contains(&format!("[street {street}]")));
        let homes: BTreeSet<_> = copies.map(|row| (row.fold(), &row.class)).collect();
        assert_eq!(homes, BTreeSet::from([(original.fold(), &original.class)]));
    }
}

#[test]
fn a_set_that_is_unknown_or_wholly_held_out_is_named() {
    let error = |source| format!("{:#}", make(source).unwrap_err());
    assert!(error("real = ['shop']").contains("the set `shop`"));
    assert!(error("varied = { fields = 5 }\nheld_out = 1").contains("the set `fields` has no"));
}

#[test]
fn a_slash_parts_a_unit_from_its_house_only_where_that_is_the_custom() {
    assert_eq!(
        make("real = ['flats']").unwrap().iter().map(marked).collect::<Vec<_>>(),
        ["au: [unit 3]/[house_number 18] [street gum street]", "pl: [street polna] [house_number 3/18]"]
    );
}

#[test]
fn styled_rows_have_no_stand_in_left() {
    let rows = make("varied = { fields = 0 }\nstyled = { en-gb = 300, fr-fr = 300, ja-jp = 300 }").unwrap();
    let all: String = rows.iter().map(|row| marked(row) + "\n").collect();
    assert!(!all.contains('*'));
    for wanted in ["[county ", " ter] ", "県][city "] {
        assert!(all.contains(wanted), "no row has {wanted}");
    }
}

#[test]
fn messages_hold_addresses_and_phones_and_chatter_holds_nothing() {
    let count = |row: &Example, label: &str| row.spans.iter().filter(|span| span.label == label).count();
    let messages = make("varied = { fields = 600 }\nframe = 'message'").unwrap();
    assert!(
        messages.iter().all(|row| row.class.is_some() && count(row, "address") + count(row, "prose") == 0)
    );
    assert!(messages.iter().any(|row| count(row, "phone") > 0));
    assert!(messages.iter().any(|row| count(row, "street") > 1));
    let chatter = make("varied = { fields = 600 }\nframe = 'chatter'").unwrap();
    assert!(chatter.iter().all(|row| row.spans.is_empty() && row.class.is_none()));
    assert!(chatter.iter().any(|row| row.text.contains("play something calm")));
    assert!(!chatter.iter().any(|row| row.text.contains("raining")));
}

#[test]
fn every_layout_has_each_label_once_and_terms_have_one_meaning() {
    let (folders, _data) = folders().unwrap();
    let made = conventions("conventions.toml", &folders).unwrap();
    for layout in &made.layouts {
        let labels: BTreeSet<_> = layout.iter().map(|slot| &slot.label).collect();
        assert_eq!((labels.len(), layout.len()), (14, 14), "{layout:?}");
    }
    assert_eq!(made.languages["en"].terms["road"], "rd");
    assert_eq!(made.languages["de"].endings, [("straße".to_owned(), "str".to_owned())]);
    assert_eq!(made.countries["us"].states["ohio"], "oh");
}

use alamat_parser::{Address, Element};

use super::*;
use crate::corpus::{Annotation, Example, read::Unaligned};

/// The wanted and the found tags of some sentences.
const TAGS: [(&str, &str); 12] = [
    ("B-a O I-b I-a", "B-d O I-b I-a"),
    ("B-c B-c O O B-b", "B-c B-c O O B-b"),
    ("B-c I-b B-c", "B-c I-b B-c"),
    ("I-b B-c I-b B-c B-c", "O I-b I-b B-c B-c"),
    ("B-a O B-c B-c B-b B-c", "B-a B-b I-a B-c B-b B-c"),
    ("O B-a B-a B-c", "O B-a B-a B-c"),
    ("I-b I-a I-b B-a O I-b O", "I-b B-d I-b B-a O I-b O"),
    ("O B-c O I-b O", "O B-c O I-b O"),
    ("O O B-a I-b O B-a", "O O B-a I-b O B-a"),
    ("I-b B-c O B-a B-b O I-a", "I-b B-c O B-a B-b O I-a"),
    ("B-c B-c B-a B-a B-b", "B-c B-c O B-a B-b"),
    ("B-b I-b O B-b", "B-b I-b O O"),
];
/// What `seqeval.metrics.classification_report` gives for them: precision, recall, F1, support.
const SEQEVAL: [(&str, [f64; 3], usize); 5] = [
    ("a", [0.909091, 0.769231, 0.833333], 13),
    ("b", [0.866667, 0.812500, 0.838710], 16),
    ("c", [1.000000, 0.866667, 0.928571], 15),
    ("d", [0.000000, 0.000000, 0.000000], 0),
    ("micro avg", [0.878049, 0.818182, 0.847059], 44),
];

/// A sentence of one-letter words with these tags.
fn tagged(tags: &str) -> Example {
    let mut example = Example::default();
    for tag in tags.split(' ') {
        let start = example.text.len();
        example.text += "w ";
        match (tag.split_once('-'), example.spans.last_mut()) {
            (Some(("I", label)), Some(last)) if last.label == label && last.bytes.end + 1 == start => {
                last.bytes.end = start + 1;
            }
            (Some((_, label)), _) => example.spans.push(Annotation::new(label, start..start + 1)),
            (None, _) => {}
        }
    }
    example
}

fn result(example: &Example) -> Address {
    let mut address = Address::default();
    for span in &example.spans {
        let mut element = Element::default();
        element.label = span.label.clone();
        element.value = example.value(span).to_owned();
        (element.start, element.end) = (span.bytes.start, span.bytes.end);
        address.elements.push(element);
    }
    address
}

fn figures(rows: &[(&str, &str)]) -> Figures {
    let rows: Vec<_> = rows.iter().map(|(wanted, found)| (tagged(wanted), result(&tagged(found)))).collect();
    Figures::new(
        &rows.iter().map(|(row, found)| Comparison::new(row, &[], found, Compare::Spans)).collect::<Vec<_>>(),
    )
}

#[test]
fn entity_scores_equal_seqeval() {
    let figures = figures(&TAGS);
    assert_eq!(figures.labels.len() + 1, SEQEVAL.len());
    for (label, expected, support) in SEQEVAL {
        let score = figures.labels.get(label).unwrap_or(&figures.overall);
        for (ours, theirs) in [score.precision, score.recall, score.f1].into_iter().zip(expected) {
            assert!((ours - theirs).abs() < 1e-6, "{label}: {score:?}");
        }
        assert_eq!(score.wanted, support);
    }
}

#[test]
fn concept_errors_count_labels_in_order_and_not_extents() {
    let figures = figures(&[
        ("B-a B-b B-c", "B-a B-d B-c"),
        ("B-a O B-b", "B-a B-c B-b"),
        ("B-a B-b B-c", "O O B-c"),
        ("B-a I-a B-b", "B-a O B-b"),
        ("O", "O"),
    ]);
    assert_eq!(figures.concept_errors, Edits { substitutions: 1, insertions: 1, deletions: 2 });
    assert_eq!((figures.concept_error_rate, figures.exact), (0.4, 0.2));
}

#[test]
fn a_value_that_did_not_align_is_still_wanted() {
    let example = Example { complete: Some(Vec::new()), ..tagged("O O O") };
    let miss =
        [Unaligned { example: 0, line: 2, label: "a".into(), value: "WW".into(), reason: String::new() }];
    let mistakes =
        |tags, compare| Comparison::new(&example, &miss, &result(&tagged(tags)), compare).mistakes();
    assert_eq!(mistakes("O O O", Compare::Fields), 1);
    assert_eq!(mistakes("B-a I-a O", Compare::Values), 2);
    // The row says nothing about `b`.
    assert_eq!(mistakes("B-a I-a B-b", Compare::Fields), 0);
}

#[test]
fn a_value_is_the_same_with_another_kind_of_space() {
    let row = |text: &str| Example {
        text: text.into(),
        spans: vec![Annotation::new("a", 0..text.len())],
        ..tagged("O")
    };
    assert_eq!(Comparison::new(&row("w w"), &[], &result(&row("w\u{a0}w")), Compare::Values).mistakes(), 0);
}

#[test]
fn calibration_error_is_the_gap_between_confidence_and_accuracy() {
    let example = tagged("B-a");
    let comparisons = ["B-a", "O"].map(|tags| {
        let mut address = result(&tagged(tags));
        address.confidence = 0.75;
        Comparison::new(&example, &[], &address, Compare::Spans)
    });
    assert_eq!(Figures::new(&comparisons).calibration_error, 0.25);
}

#[test]
fn the_report_escapes_and_highlights() {
    let example =
        Example { text: "<b>x</b> & y".into(), spans: vec![Annotation::new("<i>", 0..8)], ..tagged("O") };
    let comparisons = [Comparison::new(&example, &[], &Address::default(), Compare::Spans)];
    let page = page("<script>", &Figures::new(&comparisons), &comparisons);
    assert!(
        page.contains(r#"<mark class="missed">&lt;b&gt;x&lt;/b&gt;<small>&lt;i&gt;</small></mark> &amp; y"#)
    );
    assert!(page.contains("<td>&lt;i&gt;</td><td>(nothing)</td><td>1</td>"));
    assert!(!page.contains("<script>") && !page.contains("<i>"));
}

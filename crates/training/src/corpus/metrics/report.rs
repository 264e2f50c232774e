//! One self-contained HTML page: the figures, the confusions and the worst rows.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Entity, Figures, Verdict};

const CONFUSIONS: usize = 25;
const WORST_ROWS: usize = 100;

pub fn page(title: &str, figures: &Figures, verdicts: &[Verdict]) -> String {
    let (title, style) = (escape(title), include_str!("report.css"));
    let card = |(name, value, remark)| format!("<div>{name}<b>{value}</b><small>{remark}</small></div>\n");
    let cards: String = figures.headlines().into_iter().map(card).collect();
    let labels = table("labels", &figures.label_rows());
    let (confusions, worst) = (confusions(verdicts), worst(verdicts));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
<div class="figures">{cards}</div>
<h2>Labels</h2>
{labels}
<h2>Commonest confusions</h2>
{confusions}
<h2>Worst rows</h2>
<p>The rows with the most mistakes, and of those the surest first. An entity is
<mark>right</mark>, <mark class="missed">missed</mark> or <mark class="extra">wrong</mark>.</p>
{worst}
</html>
"#
    )
}

fn confusions(verdicts: &[Verdict]) -> String {
    let mut counts = BTreeMap::new();
    for pair in verdicts.iter().flat_map(Verdict::confusions) {
        *counts.entry(pair).or_insert(0_usize) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let rows = counts.into_iter().take(CONFUSIONS).map(|((wanted, found), count)| {
        let remark = if wanted == found { ", with other words" } else { "" };
        let [wanted, found] = [wanted, found].map(|label| label.unwrap_or("(nothing)").to_owned());
        [wanted, found + remark, count.to_string()]
    });
    let header = ["wanted", "found", "times"].map(str::to_owned);
    table("confusions", &[header].into_iter().chain(rows).collect::<Vec<_>>())
}

fn worst(verdicts: &[Verdict]) -> String {
    let mut wrong: Vec<&Verdict> = verdicts.iter().filter(|verdict| verdict.mistakes() > 0).collect();
    wrong.sort_by(|a, b| b.mistakes().cmp(&a.mistakes()).then(b.confidence.total_cmp(&a.confidence)));
    let article = |verdict: &&Verdict| {
        let Verdict { text, line, wanted, found, confidence } = verdict;
        let (wanted, found) = (marked(text, wanted, "missed"), marked(text, found, "extra"));
        format!(
            "<article><header>line {line}, confidence {confidence:.2}</header>\n\
             <dl><dt>wanted<dd>{wanted}</dd><dt>found<dd>{found}</dd></dl></article>\n"
        )
    };
    if wrong.is_empty() {
        "<p>Every row is right.</p>".to_owned()
    } else {
        wrong.iter().take(WORST_ROWS).map(article).collect()
    }
}

/// A text with its entities highlighted. Those that it does not hold follow it.
fn marked(text: &str, entities: &[Entity], mistake: &str) -> String {
    let (mut html, mut absent, mut done) = (String::new(), String::new(), 0);
    for entity in entities {
        let class = if entity.is_right { "right" } else { mistake };
        let mark = |shown: &str, remark: String| {
            let (shown, label, remark) = (escape(shown), escape(&entity.label), escape(&remark));
            format!(r#"<mark class="{class}">{shown}<small>{label}{remark}</small></mark>"#)
        };
        match entity.bytes.clone().filter(|bytes| bytes.start >= done) {
            Some(bytes) => {
                let typed = &text[bytes.clone()];
                let remark =
                    if typed == entity.value { String::new() } else { format!(": {}", entity.value) };
                html += &(escape(&text[done..bytes.start]) + &mark(typed, remark));
                done = bytes.end;
            }
            None => absent += &format!("\n{}", mark(&entity.value, ", not in the text".to_owned())),
        }
    }
    html + &escape(&text[done..]) + &absent
}

/// The first row is the header.
fn table<const N: usize>(class: &str, rows: &[[String; N]]) -> String {
    let rows = rows.iter().enumerate().map(|(index, cells)| {
        let tag = if index == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>\n",
            cells.each_ref().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).concat()
        )
    });
    format!("<table class=\"{class}\">\n{}</table>", rows.collect::<String>())
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

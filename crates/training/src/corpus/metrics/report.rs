//! One self-contained HTML page: the figures, the confusions and the worst rows.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Comparison, Entity, Figures};

const CONFUSIONS: usize = 25;
const WORST_ROWS: usize = 100;

pub fn page(title: &str, figures: &Figures, comparisons: &[Comparison]) -> String {
    let (title, style) = (escape(title), include_str!("report.css"));
    let mut cards = String::new();
    for (name, value, remark) in figures.headlines() {
        cards += &format!("<div>{name}<b>{value}</b><small>{remark}</small></div>\n");
    }
    let labels = table("labels", &figures.label_rows());
    let (confusions, worst) = (confusions(comparisons), worst(comparisons));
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

fn confusions(comparisons: &[Comparison]) -> String {
    let mut counts = BTreeMap::new();
    for pair in comparisons.iter().flat_map(Comparison::confusions) {
        *counts.entry(pair).or_insert(0_usize) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let mut rows = vec![["wanted", "found", "times"].map(str::to_owned)];
    for ((wanted, found), count) in counts.into_iter().take(CONFUSIONS) {
        let remark = if wanted == found { ", with other words" } else { "" };
        let [wanted, found] = [wanted, found].map(|label| label.unwrap_or("(nothing)").to_owned());
        rows.push([wanted, found + remark, count.to_string()]);
    }
    table("confusions", &rows)
}

fn worst(comparisons: &[Comparison]) -> String {
    let mut wrong: Vec<&Comparison> =
        comparisons.iter().filter(|comparison| comparison.mistakes() > 0).collect();
    wrong.sort_by(|a, b| b.mistakes().cmp(&a.mistakes()).then(b.confidence.total_cmp(&a.confidence)));
    if wrong.is_empty() {
        "<p>Every row is right.</p>".to_owned()
    } else {
        wrong.into_iter().take(WORST_ROWS).map(article).collect()
    }
}

fn article(comparison: &Comparison) -> String {
    let Comparison { text, line, wanted, found, confidence } = comparison;
    let (wanted, found) = (marked(text, wanted, "missed"), marked(text, found, "extra"));
    format!(
        "<article><header>line {line}, confidence {confidence:.2}</header>\n\
         <dl><dt>wanted<dd>{wanted}</dd><dt>found<dd>{found}</dd></dl></article>\n"
    )
}

/// A text with its entities highlighted. Those that it does not hold follow it.
fn marked(text: &str, entities: &[Entity], mistake: &str) -> String {
    let (mut html, mut absent, mut done) = (String::new(), String::new(), 0);
    for entity in entities {
        let class = if entity.is_right { "right" } else { mistake };
        match entity.bytes.clone().filter(|bytes| bytes.start >= done) {
            Some(bytes) => {
                let typed = &text[bytes.clone()];
                let remark =
                    if typed == entity.value { String::new() } else { format!(": {}", entity.value) };
                html += &(escape(&text[done..bytes.start]) + &mark(class, typed, &entity.label, &remark));
                done = bytes.end;
            }
            None => {
                absent += &format!("\n{}", mark(class, &entity.value, &entity.label, ", not in the text"))
            }
        }
    }
    html + &escape(&text[done..]) + &absent
}

fn mark(class: &str, shown: &str, label: &str, remark: &str) -> String {
    let [shown, label, remark] = [shown, label, remark].map(escape);
    format!(r#"<mark class="{class}">{shown}<small>{label}{remark}</small></mark>"#)
}

/// The first row is the header.
fn table<const N: usize>(class: &str, rows: &[[String; N]]) -> String {
    let mut html = format!("<table class=\"{class}\">\n");
    for (index, cells) in rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        html += "<tr>";
        for cell in cells {
            html += &format!("<{tag}>{}</{tag}>", escape(cell));
        }
        html += "</tr>\n";
    }
    html + "</table>"
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

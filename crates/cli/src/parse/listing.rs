//! The `table` format, for people.

use std::io::{self, Write};

use alamat_parser::{Address, Region};

use super::entry::{Entry, name_of};
use crate::output::printable;

/// Confidences line up after values as wide as this.
const WIDEST_VALUE: usize = 48;
const ALTERNATIVES_SHOWN: usize = 3;

/// A label, a value, and a remark that stands in a column after it.
type Line<'a> = (&'a str, String, String);

/// The verdict, the text, and what was found. A bad row shows `row_text`.
pub fn write(entry: &Entry, row_text: &str, numbers_rows: bool, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", entry.status())?;
    if numbers_rows {
        write!(out, ", row {}", entry.number)?;
    }
    if let Some(first) = entry.duplicate_of {
        write!(out, ", duplicate of row {first}")?;
    }
    writeln!(out)?;
    let (text, lines) = match &entry.outcome {
        Ok(address) => (address.text.as_str(), lines(address)),
        Err(error) => (row_text, vec![plain("error", error)]),
    };
    for line in text.lines().chain(text.is_empty().then_some("")) {
        writeln!(out, "> {}", printable(line))?;
    }
    write_aligned(&lines, out)
}

fn write_aligned(lines: &[Line], out: &mut impl Write) -> io::Result<()> {
    let shown: Vec<_> =
        lines.iter().map(|(label, value, remark)| [*label, value, remark].map(printable)).collect();
    let label_width = shown.iter().map(|[label, ..]| label.chars().count()).max().unwrap_or(0);
    let remarked = shown.iter().filter(|[.., remark]| !remark.is_empty());
    let value_width =
        remarked.map(|[_, value, _]| value.chars().count().min(WIDEST_VALUE)).max().unwrap_or(0);
    for [label, value, remark] in shown {
        writeln!(out, "{}", format!("  {label:label_width$}  {value:value_width$}  {remark}").trim_end())?;
    }
    Ok(())
}

fn lines(address: &Address) -> Vec<Line<'_>> {
    if address.elements.is_empty()
        && address.region.is_none()
        && address.intent.is_none()
        && address.position.is_none()
    {
        let mut lines = vec![plain("(nothing found)", "")];
        lines.extend(address.question.iter().map(|question| plain("question", question)));
        return lines;
    }
    let mut lines = Vec::new();
    for element in &address.elements {
        let mut remark = format!("{:.2}", element.confidence);
        if !element.suggestions.is_empty() {
            remark += &format!("  or: {}", element.suggestions.join(", "));
        }
        lines.push((element.label.as_str(), element.value.clone(), remark));
    }
    lines.extend(address.unparsed.iter().map(|words| plain("unparsed", &words.text)));
    if let Some(region) = &address.region {
        lines.push(region_line("region", region));
        lines.extend(
            region.alternatives.iter().take(ALTERNATIVES_SHOWN).map(|other| region_line("or", other)),
        );
        lines.extend(
            region.couriers.iter().map(|area| plain("courier", &format!("{}: {}", area.courier, area.id))),
        );
    }
    if let Some(position) = &address.position {
        let source = name_of(position.source);
        lines.push(plain("position", &format!("{}, {} ({source})", position.latitude, position.longitude)));
    }
    if let (Some(country), Some(language)) = (&address.country, &address.language) {
        lines.push(plain("country code", &format!("{country} (language: {language})")));
    }
    lines.extend(address.intent.iter().map(|intent| plain("intent", intent)));
    for problem in &address.problems {
        lines.push(plain("problem", &format!("{}: {}", name_of(problem.severity), problem.message)));
    }
    let texts = [
        ("question", address.question.as_deref().unwrap_or_default()),
        ("street line", &address.street_line),
        ("formatted", &address.formatted),
        ("key", address.key.as_deref().unwrap_or_default()),
    ];
    for (label, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
        lines.push(plain(label, &text.replace('\n', ", ")));
    }
    lines.push(plain("confidence", &format!("{:.2}", address.confidence)));
    lines
}

fn plain<'a>(label: &'a str, value: &str) -> Line<'a> {
    (label, value.to_owned(), String::new())
}

fn region_line<'a>(label: &'a str, region: &Region) -> Line<'a> {
    let levels = [&region.village, &region.district, &region.regency].into_iter().flatten();
    let names: Vec<&str> = levels.chain([&region.province]).map(String::as_str).collect();
    (label, format!("{} {}", region.code, names.join(", ")), format!("{:.2}", region.confidence))
}

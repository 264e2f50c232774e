//! The `table` format, for people.

use std::io::{self, Write};

use alamat_parser::{Address, Region};

use super::format::Outcome;
use crate::output::printable;

/// Confidences line up after values as wide as this.
const WIDEST_VALUE: usize = 48;

/// A label, a value, and a remark that stands in a column after it.
type Line<'a> = (&'a str, String, String);

pub fn write(text: &str, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let lines = match outcome {
        Ok(address) => lines(address),
        Err(error) => vec![("error", error.clone(), String::new())],
    };
    let shown: Vec<_> =
        lines.iter().map(|(label, value, remark)| [*label, value, remark].map(printable)).collect();
    let label_width = shown.iter().map(|[label, ..]| label.chars().count()).max().unwrap_or(0);
    let remarked = shown.iter().filter(|[.., remark]| !remark.is_empty());
    let value_width =
        remarked.map(|[_, value, _]| value.chars().count().min(WIDEST_VALUE)).max().unwrap_or(0);
    for line in text.lines().chain(text.is_empty().then_some("")) {
        writeln!(out, "> {}", printable(line))?;
    }
    for [label, value, remark] in shown {
        writeln!(out, "{}", format!("  {label:label_width$}  {value:value_width$}  {remark}").trim_end())?;
    }
    Ok(())
}

fn lines(address: &Address) -> Vec<Line<'_>> {
    let plain = |label, value: &str| (label, value.to_owned(), String::new());
    let elements = address.elements.iter().map(|element| {
        let mut remark = format!("{:.2}", element.confidence);
        if !element.suggestions.is_empty() {
            remark += &format!("  or: {}", element.suggestions.join(", "));
        }
        (element.label.as_str(), element.value.clone(), remark)
    });
    let mut lines: Vec<Line> = elements.collect();
    if lines.is_empty() && address.region.is_none() && address.intent.is_none() {
        return vec![plain("(nothing found)", "")];
    }
    if let Some(region) = &address.region {
        lines.push(("region", described(region), format!("{:.2}", region.confidence)));
        let others = region.alternatives.iter().take(3);
        lines.extend(others.map(|other| ("or", described(other), format!("{:.2}", other.confidence))));
    }
    if let (Some(country), Some(language)) = (&address.country, &address.language) {
        lines.push(plain("country code", &format!("{country} (language: {language})")));
    }
    lines.extend(address.intent.iter().map(|intent| plain("intent", intent)));
    lines.extend(address.problems.iter().map(|problem| plain("problem", &problem.message)));
    if !address.formatted.is_empty() {
        lines.push(plain("formatted", &address.formatted.replace('\n', ", ")));
    }
    lines.push(plain("confidence", &format!("{:.2}", address.confidence)));
    lines
}

fn described(region: &Region) -> String {
    let levels = [&region.village, &region.district, &region.regency].into_iter().flatten();
    let names: Vec<&str> = levels.chain([&region.province]).map(String::as_str).collect();
    format!("{} {}", region.code, names.join(", "))
}

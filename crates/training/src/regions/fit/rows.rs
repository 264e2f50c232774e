//! Texts whose region is known: real street lines, the same with regions after them, and rendered rows.

use std::collections::{HashMap, HashSet};

use alamat_parser::{
    region::{Id, Level, Regions},
    text::fold,
};
use anyhow::Result;
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use super::Recipe;
use crate::corpus::{
    Example, Random,
    parts::{
        institutions::Institution,
        places::{self, LEVELS},
    },
    render::Renderer,
};

/// An institution's street line.
pub struct Line<'a> {
    pub institution: &'a Institution,
    pub district: Id,
    /// How many addresses it stands for.
    pub weight: f32,
}

pub struct Row {
    pub text: String,
    /// A district or a village.
    pub region: Id,
}

/// Each district's distinct lines, shuffled so that those at the start are a sample by weight.
pub fn lines<'a>(
    recipe: &Recipe,
    renderer: &'a Renderer,
    regions: &Regions,
    random: &mut Random,
) -> Vec<Line<'a>> {
    let (mut seen, mut districts, mut lines) = (HashSet::new(), HashMap::new(), Vec::new());
    for institution in &renderer.institutions {
        let code = institution.district.as_str();
        let Some(district) = *districts.entry(code).or_insert_with(|| regions.find(code)) else { continue };
        if seen.insert((district, fold(&institution.line.text))) {
            let factors = recipe.weights.iter().filter(|(pattern, _)| places::fits(code, pattern));
            let weight: f32 = factors.map(|(_, factor)| factor).product();
            lines.push((-random.random::<f32>().ln() / weight, Line { institution, district, weight }));
        }
    }
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    lines.into_iter().map(|(_, line)| line).collect()
}

/// The rows to fit on, in random order.
pub fn make(
    recipe: &Recipe,
    renderer: &Renderer,
    regions: &Regions,
    lines: &[Line],
    random: &mut Random,
) -> Result<Vec<Row>> {
    let (plain, extended) = lines.split_at(recipe.lines.min(lines.len()));
    let mut rows = Vec::new();
    for line in plain {
        rows.push(Row { text: line.institution.line.text.clone(), region: line.district });
    }
    let twins = twins(regions);
    let tail = renderer.grammar.named(&recipe.tail)?;
    for Line { institution, district, .. } in extended {
        let Some(village) = renderer.places.within(&institution.district).choose(random) else { continue };
        let mut row = renderer.row(village, random);
        row.append(&institution.line);
        if !has_any(&institution.line, &LEVELS[..3]) {
            row.expand(tail)?;
        }
        rows.extend(
            row.finish()
                .filter(|example| !misleads(example, regions.regency(*district), &twins))
                .map(|example| Row { text: example.text, region: *district }),
        );
    }
    for (name, &count) in &recipe.rendered {
        let rule = renderer.grammar.named(name)?;
        for _ in 0..count {
            let village = renderer.places.draw(random);
            let Some(region) = regions.find(&village.code) else { continue };
            let mut row = renderer.row(village, random);
            row.expand(rule)?;
            rows.extend(
                row.finish()
                    .filter(|example| !misleads(example, regions.regency(region), &twins))
                    .map(|example| Row { text: example.text, region }),
            );
        }
    }
    rows.shuffle(random);
    Ok(rows)
}

/// The regencies that have the name of a city beside them.
fn twins(regions: &Regions) -> HashSet<Id> {
    let mut by_name = HashMap::<String, Vec<Id>>::new();
    for id in
        regions.tree.branches(regions.tree.extent(None)).filter(|&id| regions.level(id) == Level::Regency)
    {
        by_name.entry(fold(regions.vocabulary.split_title(&regions.name(id)).1)).or_default().push(id);
    }
    by_name
        .into_values()
        .filter(|ids| ids.len() > 1)
        .flatten()
        .filter(|&id| regions.log_weight(id) == 0.0)
        .collect()
}

/// Whether a made-up row names only a regency that has a twin city. The grammar writes such rows
/// anywhere, but people mostly do so in the city, as the real lines teach.
fn misleads(example: &Example, regency: Option<Id>, twins: &HashSet<Id>) -> bool {
    regency.is_some_and(|id| twins.contains(&id))
        && has_any(example, &LEVELS[1..2])
        && !has_any(example, &LEVELS[2..])
}

fn has_any(example: &Example, labels: &[&str]) -> bool {
    example.spans.iter().any(|span| labels.contains(&span.label.as_str()))
}

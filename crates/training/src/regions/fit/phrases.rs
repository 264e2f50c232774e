//! Counts in which regencies street lines use each phrase, and how often a region's name strays.

use std::collections::HashMap;

use alamat_parser::{
    region::{
        Id, Regions, Scanned,
        names::Place,
        usage::{Count, STRAYS, Usage},
    },
    text::Words,
};
use rayon::prelude::*;

use super::rows::Line;
use crate::regions::evidence::Use;

/// The labels of the spans in which a region's name is a part of another name.
const NAMED_AFTER: [&str; 3] = ["street", "alley", "poi"];
/// A phrase is stored for a regency that has this many of its uses, and this share of them.
const FEWEST: [(u32, f32); 2] = [(2, 0.25), (6, 0.06)];

/// One use of a phrase, or of a region's name far from its regions.
#[derive(Clone, Copy)]
struct Seen {
    place: Place,
    /// `STRAYS` for the latter.
    regency: Id,
    weight: f32,
    is_in_street: bool,
    is_held_out: bool,
    /// The same phrase without its last word.
    shorter: Option<Place>,
}

/// Sorted by phrase and regency.
pub struct Counts(Vec<Seen>);

impl Counts {
    /// The first `held_out` lines are marked as such.
    pub fn of(lines: &[Line], held_out: usize, regions: &Regions, usage: &Usage) -> Self {
        let numbered = lines.par_iter().enumerate();
        let mut all: Vec<Seen> =
            numbered.flat_map_iter(|(at, line)| seen_in(line, at < held_out, regions, usage)).collect();
        all.par_sort_by_key(|seen| (seen.place, seen.regency));
        Self(all)
    }

    /// Every stray, and at most `limit` of the phrases that tell most.
    pub fn uses(&self, with_held_out: bool, limit: usize) -> Vec<Use> {
        let all: Vec<Seen> =
            self.0.iter().filter(|seen| with_held_out || !seen.is_held_out).copied().collect();
        let (mut uses, mut phrases, mut shares) = (Vec::new(), Vec::new(), HashMap::new());
        for phrase in all.chunk_by(|a, b| a.place == b.place) {
            let (own, strays) = phrase.split_at(phrase.partition_point(|seen| seen.regency < STRAYS));
            let in_street = strays.iter().filter(|seen| seen.is_in_street).count() as u32;
            let as_region = strays.len() as u32 - in_street;
            if as_region > 0 || in_street > 1 {
                uses.push((phrase[0].place, STRAYS, Count::pack(as_region, in_street)));
            }
            let total: f32 = own.iter().map(|seen| seen.weight).sum();
            for local in own.chunk_by(|a, b| a.regency == b.regency) {
                let (first, count) = (local[0], local.len() as u32);
                let share = first.weight * count as f32 / total;
                if FEWEST.iter().any(|&(fewest, least)| count >= fewest && share >= least) {
                    let others = (total / first.weight).round() as u32;
                    phrases.push((
                        first,
                        count as f32 * share,
                        Count::pack(count, others.saturating_sub(count)),
                        share,
                    ));
                    shares.insert((first.place, first.regency), share);
                }
            }
        }
        // A phrase that tells no more than its own start is not worth its bytes.
        phrases.retain(|&(seen, _, _, share)| {
            seen.shorter
                .and_then(|shorter| shares.get(&(shorter, seen.regency)))
                .is_none_or(|&known| share > known + 0.1)
        });
        phrases.sort_by(|a, b| b.1.total_cmp(&a.1));
        uses.extend(
            phrases.iter().take(limit).map(|&(seen, _, counts, _)| (seen.place, seen.regency, counts)),
        );
        uses
    }
}

fn seen_in(line: &Line, is_held_out: bool, regions: &Regions, usage: &Usage) -> Vec<Seen> {
    let example = &line.institution.line;
    let text = Scanned::new(Words::split(&example.text), Some(regions));
    let Some(regency) = regions.regency(line.district) else { return Vec::new() };
    let plain =
        Seen { place: (0, 0), regency, weight: line.weight, is_in_street: false, is_held_out, shorter: None };
    let (mut all, mut last) = (Vec::new(), None);
    usage.phrases(&text, 0..text.len(), |words, key| {
        let shorter = last.replace((words.start, key.place())).filter(|&(start, _)| start == words.start);
        all.push(Seen { place: key.place(), shorter: shorter.map(|(_, place)| place), ..plain });
    });
    for readings in
        text.mentions.chunk_by(|a, b| a.words == b.words).filter(|readings| !readings[0].is_postcode())
    {
        let mut named = readings.iter().flat_map(|reading| regions.entries(reading)).map(|entry| entry.id());
        let words = readings[0].words.clone();
        // `Padang` does not stray in `Padang Lawas`.
        let mut others = text.mentions.iter().map(|other| &other.words);
        let is_in_longer =
            others.any(|other| *other != words && other.start <= words.start && words.end <= other.end);
        if !is_in_longer && !named.any(|id| regions.holds(regency, id) || regions.holds(id, regency)) {
            let start = text[words.start].bytes.start;
            let span = example.spans.iter().find(|span| span.bytes.contains(&start));
            let is_in_street = span.is_some_and(|span| NAMED_AFTER.contains(&span.label.as_str()));
            all.push(Seen {
                place: Usage::strays_key(&text, words).place(),
                regency: STRAYS,
                is_in_street,
                ..plain
            });
        }
    }
    all.sort_by_key(|seen| (seen.place, seen.regency));
    all.dedup_by_key(|seen| (seen.place, seen.regency));
    all
}

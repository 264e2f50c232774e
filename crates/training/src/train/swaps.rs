//! Copies of rows with their names swapped, so that the network learns the pattern around a name.

use std::collections::HashMap;

use rand::{Rng, seq::IndexedRandom};

use super::{channel::Channel, recipe::Swap};
use crate::corpus::{Annotation, Example, Random};

/// The share of spans that get another name.
const SWAPPED: f64 = 0.8;

/// The names that a span may get, by fold and label. Names stay within their fold, and so out of
/// the lexicon that their new row sees.
type Names<'a> = HashMap<(usize, &'a String), Vec<&'a str>>;

/// Copies of the `originals` that have a name, with names from the `donors`.
pub fn copies(
    swap: &Swap,
    mut originals: Vec<&Example>,
    donors: &[&Example],
    channel: &Channel,
    random: &mut Random,
) -> Vec<Example> {
    let mut names = Names::new();
    for donor in donors {
        for span in donor.spans.iter().filter(|span| is_swappable(swap, span)) {
            names.entry((donor.fold(), &span.label)).or_default().push(donor.value(span));
        }
    }
    originals.retain(|example| example.spans.iter().any(|span| is_swappable(swap, span)));
    let mut copies = Vec::new();
    for _ in 0..swap.copies {
        for original in &originals {
            let mut copy = with_other_names(swap, original, &names, random);
            channel.cut_at_random(&mut copy, |span| is_swappable(swap, span), random);
            copies.push(copy);
        }
    }
    copies
}

fn is_swappable(swap: &Swap, span: &Annotation) -> bool {
    swap.labels.contains(&span.label)
}

fn with_other_names(swap: &Swap, original: &Example, names: &Names, random: &mut Random) -> Example {
    let mut copy = Example { origin: Some(original.fold()), ..original.clone() };
    for (index, span) in original.spans.iter().enumerate().filter(|(_, span)| is_swappable(swap, span)) {
        let name = match names[&(original.fold(), &span.label)].choose(random) {
            Some(other) if random.random_bool(SWAPPED) => other,
            _ => original.value(span),
        };
        copy.replace(copy.spans[index].bytes.clone(), name);
        copy.spans[index].value = None;
    }
    copy
}

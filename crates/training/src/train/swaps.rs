//! Copies of rows with their names swapped, so that the network learns the pattern around a name.

use std::collections::HashMap;

use rand::{Rng, seq::IndexedRandom};

use super::{channel::Channel, recipe::Swap, sources::Rows};
use crate::corpus::{Annotation, Example, Random};

/// The share of spans that get another name.
const SWAPPED: f64 = 0.8;

pub fn copies(swap: &Swap, rows: &[Rows], channel: &Channel, random: &mut Random) -> Vec<Example> {
    let swappable = |span: &Annotation| swap.labels.contains(&span.label);
    // Names stay within their fold, and so out of the lexicon that their new row sees.
    let mut names = HashMap::<_, Vec<&str>>::new();
    for example in Rows::training(rows, |source| swap.sources.contains(&source.name)) {
        for span in example.spans.iter().filter(|span| swappable(span)) {
            names.entry((example.fold(), &span.label)).or_default().push(example.value(span));
        }
    }
    let mut originals =
        Rows::training(rows, |source| swap.sources.contains(&source.name) && source.names.is_none());
    originals.retain(|example| example.spans.iter().any(swappable));
    let copy = |original: &&Example| {
        let mut copy = Example { origin: Some(original.fold()), ..(*original).clone() };
        for (index, span) in original.spans.iter().enumerate().filter(|(_, span)| swappable(span)) {
            let other =
                names[&(original.fold(), &span.label)].choose(random).filter(|_| random.random_bool(SWAPPED));
            copy.replace(copy.spans[index].bytes.clone(), other.unwrap_or(&original.value(span)));
            copy.spans[index].value = None;
        }
        channel.cut_at_random(&mut copy, swappable, random);
        copy
    };
    originals.iter().cycle().take(originals.len() * swap.copies).map(copy).collect()
}

//! Notices an address in another country, whose names would otherwise match some village by chance.

use std::ops::Range;

use super::{
    chains::Chain,
    order::{Order, Role},
};
use crate::{
    region::{WordMap, vocabulary::Vocabulary},
    text::{Kind, fold},
};

/// The names of other countries and of their cities, folded, by their first words.
pub struct Abroad(WordMap<String>);

impl Abroad {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let names: Vec<String> = vocabulary.abroad.split(',').map(fold).collect();
        let firsts: Vec<String> = names.iter().map(|name| name.split(' ').take(1).collect()).collect();
        Self(WordMap::new(firsts.iter().zip(names)))
    }

    /// The words of the last foreign name that says where the address is. Two exact names, or a marked
    /// one, place it at home all the same: estates have clusters called `Paris`.
    pub fn find(&self, order: &Order, chain: &Chain) -> Option<Range<usize>> {
        let mut exact = chain.iter().filter(|one| one.is_exact);
        if exact.clone().count() > 1 || exact.any(|one| one.is_marked) {
            return None;
        }
        let mut found = None;
        for start in 0..order.text.len() {
            for (_, name) in self.0.all(&order.text[start]) {
                let words = start..order.text.len().min(start + name.split(' ').count());
                if order.text.phrase(words.clone()) == name && is_place(order, chain, &words) {
                    found = Some(words);
                }
            }
        }
        found
    }
}

/// Whether a name stands where an address has its city or country, unlike in `Jl. Singapura` or `kosmetik Korea`.
fn is_place(order: &Order, chain: &Chain, words: &Range<usize>) -> bool {
    let text = order.text;
    // A home region that is named later says where the foreign-named place lies.
    if chain.iter().any(|one| one.is_exact && !one.is_postcode && one.end as usize >= words.end) {
        return false;
    }
    let starts = words.start > 0
        && (text[words.start].before.separates() || text[words.start - 1].kind == Kind::Digits);
    let ends = text.get(words.end).is_none_or(|next| next.before.separates() || next.kind == Kind::Digits);
    match order.overlapping(words).first().map(|part| part.role) {
        Some(Role::Region(_) | Role::Country) => true,
        Some(Role::Other) => false,
        _ => starts && ends && order.is_near_address(words),
    }
}

//! Brings an older pack's regions forward with what a newer pack knows.

use std::collections::BTreeMap;

use alamat_parser::region::vocabulary::Vocabulary;

use super::Atlas;

impl Atlas {
    /// Takes the newer pack's words, and its aliases, streets and other codes for the regions that both have.
    /// The list, postcodes, centres, aliases and ids stay.
    pub fn upgrade(&mut self, newer: Self) {
        let own = std::mem::replace(&mut self.vocabulary, newer.vocabulary);
        keep_own_words(own, &mut self.vocabulary);
        self.strays = newer.strays;
        for (code, known) in newer.places {
            if self
                .places
                .get(&code)
                .is_some_and(|own| self.identity(&code, own) == self.identity(&code, &known))
            {
                let place = self.place(&code);
                place.aliases.extend(known.aliases);
                (place.share, place.phrases) = (known.share, known.phrases);
                (place.bps_codes, place.former_code) = (known.bps_codes, known.former_code);
            }
        }
    }
}

/// Adds the markers and short forms that a user had given the older pack.
fn keep_own_words(own: Vocabulary, vocabulary: &mut Vocabulary) {
    merge(own.markers, &mut vocabulary.markers);
    merge(own.short_forms, &mut vocabulary.short_forms);
}

fn merge<Key: Ord>(lists: BTreeMap<Key, String>, into: &mut BTreeMap<Key, String>) {
    for (key, words) in lists {
        let list = into.entry(key).or_default();
        for word in words.split_whitespace() {
            if !list.split_whitespace().any(|known| known == word) {
                list.extend([" ", word]);
            }
        }
    }
}

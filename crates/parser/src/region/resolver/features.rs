//! What the resolver weighs. `alamat train` fits a weight to each feature, and the pack stores them.
//!
//! A weight is in log-odds: 2.3 makes a region ten times as likely.

use std::collections::BTreeMap;

use crate::{Pack, Result};

/// The fitted weights, as JSON, by their features' names.
pub const SECTION: &str = "regions.weights";

macro_rules! features {
    ($($(#[$about:meta])* $name:ident = $start:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Feature { $($(#[$about])* $name,)* }

        pub const FEATURES: usize = [$($start,)*].len();
        pub const NAMES: [&str; FEATURES] = [$(stringify!($name),)*];
        /// Where fitting starts, and what a pack without weights uses.
        pub const START: Weights = Weights([$($start,)*]);
    };
}

features! {
    // Where a name stands among the tagger's spans.
    /// It is a whole span that the tagger calls a region.
    Tagged = 8.0,
    /// It is such a span and some words beside it.
    Joined = 8.0,
    /// It is a part of such a span.
    Part = 6.0,
    Untagged = 5.5,
    /// It is a hamlet's span without a marker, and the text has no village.
    BareHamlet = 8.0,
    /// It is a hamlet's span after a marker, and the text has no village.
    MarkedHamlet = 6.0,
    /// It is in any other hamlet's span.
    InHamlet = 5.5,
    /// It is a whole span that the tagger, unsure, calls something else.
    Mistagged = 4.0,

    // The name itself.
    /// The tagger's confidence in a `Tagged` name.
    Sure = 2.0,
    /// The logarithm of its length, for a `Tagged` name and for any other.
    Letters = 0.5,
    UntaggedLetters = 1.0,
    FurtherWords = 0.5,
    /// Commas or line breaks stand on both sides of a name that is not `Tagged`.
    SetApart = 1.5,
    /// Many names hold this word.
    Generic = -2.0,
    /// It is a part of a longer name, as `Dauh Puri` is of `Dauh Puri Kelod`.
    InLongerName = -3.0,

    // A name read as one region.
    Province = -3.0,
    Regency = 0.0,
    District = 3.0,
    Village = 3.0,
    /// The logarithm of how many regions have the name, for a village and for a district.
    VillageNamesakes = -0.9,
    DistrictNamesakes = -0.3,
    /// The logarithm of how often real addresses use the name far from those regions, by level.
    VillageStrays = -0.9,
    DistrictStrays = -0.7,
    RegencyStrays = -0.3,
    TaggedLevel = 1.0,
    MarkedLevel = 3.0,
    OtherLevelMarked = -1.5,
    /// A city is called a regency, or the reverse.
    OtherTitle = -4.5,
    /// A regency's name, with its title, is taken for a smaller place.
    TitledNamesake = -5.0,
    /// The logarithm of the title's weight, for a regency's name without a title.
    BareTitle = 1.2,
    /// The name only hints at the region: a capital at its regency, or `Cipete` at Cipete Utara.
    Loose = -4.0,
    LooseVillage = -4.0,
    /// The name ends a road from a town nearby, as in `Jl. Juwana Rembang`.
    RoadEnd = -5.0,

    // A name that is not spelled as the list has it.
    Misspelt = -1.0,
    Mistakes = -3.0,
    Shortened = -3.5,
    OmittedVowels = -0.7,
    OmittedConsonants = -0.7,
    /// The logarithm of its length, since a short word is like some name by chance.
    InexactLetters = 1.5,

    // A postcode, read as one of its districts or as that district's regency.
    PostcodeDistrict = 13.0,
    PostcodeRegency = 5.0,
    UntaggedPostcode = -7.0,

    // A chain of names as a whole.
    /// The regency is named in two ways, as in `Ungaran, Semarang`.
    SecondName = -7.0,
    /// Two levels have the same words, as in `Gambir, Gambir`.
    Echo = -4.0,
    /// A level stands before a smaller one.
    Reversed = -0.4,
    /// A level between two named ones is left out.
    Skipped = -0.5,
    /// Each name after the first.
    FurtherName = 0.0,
    NoRegency = -0.3,
    OnlyVillage = 1.5,
    /// The logarithm of the title's weight for the regency that the chain lies in.
    InTitled = 0.0,

    // A phrase that real addresses use in one regency: a street, a hamlet or a landmark.
    PhraseInStreet = 6.0,
    PhraseElsewhere = 5.0,
    /// The logarithms of its uses in the regency, of its other uses, and of the regency's size.
    PhraseUses = 1.1,
    PhraseOtherUses = -1.0,
    PhraseRegencySize = -0.7,
    PhraseLetters = 1.0,
    /// It is all of its span's name.
    PhraseWhole = 0.0,
    /// The same four for a phrase that the tagger calls a region.
    NameUsed = 4.0,
    NameUses = 1.2,
    NameOtherUses = -0.7,
    NameRegencySize = -0.9,
    /// The chain has counted that name already.
    NameCounted = -5.0,

    // A region's name inside a street's or a building's.
    InStreet = 6.5,
    InStreetDistrict = 1.0,
    InStreetRegency = 0.0,
    InStreetFirst = 0.0,
    InStreetLast = 1.0,
    InStreetLetters = 1.0,
    InStreetNamesakes = -1.0,
    InStreetStrays = -1.4,
    InStreetRegencySize = -0.5,
    /// A second phrase or name points to the same regency.
    SecondHint = -2.0,

    // The confidence of the chosen region.
    Confidence = 0.8,
    /// Its share of all the chains, as log-odds.
    ConfidenceShare = 0.55,
    ConfidenceVillage = 0.0,
    ConfidenceDistrict = 0.0,
    ConfidenceProvince = 0.0,
    ConfidenceOneName = -0.7,
    ConfidenceNoName = 0.0,
    ConfidenceInexact = -1.0,
    ConfidenceConflict = -2.0,
    ConfidenceVillageConflict = -1.0,

    // Thresholds, which a recipe sets and nothing fits.
    /// The probability that a region needs, or else the one above it is returned.
    Decided = 0.72,
    /// What its regency needs as well: if that is named, if a district or a postcode is, and otherwise.
    DecidedByRegency = 0.6,
    DecidedByDistrict = 0.72,
    DecidedByLess = 0.86,
}

#[derive(Debug, Clone)]
pub struct Weights(pub [f32; FEATURES]);

impl Weights {
    pub fn open(pack: &Pack) -> Result<Self> {
        let mut weights = START;
        if pack.get(SECTION).is_some() {
            let fitted: BTreeMap<String, f32> = pack.json(SECTION)?;
            for (weight, name) in weights.0.iter_mut().zip(NAMES) {
                *weight = fitted.get(name).copied().unwrap_or(*weight);
            }
        }
        Ok(weights)
    }

    /// The weighted sum of the features that `describe` adds.
    #[inline]
    pub fn score(&self, describe: impl FnOnce(&mut Score)) -> f32 {
        let mut score = Score { weights: self, sum: 0.0 };
        describe(&mut score);
        score.sum
    }
}

/// Takes features: parsing sums their weights, and training lists them.
pub trait Tally {
    fn add(&mut self, feature: Feature, value: f32);

    #[inline]
    fn flag(&mut self, feature: Feature, holds: bool) {
        if holds {
            self.add(feature, 1.0);
        }
    }
}

pub struct Score<'a> {
    weights: &'a Weights,
    sum: f32,
}

impl Tally for Score<'_> {
    #[inline]
    fn add(&mut self, feature: Feature, value: f32) {
        self.sum += self.weights.0[feature as usize] * value;
    }
}

impl Tally for Vec<(Feature, f32)> {
    fn add(&mut self, feature: Feature, value: f32) {
        self.push((feature, value));
    }
}

/// The logarithm of a length in letters, less that of a usual name's.
pub fn length(letters: usize) -> f32 {
    const USUAL: f32 = 8.0;
    (letters.clamp(1, 16) as f32 / USUAL).ln()
}

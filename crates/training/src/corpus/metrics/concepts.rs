//! The edit distance between two sequences of concepts, behind the concept error rate.

use serde::Serialize;

use super::Entity;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Edits {
    pub substitutions: usize,
    pub insertions: usize,
    pub deletions: usize,
}

impl Edits {
    /// The fewest edits that turn the wanted labels into the found ones.
    pub fn between(wanted: &[Entity], found: &[Entity]) -> Self {
        let mut row: Vec<Self> =
            (0..=found.len()).map(|insertions| Self { insertions, ..Self::default() }).collect();
        for want in wanted {
            let mut diagonal = row[0];
            row[0].deletions += 1;
            for (index, got) in found.iter().enumerate() {
                let (mut kept, mut inserted, mut deleted) = (diagonal, row[index], row[index + 1]);
                diagonal = row[index + 1];
                kept.substitutions += usize::from(want.label != got.label);
                inserted.insertions += 1;
                deleted.deletions += 1;
                row[index + 1] =
                    [kept, inserted, deleted].into_iter().min_by_key(Self::total).unwrap_or(kept);
            }
        }
        row[found.len()]
    }

    pub fn total(&self) -> usize {
        self.substitutions + self.insertions + self.deletions
    }
}

impl std::ops::AddAssign for Edits {
    fn add_assign(&mut self, more: Self) {
        self.substitutions += more.substitutions;
        self.insertions += more.insertions;
        self.deletions += more.deletions;
    }
}

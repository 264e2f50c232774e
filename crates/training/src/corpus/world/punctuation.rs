//! Changes what stands between a row's parts.

use alamat_parser::text::{Kind, Word, Words};

use super::{
    row::{Row, label},
    vary::Varier,
};

/// What people write instead of a comma.
const SEPARATORS: [&str; 10] = [" - ", " - ", "; ", " | ", " / ", "\n", ". ", "/", " – ", " · "];
/// What joins a postcode to the place before it.
const DASHES: [&str; 3] = ["-", " - ", "- "];
const ENDINGS: [&str; 5] = [".", ".", ".", ",", " -"];

impl Varier<'_> {
    pub fn punctuate(&mut self, row: &mut Row) {
        if self.happens(self.chances.no_commas) {
            for part in &mut row.parts {
                part.text = part.text.replace(", ", " ").replace(',', " ");
                part.gap = part.gap.replace([',', '\n'], " ").replace("  ", " ");
            }
        } else if self.happens(self.chances.all_commas) {
            for part in row.parts.iter_mut().filter(|part| part.gap.trim().is_empty()) {
                ", ".clone_into(&mut part.gap);
            }
        }
        self.use_other_marks(row);
        self.space_scripts(row);
    }

    fn use_other_marks(&mut self, row: &mut Row) {
        if self.happens(self.chances.other_marks) {
            let separator = self.pick(&SEPARATORS);
            for part in row.parts.iter_mut().filter(|part| part.gap == ", ") {
                separator.clone_into(&mut part.gap);
            }
        }
        if self.happens(self.chances.other_marks / 2.0)
            && let Some(postcode) = row.position(label::POSTCODE).filter(|&index| index > 0)
            && label::PLACES.contains(&row.parts[postcode - 1].label.as_str())
        {
            self.pick(&DASHES).clone_into(&mut row.parts[postcode].gap);
        }
        if self.frame.is_none() && self.happens(self.chances.other_marks) {
            row.tail.push_str(self.pick(&ENDINGS));
        }
    }

    fn space_scripts(&mut self, row: &mut Row) {
        let unspaced = self.happens(self.chances.unspaced);
        let mut follows_glyph = false;
        for part in &mut row.parts {
            let words = Words::split(&part.text);
            if !follows_glyph && !is_glyph(words.first()) {
                // Parts that touched may have been swapped for ones that would run together.
                if part.gap.is_empty() {
                    part.gap.push(' ');
                }
            } else if unspaced {
                part.gap.clear();
            }
            follows_glyph = is_glyph(words.last());
        }
    }
}

fn is_glyph(word: Option<&Word>) -> bool {
    word.is_some_and(|word| word.kind == Kind::Glyph)
}

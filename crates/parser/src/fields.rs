//! An address that is already split over a form's fields.
//!
//! The fields become the lines of one text. The tagger reads the street lines, and every other
//! field gives its words their label.

use std::ops::Range;

use crate::{
    Address, Element, Fields, Verdict,
    labels::*,
    pack::Manifest,
    region::{Level, Regions},
    shipping::culprit,
    tagger::{Flags, Span, Tagging},
    text::{Gap, Kind, Words, fold, on_one_line},
};

/// What programs write in a cell that has no value.
const EMPTY_CELLS: [&str; 7] = ["0", "null", "nan", "none", "n/a", "#n/a", "undefined"];
/// The labels of each level in the shipped packs. A pack uses the first that it has.
const LEVELS: [&[&str]; 4] = [&[PROVINCE, STATE], &[REGENCY, CITY], &[DISTRICT], &[VILLAGE, SUBURB]];
/// The most confidence of a guess about a part that has its own field: too little to contradict the field.
const OUTRANKED: f32 = 0.7;
/// The most pieces that one field is split into.
const PIECES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    /// Any parts of an address.
    Free,
    Region(Level),
    Label(&'static str),
}

struct Field {
    name: &'static str,
    content: Content,
    /// Where it stands in the form's text.
    bytes: Range<usize>,
}

pub struct Form {
    /// The fields that are filled in, a line each.
    pub text: String,
    fields: Vec<Field>,
}

impl Form {
    pub fn new(fields: &Fields) -> Self {
        let mut form = Self { text: String::new(), fields: Vec::new() };
        for (name, content, cell) in [
            ("recipient", Content::Label(RECIPIENT), &fields.recipient),
            ("phone", Content::Label(PHONE), &fields.phone),
            ("address", Content::Free, &fields.address),
            ("second_line", Content::Free, &fields.second_line),
            ("village", Content::Region(Level::Village), &fields.village),
            ("district", Content::Region(Level::District), &fields.district),
            ("city", Content::Region(Level::Regency), &fields.city),
            ("province", Content::Region(Level::Province), &fields.province),
            ("postcode", Content::Label(POSTCODE), &fields.postcode),
        ] {
            let line = clean(cell.as_deref().unwrap_or_default());
            if line.is_empty() {
                continue;
            }
            if !form.text.is_empty() {
                form.text.push('\n');
            }
            form.fields.push(Field { name, content, bytes: form.text.len()..form.text.len() + line.len() });
            form.text.push_str(&line);
        }
        form
    }

    /// The text that the tagger reads: all but the recipient and the phone. The region's fields show it
    /// where the street line ends.
    pub fn place(&self) -> &str {
        let first =
            self.fields.iter().find(|field| !matches!(field.content, Content::Label(RECIPIENT | PHONE)));
        first.map_or("", |field| &self.text[field.bytes.start..])
    }

    /// Turns the tagging of [`place`](Self::place) into one of the whole text, whose words are `words`.
    pub fn label_words(
        &self,
        words: &Words,
        manifest: &Manifest,
        regions: Option<&Regions>,
        tagging: &mut Tagging,
    ) {
        let skipped = words.overlapping(0..self.text.len() - self.place().len()).len();
        tagging.flags.splice(0..0, std::iter::repeat_n(Flags::default(), skipped));
        let guesses = std::mem::take(&mut tagging.spans);
        tagging.confidence = 1.0;
        for field in &self.fields {
            let own = words.overlapping(field.bytes.clone());
            if field.content != Content::Free {
                tagging.flags[own.clone()].fill(Flags::default());
                for (labels, piece) in self.pieces(field, words, own, regions) {
                    let label = labels.iter().find_map(|label| manifest.label(label));
                    tagging.spans.extend(label.map(|label| Span { label, words: piece, confidence: 1.0 }));
                }
                continue;
            }
            for guess in &guesses {
                let inside =
                    own.start.max(guess.words.start + skipped)..own.end.min(guess.words.end + skipped);
                if !inside.is_empty() {
                    let mut span = Span { words: inside, ..guess.clone() };
                    match self.field_of(&manifest.labels[span.label]).map(|field| field.content) {
                        Some(Content::Region(_)) => span.confidence = OUTRANKED,
                        Some(Content::Label(RECIPIENT)) if !self.repeats_recipient(words, &span) => {
                            span.label = manifest.label(NOTE).unwrap_or(span.label);
                        }
                        _ => tagging.confidence *= span.confidence,
                    }
                    tagging.spans.push(span);
                }
            }
        }
    }

    /// The labelled stretches of a field: `Kab. Bandung, Jawa Barat 40375` has three.
    fn pieces(
        &self,
        field: &Field,
        words: &Words,
        own: Range<usize>,
        regions: Option<&Regions>,
    ) -> Vec<(&'static [&'static str], Range<usize>)> {
        let (mut level, regions) = match (field.content, regions) {
            (Content::Region(level), Some(regions)) => (level, regions),
            (Content::Region(level), None) => return vec![(LEVELS[level as usize], own)],
            (Content::Label(PHONE), _) => {
                return phones(words, own).map(|phone| (&[PHONE][..], phone)).collect();
            }
            (Content::Label(POSTCODE), _) => return vec![(&[POSTCODE], own)],
            _ => return vec![(&[RECIPIENT], own)],
        };
        let mut pieces = Vec::new();
        for mut piece in split(words, own, Gap::COMMA | Gap::OPEN | Gap::SLASH) {
            let last = piece.end - 1;
            let postcode =
                (words[last].kind == Kind::Digits && words.folded(last).len() > 3).then_some(last..piece.end);
            piece.end -= usize::from(postcode.is_some());
            // A title such as `Kota` also starts names of districts and villages.
            while piece.len() > 1
                && let Some(marker) = regions.markers.get(&words[piece.start])
                && (marker.title.is_none() || level <= Level::Regency || !pieces.is_empty())
            {
                (level, piece.start) = (marker.level, piece.start + 1);
            }
            if !piece.is_empty() {
                pieces.push((LEVELS[level as usize], piece));
                // A bracket holds another name of the same place, and a comma leads to the one around it.
                if !words[last].after.has(Gap::OPEN) {
                    level = Level::ALL[(level as usize).saturating_sub(1)];
                }
            }
            pieces.extend(postcode.map(|postcode| (&[POSTCODE][..], postcode)));
        }
        pieces
    }

    fn repeats_recipient(&self, words: &Words, span: &Span) -> bool {
        let own = self.field_of(RECIPIENT).map(|field| words.phrase(words.overlapping(field.bytes.clone())));
        own.is_some_and(|own| own.contains(words.phrase(span.words.clone())))
    }

    /// The field that is meant for a label, if it is filled in.
    fn field_of(&self, label: &str) -> Option<&Field> {
        self.fields.iter().find(|field| match field.content {
            Content::Free => false,
            Content::Region(level) => LEVELS[level as usize].contains(&label),
            Content::Label(own) => own == label,
        })
    }

    fn field_at(&self, byte: usize) -> Option<&Field> {
        self.fields.iter().find(|field| field.bytes.contains(&byte))
    }

    /// Settles the elements of the parsed text, before the verdict. A part that was typed twice is kept once,
    /// and a recipient or phone is kept though the pack has no label for it.
    pub fn settle_elements(&self, manifest: &Manifest, address: &mut Address) {
        self.restore_levels(manifest, &mut address.elements);
        let is_free = |element: &Element| {
            self.field_at(element.start).is_some_and(|field| field.content == Content::Free)
        };
        let labelled: Vec<Element> =
            address.elements.iter().filter(|element| !is_free(element)).cloned().collect();
        address.elements.retain(|element| {
            let is_same = |own: &Element| {
                own.label == element.label
                    && (own.value.eq_ignore_ascii_case(&element.value)
                        || own.text.eq_ignore_ascii_case(&element.text))
            };
            !is_free(element) || !labelled.iter().any(is_same)
        });
        for field in self.fields.iter().rev() {
            if let Content::Label(label @ (RECIPIENT | PHONE)) = field.content
                && manifest.label(label).is_none()
            {
                let (text, Range { start, end }) =
                    (self.text[field.bytes.clone()].to_owned(), field.bytes.clone());
                let (label, value) = (label.to_owned(), text.clone());
                address.elements.insert(
                    0,
                    Element { label, text, value, start, end, confidence: 1.0, ..Element::default() },
                );
                address.unparsed.retain(|unparsed| unparsed.start >= end || unparsed.end <= start);
            }
        }
    }

    /// Gives a field's name its own level back, where it was taken for a misspelling of a name that another
    /// field has. It is then a place that the list lacks, and must still be printed.
    fn restore_levels(&self, manifest: &Manifest, elements: &mut [Element]) {
        for element in elements {
            let (Some(own), Some(other)) = (self.field_at(element.start), self.field_of(&element.label))
            else {
                continue;
            };
            if let Content::Region(level) = own.content
                && own.name != other.name
                && own.bytes == (element.start..element.end)
                && matches!(other.content, Content::Region(_))
                && !fold(&element.value).contains(&fold(&element.text))
                && let Some(label) =
                    LEVELS[level as usize].iter().find(|label| manifest.label(label).is_some())
            {
                (element.label, element.value) = (label.to_string(), element.text.clone());
            }
        }
    }

    /// Names the field at fault in each problem, after the verdict.
    pub fn name_fields(&self, address: &mut Address) {
        for at in 0..address.problems.len() {
            let problem = &address.problems[at];
            let field = culprit(problem, address).and_then(|element| self.field_at(element.start));
            let name = field.map(|field| field.name).or(problem.element.as_deref().map(usual_field));
            address.problems[at].field = name.map(str::to_owned);
        }
        // Someone should look at a field whose words were all rejected, such as a postcode of four digits.
        let is_used =
            |field: &Field| address.elements.iter().any(|element| field.bytes.contains(&element.start));
        let is_rejected = |field: &Field| field.content != Content::Free && !is_used(field);
        if address.verdict == Verdict::Ship && self.fields.iter().any(is_rejected) {
            address.verdict = Verdict::Check;
        }
    }
}

/// The field in which a missing element belongs.
fn usual_field(label: &str) -> &'static str {
    match label {
        REGENCY | CITY => "city",
        label => [RECIPIENT, PHONE, VILLAGE, DISTRICT, PROVINCE, POSTCODE]
            .into_iter()
            .find(|&name| name == label)
            .unwrap_or("address"),
    }
}

/// A cell on one line, or nothing if it only says that it is empty. Spreadsheets write a number as `40181.0`.
fn clean(cell: &str) -> String {
    let cell = cell.trim();
    if !cell.contains(char::is_alphanumeric)
        || EMPTY_CELLS.iter().any(|empty| cell.eq_ignore_ascii_case(empty))
    {
        return String::new();
    }
    let number = cell.strip_suffix(".0").filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()));
    let lines: Vec<&str> = number
        .unwrap_or(cell)
        .lines()
        .map(|line| line.trim().trim_end_matches(','))
        .filter(|line| !line.is_empty())
        .collect();
    on_one_line(&lines.join(", ")).into_owned()
}

/// The numbers in a phone's field, without the words around them: `WA 0812-0000-1111 / 0857 0000 2222`.
fn phones(words: &Words, own: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    split(words, own, Gap::COMMA | Gap::SLASH).into_iter().filter_map(|mut piece| {
        // An `x` may hide digits.
        let is_part = |&word: &usize| {
            words[word].kind == Kind::Digits || words.folded(word).bytes().all(|byte| byte == b'x')
        };
        let (first, last) = (piece.clone().find(is_part)?, piece.rfind(is_part)?);
        Some(first..last + 1)
    })
}

/// Splits some words at each gap that has one of `gaps`.
fn split(words: &Words, range: Range<usize>, gaps: Gap) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for word in range {
        let goes_on = !words[word].before.has(gaps) || pieces.len() == PIECES;
        match pieces.last_mut() {
            Some(last) if goes_on => last.end = word + 1,
            _ => pieces.push(word..word + 1),
        }
    }
    pieces
}

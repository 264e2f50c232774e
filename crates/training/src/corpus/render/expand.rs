//! Expands a rule into one labelled row.

use alamat_parser::text::Words;
use anyhow::{Result, ensure};
use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    doors,
    grammar::{Choice, Effect, Grammar, Node},
    noise,
};
use crate::corpus::{
    Annotation, Example, Random,
    parts::places::{self, Places, Village},
};

/// Deeper than any grammar that ends, and shallow enough for the stack.
const MAX_DEPTH: usize = 200;
/// The chance that `%vary` swaps a word that has a rule.
const VARIED: f64 = 0.7;

/// A row in the making.
pub struct Row<'a> {
    grammar: &'a Grammar,
    places: &'a Places,
    random: &'a mut Random,
    village: &'a Village,
    /// Each habit's rule, and the alternative that it took.
    habits: Vec<(usize, Option<usize>)>,
    depth: usize,
    example: Example,
}

impl Grammar {
    /// The row of a rule that names no region, with the alternatives that apply in `place`.
    pub fn phrase(&self, rule: &str, place: &str, random: &mut Random) -> Result<Example> {
        let (places, village) = (Places::default(), Village { code: place.to_owned(), ..Village::default() });
        let mut row = Row::new(self, &places, &village, random);
        row.expand(self.named(rule)?)?;
        Ok(row.example)
    }
}

impl<'a> Row<'a> {
    pub fn new(
        grammar: &'a Grammar,
        places: &'a Places,
        village: &'a Village,
        random: &'a mut Random,
    ) -> Self {
        Self { grammar, places, random, village, habits: Vec::new(), depth: 0, example: Example::default() }
    }

    /// Appends one of the alternatives.
    pub fn expand(&mut self, choice: &Choice) -> Result<()> {
        let picked = self.pick(choice);
        self.take(choice, picked)
    }

    /// Appends a text that has its labels already.
    pub fn append(&mut self, other: &Example) {
        self.example.append(other);
    }

    /// The row, unless it has no word, or a span that is empty or that cuts a word.
    pub fn finish(self) -> Option<Example> {
        let words = Words::split(&self.example.text);
        let whole = |span: &Annotation| {
            let inside = words.overlapping(span.bytes.clone());
            !inside.is_empty() && {
                let bytes = words.bytes(inside);
                span.bytes.start <= bytes.start && bytes.end <= span.bytes.end
            }
        };
        (!words.is_empty() && self.example.spans.iter().all(whole)).then_some(self.example)
    }

    /// None where no alternative applies in the row's place.
    fn pick(&mut self, choice: &Choice) -> Option<usize> {
        if choice.even {
            return Some(self.random.random_range(0..choice.alternatives.len()));
        }
        let code = &self.village.code;
        let mut weights = choice.alternatives.iter().map(|one| {
            let applies = one.places.is_empty() || one.places.iter().any(|place| places::fits(code, place));
            if applies { one.weight } else { 0.0 }
        });
        let mut left = self.random.random::<f64>() * weights.clone().sum::<f64>();
        weights.position(|weight| {
            left -= weight;
            left < 0.0
        })
    }

    fn take(&mut self, choice: &Choice, alternative: Option<usize>) -> Result<()> {
        ensure!(self.depth < MAX_DEPTH, "a rule of the grammar refers to itself without end");
        self.depth += 1;
        for node in alternative.iter().flat_map(|&index| &choice.alternatives[index].nodes) {
            self.node(node)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn node(&mut self, node: &Node) -> Result<()> {
        let text = &mut self.example.text;
        match node {
            Node::Text(more) => text.push_str(more),
            Node::Number { range, width } => {
                text.push_str(&format!("{:0width$}", self.random.random_range(range.clone())));
            }
            Node::Region { depth, alias } => {
                let region = self.places.region(self.village, *depth);
                let alias = region.aliases.choose(self.random).filter(|_| *alias);
                text.push_str(alias.unwrap_or(&region.name));
            }
            Node::Postcode => text.push_str(&self.village.postcode),
            Node::Rule(rule) => self.expand(self.grammar.rule(*rule))?,
            Node::Habit(rule) => self.habit(*rule)?,
            Node::Choice(choice) => self.expand(choice)?,
            Node::Span(label, choice) => {
                let bytes = self.unlabelled(choice)?;
                self.example.spans.push(Annotation::new(label, bytes));
            }
            Node::Effect(effect, choice) => self.effect(*effect, choice)?,
        }
        Ok(())
    }

    fn habit(&mut self, rule: usize) -> Result<()> {
        let choice = self.grammar.rule(rule);
        let known = self.habits.iter().find(|(known, _)| *known == rule).map(|(_, taken)| *taken);
        let taken = known.unwrap_or_else(|| {
            let picked = self.pick(choice);
            self.habits.push((rule, picked));
            picked
        });
        self.take(choice, taken)
    }

    /// Expands a choice without its labels, and returns where it stands, less the spaces around it.
    fn unlabelled(&mut self, choice: &Choice) -> Result<std::ops::Range<usize>> {
        let (start, spans, unsure) =
            (self.example.text.len(), self.example.spans.len(), self.example.unsure.len());
        self.expand(choice)?;
        self.example.spans.truncate(spans);
        self.example.unsure.truncate(unsure);
        let added = self.example.text[start..].trim_start();
        let start = self.example.text.len() - added.len();
        Ok(start..start + added.trim_end().len())
    }

    fn effect(&mut self, effect: Effect, choice: &Choice) -> Result<()> {
        let start = self.example.text.len();
        match effect {
            Effect::Shuffle => {
                let mut order: Vec<_> = (0..choice.alternatives.len()).collect();
                order.shuffle(self.random);
                order.into_iter().try_for_each(|index| self.take(choice, Some(index)))?;
            }
            Effect::Hide => _ = self.unlabelled(choice)?,
            Effect::Unsure => {
                let bytes = self.unlabelled(choice)?;
                self.example.unsure.push(bytes);
            }
            Effect::Nearby => {
                let neighbours = self.places.within(places::ancestor(&self.village.code, 1));
                let village = neighbours.choose(self.random).unwrap_or(self.village);
                self.visit(village, choice)?;
            }
            Effect::Elsewhere => {
                let village = self.places.draw(self.random);
                self.visit(village, choice)?;
            }
            Effect::Doors => {
                let first = self.example.spans.len();
                self.expand(choice)?;
                doors::part_house_numbers(&mut self.example, first);
            }
            Effect::Vary => {
                self.expand(choice)?;
                self.vary(start)?;
            }
            Effect::Noise(kind) => {
                self.expand(choice)?;
                let edits = kind.edits(&self.example.text[start..], self.random);
                noise::edit(&mut self.example, start, edits);
            }
        }
        Ok(())
    }

    fn visit(&mut self, village: &'a Village, choice: &Choice) -> Result<()> {
        let home = std::mem::replace(&mut self.village, village);
        self.expand(choice)?;
        self.village = home;
        Ok(())
    }

    fn vary(&mut self, start: usize) -> Result<()> {
        let text = self.example.text[start..].to_owned();
        let words = Words::split(&text);
        let mut edits = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let rule = self.grammar.find(&format!("~{}", words.folded(index)));
            if let Some(rule) = rule.filter(|_| self.random.random_bool(VARIED)) {
                self.unlabelled(rule)?;
                edits.push((word.bytes.clone(), self.example.text.split_off(start + text.len())));
            }
        }
        noise::edit(&mut self.example, start, edits);
        Ok(())
    }
}

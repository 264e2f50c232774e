//! Reads grammar files. `docs/rendering.md` describes their format.

use std::{collections::HashMap, ops::RangeInclusive, path::Path};

use anyhow::{Context, Result, bail, ensure};

use super::noise::Noise;
use crate::corpus::parts::places::LEVELS;

/// Named rules that refer to one another.
#[derive(Debug, Default)]
pub struct Grammar {
    /// By index. A name that is used, but that no file defines, has no alternatives.
    rules: Vec<(String, Choice)>,
    indexes: HashMap<String, usize>,
}

#[derive(Debug, Default)]
pub struct Choice {
    pub alternatives: Vec<Alternative>,
    /// Whether every alternative is as likely as any other, in any place.
    pub even: bool,
}

#[derive(Debug)]
pub struct Alternative {
    pub weight: f64,
    /// Patterns of the region codes where it applies; none for everywhere.
    pub places: Vec<String>,
    pub nodes: Vec<Node>,
}

#[derive(Debug)]
pub enum Node {
    Text(String),
    Number {
        range: RangeInclusive<u64>,
        width: usize,
    },
    Rule(usize),
    /// A rule that takes the same alternative throughout a row.
    Habit(usize),
    /// The name of the row's region at this depth, or one of its aliases.
    Region {
        depth: usize,
        alias: bool,
    },
    Postcode,
    Choice(Choice),
    Span(String, Choice),
    Effect(Effect, Choice),
}

#[derive(Debug, Clone, Copy)]
pub enum Effect {
    /// Every alternative, in a random order.
    Shuffle,
    /// Without its labels.
    Hide,
    /// With any label.
    Unsure,
    /// In another village of the same regency.
    Nearby,
    /// In any other place.
    Elsewhere,
    /// With words swapped for the alternatives of their `~word` rules.
    Vary,
    /// With the number that ends a street as the house number, where there is no other.
    Doors,
    Noise(Noise),
}

impl Grammar {
    /// Reads every `.grammar` file of a folder.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut grammar = Self::default();
        for path in crate::corpus::files(folder, "grammar")? {
            let source = std::fs::read_to_string(&path).map_err(anyhow::Error::from);
            source.and_then(|source| grammar.add(&source)).with_context(|| path.display().to_string())?;
        }
        Ok(grammar)
    }

    /// Adds the rules of one file.
    pub fn add(&mut self, source: &str) -> Result<()> {
        let mut definitions: Vec<(usize, &str, Vec<&str>)> = Vec::new();
        for (number, line) in (1..).zip(source.lines()) {
            if line.trim().is_empty() || line.trim_start().starts_with('#') {
                continue;
            }
            match (definitions.last_mut(), line.split_once('=')) {
                (Some((_, _, lines)), _) if line.starts_with(char::is_whitespace) => lines.push(line),
                (_, Some((name, body))) => definitions.push((number, name.trim(), vec![body])),
                _ => bail!("line {number}: expected `name = alternatives`"),
            }
        }
        for (number, name, mut lines) in definitions {
            lines.retain(|line| !line.trim().is_empty());
            let choice = Reader { grammar: self, rest: &lines.join("|") }.choice(None);
            let choice = choice.with_context(|| format!("line {number}, rule `{name}`"))?;
            let index = self.intern(name);
            ensure!(self.rule(index).alternatives.is_empty(), "line {number}: `{name}` is defined twice");
            self.rules[index].1 = choice;
        }
        Ok(())
    }

    /// Defines a rule as a list of plain texts.
    pub fn define(&mut self, name: &str, texts: impl IntoIterator<Item = String>) {
        let alternatives = texts.into_iter().map(|text| Alternative::plain(1.0, vec![Node::Text(text)]));
        self.set(name, Choice::new(alternatives.collect()));
    }

    pub fn set(&mut self, name: &str, choice: Choice) {
        let index = self.intern(name);
        self.rules[index].1 = choice;
    }

    /// Fails if a rule is used that has no alternatives.
    pub fn check(&self) -> Result<()> {
        let missing = self.rules.iter().filter(|(_, choice)| choice.alternatives.is_empty());
        let missing: Vec<_> = missing.map(|(name, _)| name.as_str()).collect();
        ensure!(missing.is_empty(), "the grammar does not define: {}", missing.join(", "));
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<&Choice> {
        self.indexes.get(name).map(|&index| self.rule(index))
    }

    pub fn named(&self, name: &str) -> Result<&Choice> {
        self.find(name).with_context(|| format!("the grammar has no rule `{name}`"))
    }

    pub fn rule(&self, index: usize) -> &Choice {
        &self.rules[index].1
    }

    /// The index of a rule, which may be defined later.
    pub fn intern(&mut self, name: &str) -> usize {
        *self.indexes.entry(name.to_owned()).or_insert_with(|| {
            self.rules.push((name.to_owned(), Choice::default()));
            self.rules.len() - 1
        })
    }
}

impl Choice {
    /// A single alternative.
    pub fn of(nodes: Vec<Node>) -> Self {
        Self::new(vec![Alternative::plain(1.0, nodes)])
    }

    pub fn new(alternatives: Vec<Alternative>) -> Self {
        let even = alternatives.iter().all(|one| one.weight == 1.0 && one.places.is_empty());
        Self { alternatives, even }
    }
}

impl Alternative {
    pub fn plain(weight: f64, nodes: Vec<Node>) -> Self {
        Self { weight, places: Vec::new(), nodes }
    }
}

/// Reads the body of one rule.
struct Reader<'a> {
    grammar: &'a mut Grammar,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Alternatives up to a closing bracket. Outside brackets, the spaces around each are layout.
    fn choice(&mut self, close: Option<char>) -> Result<Choice> {
        let mut alternatives = Vec::new();
        loop {
            self.skip_layout(close);
            let places = if self.eat('^') { self.until('^')? } else { "" };
            let places = places.split_whitespace().map(str::to_owned).collect();
            self.skip_layout(close);
            let weight = self.weight().unwrap_or(1.0);
            self.skip_layout(close);
            let mut nodes = self.sequence()?;
            if let (None, Some(Node::Text(last))) = (close, nodes.last_mut()) {
                last.truncate(last.trim_end_matches(' ').len());
            }
            alternatives.push(Alternative { weight, places, nodes });
            if !self.eat('|') {
                self.close(close)?;
                return Ok(Choice::new(alternatives));
            }
        }
    }

    fn sequence(&mut self) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', '}', ']']) {
            match (self.node()?, nodes.last_mut()) {
                (Node::Text(more), Some(Node::Text(text))) => text.push_str(&more),
                (node, _) => nodes.push(node),
            }
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<Node> {
        Ok(match self.next()? {
            '<' => self.reference()?,
            '{' => Node::Choice(self.choice(Some('}'))?),
            '[' => {
                let percent = self.weight().unwrap_or(50.0);
                ensure!(percent <= 100.0, "a chance of {percent}% is over 100%");
                let present = Alternative::plain(percent, self.sequence()?);
                self.close(Some(']'))?;
                Node::Choice(Choice::new(vec![present, Alternative::plain(100.0 - percent, Vec::new())]))
            }
            '@' => Node::Span(self.until('{')?.to_owned(), self.choice(Some('}'))?),
            '%' => Node::Effect(effect(self.until('{')?)?, self.choice(Some('}'))?),
            '\\' => Node::Text(self.next().map(|next| if next == 'n' { '\n' } else { next })?.into()),
            character => Node::Text(character.into()),
        })
    }

    fn reference(&mut self) -> Result<Node> {
        let name = self.until('>')?;
        if let Some((low, high)) = name.split_once('-') {
            let range = low.parse()?..=high.parse()?;
            ensure!(!range.is_empty(), "the range <{name}> is empty");
            return Ok(Node::Number { range, width: low.len() });
        }
        Ok(match (name.strip_prefix('$'), name.split_once('.')) {
            (Some(habit), _) => Node::Habit(self.grammar.intern(habit)),
            (_, Some(("place", "postcode"))) => Node::Postcode,
            (_, Some((form @ ("place" | "alias"), level))) => {
                let depth = LEVELS.iter().position(|known| *known == level);
                let depth = depth.with_context(|| format!("`{level}` is no level of region"))?;
                Node::Region { depth, alias: form == "alias" }
            }
            _ => Node::Rule(self.grammar.intern(name)),
        })
    }

    fn weight(&mut self) -> Option<f64> {
        let rest = self.rest.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.');
        let weight = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest.strip_prefix(':')?;
        Some(weight)
    }

    fn skip_layout(&mut self, close: Option<char>) {
        if close.is_none() {
            self.rest = self.rest.trim_start();
        }
    }

    fn close(&mut self, close: Option<char>) -> Result<()> {
        match close {
            Some(close) => ensure!(self.eat(close), "expected `{close}` before `{:.30}`", self.rest),
            None => ensure!(self.rest.is_empty(), "nothing opens `{:.30}`", self.rest),
        }
        Ok(())
    }

    fn until(&mut self, end: char) -> Result<&'a str> {
        let found = self.rest.split_once(end);
        let (taken, rest) = found.with_context(|| format!("expected `{end}` after `{:.30}`", self.rest))?;
        self.rest = rest;
        Ok(taken)
    }

    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Result<char> {
        let character = self.rest.chars().next().context("the rule ends too soon")?;
        self.eat(character);
        Ok(character)
    }
}

fn effect(name: &str) -> Result<Effect> {
    Ok(match name {
        "shuffle" => Effect::Shuffle,
        "hide" => Effect::Hide,
        "unsure" => Effect::Unsure,
        "nearby" => Effect::Nearby,
        "elsewhere" => Effect::Elsewhere,
        "vary" => Effect::Vary,
        "doors" => Effect::Doors,
        "digits" => Effect::Noise(Noise::Digits),
        "misread" => Effect::Noise(Noise::Misread),
        "camel" => Effect::Noise(Noise::Camel),
        "dotted" => Effect::Noise(Noise::Dotted),
        "vowelless" => Effect::Noise(Noise::Vowelless),
        "typo" => Effect::Noise(Noise::Typo),
        "join" => Effect::Noise(Noise::Join),
        "split" => Effect::Noise(Noise::Split),
        "consonants" => Effect::Noise(Noise::Consonants),
        "cut" => Effect::Noise(Noise::Cut),
        "initials" => Effect::Noise(Noise::Initials),
        "glue" => Effect::Noise(Noise::Glue),
        "bare" => Effect::Noise(Noise::Bare),
        "flatten" => Effect::Noise(Noise::Flatten),
        _ => bail!("`%{name}` is no effect; write `\\%` for a per cent sign"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_grammar_is_refused_with_the_cause() {
        for (source, cause) in [
            ("a = x\nb = {y|z", "line 2, rule `b`: expected `}`"),
            ("a = x]", "nothing opens `]`"),
            ("a = x\n\na = y", "line 3: `a` is defined twice"),
            ("just words", "line 1: expected `name = alternatives`"),
            ("a = <9-1>", "the range <9-1> is empty"),
            ("a = [150:x]", "over 100%"),
            ("a = %shout{x}", "`%shout` is no effect"),
            ("a = <place.planet>", "`planet` is no level"),
            ("a = <b> <c>\nb = x", "does not define: c"),
        ] {
            let mut grammar = Grammar::default();
            let error = format!("{:#}", grammar.add(source).and_then(|()| grammar.check()).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}

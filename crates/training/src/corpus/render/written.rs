//! Turns written messages into rules of the grammar, so that each is drawn with other names,
//! places and numbers in it.

use std::collections::BTreeMap;

use super::{
    grammar::{Alternative, Choice, Effect, Grammar, Node},
    noise::Noise,
};
use crate::corpus::{
    marked::{Mark, Message, Piece},
    parts::places::LEVELS,
};

/// The share of spans that are drawn from their label's `swap.` rule, where the grammar has one.
const SWAPPED: f64 = 0.7;
/// The share of the text between two spans that is taken from another message.
const BORROWED: f64 = 0.2;

/// Defines `written.message`, `written.place` and `written.talk` for whole messages, and
/// `written.LABEL` for the words that had each label.
pub fn define(grammar: &mut Grammar, messages: &[Message]) {
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for order in messages.iter().flat_map(|message| &message.orders) {
        for (at, piece) in order.iter().enumerate() {
            texts.entry(gap_rule(order, at)).or_default().push(piece.before.clone());
            if let Some(mark) = &piece.mark {
                texts.entry(format!("written.{}", mark.label)).or_default().push(mark.text.clone());
            }
        }
    }
    for (name, texts) in texts {
        grammar.define(&name, texts);
    }
    let (talk, orders): (Vec<_>, Vec<_>) = messages.iter().partition(|message| message.orders[0].len() == 1);
    grammar.define("written.talk", talk.iter().map(|message| message.result().text));
    for (name, swaps_regions) in [("written.message", true), ("written.place", false)] {
        let templates = orders.iter().map(|message| template(grammar, message, swaps_regions)).collect();
        grammar.set(name, Choice::new(templates));
    }
}

/// The rule of all the texts that stand between the same two labels as this piece's does.
fn gap_rule(order: &[Piece], at: usize) -> String {
    let previous = at.checked_sub(1).map(|previous| &order[previous]);
    format!("between {} and {}", label(previous), label(order.get(at)))
}

fn label(piece: Option<&Piece>) -> &str {
    piece.and_then(|piece| piece.mark.as_ref()).map_or("an end", |mark| &mark.label)
}

fn template(grammar: &mut Grammar, message: &Message, swaps_regions: bool) -> Alternative {
    let mut orders = Vec::new();
    for order in &message.orders {
        let mut nodes = Vec::new();
        for (at, piece) in order.iter().enumerate() {
            // Where two orders meet, their own text is all that parts them.
            let is_seam = message.orders.len() > 1 && (at == 0 || piece.mark.is_none());
            let borrowed = if is_seam { 0.0 } else { BORROWED };
            let gap = either(&piece.before, grammar.intern(&gap_rule(order, at)), borrowed);
            nodes.push(Node::Effect(Effect::Noise(Noise::Digits), gap));
            nodes.extend(piece.mark.as_ref().map(|mark| span(grammar, mark, swaps_regions)));
        }
        orders.push(Node::Effect(Effect::Elsewhere, Choice::of(nodes)));
    }
    Alternative::plain(1.0, orders)
}

/// An order's regions are all swapped or all kept, so that they lie in one another.
fn span(grammar: &mut Grammar, mark: &Mark, swaps_regions: bool) -> Node {
    let is_region = mark.label == "postcode" || LEVELS.contains(&mark.label.as_str());
    let rule = format!("swap.{}", mark.label);
    let swapped = if is_region { f64::from(swaps_regions) } else { SWAPPED };
    let mut words = match grammar.find(&rule) {
        Some(_) => either(&mark.text, grammar.intern(&rule), swapped),
        None => Choice::of(vec![Node::Text(mark.text.clone())]),
    };
    if !is_region {
        words = Choice::of(vec![Node::Effect(Effect::Noise(Noise::Digits), words)]);
    }
    Node::Span(mark.label.clone(), words)
}

/// A rule with this chance, and otherwise the text.
fn either(text: &str, rule: usize, chance: f64) -> Choice {
    Choice::new(vec![
        Alternative::plain(1.0 - chance, vec![Node::Text(text.into())]),
        Alternative::plain(chance, vec![Node::Rule(rule)]),
    ])
}

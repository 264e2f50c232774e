//! The message that asks the buyer for what is missing or doubtful.

use smallvec::{SmallVec, smallvec};

use super::{Judge, is_missing_part, messages::fill};
use crate::{
    Address, Element, Problem, ProblemKind, Severity, Verdict,
    shipping::{label::Printer, rules::Questions},
    text::prefix,
};

/// The most places that a question offers.
const CHOICES: usize = 3;
/// The most characters of the buyer's words that a question quotes.
const QUOTED: usize = 60;

impl Judge {
    pub fn question(&self, address: &Address, printer: &Printer) -> Option<String> {
        let questions = self.questions.as_ref().filter(|_| address.verdict == Verdict::Ask)?;
        let mut message = String::with_capacity(192);
        message.push_str(&questions.greeting);
        let mut wanted = SmallVec::<[&str; 8]>::new();
        let mut offers_places = false;
        for problem in address.problems.iter().filter(|problem| problem.severity == Severity::Error) {
            // A name that many places all over the country have is not worth offering three of.
            let is_anywhere = address.region.is_none() && problem.choices.len() > CHOICES;
            if is_missing_part(problem.kind) {
                if problem.kind != ProblemKind::NoRegion || !offers_places {
                    wanted.extend(questions.wanted(problem));
                }
            } else if let Some(template) = questions.doubts.get(&problem.kind).filter(|_| !is_anywhere) {
                let typed = culprit(problem, address).map_or("", |element| prefix(&element.text, QUOTED));
                let choices = questions.choices(problem, printer);
                message.extend([" ", &fill(template, &[("{typed}", typed), ("{choices}", &choices)])]);
                offers_places |= !problem.choices.is_empty();
            }
        }
        if address.elements.is_empty() || (wanted.is_empty() && message == questions.greeting) {
            wanted = smallvec![&*questions.whole_address];
        }
        if !wanted.is_empty() {
            message.extend([
                " ",
                &fill(&questions.request, &[("{parts}", &list(&wanted, ", ", &questions.and))]),
            ]);
        }
        message.extend([" ", &questions.thanks]);
        Some(message)
    }
}

impl Questions {
    fn wanted(&self, problem: &Problem) -> impl Iterator<Item = &str> {
        let parts = problem.element.as_ref().and_then(|label| self.missing.get(label));
        parts.into_iter().flat_map(|parts| parts.split(',')).map(str::trim_ascii_start)
    }

    /// The places that the address may lie in, such as `Kota Blitar atau Kab. Blitar`.
    fn choices(&self, problem: &Problem, printer: &Printer) -> String {
        let mut places: Vec<String> =
            problem.choices.iter().take(CHOICES).map(|&place| printer.describe(place)).collect();
        if !(2..=CHOICES).contains(&problem.choices.len()) {
            places.push(self.another_place.clone());
        }
        let places: Vec<&str> = places.iter().map(String::as_str).collect();
        list(&places, "; ", &self.or)
    }
}

/// The element that a problem is about: of several with its label, the one that its message quotes.
pub fn culprit<'a>(problem: &Problem, address: &'a Address) -> Option<&'a Element> {
    let mut labelled =
        address.elements.iter().filter(|element| problem.element.as_ref() == Some(&element.label));
    labelled.clone().rfind(|element| problem.message.contains(&element.text)).or(labelled.next_back())
}

/// `a`, `a or b`, `a, b, or c`.
fn list(items: &[&str], comma: &str, conjunction: &str) -> String {
    match items {
        [first, last] if !first.contains(',') => [first, " ", conjunction, " ", last].concat(),
        [rest @ .., last] if !rest.is_empty() => [&rest.join(comma), comma, conjunction, " ", last].concat(),
        _ => items.concat(),
    }
}

//! A small network that answers first. The pack's own network reads only the texts that it is unsure of.

use super::{Tagger, Tagging};
use crate::{Options, Pack, Result, engine};

/// The section with the draft's graph. It reads the same embeddings as the pack's own.
pub const SECTION: &str = "model.draft";

/// The draft is seldom sure of a text of more words, so it does not try.
pub(super) const LONGEST: usize = 20;
/// The probability of its spans, and its class's lead in log-odds, from which the draft's answer stands.
const SURE: f32 = 0.95;
const CLASS_LEAD: f32 = 2.5;

/// `None` for a pack without one.
pub(super) fn open(pack: &Pack, options: &Options) -> Result<Option<Tagger>> {
    let Some(graph) = pack.get(SECTION) else { return Ok(None) };
    let mut own = pack.clone();
    own.sections.retain(|(name, _)| name != engine::MODEL);
    own.sections.push((engine::MODEL.to_owned(), graph));
    Tagger::open(&own, engine::load(&own, options)?.model).map(Some)
}

pub(super) fn is_sure(tagging: &Tagging, hint: Option<usize>) -> bool {
    tagging.confidence >= SURE && (hint.is_some() || tagging.class_lead >= CLASS_LEAD)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{region::Scanned, text::Words};

    #[test]
    fn each_text_gets_the_drafts_answer_if_that_is_sure_and_else_the_larger_networks() {
        let (pack, options) = (Pack::named("world").unwrap(), Options::default());
        let larger = || Tagger::open(&pack, engine::load(&pack, &options).unwrap().model).unwrap();
        let long = "742 Maple Street, Springfield, IL 62704. ".repeat(4);
        let texts = ["742 Maple Street, Springfield, IL 62704", "upper mill lower green 7 b", &long, ""];
        let texts = texts.map(|text| Scanned::new(Words::split(text), None));
        let tag = |tagger: Tagger| tagger.tag(&texts.each_ref(), None).unwrap();
        let (drafted, careful) = (tag(open(&pack, &options).unwrap().unwrap()), tag(larger()));
        assert!(is_sure(&drafted[0], None) && !is_sure(&drafted[1], None));
        let expected = [&drafted[0], &careful[1], &careful[2], &careful[3]];
        assert_eq!(
            format!("{:?}", tag(larger().with_draft(&pack, &options).unwrap())),
            format!("{expected:?}")
        );
    }
}

//! Sets addresses in what people write around them: sentences, contact details and signatures.

use anyhow::Result;
use rand::seq::IndexedRandom;

use super::{row::Row, vary::Varier};
use crate::corpus::Example;

/// The labels of a message's stand-ins: for an address, and for a real sentence.
const ADDRESS: &str = "address";
const PROSE: &str = "prose";
/// The language that people write around an address of any country.
const INTERNATIONAL: &str = "en";

impl Varier<'_> {
    /// A row of the grammar's `rule`, with this address first. `another` makes each further one.
    pub fn message(
        &mut self,
        rule: &str,
        row: &Row,
        mut another: impl FnMut(&mut Self) -> Result<Row>,
    ) -> Result<Example> {
        let language = self.phrases.language(&row.country, self.random);
        let language = language.filter(|_| !self.happens(self.chances.english)).unwrap_or(INTERNATIONAL);
        let frame = self.phrases.make(rule, language, &row.country, self.random)?;
        let mut message = Example { origin: Some(row.fold), ..Example::default() };
        let mut end = 0;
        for span in &frame.spans {
            message.text.push_str(&frame.text[end..span.bytes.start]);
            end = span.bytes.end;
            let filling = match span.label.as_str() {
                ADDRESS if message.class.is_none() => row.to_example(),
                ADDRESS => another(self)?.to_example(),
                PROSE => self.tables.prose.choose(self.random).cloned().unwrap_or_default(),
                label => Example::labelled(label, &frame.text[span.bytes.clone()]),
            };
            message.append(&filling);
            // The first address gives the message its country.
            message.class = message.class.or(filling.class);
        }
        message.text.push_str(&frame.text[end..]);
        Ok(message)
    }
}

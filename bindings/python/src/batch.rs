//! Parses many texts in rounds. Python's other threads run during a round, and Ctrl-C is seen after it.

use alamat::{Address, Hints, Parser};
use pyo3::{prelude::*, types::PyIterator};

use crate::failure::{Outcome, catch};

/// The texts of one thread in one round: some tens of milliseconds of work.
const THREAD_TEXTS: usize = 2048;

pub struct Batch<'a> {
    pub parser: &'a Parser,
    hints: Hints,
}

impl<'a> Batch<'a> {
    /// Fails if the hints would fail every text.
    pub fn new(parser: &'a Parser, hints: Hints) -> Outcome<Self> {
        catch(|| parser.parse_with("", &hints))?;
        Ok(Self { parser, hints })
    }

    pub fn round_size(&self) -> usize {
        THREAD_TEXTS.saturating_mul(self.parser.info().threads)
    }

    /// The items of the next round, or `None` after the last.
    pub fn next_round<'py>(
        &self,
        items: &mut Bound<'py, PyIterator>,
    ) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        items.py().check_signals()?;
        let round: Vec<_> = items.take(self.round_size()).collect::<PyResult<_>>()?;
        Ok(Some(round).filter(|round| !round.is_empty()))
    }

    /// Gives each text its own outcome. One that could not be read keeps its failure.
    pub fn parse(&self, texts: &[Outcome<&str>]) -> impl Iterator<Item = Outcome<Address>> {
        let readable: Vec<&str> = texts.iter().flatten().copied().collect();
        let together = catch(|| Ok(self.parser.parse_batch_with(&readable, &self.hints)));
        let mut results = together.unwrap_or_default().into_iter();
        texts.iter().map(move |text| {
            let text = text.clone()?;
            match results.next() {
                Some(result) => Ok(result?),
                // A panic left no results. Alone, only the text that caused it fails.
                None => catch(|| self.parser.parse_with(text, &self.hints)),
            }
        })
    }
}

//! Keeps a forked child out of an engine that it would wait for forever.
//!
//! A child has only the thread that forked. If another was inside the engine, the locks that it held
//! are never released. So calls are counted, and a child that inherits a count gets errors instead.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::{Graph, Input};
use crate::{Error, Result};

/// Counts the threads that are inside one engine.
pub struct Gate {
    /// The id of their process in the high half, and their number in the low half.
    state: AtomicU64,
    /// What a child is told.
    refusal: &'static str,
}

/// One thread's stay inside.
pub struct Pass(&'static Gate);

impl Gate {
    pub const fn new(refusal: &'static str) -> Self {
        Self { state: AtomicU64::new(0), refusal }
    }

    pub fn enter(&'static self) -> Result<Pass> {
        self.enter_as(std::process::id())
    }

    fn enter_as(&'static self, process: u32) -> Result<Pass> {
        let entered = self.state.fetch_update(SeqCst, SeqCst, |state| {
            let (owner, inside) = ((state >> 32) as u32, state as u32);
            (owner == process || inside == 0).then_some(u64::from(process) << 32 | u64::from(inside + 1))
        });
        entered.map(|_| Pass(self)).map_err(|_| Error::Unavailable(self.refusal.into()))
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        self.0.state.fetch_sub(1, SeqCst);
    }
}

/// A graph that is only ever run, and dropped, inside its engine's gate.
pub struct Gated {
    gate: &'static Gate,
    graph: Option<Box<dyn Graph>>,
}

impl Gated {
    pub fn new(gate: &'static Gate, graph: Box<dyn Graph>) -> Self {
        Self { gate, graph: Some(graph) }
    }
}

impl Graph for Gated {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        let _pass = self.gate.enter()?;
        self.graph.as_ref().map_or(Ok(()), |graph| graph.run(inputs, outputs))
    }
}

impl Drop for Gated {
    fn drop(&mut self) {
        match self.gate.enter() {
            Ok(_pass) => drop(self.graph.take()),
            Err(_) => std::mem::forget(self.graph.take()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_is_refused_only_if_its_parent_had_a_thread_inside() {
        static GATE: Gate = Gate::new("forked");
        let (parent, child) = (10, 11);
        let passes = [GATE.enter_as(parent).unwrap(), GATE.enter_as(parent).unwrap()];
        assert!(matches!(GATE.enter_as(child), Err(Error::Unavailable(refusal)) if refusal == "forked"));
        drop(passes);
        assert!(GATE.enter_as(child).is_ok());
    }
}

//! Sends large batches to an accelerator, and all else to the CPU.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::{
    Result,
    engine::{Input, Model},
};

/// Below this many words, handing the work over costs more than doing it.
const WORDS_THAT_PAY: usize = 256;

pub struct Batches<Cpu, Accelerator> {
    cpu: Cpu,
    accelerator: Accelerator,
    /// After one failure, the CPU does everything.
    has_failed: AtomicBool,
}

impl<Cpu, Accelerator> Batches<Cpu, Accelerator> {
    pub fn new(cpu: Cpu, accelerator: Accelerator) -> Self {
        Self { cpu, accelerator, has_failed: AtomicBool::new(false) }
    }
}

impl<Cpu: Model, Accelerator: Model> Model for Batches<Cpu, Accelerator> {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        let pays =
            matches!(inputs[0].shape, &[texts, words, ..] if texts > 1 && texts * words >= WORDS_THAT_PAY);
        if pays && !self.has_failed.load(Relaxed) {
            match self.accelerator.run(inputs, outputs) {
                Ok(()) => return Ok(()),
                Err(_) => self.has_failed.store(true, Relaxed),
            }
        }
        self.cpu.run(inputs, outputs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, engine::Data};

    /// Answers with its own number, and fails on texts of 13 words unless it is number 0.
    struct Numbered(f32);

    impl Model for Numbered {
        fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
            outputs[0] = vec![self.0];
            if self.0 > 0.0 && inputs[0].shape[1] == 13 { Err(Error::engine("driver lost")) } else { Ok(()) }
        }
    }

    #[test]
    fn only_large_batches_go_to_the_accelerator_until_it_fails() {
        let model = Batches::new(Numbered(0.0), Numbered(1.0));
        let runners = [[1, 8], [1, 300], [4, 8], [64, 8], [40, 13], [64, 8]].map(|shape| {
            let mut outputs = [Vec::new()];
            model
                .run(&[Input { name: "vectors", shape: &shape, data: Data::Floats(&[]) }], &mut outputs)
                .unwrap();
            outputs[0][0]
        });
        assert_eq!(runners, [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    }
}

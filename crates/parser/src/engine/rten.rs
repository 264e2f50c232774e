//! The built-in engine for every graph but the compact network: `rten`.

use std::sync::{Arc, Once};

use rten::{RunOptions, ThreadPool, ValueOrView};
use rten_tensor::{Tensor, TensorView};

use super::{
    Data, Graph, Input, MODEL, Model, Runtime,
    fork::{Gate, Gated},
    workers::Workers,
};
use crate::{Engine, Error, Pack, Provider, Result};

const VERSION: &str = "rten 0.24";

static GATE: Gate = Gate::new(
    "this process was forked after the built-in engine had started threads for a pack that is not compact: \
     open the first such pack after the fork",
);

struct Rten {
    graph: rten::Model,
    /// rten computes only inside a pool, and its default one would spread each call over every core.
    threads: Workers<Arc<ThreadPool>>,
}

pub fn load(pack: &Pack, reason: String) -> Result<Runtime> {
    let pass = GATE.enter()?;
    // Loading starts threads that never end, so the engine is never empty again.
    static STARTED: Once = Once::new();
    STARTED.call_once(|| std::mem::forget(pass));
    let graph = rten::Model::load(pack.section(MODEL)?.to_vec()).map_err(Error::engine)?;
    let graph = Box::new(Rten { graph, threads: Workers::per_core() });
    Ok(Runtime {
        model: Model::Graph(Box::new(Gated::new(&GATE, graph))),
        engine: Engine::Builtin,
        version: VERSION.into(),
        provider: Provider::Cpu,
        reason,
    })
}

impl Graph for Rten {
    fn run(&self, inputs: &[Input], outputs: &mut [Vec<f32>]) -> Result<()> {
        let mut values = Vec::with_capacity(inputs.len());
        for input in inputs {
            let value: ValueOrView = match input.data {
                Data::Floats(data) => TensorView::from_data(input.shape, data).into(),
                // rten narrows every 64-bit tensor of a graph.
                Data::Integers(data) => {
                    let data: Vec<i32> = data.iter().map(|&value| value as i32).collect();
                    Tensor::from_data(input.shape, data).into()
                }
            };
            values.push((self.graph.node_id(input.name).map_err(Error::engine)?, value));
        }
        let wanted = self.graph.output_ids().get(..outputs.len());
        let wanted = wanted.ok_or_else(|| Error::damaged("the graph lacks an output"))?;
        let results = self.threads.with(
            || Ok(Arc::new(ThreadPool::with_num_threads(1))),
            |thread| {
                let options = RunOptions::default().with_thread_pool(Some(thread.clone()));
                self.graph.run(values, wanted, Some(options)).map_err(Error::engine)
            },
        )?;
        for (output, result) in outputs.iter_mut().zip(results) {
            *output = Tensor::<f32>::try_from(result).map_err(Error::engine)?.into_data();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_the_locked_one() {
        let locked = VERSION.replace("rten ", "name = \"rten\"\nversion = \"") + ".";
        assert!(include_str!("../../../../Cargo.lock").contains(&locked));
    }
}

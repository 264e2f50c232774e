//! The engine that needs no library: `rten`.

use std::sync::Arc;

use rten::{LoadErrorKind, ModelOptions, OpRegistry, RunOptions, ThreadPool, ValueOrView};
use rten_tensor::{Tensor, TensorView};

use super::{Data, Input, MODEL, Model, Runtime, workers::Workers};
use crate::{Engine, Error, Pack, Provider, Result};

const VERSION: &str = "rten 0.24";

struct Builtin {
    graph: rten::Model,
    /// rten computes only inside a pool, and its default one would spread each call over every core.
    threads: Workers<Arc<ThreadPool>>,
}

pub fn load(pack: &Pack, reason: String) -> Result<Runtime> {
    let graph = ModelOptions::with_ops(operators()).load(pack.section(MODEL)?.to_vec());
    let graph = graph.map_err(|cause| match cause.kind() {
        LoadErrorKind::OperatorInvalid if !cfg!(feature = "transformers") => Error::Unavailable(format!(
            "the built-in engine runs only compact packs without the `transformers` feature: {cause}"
        )),
        _ => Error::engine(cause),
    })?;
    Ok(Runtime {
        model: Box::new(Builtin { graph, threads: Workers::per_core() }),
        engine: Engine::Builtin,
        version: VERSION.into(),
        provider: Provider::Cpu,
        reason,
    })
}

/// A small build links only what the compact tagger uses.
#[cfg(any(test, not(feature = "transformers")))]
fn compact_operators() -> OpRegistry {
    rten::op_registry! {
        Add, Concat, Conv, DequantizeLinear, MatMul, QuantizeLinear, ReduceMax, ReduceMean, Relu, Reshape,
        Squeeze, Transpose, Unsqueeze
    }
}

fn operators() -> OpRegistry {
    #[cfg(feature = "transformers")]
    return OpRegistry::with_all_ops();
    #[cfg(not(feature = "transformers"))]
    compact_operators()
}

impl Model for Builtin {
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

    #[test]
    fn a_small_build_has_the_operators_of_the_shipped_packs() {
        for path in ["../../models/id.alamat", "../../models/id-open.alamat", "../../models/world.alamat"] {
            let graph = Pack::open(path).unwrap().section(MODEL).unwrap().to_vec();
            ModelOptions::with_ops(compact_operators()).load(graph).unwrap();
        }
    }
}

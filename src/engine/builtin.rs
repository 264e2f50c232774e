//! The engine that needs no library: `rten`.

use rten::{Model as Graph, ValueOrView};
use rten_tensor::{Tensor, TensorView};

use super::{Data, Input, Model, Runtime};
use crate::{Engine, Error, Provider, Result};

struct Builtin(Graph);

pub fn load(graph: &[u8]) -> Result<Runtime> {
    Ok(Runtime {
        model: Box::new(Builtin(Graph::load(graph.to_vec()).map_err(Error::engine)?)),
        engine: Engine::Builtin,
        version: "rten".into(),
        provider: Provider::Cpu,
        reason: String::new(),
    })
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
            values.push((self.0.node_id(input.name).map_err(Error::engine)?, value));
        }
        let wanted = self.0.output_ids().get(..outputs.len());
        let wanted = wanted.ok_or_else(|| Error::damaged("the graph lacks an output"))?;
        let results = self.0.run(values, wanted, None).map_err(Error::engine)?;
        for (output, result) in outputs.iter_mut().zip(results) {
            *output = Tensor::<f32>::try_from(result).map_err(Error::engine)?.into_data();
        }
        Ok(())
    }
}

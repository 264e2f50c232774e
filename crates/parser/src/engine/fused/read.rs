//! Recognises the compact network in its quantized ONNX graph, walking back from the outputs.
//!
//! `training/alamat_training/networks/compact.py` writes the graph. Anything else gives `None`.

use prost::Message;

use super::{
    Fused, RUN,
    dot::LARGEST_WEIGHT,
    layers::{Convolution, Head, Residual, channels},
    matrix::{Matrix, vectors_for},
    onnx::{Graph, Model, Node, Tensor},
};
use crate::simd::{Instructions, LANES};

/// A value that the graph rounds to a byte: `Dequantize(Quantize(node))`.
#[derive(Clone, Copy)]
struct Activation<'a> {
    name: &'a str,
    node: &'a Node,
    step: f32,
    zero: u8,
}

pub fn network(bytes: &[u8], instructions: Instructions) -> Option<Fused> {
    let graph = Model::decode(bytes).ok()?.graph?;
    let (product, bias) = graph.linear(&graph.outputs.first()?.name)?;
    let words = graph.activation(product.input(0)?)?;
    let (weights, [width, _]) = graph.head_weights(product, bias.len())?;
    let tags = Head::new(width, words.step, &bias, &|output, input| weights[input * bias.len() + output]);
    let classes = match graph.outputs.get(1) {
        Some(output) => Some(graph.class_head(&output.name, words, width)?),
        None => None,
    };

    let mut current = graph.before_reshaping(words)?;
    let mut layers = Vec::new();
    while current.node.operator == "Add" && layers.len() < graph.nodes.len() {
        let input = graph.activation(current.node.input(0)?)?;
        layers.push(graph.residual(input, current, width)?);
        current = input;
    }
    layers.reverse();

    let input = graph.activation(current.node.input(0)?)?;
    let (first, inputs) = graph.convolution(input, current, width)?;
    let is_vectors = is_transpose(input.node, [0, 3, 1, 2])
        && graph.node("Unsqueeze", input.node.input(0)?)?.input(0)? == "vectors";
    (is_vectors && inputs % RUN == 0).then_some(Fused {
        instructions,
        inputs,
        input_step: input.step,
        input_zero: input.zero.into(),
        first,
        layers,
        tags,
        classes,
    })
}

fn is_transpose(node: &Node, order: [i64; 4]) -> bool {
    node.operator == "Transpose" && node.attribute("perm") == order
}

/// Stops the reading unless the condition holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Graph {
    fn producer(&self, name: &str) -> Option<&Node> {
        self.nodes.iter().find(|node| node.outputs == [name])
    }

    fn node(&self, operator: &str, output: &str) -> Option<&Node> {
        self.producer(output).filter(|node| node.operator == operator)
    }

    /// A node's input that is a constant.
    fn constant(&self, node: &Node, index: usize) -> Option<&Tensor> {
        let name = node.input(index)?;
        self.initializers.iter().find(|tensor| tensor.name == name)
    }

    fn activation<'a>(&'a self, name: &'a str) -> Option<Activation<'a>> {
        let dequantize = self.node("DequantizeLinear", name)?;
        let quantize = self.node("QuantizeLinear", dequantize.input(0)?)?;
        require(quantize.inputs.get(1..) == dequantize.inputs.get(1..))?;
        let zero = self.constant(quantize, 2).filter(|zero| zero.kind == Tensor::UINT8)?;
        let (&[step], &[zero]) = (&self.constant(quantize, 1)?.floats()?[..], &zero.integers()?[..]) else {
            return None;
        };
        require(step > 0.0)?;
        Some(Activation { name, node: self.producer(quantize.input(0)?)?, step, zero: zero.try_into().ok()? })
    }

    /// The last layer's result, which the graph turns from an image back into rows of words.
    fn before_reshaping<'a>(&'a self, words: Activation<'a>) -> Option<Activation<'a>> {
        let transposed = self.activation(words.node.input(0)?)?;
        let last = self.activation(transposed.node.input(0)?)?;
        require(words.node.operator == "Squeeze" && is_transpose(transposed.node, [0, 2, 3, 1]))?;
        require([words, transposed, last].iter().all(|other| other.step == words.step && other.zero == 0))?;
        Some(last)
    }

    /// `sum = input + convolution(input)`, or for the context layer `input + convolution(max(input))`.
    fn residual(&self, input: Activation, sum: Activation, width: usize) -> Option<Residual> {
        let branch = self.activation(sum.node.input(1)?)?;
        let read = self.activation(branch.node.input(0)?)?;
        let is_context = read.name != input.name;
        if is_context {
            require(read.node.operator == "ReduceMax" && read.node.attribute("axes") == [3])?;
            require(read.node.input(0)? == input.name)?;
        }
        let (convolution, inputs) = self.convolution(read, branch, width)?;
        require(inputs == width && [input, read, sum].iter().all(|activation| activation.zero == 0))?;
        Some(Residual {
            convolution,
            pooling: is_context.then_some(input.step / read.step),
            input_step: input.step / sum.step,
            branch_step: branch.step / sum.step,
        })
    }

    /// With its number of inputs. The graph has no ReLU: rounding to a byte whose zero is 0 does that.
    fn convolution(
        &self,
        input: Activation,
        output: Activation,
        width: usize,
    ) -> Option<(Convolution, usize)> {
        let node = output.node;
        require(node.operator == "Conv" && output.zero == 0)?;
        let (tensor, weight_steps) = self.per_channel(node.input(1)?, width)?;
        let [outputs, inputs, 1, taps @ (1 | 3)] = tensor.shape()? else { return None };
        let weights = tensor.integers()?;
        require(outputs == width)?;
        require(weights.iter().all(|weight| (-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(weight)))?;
        let (bias, bias_steps) = self.per_channel(node.input(2)?, width)?;
        let bias = bias.integers().filter(|bias| bias.len() == width)?;

        let &[1, dilation @ (1..)] = node.attribute("dilations") else { return None };
        let reach = if taps == 3 { dilation } else { 0 };
        require(node.attribute("pads") == [0, reach, 0, reach] && node.attribute("strides") == [1, 1])?;

        let sum_steps: Vec<f32> = weight_steps.iter().map(|step| input.step * step).collect();
        let in_sum_steps = |at: usize| f64::from(bias[at]) * f64::from(bias_steps[at] / sum_steps[at]);
        let bias: Vec<i32> = (0..width).map(|at| in_sum_steps(at).round() as i32).collect();
        let tap = |tap: usize, bias: &[i32]| {
            Matrix::new(bias, inputs, input.zero, |output, input| {
                weights[(output * inputs + input) * taps + tap] as i8
            })
        };
        let convolution = Convolution {
            centre: tap(taps / 2, &bias),
            sides: (taps == 3).then(|| [0, 2].map(|side| tap(side, &vec![0; width]))),
            dilation: dilation.try_into().ok()?,
            scales: channels(width, |at| sum_steps[at] / output.step),
        };
        Some((convolution, inputs))
    }

    /// A constant of integers, and the size of their steps for each output channel.
    fn per_channel(&self, name: &str, width: usize) -> Option<(&Tensor, Vec<f32>)> {
        let node = self.node("DequantizeLinear", name)?;
        let steps = self.constant(node, 1)?.floats()?;
        require(node.attribute("axis") == [0] && steps.len() == width)?;
        if node.input(2).is_some() {
            require(self.constant(node, 2)?.integers()?.iter().all(|&zero| zero == 0))?;
        }
        Some((self.constant(node, 0)?, steps))
    }

    /// The product and the bias of `output = MatMul(..) + bias`.
    fn linear(&self, output: &str) -> Option<(&Node, Vec<f32>)> {
        let sum = self.node("Add", output)?;
        Some((self.node("MatMul", sum.input(0)?)?, self.constant(sum, 1)?.floats()?))
    }

    /// A row for each input.
    fn head_weights(&self, product: &Node, outputs: usize) -> Option<(Vec<f32>, [usize; 2])> {
        let tensor = self.constant(product, 1)?;
        Some((tensor.floats()?, tensor.shape().filter(|shape| shape[1] == outputs)?))
    }

    /// It reads the words' maxima and then their means, which the pass pads each to whole vectors.
    fn class_head(&self, output: &str, words: Activation, width: usize) -> Option<Head> {
        let (product, bias) = self.linear(output)?;
        let pools = self.node("Concat", product.input(0)?)?;
        for (index, operator) in ["ReduceMax", "ReduceMean"].into_iter().enumerate() {
            let pool = self.node(operator, pools.input(index)?)?;
            require(pool.input(0)? == words.name && pool.attribute("axes") == [1])?;
        }
        let (weights, [inputs, outputs]) = self.head_weights(product, bias.len())?;
        require(inputs == 2 * width)?;
        let padded = vectors_for(width) * LANES;
        Some(Head::new(2 * padded, words.step, &bias, &|output, input| {
            let (pool, channel) = (input / padded, input % padded);
            if channel < width { weights[(pool * width + channel) * outputs + output] } else { 0.0 }
        }))
    }
}

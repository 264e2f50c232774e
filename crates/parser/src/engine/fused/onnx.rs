//! The few fields of `onnx.proto` that hold a compact network.

use prost::Message;

#[derive(Message)]
pub struct Model {
    #[prost(message, optional, tag = "7")]
    pub graph: Option<Graph>,
}

#[derive(Message)]
pub struct Graph {
    #[prost(message, repeated, tag = "1")]
    pub nodes: Vec<Node>,
    #[prost(message, repeated, tag = "5")]
    pub initializers: Vec<Tensor>,
    #[prost(message, repeated, tag = "12")]
    pub outputs: Vec<Output>,
}

#[derive(Message)]
pub struct Output {
    #[prost(string, tag = "1")]
    pub name: String,
}

#[derive(Message)]
pub struct Node {
    #[prost(string, repeated, tag = "1")]
    pub inputs: Vec<String>,
    #[prost(string, repeated, tag = "2")]
    pub outputs: Vec<String>,
    #[prost(string, tag = "4")]
    pub operator: String,
    #[prost(message, repeated, tag = "5")]
    attributes: Vec<Attribute>,
}

#[derive(Message)]
struct Attribute {
    #[prost(string, tag = "1")]
    name: String,
    #[prost(int64, optional, tag = "3")]
    integer: Option<i64>,
    #[prost(int64, repeated, tag = "8")]
    integers: Vec<i64>,
}

impl Node {
    pub fn input(&self, index: usize) -> Option<&str> {
        self.inputs.get(index).map(String::as_str)
    }

    /// An attribute's integers: none if the node lacks it.
    pub fn attribute(&self, name: &str) -> &[i64] {
        match self.attributes.iter().find(|attribute| attribute.name == name) {
            Some(attribute) if attribute.integer.is_some() => attribute.integer.as_slice(),
            Some(attribute) => &attribute.integers,
            None => &[],
        }
    }
}

/// Its numbers are either `raw`, or in the list of their type.
#[derive(Message)]
pub struct Tensor {
    #[prost(int64, repeated, tag = "1")]
    dimensions: Vec<i64>,
    #[prost(int32, tag = "2")]
    pub kind: i32,
    #[prost(float, repeated, tag = "4")]
    listed_floats: Vec<f32>,
    #[prost(int32, repeated, tag = "5")]
    listed_integers: Vec<i32>,
    #[prost(string, tag = "8")]
    pub name: String,
    #[prost(bytes = "vec", tag = "9")]
    raw: Vec<u8>,
}

impl Tensor {
    const FLOAT: i32 = 1;
    pub const UINT8: i32 = 2;
    const INT8: i32 = 3;
    const INT32: i32 = 6;

    /// The dimensions, if there are `N` and none is empty.
    pub fn shape<const N: usize>(&self) -> Option<[usize; N]> {
        let sizes = self.dimensions.iter().map(|&size| usize::try_from(size).ok().filter(|&size| size > 0));
        sizes.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// Its numbers, if they are finite floats.
    pub fn floats(&self) -> Option<Vec<f32>> {
        let mut floats = self.listed_floats.clone();
        floats.extend(self.raw.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
        let is_sound = self.kind == Self::FLOAT && floats.iter().all(|float| float.is_finite());
        (is_sound && self.has_length(floats.len())).then_some(floats)
    }

    pub fn integers(&self) -> Option<Vec<i32>> {
        let mut integers = self.listed_integers.clone();
        match self.kind {
            Self::UINT8 => integers.extend(self.raw.iter().map(|&byte| i32::from(byte))),
            Self::INT8 => integers.extend(self.raw.iter().map(|&byte| i32::from(byte.cast_signed()))),
            Self::INT32 => {
                integers.extend(self.raw.as_chunks().0.iter().map(|bytes| i32::from_le_bytes(*bytes)))
            }
            _ => return None,
        }
        self.has_length(integers.len()).then_some(integers)
    }

    fn has_length(&self, length: usize) -> bool {
        self.dimensions.iter().try_fold(1_i64, |count, &size| count.checked_mul(size)) == Some(length as i64)
    }
}

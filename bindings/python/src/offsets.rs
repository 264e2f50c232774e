//! Rust's offsets count bytes, and Python's count code points.

use crate::{
    failure::{Failure, Outcome},
    types::{Address, spans},
};

pub fn to_code_points(mut address: alamat::Address) -> Address {
    if !address.text.is_ascii() {
        let boundaries = boundaries(&address.text);
        for offset in spans(&mut address).flatten() {
            *offset = boundaries.partition_point(|boundary| boundary < offset);
        }
    }
    Address(address)
}

/// An address from `from_dict` can have any offsets.
pub fn to_bytes(address: &Address) -> Outcome<alamat::Address> {
    let mut address = address.0.clone();
    let boundaries = boundaries(&address.text);
    for [start, end] in spans(&mut address) {
        if start > end || *end >= boundaries.len() {
            return Err(Failure::invalid(format!(
                "the offsets {start} to {end} do not lie in the address's text"
            )));
        }
        (*start, *end) = (boundaries[*start], boundaries[*end]);
    }
    Ok(address)
}

/// The byte at which each code point starts, and the text's end.
fn boundaries(text: &str) -> Vec<usize> {
    let mut boundaries = Vec::with_capacity(text.len() + 1);
    boundaries.extend(text.char_indices().map(|(byte, _)| byte));
    boundaries.push(text.len());
    boundaries
}

//! The three ways to write a number in a name: `Ilir Timur 2`, `II` and `Dua`.

use std::collections::{BTreeMap, HashMap};

use alamat_parser::region::roman;

/// The highest numeral that is looked for in a name.
const HIGHEST: u32 = 50;

/// Each number in digits, in Roman numerals and in words, all without spaces.
pub struct Numerals {
    forms: Vec<[String; 3]>,
    numbers: HashMap<String, usize>,
}

impl Numerals {
    pub fn new(words: &BTreeMap<String, u32>) -> Self {
        let word =
            |number| words.iter().find(|(_, value)| **value == number).map(|(word, _)| word.replace(' ', ""));
        let spoken = |number| word(number).or_else(|| Some(word(number / 10 * 10)? + &word(number % 10)?));
        let forms =
            (1..=HIGHEST).map(|n| [n.to_string(), roman(n), spoken(n).unwrap_or_else(|| n.to_string())]);
        let forms: Vec<_> = forms.collect();
        let numbers = forms.iter().enumerate().flat_map(|(at, forms)| forms.clone().map(|form| (form, at)));
        Self { numbers: numbers.collect(), forms }
    }

    /// A folded name, and the same with its numerals in each style.
    pub fn spellings(&self, name: &str) -> Vec<String> {
        let words: Vec<&str> = name.split(' ').collect();
        let restyle = |style: usize| {
            let (mut rest, mut restyled) = (&words[..], Vec::new());
            while let Some(&first) = rest.first() {
                let number = |count: usize| {
                    let forms = &self.forms[*self.numbers.get(&rest.get(..count)?.concat())?];
                    // Only a number in words may take several: `I II` is two numbers.
                    (count == 1 || forms[2].starts_with(first)).then_some((count, &*forms[style]))
                };
                let (count, word) = (1..=3).rev().find_map(number).unwrap_or((1, first));
                restyled.push(word);
                rest = &rest[count..];
            }
            (restyled.len() > 1).then(|| restyled.join(" ")).filter(|restyled| restyled != name)
        };
        (0..3).filter_map(restyle).chain([name.to_owned()]).collect()
    }
}

//! Lays out generated text.

/// The width of a comment's words, which leaves room for its marks and indentation.
const COMMENT_WIDTH: usize = 96;

/// The text of each item, one after another.
pub fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    join(items, "", text)
}

pub fn join<T>(items: impl IntoIterator<Item = T>, separator: &str, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect::<Vec<_>>().join(separator)
}

/// A doc comment of C++ or Swift.
pub fn slashes(indent: &str, docs: &str) -> String {
    each(wrap(docs), |line| format!("{indent}/// {line}\n"))
}

/// A doc comment of Kotlin.
pub fn stars(indent: &str, docs: &str) -> String {
    match wrap(docs).as_slice() {
        [line] => format!("{indent}/** {line} */\n"),
        lines => format!("{indent}/**\n{}{indent} */\n", each(lines, |line| format!("{indent} * {line}\n"))),
    }
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

//! JSON objects, one a line or in one array.

use std::{collections::VecDeque, io::BufRead, path::Path};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Dialect, Lines, Row, SAMPLE_ROWS, key, located, row::holds_nothing};

type Object = Map<String, Value>;

/// The objects of a file, each with its line. The first bad one is an error.
pub fn objects<T: DeserializeOwned>(
    path: &Path,
    dialect: &Dialect,
) -> Result<impl Iterator<Item = Result<(usize, T)>> + use<T>> {
    let mut objects = Objects::new(Lines::open(path, dialect)?)?;
    Ok(std::iter::from_fn(move || {
        let typed = |item: Item, file: &str| {
            let value =
                item.object.map(Value::Object).map_err(|(_, cause)| located(file, item.line, cause))?;
            Ok((item.line, T::deserialize(value).map_err(|cause| located(file, item.line, cause))?))
        };
        Some(objects.read().transpose()?.and_then(|item| typed(item, &objects.lines.name)))
    }))
}

pub fn is_object(line: &str) -> bool {
    serde_json::from_str::<Object>(line).is_ok()
}

struct Item {
    /// In an array, the object's place.
    line: usize,
    /// Or else the line's text and what is wrong with it.
    object: Result<Object, (String, String)>,
}

pub struct Objects {
    lines: Lines,
    /// How many objects have been read, if the file is one array.
    array: Option<usize>,
}

impl Objects {
    pub fn new(mut lines: Lines) -> Result<Self> {
        let is_array = lines.ahead.is_empty() && {
            let start = lines.reader.fill_buf().context(lines.name.clone())?.trim_ascii_start();
            let rest = start.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
            matches!(rest, Some([] | [b'{' | b']', ..]))
        };
        Ok(Self { lines, array: is_array.then_some(0) })
    }

    fn read(&mut self) -> Result<Option<Item>> {
        if let Some(count) = &mut self.array {
            *count += 1;
            let line = *count;
            let object = self.element().with_context(|| format!("{}, object {line}", self.lines.name))?;
            return Ok(object.map(|object| Item { line, object: Ok(object) }));
        }
        let filled = self.lines.find(|line| !line.as_ref().is_ok_and(|line| holds_nothing(&line.text)));
        Ok(filled.transpose()?.map(|line| {
            let object = match line.fault {
                Some(fault) => Err(fault.to_owned()),
                None => serde_json::from_str(&line.text).map_err(|cause| {
                    format!("not a JSON object: {}", cause.to_string().replace(" line 1 column", " column"))
                }),
            };
            Item { line: line.number, object: object.map_err(|cause| (line.text, cause)) }
        }))
    }

    /// The array's next object, read without holding the others.
    fn element(&mut self) -> Result<Option<Object>> {
        let reader = &mut self.lines.reader;
        while let Some(&byte) = reader.fill_buf()?.first() {
            if !byte.is_ascii_whitespace() && !b"[,]".contains(&byte) {
                return Ok(Some(Object::deserialize(&mut serde_json::Deserializer::from_reader(reader))?));
            }
            reader.consume(1);
        }
        Ok(None)
    }
}

/// Objects as the rows of a table, whose columns are the keys of the first ones.
pub struct Rows {
    objects: Objects,
    ahead: VecDeque<Item>,
    header: Vec<String>,
}

impl Rows {
    pub fn open(mut objects: Objects) -> Result<(Vec<String>, Self)> {
        let (mut header, mut ahead) = (Vec::<String>::new(), VecDeque::new());
        while ahead.len() < SAMPLE_ROWS
            && (header.is_empty() || !objects.lines.would_wait())
            && let Some(item) = objects.read()?
        {
            let known: Vec<String> = header.iter().map(|name| key(name)).collect();
            header.extend(
                item.object.iter().flat_map(Map::keys).filter(|name| !known.contains(&key(name))).cloned(),
            );
            ahead.push_back(item);
        }
        if let (true, Some(Item { line, object: Err((_, cause)) })) = (header.is_empty(), ahead.front()) {
            return Err(located(&objects.lines.name, *line, cause));
        }
        Ok((header.clone(), Self { objects, ahead, header }))
    }

    pub fn would_wait(&self) -> bool {
        self.ahead.is_empty() && self.objects.lines.would_wait()
    }

    pub fn read(&mut self) -> Result<Option<Row>> {
        let item = self.ahead.pop_front().map(Ok).or_else(|| self.objects.read().transpose());
        Ok(item.transpose()?.map(|item| self.row(item)))
    }

    fn row(&self, item: Item) -> Row {
        let mut row = Row::new(item.line, 0);
        match item.object {
            Ok(object) => self.header.iter().for_each(|name| {
                let alike =
                    || object.iter().find(|(other, _)| key(other) == key(name)).map(|(_, value)| value);
                match object.get(name).or_else(alike) {
                    None => row.skip(),
                    Some(Value::Null) => row.push(""),
                    Some(Value::String(text)) => row.push(text),
                    Some(other) => row.push(&other.to_string()),
                }
            }),
            Err((text, cause)) => {
                row.push(&text);
                row.fault = Some(cause);
            }
        }
        row
    }
}

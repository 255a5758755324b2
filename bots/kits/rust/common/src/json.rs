//! Just enough JSON to talk to the referee, so that the bot builds without a crate.
#![allow(dead_code)] // The readers are here for your bot to use.

use std::collections::HashMap;
use std::iter::Peekable;
use std::ops::Index;
use std::str::Chars;

/// A missing field, like null, reads as zero, false or empty.
#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(HashMap<String, Json>),
}

impl Json {
    pub fn parse(source: &str) -> Json {
        read(&mut source.chars().peekable())
    }

    pub fn number(&self) -> f64 {
        match self {
            Json::Number(number) => *number,
            _ => 0.0,
        }
    }

    pub fn integer(&self) -> i32 {
        self.number() as i32
    }

    /// A number that can index a list, such as a seat.
    pub fn position(&self) -> usize {
        self.number() as usize
    }

    pub fn truth(&self) -> bool {
        matches!(self, Json::Bool(true))
    }

    pub fn text(&self) -> String {
        match self {
            Json::Text(text) => text.clone(),
            _ => String::new(),
        }
    }

    /// Converts each item of a list.
    pub fn map<T, All: FromIterator<T>>(&self, convert: impl Fn(&Json) -> T) -> All {
        match self {
            Json::List(items) => items.iter().map(convert).collect(),
            _ => All::from_iter([]),
        }
    }

    /// Converts each item of a list, and files it under the item's "id".
    pub fn by_id<T>(&self, convert: impl Fn(&Json) -> T) -> HashMap<String, T> {
        self.map(|item| (item["id"].text(), convert(item)))
    }

    /// Converts this value, unless it is null.
    pub fn maybe<T>(&self, convert: impl Fn(&Json) -> T) -> Option<T> {
        match self {
            Json::Null => None,
            _ => Some(convert(self)),
        }
    }
}

/// Writes a text as a JSON string, with its quotes.
pub fn quoted(text: &str) -> String {
    let mut written = String::from('"');
    for letter in text.chars() {
        if letter == '"' || letter == '\\' || letter < ' ' {
            written += &format!("\\u{:04x}", letter as u32);
        } else {
            written.push(letter);
        }
    }
    written + "\""
}

impl Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        match self {
            Json::Object(fields) => fields.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }
}

fn read(source: &mut Peekable<Chars>) -> Json {
    if take(source, '[') {
        let mut items = Vec::new();
        while !take(source, ']') {
            items.push(read(source));
        }
        Json::List(items)
    } else if take(source, '{') {
        let mut fields = HashMap::new();
        while !take(source, '}') {
            fields.insert(read(source).text(), read(source));
        }
        Json::Object(fields)
    } else if take(source, '"') {
        let mut text = String::new();
        // The protocol's strings need no escapes, so one is stepped over, not decoded.
        while let Some(c) = source.next().filter(|c| *c != '"') {
            text.extend(if c == '\\' { source.next() } else { Some(c) });
        }
        Json::Text(text)
    } else {
        let word = std::iter::from_fn(|| source.next_if(|c| !",]} ".contains(*c)));
        match word.collect::<String>().as_str() {
            "null" => Json::Null,
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            number => Json::Number(number.parse().expect("the referee sends JSON")),
        }
    }
}

/// The referee's JSON is valid, so commas and colons can be skipped like spaces.
fn take(source: &mut Peekable<Chars>, wanted: char) -> bool {
    while source.next_if(|c| " \t\r,:".contains(*c)).is_some() {}
    source.next_if_eq(&wanted).is_some()
}

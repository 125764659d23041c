//! A value as Godot writes it, and the scanner that reads one.

use serde_json::Value;

use crate::error::Error;
use crate::format::editors::scene::Point;
use crate::format::input::document::{MAX_DEPTH, too_deep};

#[derive(Debug, PartialEq)]
pub(super) enum Variant {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Variant>),
    Dictionary(Vec<(Variant, Variant)>),
    /// Such as `Vector2(3, 4)` or `ExtResource("1")`.
    Call(String, Vec<Variant>),
}

impl Variant {
    pub fn number(&self) -> Option<f64> {
        if let Variant::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Variant::Text(text) = self { Some(text) } else { None }
    }

    /// The items of a list or a packed array, or the parts of a vector.
    pub fn items(&self) -> &[Variant] {
        if let Variant::List(items) | Variant::Call(_, items) = self { items } else { &[] }
    }

    pub fn point(&self) -> Option<Point> {
        let [x, y] = self.items() else { return None };
        Some([x.number()?, y.number()?]).filter(|point| point.iter().all(|part| part.is_finite()))
    }

    /// The id of a resource, which Godot 3 writes as a number and Godot 4 as text.
    pub fn id(&self) -> Option<String> {
        self.text().map(String::from).or_else(|| self.number().map(|number| number.to_string()))
    }

    /// The one argument of a call of this name.
    pub fn argument_of(&self, name: &str) -> Option<&Variant> {
        match self {
            Variant::Call(own, arguments) if own == name => arguments.first(),
            _ => None,
        }
    }

    /// What a mapping can compare it with. A vector is text such as `1,0`.
    pub fn plain(&self) -> Option<Value> {
        match self {
            Variant::Bool(truth) => Some((*truth).into()),
            Variant::Number(number) => Some((*number).into()),
            Variant::Text(text) => Some(text.as_str().into()),
            Variant::Call(name, _) if name.starts_with("Vector2") => {
                self.point().map(|[x, y]| format!("{x},{y}").into())
            }
            // A typed list is written as `Array[int]([1, 2])`.
            Variant::Call(name, arguments) if name == "Array" => arguments.first()?.plain(),
            Variant::Call(name, _) if !name.ends_with("StringArray") => None,
            Variant::List(items) | Variant::Call(_, items) => items.iter().map(Variant::plain).collect(),
            Variant::Null | Variant::Dictionary(_) => None,
        }
    }
}

/// Its errors are about the start of `rest`.
pub(super) struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// The next character that is neither a space nor in a comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.starts_with(';') {
                return self.rest.chars().next();
            }
            self.take_while(|c| c != '\n');
        }
    }

    /// Passes `sign` if it is next.
    pub fn takes(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.rest = &self.rest[if is_next { sign.len_utf8() } else { 0 }..];
        is_next
    }

    pub fn expect(&mut self, sign: char) -> Result<(), Error> {
        if self.takes(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        taken
    }

    pub fn unexpected(&self, wanted: &str) -> Error {
        if self.rest.is_empty() {
            Error::new(format!("the file is cut off: expected {wanted}")).with_help("save or copy it again")
        } else if self.rest.starts_with("<<<<<<<") {
            Error::new("the file has a merge conflict").with_help("resolve it")
        } else {
            Error::new(format!("expected {wanted}")).with_help("correct it, or save the file again in Godot")
        }
    }

    /// `depth` is the number of values around it.
    pub fn value(&mut self, depth: usize) -> Result<Variant, Error> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        // These mark a name and a path.
        let _ = self.takes('&') || self.takes('@') || self.takes('^');
        if self.peek() == Some('"') {
            return self.string().map(Variant::Text);
        }
        if self.takes('[') {
            return self.items(']', depth).map(Variant::List);
        }
        if self.takes('{') {
            let mut items = self.items('}', depth)?.into_iter();
            return Ok(Variant::Dictionary(std::iter::from_fn(|| items.next().zip(items.next())).collect()));
        }
        let word = self.take_while(|c| c.is_alphanumeric() || "_+-.#".contains(c));
        if self.rest.starts_with('[') && self.takes('[') {
            self.items(']', depth)?;
        }
        Ok(match word {
            "" => return Err(self.unexpected("a value")),
            "true" | "false" => Variant::Bool(word == "true"),
            "null" | "nil" => Variant::Null,
            _ if let Ok(number) = word.parse() => Variant::Number(number),
            _ if self.takes('(') => Variant::Call(word.into(), self.items(')', depth)?),
            _ => Variant::Text(word.into()),
        })
    }

    /// The values up to `end`, with a comma or a colon between each two.
    fn items(&mut self, end: char, depth: usize) -> Result<Vec<Variant>, Error> {
        let mut items = Vec::new();
        while !self.takes(end) {
            items.push(self.value(depth + 1)?);
            if !self.takes(',') && !self.takes(':') && self.peek() != Some(end) {
                return Err(self.unexpected(&format!("`,` or `{end}`")));
            }
        }
        Ok(items)
    }

    /// Text in quotes, which may span lines.
    pub fn string(&mut self) -> Result<String, Error> {
        self.expect('"')?;
        let mut text = String::new();
        loop {
            text += self.take_while(|c| c != '"' && c != '\\');
            let mut characters = self.rest.chars();
            if characters.next() != Some('\\') {
                return self.expect('"').map(|()| text);
            }
            let escaped = characters.next();
            let mut code = |digits| {
                let digits: String = characters.by_ref().take(digits).collect();
                u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
            };
            text.extend(match escaped {
                Some('n') => Some('\n'),
                Some('r') => Some('\r'),
                Some('t') => Some('\t'),
                Some('u') => code(4),
                Some('U') => code(6),
                other => other,
            });
            self.rest = characters.as_str();
        }
    }
}

//! The nested lists of a literal, whatever its language.

use std::borrow::Cow;

use crate::error::Error;
use crate::format::input::characters::plain_number;
use crate::format::input::document::{MAX_DEPTH, too_deep};
use crate::format::input::tokens::{CLOSING, OPENING, Token, Tokens};
use crate::limits::Budget;

/// An error, and the offset of the byte that it is about.
pub type Fault = (Error, usize);

pub struct Item<'a> {
    pub offset: usize,
    /// The name before its `=` or `:`, outside any list.
    pub label: Option<&'a str>,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Quoted(Cow<'a, str>),
    Bare(&'a str),
    List(Vec<Item<'a>>),
}

impl<'a> Item<'a> {
    /// Its text, where that could be the name of a value.
    fn word(&self) -> Option<&'a str> {
        match self.value {
            Value::Bare(word) | Value::Quoted(Cow::Borrowed(word)) => Some(word),
            _ => None,
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Quoted(text) => Cow::Borrowed(text),
            Value::Bare(word) => plain_number(word),
            Value::List(_) => Cow::Borrowed("[…]"),
        }
    }

    fn is_name(&self) -> bool {
        matches!(self.value, Value::Bare(word) if word.len() > 1 && word.contains(char::is_alphabetic) && word.parse::<f64>().is_err())
    }
}

/// The items up to the bracket that closes `open`, or up to the end.
pub fn items<'a>(
    tokens: &mut Tokens<'a>,
    open: Option<(usize, char)>,
    depth: usize,
    budget: &Budget,
) -> Result<Vec<Item<'a>>, Fault> {
    let (mut list, mut label) = (Vec::<Item<'a>>::new(), None);
    let closing = open.and_then(|(_, open)| Some(CLOSING[OPENING.iter().position(|&c| c == open)?]));
    while let Some((offset, token)) = tokens.next() {
        let value = match token {
            Token::Close(c) if Some(c) == closing => return Ok(list),
            Token::Close(c) => return Err((Error::new(format!("this `{c}` closes no list")), offset)),
            Token::Unclosed => return Err((Error::new("this string is never closed"), offset)),
            Token::Open(_) if depth == MAX_DEPTH => return Err((too_deep(), offset)),
            Token::Open(bracket) => {
                while let Some(name) = list.pop_if(|last| last.is_name()) {
                    label = label.or(name.label);
                }
                match items(tokens, Some((offset, bracket)), depth + 1, budget)? {
                    mut inner if bracket == '(' && inner.len() == 1 => inner.remove(0).value,
                    inner if inner.is_empty() => continue,
                    inner => Value::List(inner),
                }
            }
            Token::Quoted(text) => Value::Quoted(text),
            // An example that is pasted from a problem's statement ends with its answer.
            Token::Bare("Output:" | "**Output:**") if depth == 0 => break,
            Token::Bare(";" | "**Input:**") if depth == 0 => continue,
            Token::Bare("b" | "r") if tokens.rest().starts_with(['"', '\'']) => continue,
            Token::Bare(word) if word.starts_with("dtype=") => {
                if word.ends_with('=') {
                    tokens.next();
                }
                continue;
            }
            Token::Bare("...") => {
                let error =
                    Error::new("`...` stands for rows or cells that were left out when this was printed");
                return Err((error.with_help("print it whole, as `array.tolist()` does"), offset));
            }
            Token::Bare(word)
                if let Some((name, rest)) = word.split_once(['=', ':']).filter(|_| depth == 0) =>
            {
                let mut word_before = || {
                    let word = list.last().filter(|last| last.label.is_none())?.word()?;
                    list.pop().map(|_| word)
                };
                label = if name.is_empty() { word_before() } else { Some(name) };
                // Those are words such as `let` and `int`.
                while list.pop_if(|last| last.is_name()).is_some() {}
                if rest.is_empty() {
                    continue;
                }
                Value::Bare(rest)
            }
            Token::Bare(word) => Value::Bare(word),
        };
        budget
            .push(&mut list, Item { offset, label: label.take(), value })
            .map_err(|stop| (stop.into(), offset))?;
    }
    let Some((offset, c)) = open else { return Ok(list) };
    Err((
        Error::new(format!("this `{c}` is never closed")).with_help("see whether the file was cut off"),
        offset,
    ))
}

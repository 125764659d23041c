//! Refusing a file's values in its writer's words, where serde's are "sequence", "map" and "floating point".

use std::fmt;

use serde::Deserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};

use crate::error::Error;

pub(crate) fn refusal<E: de::Error>(expected: &dyn de::Expected, found: impl fmt::Display) -> E {
    E::custom(format!("expected {expected}, found {found}"))
}

pub(crate) fn one_of(words: &[&str]) -> String {
    format!("one of `{}`", words.join("`, `"))
}

/// The value that has the same place among `values` as `word` has among `words`.
pub(crate) fn look_up<T: Copy>(word: &str, words: &[&str], values: &[T]) -> Result<T, Error> {
    let value = words.iter().position(|&known| known == word).map(|index| values[index]);
    value.ok_or_else(|| Error::new(format!("unknown word `{word}`, expected {}", one_of(words))))
}

/// Reads text, and parses it. Any other value is refused as not what is `expected`.
pub(crate) fn text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    parse: fn(&str) -> Result<T, Error>,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(TextVisitor { expected, parse })
}

struct TextVisitor<'a, T> {
    expected: &'a str,
    parse: fn(&str) -> Result<T, Error>,
}

impl<'de, T> Visitor<'de> for TextVisitor<'_, T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.parse)(text).map_err(|error| E::custom(error.message()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        Err(refusal(&self, number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<T, A::Error> {
        Err(refusal(&self, "a list"))
    }

    /// TOML gives a date as a table.
    fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<T, A::Error> {
        Err(refusal(&self, "a table or a date"))
    }
}

//! Values in TOML and JSON whose errors say "a number" or "a table", where Rust's own types say "f64" or "a map".

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, MapAccess, Visitor, value};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number<T>(pub T);

#[derive(Clone, Debug, Default, Serialize)]
pub struct Table<T>(pub T);

pub trait Numeric: de::DeserializeOwned {
    const EXPECTED: &str = "a whole number";
}

impl Numeric for u32 {}
impl Numeric for u64 {}
impl Numeric for usize {}
impl Numeric for i64 {}
impl Numeric for f64 {
    const EXPECTED: &str = "a number";
}

impl<'de, T: Numeric> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let refusal =
            |_| de::Error::custom(format!("expected {}, found {:.40}", T::EXPECTED, value.to_string()));
        T::deserialize(&value).map(Number).map_err(refusal)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData)).map(Table)
    }
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
        T::deserialize(value::MapAccessDeserializer::new(table))
    }
}

//! The rule that says how many gems the goal needs.

use std::fmt;
use std::str::FromStr;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Error;

/// How many gems the goal needs. It is written as `all` or as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gems {
    /// All that the level has.
    #[default]
    All,
    /// Any so many.
    Count(u16),
}

impl fmt::Display for Gems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Gems::All => out.pad("all"),
            Gems::Count(count) => count.fmt(out),
        }
    }
}

impl FromStr for Gems {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let gems = if text == "all" { Ok(Gems::All) } else { text.parse().map(Gems::Count) };
        gems.map_err(|_| Error::new(format!("expected `all` or a number of gems; found `{text}`")))
    }
}

impl Serialize for Gems {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Gems::All => serializer.collect_str(self),
            Gems::Count(count) => serializer.serialize_u16(count),
        }
    }
}

impl<'de> Deserialize<'de> for Gems {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GemsVisitor)
    }
}

struct GemsVisitor;

impl Visitor<'_> for GemsVisitor {
    type Value = Gems;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("\"all\" or a number of gems")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Gems, E> {
        text.parse().map_err(|error: Error| E::custom(error.message()))
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Gems, E> {
        self.visit_str(&count.to_string())
    }

    fn visit_f64<E: de::Error>(self, count: f64) -> Result<Gems, E> {
        self.visit_str(&count.to_string())
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<Gems, E> {
        self.visit_str(&count.to_string())
    }
}

//! Whole numbers in files, which some programs write as `1.0`.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use super::wording::refusal;

pub(crate) struct Whole(pub u64);

impl Whole {
    pub fn of_float<E: de::Error>(number: f64, expected: &dyn de::Expected) -> Result<u64, E> {
        let is_whole = number.fract() == 0.0 && (0.0..=1e15).contains(&number);
        if is_whole { Ok(number as u64) } else { Err(refusal(expected, number)) }
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor).map(Whole)
    }
}

/// For `deserialize_with`, on an optional field.
pub(crate) fn optional<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let narrowed =
        |Whole(number)| T::try_from(number).map_err(|_| de::Error::custom(format!("{number} is too large")));
    Option::deserialize(deserializer)?.map(narrowed).transpose()
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = u64;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a whole number")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u64, E> {
        Ok(number)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u64, E> {
        number.try_into().map_err(|_| refusal(&self, number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u64, E> {
        Whole::of_float(number, &self)
    }
}

//! Makes JSON text hold another value, in the layout that it has.

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::printable_json;
use crate::format::input::document::offset_in;

/// A member of an object, or an item of a list.
struct Part<'a> {
    key: Option<String>,
    /// What stands between the comma or bracket before it and its value: spacing, and any key and colon.
    lead: &'a str,
    value: &'a str,
    /// The spacing before the comma that follows it.
    trail: &'a str,
}

/// `text`, with every part that differs from `wanted` replaced. `None` where it is not JSON.
pub(super) fn patched(text: &str, wanted: &Value) -> Option<String> {
    let (values, wanted): (_, Vec<(Option<&String>, &Value)>) = match (text.parse::<Value>().ok()?, wanted) {
        (found, _) if found == *wanted => return Some(text.into()),
        (Value::Object(_), Value::Object(fields)) => (
            serde_json::Deserializer::from_str(text).deserialize_map(Members).ok()?,
            fields.iter().map(|(key, value)| (Some(key), value)).collect(),
        ),
        (Value::Array(_), Value::Array(items)) => (
            serde_json::from_str::<Vec<&RawValue>>(text).ok()?.into_iter().map(|item| (None, item)).collect(),
            items.iter().map(|item| (None, item)).collect(),
        ),
        _ => return Some(printable_json(wanted)),
    };
    let (parts, closing) = parts(text, values);
    let last_lead = parts.last().map_or("", |part| part.lead);
    let (indent, gap) =
        (&last_lead[..last_lead.len() - last_lead.trim_start().len()], trailing_space(last_lead));
    let written = wanted.into_iter().enumerate().map(|(index, (key, value))| {
        let old =
            key.map_or(parts.get(index), |key| parts.iter().find(|part| part.key.as_ref() == Some(key)));
        Some(match (old, key) {
            (Some(old), _) => [old.lead, &patched(old.value, value)?, old.trail].concat(),
            (None, Some(key)) => {
                format!("{indent}{}:{gap}{}", printable_json(&key.as_str()), printable_json(value))
            }
            (None, None) => indent.to_owned() + &printable_json(value),
        })
    });
    Some([&text[..1], &written.collect::<Option<Vec<_>>>()?.join(","), closing].concat())
}

/// The parts of an object or a list whose `values` lie in `text`, and what follows the last of them.
fn parts<'a>(text: &'a str, values: Vec<(Option<String>, &'a RawValue)>) -> (Vec<Part<'a>>, &'a str) {
    let (mut parts, mut end) = (Vec::<Part<'a>>::new(), 1);
    for (key, value) in values {
        let start = offset_in(text, value.get());
        let between = &text[end..start];
        let (trail, lead) = between.split_once(',').filter(|_| !parts.is_empty()).unwrap_or(("", between));
        parts.last_mut().into_iter().for_each(|before| before.trail = trail);
        parts.push(Part { key, lead, value: value.get(), trail: "" });
        end = start + value.get().len();
    }
    (parts, &text[end..])
}

fn trailing_space(text: &str) -> &str {
    &text[text.trim_end().len()..]
}

/// Reads the members of an object in their order, each value as its text.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(Option<String>, &'de RawValue)>;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .map(|member| member.map(|(key, value)| (Some(key), value)))
            .collect()
    }
}

//! A level as it travels in a call: a native level, of a size that a page can show.

use serde_json::{Value, json};

use crate::error::{Error, ErrorKind};
use crate::format::ReadOptions;
use crate::level::Level;
use crate::limits::Limits;

/// The longest side of a level on the page.
const MAX_SIDE: usize = 200;

/// Reads the level of a request. Its `meta` may be JSON text, as [`level_to_json`] gives it.
///
/// # Errors
/// Where it is no level, or is too large for the page.
pub fn level_from_json(fields: &Value, limits: &Limits) -> Result<Level, Error> {
    let options =
        ReadOptions { format: Some("jsonl".parse()?), limits: limits.clone(), ..ReadOptions::default() };
    let mut fields = fields.clone();
    if let Some(meta) = fields["meta"].as_str().and_then(|text| text.parse().ok()) {
        fields["meta"] = meta;
    }
    // An edit may have added what the level's version lacks. Saving works the version out again.
    if let Some(fields) = fields.as_object_mut().filter(|fields| fields.get("version") == Some(&json!(1))) {
        fields.shift_remove("version");
    }
    let level = Level::parse_with(&fields.to_string(), &options)?;
    check_side(&level).map(|()| level)
}

/// The level for an answer. Its `meta` is JSON text, since JavaScript would round the numbers in it.
///
/// # Errors
/// Where it is too large for the page.
pub fn level_to_json(level: &Level) -> Result<Value, Error> {
    check_side(level)?;
    let mut fields = json!(level);
    if let Some(meta) = fields.get_mut("meta") {
        *meta = meta.to_string().into();
    }
    Ok(fields)
}

fn check_side(level: &Level) -> Result<(), Error> {
    if level.width().max(level.height()) > MAX_SIDE {
        let message = format!(
            "the studio shows levels of up to {MAX_SIDE} cells a side; use `keymaze analyze` for larger ones"
        );
        return Err(Error::of_kind(ErrorKind::TooLarge, message));
    }
    Ok(())
}

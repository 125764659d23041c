//! The line of JSON that the command prints for a level, and that the npm package returns.

use serde_json::{Map, Value, json};

use crate::analysis::Shortfall;
use crate::contest::lurd;
use crate::error::Error;
use crate::format::Format;
use crate::level::Level;
use crate::oracle::Advice;
use crate::play::Replay;
use crate::search::Verdict;

/// Where a level came from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The name of its file.
    pub source: std::sync::Arc<str>,
    /// Its number in its file, from 1.
    pub index: usize,
    /// `None` where the file could not be opened.
    pub format: Option<Format>,
}

/// The fields that every command gives, around its own `fields`, which begin with `status`.
pub fn framed(origin: &Origin, level: Option<&Level>, fields: Value) -> Value {
    let mut object = Map::new();
    object.insert("source".into(), json!(*origin.source));
    object.insert("index".into(), json!(origin.index));
    object.insert("format".into(), json!(origin.format.as_ref().map_or("unknown", Format::name)));
    let notes = level.map(Level::notes);
    object.extend(notes.and_then(|notes| notes.title.as_ref()).map(|title| ("title".into(), json!(title))));
    if let Value::Object(fields) = fields {
        object.extend(fields);
    }
    object.extend(notes.and_then(|notes| notes.meta.as_ref()).map(|meta| ("meta".into(), json!(meta))));
    Value::Object(object)
}

/// The fields of `solve`.
pub fn of_verdict(level: &Level, verdict: &Verdict) -> Value {
    let mut fields = json!(verdict);
    if let Verdict::Solved(solution) = verdict
        && let Some(lurd) = lurd(level, &solution.route)
    {
        fields["lurd"] = lurd.into();
    }
    fields
}

/// The fields of `check`.
pub fn of_check(shortfalls: &[Shortfall]) -> Value {
    json!({"status": if shortfalls.is_empty() { "passed" } else { "failed" }, "failures": shortfalls})
}

/// The fields of `hint`.
pub fn of_hint(level: &Level, played: &Replay, advice: &Advice) -> Value {
    let mut fields = json!({
        "status": played.status.code(),
        "moves_left": advice.moves_left,
        "best_moves": advice.moves().map(|best| best.text(level.rules())).collect::<Value>(),
    });
    if played.failed_at.is_some() {
        fields["reason"] = json!(played.reason);
        fields["reason_code"] = json!(played.reason_code);
        fields["failed_at"] = json!(played.failed_at);
    }
    fields
}

/// The fields for bad input, from a message alone.
pub fn of_bad_input(reason: &str) -> Value {
    json!({"status": "error", "reason": reason, "reason_code": "bad_input"})
}

/// The fields for a level on which the work has failed, or met a limit.
pub fn of_error(error: &Error) -> Value {
    let reason = error.message();
    let mut fields = match error.stop() {
        Some(stop) => {
            json!({"status": "limit", "reason": reason, "reason_code": stop.code(), "lower_bound": 0})
        }
        None => of_bad_input(reason),
    };
    if let Some((line, column)) = error.line().zip(error.column()) {
        (fields["line"], fields["column"]) = (json!(line), json!(column));
    }
    fields
}

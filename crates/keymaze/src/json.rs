//! Results as JSON: the fields that the command prints, and that the other front ends build on.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::analysis::{Analysis, Cause, Outline, PlaySpace, Skip};
use crate::level::Position;
use crate::limits::Stop;
use crate::mend::{Edit, Fix, Mending};
use crate::oracle::{Next, TableRow};
use crate::play::{Counts, Replay, Route};
use crate::search::{Solution, Verdict};

/// As its text.
impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// As its text, `row:column` from 1.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Serialize)]
struct Found<'a> {
    #[serde(flatten)]
    counts: Counts,
    solution: &'a Route,
}

impl<'a> Found<'a> {
    fn of(solution: &'a Solution) -> Self {
        Found { counts: solution.counts, solution: &solution.route }
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Fields<'a> {
    Solved(Found<'a>),
    Unsolvable {
        reason: String,
        reason_code: &'static str,
    },
    Limit {
        reason: String,
        reason_code: &'static str,
        lower_bound: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        best_found: Option<Found<'a>>,
    },
}

/// With the fields of `keymaze solve --json`.
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = match self {
            Verdict::Solved(solution) => Fields::Solved(Found::of(solution)),
            Verdict::Unsolvable(reason) => {
                Fields::Unsolvable { reason: reason.to_string(), reason_code: reason.code() }
            }
            Verdict::Limit(partial) => Fields::Limit {
                reason: partial.stop.to_string(),
                reason_code: partial.stop.code(),
                lower_bound: partial.lower_bound,
                best_found: partial.best_found.as_ref().map(Found::of),
            },
        };
        fields.serialize(serializer)
    }
}

/// With the fields of `keymaze replay --json`.
impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let failure = json!({
            "reason": self.reason,
            "reason_code": self.reason_code,
            "failed_at": self.failed_at,
            "won_at": self.won_at,
            "at": places(&self.at),
        });
        joined([json!({"status": self.status.code()}), json!(self.counts), failure]).serialize(serializer)
    }
}

/// As one of the `states` of `keymaze hint --table`.
impl Serialize for TableRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("TableRow", 3)?;
        row.serialize_field("at", &places(&self.at))?;
        row.serialize_field("moves_left", &self.moves_left)?;
        row.serialize_field("next", &self.next)?;
        row.end()
    }
}

/// As a number, `"won"`, `"lost"`, or null for an illegal move.
impl Serialize for Next {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Next::State(row) => serializer.serialize_u32(row),
            Next::Won => serializer.serialize_str("won"),
            Next::Lost => serializer.serialize_str("lost"),
            Next::Illegal => serializer.serialize_none(),
        }
    }
}

/// The place of a lone walker, or a list of those of several.
fn places(walkers: &[Position]) -> Value {
    if let [only] = walkers { json!(only) } else { json!(walkers) }
}

/// With the fields of `keymaze analyze --json`.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let more = match &self.play_space {
            Ok(space) => findings(space),
            Err(stop) => joined([shortage(*stop, &self.verdict), proved(&self.outline)]).into(),
        };
        let insight =
            json!({"cause": self.cause.as_ref().map(Cause::to_string), "difficulty": self.difficulty});
        joined([json!(self.verdict), more, insight]).serialize(serializer)
    }
}

/// With the fields of `keymaze mend --json`.
impl Serialize for Mending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edit = |edit: &Edit| json!({"at": edit.at, "tile": edit.tile.word()});
        let fix = |fix: &Fix| {
            let edits: Value = fix.edits.iter().map(edit).collect();
            json!({"edits": edits, "moves": fix.route.len(), "solution": fix.route})
        };
        let fields = json!({
            "status": self.status(),
            "failures": self.shortfalls,
            "fixes": self.fixes.iter().map(fix).collect::<Value>(),
            "complete": self.is_complete,
        });
        fields.serialize(serializer)
    }
}

fn skip(Skip { tile, positions, route }: &Skip) -> Value {
    json!({"tile": tile.kind.word(), "name": tile.name, "at": positions, "route": route})
}

fn findings(space: &PlaySpace) -> Value {
    json!({
        "states": space.states,
        "softlocks": space.softlocks,
        "softlock_free": space.softlocks == 0,
        "softlock_route": space.softlock_route,
        "optimal_solutions": space.optimal_solutions,
        "optimal_solutions_capped": space.optimal_solutions_capped,
        "skips": space.skips.iter().map(skip).collect::<Value>(),
        "unreachable": space.unreachable,
    })
}

/// A proof that no route wins stands, whatever limit the count has met.
fn shortage(stop: Stop, verdict: &Verdict) -> Value {
    let lower_bound = match verdict {
        Verdict::Solved(solution) => solution.counts.moves,
        Verdict::Unsolvable(_) => return json!({}),
        Verdict::Limit(partial) => partial.lower_bound,
    };
    json!({
        "status": "limit",
        "reason": format!("{stop} before every state was visited"),
        "reason_code": stop.code(),
        "lower_bound": lower_bound,
    })
}

/// The fields that are known without a count, and the names of those that are `missing`.
fn proved(outline: &Outline) -> Value {
    let mut fields = json!({"solvable": outline.solvable});
    let mut missing = Vec::new();
    for (name, value) in [
        ("states", None),
        ("softlocks", (outline.softlock_free == Some(true)).then(|| json!(0))),
        ("softlock_free", outline.softlock_free.map(Value::from)),
        ("softlock_route", outline.softlock_free.map(|_| json!(outline.softlock_route))),
        ("optimal_solutions", (outline.solvable == Some(false)).then(|| json!(0))),
        ("skips", outline.skips.as_ref().map(|skips| skips.iter().map(skip).collect())),
        ("unreachable", outline.unreachable.as_ref().map(|cells| json!(cells))),
    ] {
        match value {
            Some(value) => fields[name] = value,
            None => missing.push(name),
        }
    }
    fields["missing"] = json!(missing);
    fields
}

/// The fields of several objects. A later field replaces an earlier one of its name.
fn joined<const N: usize>(objects: [Value; N]) -> serde_json::Map<String, Value> {
    objects
        .into_iter()
        .filter_map(|mut object| object.as_object_mut().map(std::mem::take))
        .flatten()
        .collect()
}

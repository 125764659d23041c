//! The fields of a native level, as a file has them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::map::Map;
use crate::error::{Error, ErrorKind};
use crate::format::input::values::{Table, optional_text};
use crate::format::legend::Entries;
use crate::level::whole::Whole;
use crate::level::{Expect, Objective, RuleChanges};

/// The newest version of the level format.
pub(super) const VERSION: u32 = 3;

/// How the refusal of a newer version begins.
const NEWER_VERSION: &str = "this keymaze reads levels of version";

/// A level as it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a level: a table with a `map`")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(title = "keymaze level"))]
pub struct Written {
    /// The version of the format.
    pub version: Option<Version>,
    /// Its name.
    #[serde(skip_serializing_if = "Option::is_none", default, deserialize_with = "optional_text")]
    pub title: Option<String>,
    /// Its cells, a character each.
    pub map: Map,
    /// What its best route has least of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimize: Option<Objective>,
    /// A route that should win.
    #[serde(skip_serializing_if = "Option::is_none", default, deserialize_with = "optional_text")]
    pub solution: Option<String>,
    /// Rules that differ from the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleChanges>,
    /// Characters to add or redefine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub legend: Option<Entries>,
    /// What a check holds it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<Expect>,
    /// Anything else, kept as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Map<String, Value>>"))]
    pub meta: Option<Table<serde_json::Map<String, Value>>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Whole")]
pub struct Version(pub u32);

impl TryFrom<Whole> for Version {
    type Error = String;

    fn try_from(Whole(number): Whole) -> Result<Self, String> {
        match u32::try_from(number) {
            Ok(number @ 1..=VERSION) => Ok(Version(number)),
            Ok(0) => Err("expected a version of at least 1, found 0".into()),
            _ => Err(format!("{NEWER_VERSION} {VERSION}, not {number}; a newer one may")),
        }
    }
}

/// Gives the refusal of a newer version its kind. Only its message can pass through serde.
pub(super) fn mark_newer_version(error: Error) -> Error {
    if error.message().starts_with(NEWER_VERSION) { error.with_kind(ErrorKind::Unsupported) } else { error }
}

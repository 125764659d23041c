//! The results of `check` and `mend`.

use serde::Serialize;

use crate::analysis::Shortfall;
use crate::level::Position;
use crate::mend::{self, MendStatus};
use crate::play::Route;

/// Whether a level can be won, its `solution` wins, and it meets its `expect`.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Check<'a> {
    status: CheckStatus,
    failures: &'a [Shortfall],
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
enum CheckStatus {
    Passed,
    Failed,
}

impl<'a> From<&'a [Shortfall]> for Check<'a> {
    fn from(failures: &'a [Shortfall]) -> Self {
        Check {
            status: if failures.is_empty() { CheckStatus::Passed } else { CheckStatus::Failed },
            failures,
        }
    }
}

/// How a level fails its check, and the fixes of the least size that works.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Mending<'a> {
    status: MendStatus,
    failures: &'a [Shortfall],
    fixes: Vec<Fix<'a>>,
    /// Whether `fixes` are all that there are. False where `count` or a limit cut them short.
    complete: bool,
}

/// Some edits, with par and a best route of the level that they make.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Fix<'a> {
    edits: Vec<Edit>,
    moves: usize,
    solution: &'a Route,
}

/// A cell, and what it becomes: `wall` or `ground`.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct Edit {
    at: Position,
    tile: &'static str,
    /// The cell as Tiled, LDtk or Godot counts, if the level was read from one of their files.
    #[serde(skip_serializing_if = "Option::is_none")]
    editor: Option<EditorCell>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct EditorCell {
    x: i64,
    y: i64,
}

impl<'a> From<&'a mend::Mending> for Mending<'a> {
    fn from(mending: &'a mend::Mending) -> Self {
        let edit = |&mend::Edit { at, tile, in_editor }: &mend::Edit| Edit {
            at,
            tile: tile.word(),
            editor: in_editor.map(|[x, y]| EditorCell { x, y }),
        };
        let fix = |mend::Fix { edits, route }: &'a mend::Fix| Fix {
            edits: edits.iter().map(edit).collect(),
            moves: route.len(),
            solution: route,
        };
        Mending {
            status: mending.status(),
            failures: &mending.shortfalls,
            fixes: mending.fixes.iter().map(fix).collect(),
            complete: mending.is_complete,
        }
    }
}

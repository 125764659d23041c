//! What the studio's page asks for. A level is a native one that need not be playable, and a cell is
//! `[row, column]`, counted from 0.
//!
//! | call | request | answer |
//! | --- | --- | --- |
//! | `setup` | | the kinds of tile, the default legend and rules, and drawings of the walkers |
//! | `tiles` | `tiles`, `ground`, `names` | a drawing of each tile |
//! | `solve` | `level` | the verdict with the best route's `paths` and `numbered` moves, or why the level is `invalid` |
//! | `analyze` | `level` | the fields of an analysis, and the cells to mark |
//! | `check` | `level` | the `failures` of its check |
//! | `mend` | `level` | the fixes for them |
//! | `play` | `level`, `route` | the game after the route |
//! | `advice` | `level`, `route` | `moves_left` and `best_moves` after the route |
//! | `generate` | `request`, `seed` | a level |
//! | `blame` | `request` | the `fields` for which `generate` refuses it |
//! | `open` | `files`, `format` | the [`Contents`] of the one that holds levels |
//! | `export` | `level`, `format`, `route`, `original` | a file |

mod blame;
mod drawings;
mod findings;
mod game;
mod open;
mod request;
mod save;

use serde_json::Value;

pub use self::open::{Contents, Upload};
pub use self::save::Save;
use super::{Answer, Refusal, typed};
use crate::format::ReadOptions;
use crate::limits::Limits;

/// Makes the call with this `name`.
///
/// # Errors
/// Where there is no such call, or it cannot serve the request.
pub fn call(name: &str, request: Value, limits: &Limits) -> Result<Answer, Refusal> {
    let fields = match name {
        "setup" => drawings::setup(),
        "tiles" => drawings::tiles(&typed(request)?),
        "solve" => findings::solve(&typed(request)?, limits),
        "analyze" => findings::analyze(&typed(request)?, limits),
        "check" => findings::check(&typed(request)?, limits),
        "mend" => findings::mend(&typed(request)?, limits),
        "play" => game::play(&typed(request)?, limits),
        "advice" => game::advice(&typed(request)?, limits),
        "generate" => open::generate(&typed(request)?, limits),
        "blame" => Ok(blame::fields(&request["request"])),
        "open" => {
            let options = ReadOptions { limits: limits.clone(), ..ReadOptions::default() };
            typed::<Upload>(request)?.open(options).map(|contents| serde_json::json!(contents))
        }
        "export" => return save::export(&typed(request)?, limits).map(Answer::File),
        _ => Err(Refusal::Unknown("there is no such call")),
    };
    fields.map(Answer::Json)
}

//! The library as JSON calls, for keymaze's own front ends: a name and a request in, an answer out.
//!
//! The requests and answers serve the studio's page of the same release, and are no stable API.
//!
//! | call | request | answer |
//! | --- | --- | --- |
//! | `setup` | | the kinds of tile, the default legend and rules, and the walker's drawing |
//! | `tiles` | `tiles`, `ground` | a drawing of each tile |
//! | `analyze` | `level` | the fields of an analysis, the cells where a player is `stuck`, and the best route's `paths` |
//! | `play` | `level`, `route` | the game after the route |
//! | `advice` | `level`, `route` | `moves_left` and `best_moves` after the route |
//! | `generate` | `request`, `seed` | a level |
//! | `export` | `level`, `route`, `format` | a file |

mod answers;
mod level;
mod refusal;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::level::{level_from_json, level_to_json};
pub use self::refusal::Refusal;
use crate::limits::Limits;

/// What a call gives.
#[derive(Debug)]
pub enum Answer {
    /// The answer of most calls.
    Json(Value),
    /// The bytes of an exported file.
    File(Vec<u8>),
}

/// Makes the call with this `name`.
///
/// # Errors
/// Where there is no such call, or it cannot serve the request.
pub fn call(name: &str, request: Value, limits: &Limits) -> Result<Answer, Refusal> {
    let fields = match name {
        "setup" => answers::setup(),
        "tiles" => answers::tiles(&typed(request)?),
        "analyze" => answers::analyze(&typed(request)?, limits),
        "play" => answers::play(&typed(request)?, limits),
        "advice" => answers::advice(&typed(request)?, limits),
        "generate" => answers::generate(&typed(request)?, limits),
        "export" => return answers::export(&typed(request)?, limits).map(Answer::File),
        _ => {
            Err(Refusal::Unknown("expected the call setup, tiles, analyze, play, advice, generate or export"))
        }
    };
    fields.map(Answer::Json)
}

fn typed<T: DeserializeOwned>(request: Value) -> Result<T, Refusal> {
    serde_json::from_value(request).map_err(|error| Refusal::invalid(format!("bad request: {error}")))
}

//! What the studio's page asks for. A level is a native one that need not be playable, and a cell is
//! `[row, column]`, counted from 0.

mod answer;
mod blame;
mod drawings;
mod findings;
mod game;
mod open;
mod refusal;
mod request;
mod save;

use keymaze::Limits;
use serde_json::Value;

pub use self::answer::Answer;
use self::answer::json;
pub use self::drawings::Setup;
pub use self::findings::Report;
pub use self::game::Game;
pub use self::open::{Contents, Listed, Upload};
pub use self::refusal::Refusal;
use self::request::{read_options, typed};
pub use self::save::Save;

/// Makes the call with this `name`.
///
/// # Errors
/// Where there is no such call, or it cannot serve the request.
pub fn call(name: &str, request: Value, limits: &Limits) -> Result<Answer, Refusal> {
    match name {
        "setup" => json(&drawings::setup()?),
        "tiles" => json(&drawings::tiles(&typed(request)?)?),
        "solve" => findings::solve(&typed(request)?, limits),
        "analyze" => findings::analyze(&typed(request)?, limits),
        "check" => findings::check(&typed(request)?, limits),
        "mend" => findings::mend(&typed(request)?, limits),
        "play" => json(&game::play(&typed(request)?, limits)?),
        "advice" => json(&game::advice(&typed(request)?, limits)?),
        "generate" => json(&open::generate(&typed(request)?, limits)?),
        "blame" => json(&blame::fields(&request["request"])),
        "open" => json(&typed::<Upload>(request)?.open(read_options(limits))?),
        "export" => save::export(&typed(request)?, limits).map(Answer::File),
        _ => Err(Refusal::Unknown("there is no such call")),
    }
}

//! Playing a level: the one definition of a move, routes, and their replay.

mod game;
mod replay;
mod route;

pub use game::Loss;
pub(crate) use game::{End, Game, LoopWatch, Outcome, Progress, State, Walker};
pub use replay::{Counts, Play, Replay, Status, replay};
pub use route::{Move, Route};

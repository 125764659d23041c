//! Playing a level: the one definition of a move, routes, and their replay.

mod game;
mod in_play;
mod replay;
mod route;

pub use game::Loss;
pub(crate) use game::{End, Game, LoopWatch, Outcome, Progress, State, Walker};
pub(crate) use in_play::track_what_play_meets;
pub use replay::{Counts, Play, Replay, Status, replay};
pub use route::{Move, Route};

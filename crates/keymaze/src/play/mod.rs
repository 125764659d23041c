//! Playing a level: the one definition of a move, the events that it emits, routes, and their replay.

mod board;
mod event;
mod facts;
mod game;
mod loop_detector;
mod replay;
mod route;
mod session;

pub(crate) use event::{Event, ignore_events};
pub(crate) use facts::{Facts, WideFacts};
pub use game::Loss;
pub(crate) use game::{End, Game, Outcome, Progress, Walker};
pub(crate) use loop_detector::LoopDetector;
pub use replay::{Replay, replay};
pub use route::{Move, Route};
pub use session::{Counts, Play, PlayState, Status};

#[cfg(feature = "images")]
pub(crate) use board::Board;

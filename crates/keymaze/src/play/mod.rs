//! Playing a level: the one definition of a move, the events that it emits, routes, and their replay.

mod action;
mod alike;
mod barriers;
mod board;
mod crowd;
mod event;
mod facts;
mod game;
mod inventory;
mod loop_detector;
mod loose_route;
mod observation;
mod outcome;
mod parse_route;
mod playthrough;
mod push;
mod replay;
mod route;
mod score;
mod session;
mod state;

pub(crate) use action::Action;
pub(crate) use crowd::{EachWalker, GONE};
pub(crate) use event::{Event, ignore_events};
pub(crate) use facts::{Facts, WideFacts};
pub(crate) use game::{Game, Walker};
pub use inventory::Inventory;
pub(crate) use loop_detector::LoopDetector;
pub use observation::Observer;
pub use outcome::Loss;
pub(crate) use outcome::{End, Outcome, Progress, Tally};
pub(crate) use playthrough::play_through;
pub use replay::{Replay, RouteFault, replay};
pub use route::{Move, Route};
pub use score::Counts;
pub use session::{Play, PlayState, Status};
pub(crate) use state::State;

pub(crate) use board::Board;

//! States, the moves between them, and the searches that visit them all. Nothing here chooses a route.
//!
//! | file | job |
//! | --- | --- |
//! | `state_space` | what a search needs to know of a game |
//! | `interner`, `registry`, `pages` | states behind numbers |
//! | `exploration` | breadth-first search, a state at a time |
//! | `state_graph`, `table` | every state with its moves, and the search back from the wins over them |
//! | `level_space`, `packer` | a level as such a game, with states of twelve bytes |
//! | `slider`, `bare_ice`, `clear_moves` | its moves at speed |
//! | `walks` | a walk and the move that ends it, as one step |
//! | `watched` | its exploration by the plain move, with every event |
//! | `relevance`, `remainder` | which things a state must keep; the rest of a game as a level |
//!
//! The first four rows know nothing of levels, so another game gets them by implementing [`StateSpace`].

mod bare_ice;
mod clear_moves;
mod exploration;
mod interner;
mod level_space;
mod packer;
mod pages;
mod registry;
mod relevance;
mod remainder;
mod slider;
mod state_graph;
mod state_space;
mod table;
#[cfg(test)]
mod tests;
mod walks;
mod watched;

pub(crate) use bare_ice::IceView;
pub(crate) use clear_moves::is_unchanging;
pub(crate) use exploration::{Expansion, Exploration};
pub(crate) use interner::{Id, Interner};
pub(crate) use level_space::LevelSpace;
pub(crate) use packer::{AnyPacker, NarrowPacker, PackedState, Packer, WidePacker};
pub(crate) use pages::Pages;
pub(crate) use registry::{Key, Registry};
pub(crate) use relevance::{every_thing, no_thing, relevant_things, things_to_win};
pub(crate) use remainder::remainder;
pub(crate) use slider::Slider;
pub(crate) use state_graph::Row;
pub(crate) use state_space::{StateSpace, Successor};
pub(crate) use table::{MovesLeft, Table, Tie};
pub(crate) use walks::{Departure, Turnoff, Walking, Walks};
pub(crate) use watched::{WatchedExploration, watched_successor};

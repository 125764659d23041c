//! States as small values behind integer ids, and the moves between them. Nothing here chooses a route.

mod bare_ice;
mod clear_moves;
mod flood;
mod graph;
mod interner;
mod packed;
mod packer;
mod relevance;
mod remainder;
mod slider;
mod successors;
mod trips;
mod zones;

pub(crate) use flood::Flood;
pub(crate) use graph::{NOWHERE, STUCK, StateGraph, WON};
pub(crate) use interner::{Id, Interner, StateInterner};
pub(crate) use packed::State;
pub(crate) use packer::{NarrowPacker, Packer, WidePacker};
pub(crate) use relevance::{every_thing, relevant_things, things_to_win};
pub(crate) use remainder::remainder;
pub(crate) use slider::Slider;
pub(crate) use successors::{PackedMoves, Successors, successors};
pub(crate) use trips::{Tie, Trips};
pub(crate) use zones::{Step, Zones};

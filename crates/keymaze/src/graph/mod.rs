//! A level compiled for search. Nothing here chooses a route.

mod bare_ice;
mod beeline;
pub(crate) mod field;
mod landmarks;
mod pile;
mod regions;
mod sketch;
mod slider;
mod slides;
mod states;
pub(crate) mod tiles;

pub(crate) use beeline::beeline;
pub(crate) use field::is_walk;
pub(crate) use landmarks::{Hop, Landmark, Landmarks};
pub(crate) use pile::{Lap, Pile};
pub(crate) use sketch::Sketch;
pub(crate) use slider::Slider;
pub(crate) use slides::{DEAD, Node, SlideGraph};
pub(crate) use states::{NOWHERE, STUCK, StateGraph, StateId, WON};

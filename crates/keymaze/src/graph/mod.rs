//! A level compiled for search. Nothing here chooses a route.

mod landmarks;
mod pile;
mod slider;
mod slides;

pub(crate) use landmarks::{Landmarks, closed_cells, is_walk};
pub(crate) use pile::Pile;
pub(crate) use slider::Slider;
pub(crate) use slides::{DEAD, Node, SlideGraph};

//! The solver for levels with pickups in which no barrier changes, so that a move from a cell always ends in the
//! same cell. Most are on ice.

mod best_tour;
mod bfs;
mod contraction;
mod destinations;
mod exploration;
mod held_karp;
mod lanes;
mod ports;
mod simd_sweeps;
mod slide_graph;
pub(super) mod slide_tour;
mod tour_a_star;

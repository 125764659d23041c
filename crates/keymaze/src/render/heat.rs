//! The heat map of distances: a shade for each cell, and a number that says the same without colour.

use super::font::text;
use super::shapes::INK;
use crate::level::Position;
use crate::search::Distances;

/// From near the goal to far from it.
const SHADES: [&str; 7] = ["#fdf6b2", "#d5ee9c", "#9fdca4", "#68c5b4", "#54a5cb", "#6683cf", "#7d62bd"];

/// A heat map, ready to be looked up cell by cell.
pub(super) struct Shading<'a> {
    distances: &'a Distances,
    farthest: u64,
}

impl<'a> Shading<'a> {
    pub fn new(distances: &'a Distances) -> Self {
        Shading { distances, farthest: distances.iter().flatten().fold(1, u32::max).into() }
    }

    /// What goes under the cell's object.
    pub fn shade(&self, position: Position) -> Option<String> {
        let distance = u64::from(self.distances.get(position)?);
        let colour = SHADES[(distance * (SHADES.len() as u64 - 1) / self.farthest) as usize];
        Some(format!("<path d='M1 1h30v30H1z' fill='{colour}' fill-opacity='.8'/>"))
    }

    /// What goes over it, at the top left.
    pub fn label(&self, position: Position) -> Option<String> {
        let label = self.distances.get(position)?.to_string();
        let width = (4 + 5 * label.len()).min(22) as f64;
        let plate = format!("<rect x='1' y='1' width='{width}' height='10' rx='2' fill='#fff'/>");
        Some(plate + &text(&label, (1.0 + width / 2.0, 6.0), (width - 3.0, 6.5), INK))
    }
}

//! The floor that is in one piece with a start.

use super::adjacency::flood_fill;
use crate::level::{Level, Spot};
use crate::limits::{Budget, Stop};

/// For each spot, whether a walker could step there if every cell with ground were bare.
pub(crate) fn joined_floor(level: &Level, budget: &Budget) -> Result<Vec<bool>, Stop> {
    let grid = &level.grid;
    let neighbours = |spot: Spot| {
        let around = level.rules().moves().iter().map(move |&direction| grid.stepped(spot, direction, 1));
        around.filter(|&next| grid.cell(next).kind().has_ground())
    };
    flood_fill(grid.bytes().len(), level.starts.iter().copied(), neighbours, budget)
}

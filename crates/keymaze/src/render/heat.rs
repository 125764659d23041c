//! Heat maps: a shade for each cell, and a number that says the same without colour.

use rustc_hash::FxHashMap;

use super::font::text;
use super::shapes::INK;
use crate::analysis::SoftlockCell;
use crate::level::Position;
use crate::search::Distances;

/// From near the goal to far from it.
const DISTANCE_SHADES: [&str; 7] =
    ["#fdf6b2", "#d5ee9c", "#9fdca4", "#68c5b4", "#54a5cb", "#6683cf", "#7d62bd"];
const SOFTLOCK_SHADES: [&str; 4] = ["#fdd9a8", "#fbb583", "#f58d6b", "#e8615a"];
const HATCHING: &str =
    "<path d='M1 11L11 1M1 21L21 1M1 31L31 1M11 31L31 11M21 31L31 21' stroke='#9c2a22' stroke-width='.8'/>";

#[derive(Clone, Copy, Debug)]
pub(super) enum Heat<'a> {
    Distances(&'a Distances),
    Softlocks(&'a [SoftlockCell]),
}

/// A heat map, ready to be looked up cell by cell.
pub(super) enum Shading<'a> {
    Distances { distances: &'a Distances, farthest: usize },
    Percentages(FxHashMap<Position, usize>),
}

impl<'a> Shading<'a> {
    pub fn new(heat: Heat<'a>) -> Self {
        let percentage = |cell: &SoftlockCell| {
            let share = (100 * u128::from(cell.softlocks) / u128::from(cell.states.max(1))).clamp(1, 100);
            (cell.position, share as usize)
        };
        match heat {
            Heat::Distances(distances) => Shading::Distances {
                distances,
                farthest: distances.iter().flatten().fold(1, u32::max) as usize,
            },
            Heat::Softlocks(cells) => Shading::Percentages(cells.iter().map(percentage).collect()),
        }
    }

    /// What goes under the cell's object.
    pub fn shade(&self, position: Position) -> Option<String> {
        let (colour, hatching) = match self {
            Shading::Distances { distances, farthest } => {
                let distance = u64::from(distances.get(position)?);
                (
                    DISTANCE_SHADES
                        [(distance * (DISTANCE_SHADES.len() as u64 - 1) / *farthest as u64) as usize],
                    "",
                )
            }
            Shading::Percentages(cells) => {
                (SOFTLOCK_SHADES[cells.get(&position)? * (SOFTLOCK_SHADES.len() - 1) / 100], HATCHING)
            }
        };
        Some(format!("<path d='M1 1h30v30H1z' fill='{colour}' fill-opacity='.8'/>{hatching}"))
    }

    /// What goes over it, at the top left.
    pub fn label(&self, position: Position) -> Option<String> {
        let label = match self {
            Shading::Distances { distances, .. } => distances.get(position)?.to_string(),
            Shading::Percentages(cells) => format!("{}%", cells.get(&position)?),
        };
        let width = (4 + 5 * label.len()).min(22) as f64;
        let plate = format!("<rect x='1' y='1' width='{width}' height='10' rx='2' fill='#fff'/>");
        Some(plate + &text(&label, (1.0 + width / 2.0, 6.0), (width - 3.0, 6.5), INK))
    }
}

//! What a search concludes.

use std::fmt;

use super::Why;
use crate::level::Spot;
use crate::{Counts, Level, Position, Route, Stop};

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This route wins, and none is better.
    Solved(Solution),
    /// No route wins.
    Unsolvable(Reason),
    /// A limit came first, so the level may or may not be solvable.
    Limit(Partial),
}

impl Verdict {
    /// The proved best route, where there is one.
    pub fn solution(self) -> Option<Solution> {
        match self {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

/// A route that has been replayed to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The moves.
    pub route: Route,
    /// What they cost.
    pub counts: Counts,
}

/// What was known when a limit ended a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// The limit.
    pub stop: Stop,
    /// No route costs less than this, under the objective.
    pub lower_bound: u64,
    /// The best winning route found, which is not proved best.
    pub best_found: Option<Solution>,
}

/// Why a level cannot be won. It displays as a sentence that a designer can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    code: &'static str,
    text: String,
    cells: Vec<Position>,
}

impl Reason {
    pub(super) fn new(level: &Level, why: Why) -> Reason {
        let grid = &level.grid;
        let the = |spot: Spot| format!("the {} at {}", grid.tile(spot), grid.position(spot));
        let exits: Vec<Spot> = grid.marks_of(crate::Kind::Exit).map(|mark| mark.spot).take(2).collect();
        let exit = if let [only] = *exits { the(only) } else { "an exit".into() };
        let behind =
            |door: Option<Spot>| door.map(|door| format!("; {} never opens", the(door))).unwrap_or_default();
        let (code, text, spots) = match why {
            Why::NoExit => ("no_exit", "the level has no exit".into(), vec![]),
            Why::StartInWall(start) => {
                ("start_in_wall", format!("the start at {} is a wall", grid.position(start)), vec![start])
            }
            Why::Unreachable { item, door } => {
                ("item_unreachable", format!("{} cannot be reached{}", the(item), behind(door)), vec![item])
            }
            Why::ExitUnreachable { door } => {
                let text = if exits.len() == 1 {
                    format!("{exit} cannot be reached")
                } else {
                    "no exit can be reached".into()
                };
                ("exit_unreachable", text + &behind(door), exits)
            }
            Why::CannotStop => ("cannot_stop_on_exit", format!("no move ends on {exit}"), exits),
            Why::Exclusive(a, b) => {
                ("items_exclusive", format!("no route collects both {} and {}", the(a), the(b)), vec![a, b])
            }
            Why::NoWayOn(item) => {
                ("no_way_on", format!("no route goes on to win after {}", the(item)), vec![item])
            }
            Why::NoOrder => {
                let then = if level.rules().goal == crate::Goal::Exit {
                    format!(" and then ends on {exit}")
                } else {
                    " and survives".into()
                };
                ("no_order", format!("no route collects every pickup{then}"), vec![])
            }
        };
        Reason { code, text, cells: spots.into_iter().map(|spot| grid.position(spot)).collect() }
    }

    /// A stable name for the sort of reason, such as `item_unreachable`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The cells that the reason is about.
    pub fn cells(&self) -> &[Position] {
        &self.cells
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

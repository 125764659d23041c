//! Why a level cannot be won: what a solver has proved, and that in words.

use std::fmt;

use crate::level::{Goal, Kind, Level, Position, Spot};
use crate::play::Move;

/// A best route, or the proof that there is none.
pub(super) type Answer = Result<Vec<Move>, Unsolvable>;

/// From the plainest to the vaguest. Where several hold, the first is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unsolvable {
    StartInWall(Spot),
    NoExit,
    /// `door` is one that never opens, and lies on a way to the item.
    ItemUnreachable {
        item: Spot,
        door: Option<Spot>,
    },
    ExitUnreachable {
        door: Option<Spot>,
    },
    CannotStopOnExit,
    /// No route takes both of these pickups.
    Exclusive(Spot, Spot),
    /// No route wins after it has taken this pickup.
    NoWayOn(Spot),
    NoOrder,
}

/// Why a level cannot be won. It displays as a sentence that a designer can act on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    code: &'static str,
    text: String,
    cells: Vec<Position>,
}

impl Reason {
    pub(super) fn new(level: &Level, proof: Unsolvable) -> Reason {
        let grid = &level.grid;
        let the = |spot: Spot| grid.describe(spot);
        let exits: Vec<Spot> = grid.marks_of(Kind::Exit).map(|mark| mark.spot).take(2).collect();
        let exit = if let [only] = *exits { the(only) } else { "an exit".into() };
        let behind =
            |door: Option<Spot>| door.map(|door| format!("; {} never opens", the(door))).unwrap_or_default();
        let (code, text, spots) = match proof {
            Unsolvable::NoExit => ("no_exit", "the level has no exit".into(), vec![]),
            Unsolvable::StartInWall(start) => {
                ("start_in_wall", format!("the start at {} is a wall", grid.position(start)), vec![start])
            }
            Unsolvable::ItemUnreachable { item, door } => {
                ("item_unreachable", format!("{} cannot be reached{}", the(item), behind(door)), vec![item])
            }
            Unsolvable::ExitUnreachable { door } => {
                let text = if exits.len() == 1 {
                    format!("{exit} cannot be reached")
                } else {
                    "no exit can be reached".into()
                };
                ("exit_unreachable", text + &behind(door), exits)
            }
            Unsolvable::CannotStopOnExit => ("cannot_stop_on_exit", format!("no move ends on {exit}"), exits),
            Unsolvable::Exclusive(a, b) => {
                ("items_exclusive", format!("no route collects both {} and {}", the(a), the(b)), vec![a, b])
            }
            Unsolvable::NoWayOn(item) => {
                ("no_way_on", format!("no route goes on to win after {}", the(item)), vec![item])
            }
            Unsolvable::NoOrder => {
                let then = if level.rules().goal == Goal::Exit {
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

//! Why a level cannot be won: what a solver has proved, and that in words.

use std::fmt;

use crate::error::counted;
use crate::level::{Edge, Goal, Kind, Level, Position, Spot};
use crate::play::Move;

/// A best route, or the proof that there is none.
pub(super) type Answer = Result<Vec<Move>, Unsolvable>;

/// From the plainest to the vaguest. Where several hold, the first is the one to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolvable {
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
    TooFewBlocks,
    /// No block can ever stand on this target.
    TargetUnreachable(Spot),
    /// This block can never stand on a target, and the goal cannot spare it.
    DeadBlock(Spot),
    /// No route takes both of these pickups.
    Exclusive(Spot, Spot),
    /// No route wins after it has taken this pickup.
    NoWayOn(Spot),
    /// Every route has been ruled out, for no plainer reason.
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
    pub(crate) fn new(level: &Level, proof: Unsolvable) -> Reason {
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
            Unsolvable::TooFewBlocks => {
                let [targets, blocks] =
                    [(level.wiring.targets.len(), "target"), (grid.blocks().len(), "block")]
                        .map(|(count, noun)| counted(count, noun));
                ("too_few_blocks", format!("the level has {targets} and only {blocks}"), vec![])
            }
            Unsolvable::TargetUnreachable(target) => {
                ("target_unreachable", format!("no block can be brought to {}", the(target)), vec![target])
            }
            Unsolvable::DeadBlock(block) => (
                "dead_block",
                format!("the block at {} can reach no target", grid.position(block)),
                vec![block],
            ),
            Unsolvable::NoOrder => ("no_order", format!("no route {}", goal_in_words(level, &exit)), vec![]),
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

/// What a winning route does, as in `collects every pickup and then ends on an exit`.
fn goal_in_words(level: &Level, exit: &str) -> String {
    let (things, mut tasks) = (&level.things, Vec::new());
    if things.gem_quota > 0 {
        tasks.push(format!("collects {}", counted(things.gem_quota as usize, "gem")));
    }
    if !things.required.is_empty() {
        tasks.push(if things.gem_quota > 0 { "every key" } else { "collects every pickup" }.into());
    }
    if !level.wiring.targets.is_empty() {
        tasks.push("puts a block on every target".into());
    }
    let then = if tasks.is_empty() { "" } else { "then " };
    match (level.rules().goal, level.rules().edge) {
        (Goal::Exit, Edge::Exit) => tasks.push(format!("{then}leaves the map")),
        (Goal::Exit, _) => tasks.push(format!("{then}ends on {exit}")),
        _ => tasks.push("survives".into()),
    }
    tasks.join(" and ")
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

//! Why a level cannot be won: what a solver has proved, and that in words.

use std::fmt;

use serde::Serialize;

use crate::error::counted;
use crate::level::{AtExit, Edge, Goal, Kind, Level, Position, Spot, Trigger};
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
    /// The walker that starts here must leave, and can reach no exit.
    Stranded(Spot),
    CannotStopOnExit,
    TooFewBlocks,
    /// Fewer blocks than targets have the name of this target.
    TooFewNamedBlocks(Spot),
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

impl Unsolvable {
    /// The same proof about other spots.
    pub(super) fn moved(self, to: impl Fn(Spot) -> Spot) -> Unsolvable {
        use Unsolvable::*;
        match self {
            StartInWall(start) => StartInWall(to(start)),
            ItemUnreachable { item, door } => ItemUnreachable { item: to(item), door: door.map(to) },
            ExitUnreachable { door } => ExitUnreachable { door: door.map(to) },
            TargetUnreachable(target) => TargetUnreachable(to(target)),
            Stranded(start) => Stranded(to(start)),
            TooFewNamedBlocks(target) => TooFewNamedBlocks(to(target)),
            DeadBlock(block) => DeadBlock(to(block)),
            Exclusive(first, second) => Exclusive(to(first), to(second)),
            NoWayOn(item) => NoWayOn(to(item)),
            NoExit | CannotStopOnExit | TooFewBlocks | NoOrder => self,
        }
    }
}

/// The sort of a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub enum ReasonCode {
    /// The goal needs an exit, and the map has none.
    NoExit,
    /// The start is a wall.
    StartInWall,
    /// No route gets to a pickup that the goal needs.
    ItemUnreachable,
    /// No route gets to an exit.
    ExitUnreachable,
    /// No move ends on an exit, and `finish` is `stop`.
    CannotStopOnExit,
    /// No route collects both of two pickups.
    ItemsExclusive,
    /// No route wins after one of the pickups.
    NoWayOn,
    /// The targets outnumber the blocks, in all or of one name.
    TooFewBlocks,
    /// No block can reach one of the targets.
    TargetUnreachable,
    /// A block that is needed can reach no target.
    DeadBlock,
    /// No route wins, for no plainer reason.
    NoOrder,
}

/// Why a level cannot be won. It displays as a sentence that a designer can act on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Reason {
    #[serde(rename = "reason")]
    text: String,
    #[serde(rename = "reason_code")]
    code: ReasonCode,
    #[serde(skip)]
    cells: Vec<Position>,
}

impl Reason {
    pub(crate) fn new(level: &Level, proof: Unsolvable) -> Reason {
        use ReasonCode as Code;
        let grid = &level.grid;
        let the = |spot: Spot| grid.describe(spot);
        let exits: Vec<Spot> = grid.marks_of(Kind::Exit).map(|mark| mark.spot).take(2).collect();
        let exit = if let [only] = *exits { the(only) } else { "an exit".into() };
        let behind =
            |door: Option<Spot>| door.map(|door| format!("; {} never opens", the(door))).unwrap_or_default();
        let (code, text, spots) = match proof {
            Unsolvable::NoExit => (Code::NoExit, "the level has no exit".into(), vec![]),
            Unsolvable::StartInWall(start) => {
                (Code::StartInWall, format!("the start at {} is a wall", grid.position(start)), vec![start])
            }
            Unsolvable::ItemUnreachable { item, door } => (
                Code::ItemUnreachable,
                format!("{} cannot be reached{}", the(item), behind(door)),
                vec![item],
            ),
            Unsolvable::ExitUnreachable { door } => {
                let text = if exits.len() == 1 {
                    format!("{exit} cannot be reached")
                } else {
                    "no exit can be reached".into()
                };
                (Code::ExitUnreachable, text + &behind(door), exits)
            }
            Unsolvable::Stranded(start) => {
                let text =
                    format!("the walker at {} must leave, and cannot reach {exit}", grid.position(start));
                (Code::ExitUnreachable, text, vec![start])
            }
            Unsolvable::TooFewNamedBlocks(target) => {
                let has_any = grid.block_names().contains(&(grid.name_at(target) as u32));
                let text = match has_any {
                    true => format!("fewer blocks than targets have the name of {}", the(target)),
                    false => format!("no block has the name of {}", the(target)),
                };
                (Code::TooFewBlocks, text, vec![target])
            }
            Unsolvable::CannotStopOnExit => {
                (Code::CannotStopOnExit, format!("no move ends on {exit}"), exits)
            }
            Unsolvable::Exclusive(a, b) => (
                Code::ItemsExclusive,
                format!("no route collects both {} and {}", the(a), the(b)),
                vec![a, b],
            ),
            Unsolvable::NoWayOn(item) => {
                (Code::NoWayOn, format!("no route goes on to win after {}", the(item)), vec![item])
            }
            Unsolvable::TooFewBlocks => {
                let [targets, blocks] =
                    [(level.wiring.targets.len(), "target"), (grid.blocks().len(), "block")]
                        .map(|(count, noun)| counted(count, noun));
                (Code::TooFewBlocks, format!("the level has {targets} and only {blocks}"), vec![])
            }
            Unsolvable::TargetUnreachable(target) => {
                (Code::TargetUnreachable, format!("no block can be brought to {}", the(target)), vec![target])
            }
            Unsolvable::DeadBlock(block) => (
                Code::DeadBlock,
                format!("the block at {} can reach no target", grid.position(block)),
                vec![block],
            ),
            Unsolvable::NoOrder => {
                (Code::NoOrder, format!("no route {}", goal_in_words(level, &exit)), vec![])
            }
        };
        Reason { code, text, cells: spots.into_iter().map(|spot| grid.position(spot)).collect() }
    }

    /// The sort of reason that it is.
    pub fn code(&self) -> ReasonCode {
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
        let block = if level.wiring.named_targets.is_empty() { "a block" } else { "the right block" };
        tasks.push(format!("puts {block} on every target"));
    }
    let then = if tasks.is_empty() { "" } else { "then " };
    match (level.rules().goal, level.rules().edge) {
        (Goal::Exit, Edge::Exit) => tasks.push(format!("{then}leaves the map")),
        (Goal::Exit, _) if level.starts.len() > 1 => {
            let leavers =
                level.starts.iter().zip(&level.at_exit).filter(|&(_, &at_exit)| at_exit == AtExit::Leave);
            let who = match *Vec::from_iter(leavers.map(|(&start, _)| level.grid.position(start))) {
                [only] => format!("the walker at {only}"),
                _ => "every walker that must leave".into(),
            };
            let safely = if level.at_exit.contains(&AtExit::Lose) { " safely" } else { "" };
            let to = if level.rules().finish == Trigger::Stop { "to rest on" } else { "to" };
            tasks.push(format!("{then}brings {who}{safely} {to} {exit}"));
        }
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

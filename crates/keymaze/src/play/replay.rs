//! Playing a whole route, and saying in words why it does not win.

use serde::Serialize;

use super::board::Board;
use super::event::Event;
use super::facts::Facts;
use super::outcome::Loss;
use super::route::{Move, Route};
use super::score::Counts;
use super::session::{Play, Status};
use crate::error::{Error, counted};
use crate::level::{AtExit, Cell, Edge, Feature, Grid, Level, Position, Spot};
use crate::limits::{Budget, Limits, Stop};

/// What came of playing a route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How it ended.
    pub status: Status,
    /// What the legal moves cost.
    pub counts: Counts,
    /// The move that lost or was illegal, from 1.
    pub failed_at: Option<usize>,
    /// Why the route does not win, in words.
    pub reason: Option<String>,
    /// The sort of reason that it is.
    pub reason_code: Option<RouteFault>,
    /// Where each walker ended, or the exit that it left by.
    pub at: Vec<Position>,
    /// The number of the move that won, also where more moves follow it; 0 for a level that is won at its start.
    pub won_at: Option<u64>,
}

/// Why a route does not win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub enum RouteFault {
    /// Lost: the walker fell into a pit.
    Pit,
    /// Lost: it crossed a deadly edge.
    Edge,
    /// Lost: the move would never end.
    Endless,
    /// Lost: it fell into a deadly hole.
    Hole,
    /// Lost: it entered a live hazard.
    Hazard,
    /// Lost: a crumbling cell gave way.
    Collapse,
    /// Lost: a walker that must keep away from the exit came to it.
    Exit,
    /// Illegal: something is in the way.
    Blocked,
    /// Illegal: an arrow holds the walker.
    Trapped,
    /// Illegal: that walker has left.
    WalkerLeft,
    /// Illegal: the game has ended.
    GameOver,
    /// Illegal: the level has no such walker or direction.
    NoSuchMove,
    /// Unfinished: a pickup is left.
    ItemLeft,
    /// Unfinished: the goal needs more gems.
    TooFewGems,
    /// Unfinished: a target has no block.
    TargetLeft,
    /// Unfinished: the walker is not at an exit.
    NotAtExit,
    /// A move was given up after 16,777,216 steps.
    MoveLimit,
}

/// Plays `route` from the start of `level`. A move after the win is illegal.
pub fn replay(level: &Level, route: &Route) -> Replay {
    let mut play = Play::new(level);
    let failure =
        route.moves().iter().enumerate().find_map(|(index, &next)| play.attempt(index, next, || {}));
    failure.unwrap_or_else(|| play.report())
}

impl Play<'_> {
    /// Plays `route` on from here, until it ends or fails.
    ///
    /// # Errors
    /// Where the time limit or the cancel flag comes first; see [`Error::stop`].
    pub fn follow(&mut self, route: &Route, limits: &Limits) -> Result<Replay, Error> {
        let budget = Budget::new(limits);
        for (index, &next) in route.moves().iter().enumerate() {
            let mut events = 0;
            if let Some(failure) = self.attempt(index, next, || events += 1) {
                return Ok(failure);
            }
            budget.work(events)?;
        }
        Ok(self.report())
    }

    /// Makes the move with this index in its route, and reports on the route if that move fails.
    #[inline]
    fn attempt(&mut self, index: usize, next: Move, mut on_event: impl FnMut()) -> Option<Replay> {
        let mut last_event = None;
        let status = self.step_watched(next, |event, _| {
            last_event = Some(event);
            on_event();
        });
        matches!(status, Status::Illegal | Status::Lost(_) | Status::Limit).then(|| {
            self.report_with(status, Some(index + 1), Some(self.why_failed(next, status, last_event)))
        })
    }

    fn report(&self) -> Replay {
        let why = (self.status() == Status::Unfinished).then(|| what_is_left(self.board()));
        self.report_with(self.status(), None, why)
    }

    fn report_with(&self, status: Status, failed_at: Option<usize>, why: Option<Why>) -> Replay {
        let (counts, (reason_code, reason)) = (self.counts(), why.unzip());
        let won_at = (self.status() == Status::Won).then_some(counts.moves);
        Replay { status, counts, failed_at, reason, reason_code, at: self.positions(), won_at }
    }

    fn why_failed(&self, next: Move, status: Status, last_event: Option<Event>) -> Why {
        let board @ Board { game, facts, .. } = self.board();
        let walker = if matches!(status, Status::Lost(_)) { self.last_mover } else { next.walker };
        let is_tilt = game.contents.has(Feature::Tilts);
        let spot = match board.walkers().nth(walker.into()).filter(|_| next.walker < game.rules.movers()) {
            None => return (RouteFault::NoSuchMove, "there is no such walker".into()),
            Some(None) if !is_tilt && self.status() == Status::Unfinished => {
                return (RouteFault::WalkerLeft, format!("walker {} has left", walker + 1));
            }
            Some(spot) => spot.unwrap_or(game.start()),
        };
        let at = game.grid.position(spot);
        let blocked_by =
            |obstacle: &str| (RouteFault::Blocked, format!("{obstacle} blocks the way from {at}"));
        match (status, self.status(), last_event) {
            (Status::Lost(loss), ..) if game.has_several_walkers() => {
                why_lost(loss, &format!("walker {}", walker + 1), game.grid, spot)
            }
            (Status::Lost(loss), ..) => why_lost(loss, "the walker", game.grid, spot),
            (_, Status::Limit, _) => (RouteFault::MoveLimit, Stop::LongMove.to_string()),
            (_, Status::Won, _) => (RouteFault::GameOver, "the level is already won".into()),
            (_, Status::Lost(_), _) => (RouteFault::GameOver, "the game is already lost".into()),
            (.., Some(_)) if is_tilt => (RouteFault::Blocked, "no walker can move that way".into()),
            (.., Some(Event::Blocked(cell)))
                if let Some(other) = board.walkers().position(|at| at == Some(cell))
                    && game.contents.has(Feature::SolidWalkers) =>
            {
                blocked_by(&format!("walker {}", other + 1))
            }
            (.., Some(Event::Walled)) => blocked_by("a thin wall"),
            (.., Some(Event::Blocked(block))) if facts.has_block(block) => (
                RouteFault::Blocked,
                format!("the block at {} cannot be pushed from {at}", game.grid.position(block)),
            ),
            (.., Some(Event::Trapped)) => {
                (RouteFault::Trapped, format!("{} holds the walker", game.grid.describe(spot)))
            }
            (.., Some(Event::Blocked(edge))) if game.grid.cell(edge) == Cell::OUTSIDE => {
                blocked_by("the edge of the map")
            }
            (.., Some(Event::Blocked(obstacle))) => blocked_by(&game.grid.describe(obstacle)),
            _ => (RouteFault::NoSuchMove, "this level has no diagonal moves".into()),
        }
    }
}

/// A [`Replay::reason_code`], and its reason.
type Why = (RouteFault, String);

fn why_lost(loss: Loss, walker: &str, grid: &Grid, spot: Spot) -> Why {
    let at = grid.position(spot);
    match loss {
        Loss::Pit => (RouteFault::Pit, format!("{walker} falls into the pit at {at}")),
        Loss::Edge => (RouteFault::Edge, format!("{walker} leaves the map at {at}")),
        Loss::Endless => (RouteFault::Endless, format!("{walker} slides for ever, in a loop through {at}")),
        Loss::Hole => (RouteFault::Hole, format!("{walker} falls into the hole at {at}")),
        Loss::Hazard => {
            (RouteFault::Hazard, format!("{} is live when {walker} enters it", grid.describe(spot)))
        }
        Loss::Exit => {
            (RouteFault::Exit, format!("{walker} must keep away from the exit, and comes to it at {at}"))
        }
        Loss::Collapse => {
            (RouteFault::Collapse, format!("the crumbling floor at {at} gives way under {walker}"))
        }
    }
}

fn what_is_left(board @ Board { game, at, facts, .. }: Board<'_>) -> Why {
    let and_more = |count: usize| if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    let missing = game.things.required.numbers().filter(|&thing| !facts.has(thing));
    let missing: Vec<Spot> = missing.map(|thing| game.things.spot(thing)).collect();
    let is_bare = |&&target: &&Spot| {
        let wanted = game.grid.name_at(target) as u32;
        facts.block_on(target).is_none_or(|name| wanted != 0 && name != wanted)
    };
    let bare_targets: Vec<_> = game.level.wiring.targets.iter().filter(is_bare).collect();
    let is_late = |(at, &at_exit): (Option<Spot>, &AtExit)| at.is_some() && at_exit == AtExit::Leave;
    let late: Vec<usize> = (1..)
        .zip(board.walkers().zip(&game.level.at_exit))
        .filter(|&(_, walker)| is_late(walker))
        .map(|(number, _)| number)
        .collect();
    let (gems, quota) = (facts.count(game.things.gems), game.things.gem_quota);
    if let Some(&first) = missing.iter().min() {
        (
            RouteFault::ItemLeft,
            format!("the route ends without {}{}", game.grid.describe(first), and_more(missing.len())),
        )
    } else if gems < quota {
        (
            RouteFault::TooFewGems,
            format!("the route ends with {}, and the goal needs {quota}", counted(gems as usize, "gem")),
        )
    } else if let Some(&&first) = bare_targets.first() {
        let block = if facts.has_block(first) { "the wrong block" } else { "no block" };
        let (target, more) = (game.grid.describe(first), and_more(bare_targets.len()));
        (RouteFault::TargetLeft, format!("the route ends with {block} on {target}{more}"))
    } else if let (true, Some(first)) = (game.has_several_walkers(), late.first()) {
        (
            RouteFault::NotAtExit,
            format!("the route ends with walker {first}{} yet to leave by an exit", and_more(late.len())),
        )
    } else if game.rules.edge == Edge::Exit {
        (
            RouteFault::NotAtExit,
            format!("the route ends at {}, and has not left the map", game.grid.position(at)),
        )
    } else {
        (RouteFault::NotAtExit, format!("the route ends at {}, which is not an exit", game.grid.position(at)))
    }
}

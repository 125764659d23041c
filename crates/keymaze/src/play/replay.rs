//! Playing a whole route, and saying in words why it does not win.

use super::board::Board;
use super::event::Event;
use super::facts::Facts;
use super::outcome::Loss;
use super::route::{Move, Route};
use super::score::Counts;
use super::session::{Play, Status};
use crate::error::counted;
use crate::level::{Cell, Edge, Level, Spot};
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
    /// Where the time limit or the cancel flag comes first.
    pub fn follow(&mut self, route: &Route, limits: &Limits) -> Result<Replay, Stop> {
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
        matches!(status, Status::Illegal | Status::Lost(_) | Status::Limit).then(|| Replay {
            status,
            counts: self.counts(),
            failed_at: Some(index + 1),
            reason: Some(self.why_failed(next, status, last_event)),
        })
    }

    fn report(&self) -> Replay {
        let reason = (self.status() == Status::Unfinished).then(|| what_is_left(self.board()));
        Replay { status: self.status(), counts: self.counts(), failed_at: None, reason }
    }

    fn why_failed(&self, next: Move, status: Status, last_event: Option<Event>) -> String {
        let Board { game, walkers, facts, .. } = self.board();
        let Some(&spot) = walkers.get(usize::from(next.walker)) else {
            return "there is no such walker".into();
        };
        let at = game.grid.position(spot);
        match (status, last_event) {
            (Status::Lost(Loss::Pit), _) => format!("the walker falls into the pit at {at}"),
            (Status::Lost(Loss::Edge), _) => format!("the walker leaves the map at {at}"),
            (Status::Lost(Loss::Endless), _) => format!("the walker slides for ever, in a loop through {at}"),
            (Status::Lost(Loss::Hole), _) => format!("the walker falls into the hole at {at}"),
            (Status::Lost(Loss::Hazard), _) => {
                format!("{} is live when the walker enters it", game.grid.describe(spot))
            }
            (Status::Lost(Loss::Collapse), _) => {
                format!("the crumbling floor at {at} gives way under the walker")
            }
            (Status::Limit, _) => Stop::LongMove.to_string(),
            (_, Some(Event::Walled)) => format!("a thin wall blocks the way from {at}"),
            (_, Some(Event::Blocked(block))) if facts.has_block(block) => {
                format!("the block at {} cannot be pushed from {at}", game.grid.position(block))
            }
            (_, Some(Event::Trapped)) => format!("{} holds the walker", game.grid.describe(spot)),
            (_, Some(Event::Blocked(edge))) if game.grid.cell(edge) == Cell::OUTSIDE => {
                format!("the edge of the map blocks the way from {at}")
            }
            (_, Some(Event::Blocked(obstacle))) => {
                format!("{} blocks the way from {at}", game.grid.describe(obstacle))
            }
            _ if self.status() == Status::Won => "the level is already won".into(),
            _ if self.status() == Status::Limit => Stop::LongMove.to_string(),
            _ if self.status() != Status::Unfinished => "the game is already lost".into(),
            _ => "this level has no diagonal moves".into(),
        }
    }
}

fn what_is_left(Board { game, walkers, facts, .. }: Board<'_>) -> String {
    let and_more = |count: usize| if count > 1 { format!(" and {} more", count - 1) } else { String::new() };
    let missing = game.things.required.numbers().filter(|&thing| !facts.has(thing));
    let missing: Vec<Spot> = missing.map(|thing| game.things.spot(thing)).collect();
    let bare_targets: Vec<_> =
        game.level.wiring.targets.iter().filter(|&&target| !facts.has_block(target)).collect();
    let (gems, quota) = (facts.count(game.things.gems), game.things.gem_quota);
    if let Some(&first) = missing.iter().min() {
        format!("the route ends without {}{}", game.grid.describe(first), and_more(missing.len()))
    } else if gems < quota {
        format!("the route ends with {}, and the goal needs {quota}", counted(gems as usize, "gem"))
    } else if let Some(&&first) = bare_targets.first() {
        let at = game.grid.position(first);
        format!("the route ends with no block on the target at {at}{}", and_more(bare_targets.len()))
    } else if game.rules.edge == Edge::Exit {
        format!("the route ends at {}, and has not left the map", game.grid.position(walkers[0]))
    } else {
        format!("the route ends at {}, which is not an exit", game.grid.position(walkers[0]))
    }
}

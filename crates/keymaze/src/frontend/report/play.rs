//! The results of `replay` and `hint`.

use serde::Serialize;
use web_time::Instant;

use super::values::Walkers;
use crate::error::Error;
use crate::level::Level;
use crate::limits::Limits;
use crate::oracle::Advice;
use crate::play::{self, Counts, Play, Route, RouteFault, Status};

/// What came of playing a route.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Replay<'a> {
    status: Status,
    #[serde(flatten)]
    counts: Counts,
    reason: Option<&'a str>,
    reason_code: Option<RouteFault>,
    /// Where the status is `limit`, as in every other result.
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    /// The number of the move at fault, from 1.
    failed_at: Option<usize>,
    /// The number of the move that won.
    won_at: Option<u64>,
    at: Walkers<'a>,
}

impl<'a> Replay<'a> {
    /// For a route that was `played` on this level.
    pub fn new(level: &Level, played: &'a play::Replay) -> Self {
        Replay {
            status: played.status,
            counts: played.counts.showing(level.objective()),
            reason: played.reason.as_deref(),
            reason_code: played.reason_code,
            lower_bound: (played.status == Status::Limit).then_some(0),
            failed_at: played.failed_at,
            won_at: played.won_at,
            at: Walkers::at(&played.at),
        }
    }
}

/// How a game can go on after a route.
#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Hint {
    status: Status,
    /// Null where the game is stuck or lost, or the route is illegal.
    pub moves_left: Option<u64>,
    /// Every move that keeps to that.
    pub best_moves: Vec<String>,
    #[serde(flatten)]
    failure: Option<FailedMove>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
struct FailedMove {
    reason: String,
    reason_code: RouteFault,
    failed_at: usize,
}

impl Hint {
    /// Plays `route`, and gives the hint for where it ends, with what came of it.
    pub fn after(level: &Level, route: &Route, limits: &Limits) -> Result<(Hint, play::Replay), Error> {
        let (started, mut play) = (Instant::now(), Play::new(level));
        let played = play.follow(route, limits)?;
        let Advice { moves_left, best_moves } = match played.status {
            Status::Illegal => Advice::default(),
            _ => play.advice(&limits.after(started.elapsed()))?,
        };
        let failure = played.failed_at.and_then(|failed_at| {
            Some(FailedMove { reason: played.reason.clone()?, reason_code: played.reason_code?, failed_at })
        });
        let best_moves = best_moves.iter().map(|best| best.text(level.rules())).collect();
        Ok((Hint { status: played.status, moves_left, best_moves, failure }, played))
    }
}

//! Levels that cannot be won, and do not show it: one that can, with a tile moved. All its counts of tiles stay.

use super::candidate::Candidate;
use super::canvas::Canvas;
use super::request::Request;
use crate::error::Error;
use crate::graph::joined_floor;
use crate::level::{Level, Objective, Ties};
use crate::limits::{Budget, Stop};
use crate::rng::Rng;
use crate::search::{ReasonCode, Verdict, solve_with_ties_within};

const MAX_CHANGES: usize = 20_000;

/// After each so many changes that were taken back, one stays, for the levels that no single change spoils.
const CHANGES_PER_KEPT_ONE: usize = 200;

/// It takes the subtlest of so many spoiled levels.
const CHOICES: usize = 24;

/// The work, a fraction of a second of it, after which a change counts as too hard to judge.
const PROOF_EFFORT: usize = 1 << 23;

/// A level like this one, of which it is proved that no route wins; or `None` where no change that it tries gives one.
pub(super) fn spoil(
    level: Level,
    request: &Request,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Option<Level>, Error> {
    let (canvas, joined) = (&Canvas::new(request)?, cells_joined_to_start(&level, budget)?);
    let (mut candidate, mut spoiled) = (Candidate::of(level, request, canvas), Vec::new());
    for step in 1..=MAX_CHANGES {
        budget.work(canvas.tiles.len())?;
        let change = candidate.disturb(rng)?;
        let level = Level::new(candidate.level.grid.clone(), request.rules)?;
        match solve_with_ties_within(&level, Objective::None, Ties::Any, &budget.with_effort(PROOF_EFFORT))? {
            Verdict::Unsolvable(reason) => {
                let is_cut = cells_joined_to_start(&level, budget)? < joined;
                spoiled.push((3 * u8::from(is_cut) + plainness(reason.code()), level));
            }
            Verdict::Limit(partial) if partial.stop != Stop::Effort => return Err(partial.stop.into()),
            _ if step.is_multiple_of(CHANGES_PER_KEPT_ONE) && spoiled.is_empty() => continue,
            _ => {}
        }
        let has_waited = step >= CHANGES_PER_KEPT_ONE && !spoiled.is_empty();
        if has_waited
            || spoiled.len() == CHOICES
            || spoiled.last().is_some_and(|&(plainness, _)| plainness == 0)
        {
            break;
        }
        candidate.undo(change)?;
    }
    Ok(spoiled.into_iter().min_by_key(|&(plainness, _)| plainness).map(|(_, level)| level))
}

/// Floor that is walled off gives a level away.
fn cells_joined_to_start(level: &Level, budget: &Budget) -> Result<usize, Stop> {
    let is_joined = budget.scoped(|| joined_floor(level, budget))?;
    Ok(is_joined.into_iter().filter(|&is_joined| is_joined).count())
}

/// How easily a glance at the map would show the reason.
fn plainness(reason: ReasonCode) -> u8 {
    match reason {
        ReasonCode::NoOrder | ReasonCode::ItemsExclusive | ReasonCode::NoWayOn => 0,
        ReasonCode::DeadBlock | ReasonCode::TargetUnreachable => 2,
        _ => 1,
    }
}

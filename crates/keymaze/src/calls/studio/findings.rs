//! What is found out about a level, from the quickest answer to the slowest.

use serde_json::{Value, json};

use super::game::{Path, paths};
use super::request::{LevelRequest, pair, pairs};
use crate::analysis::{self, Analysis, FatalMove};
use crate::calls::Refusal;
use crate::level::{Level, Objective, Position};
use crate::limits::{Budget, Limits};
use crate::mend::{self, MendOptions};
use crate::play::{Event, Game, Play, Route};
use crate::render::numbering::numbered_moves;
use crate::search::{self, Verdict};

/// Past this many states, finding every fatal move would hold the answer up.
const MAX_STATES_FOR_FATAL_MOVES: u64 = 1 << 18;

pub(super) fn solve(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let level = match request.draft()?.level(limits) {
        Err(error) if error.stop().is_none() => {
            let blamed = pairs(error.cell().as_slice());
            return Ok(
                json!({"status": "invalid", "reason": Refusal::from(error).to_string(), "blamed": blamed}),
            );
        }
        level => level?,
    };
    let verdict = search::solve(&level, Objective::Moves, limits)?;
    Ok(with_marks(json!(verdict), &level, &verdict))
}

/// A level with several walkers cannot be analyzed, and is only solved.
pub(super) fn analyze(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let (level, budget) = (request.level(limits)?, Budget::new(limits));
    if level.starts.len() > 1 {
        let mut fields = solve(request, limits)?;
        fields["stuck"] = json!([]);
        return Ok(fields);
    }
    let analysis = analysis::analyze(&level, limits)?;
    let mut fields = with_marks(json!(analysis), &level, &analysis.verdict);
    let is_unsolvable = matches!(analysis.verdict, Verdict::Unsolvable(_));
    let cells = analysis.play_space.iter().filter(|_| !is_unsolvable).flat_map(|space| &space.softlock_cells);
    fields["stuck"] = cells
        .map(|cell| json!({"at": pair(cell.position), "always": cell.softlocks == cell.states}))
        .collect();
    fields["cause_cells"] = pairs(analysis.cause.as_ref().map_or(&[], |cause| cause.cells()));
    let (fatal_route, fatal_paths) = drawn(&level, analysis.softlock_route()).unzip();
    fields["softlock_paths"] = json!(fatal_paths.unwrap_or_default());
    fields["softlock_block"] = json!(fatal_route.and_then(|route| last_pushed(&level, route)).map(pair));
    if is_unsolvable {
        fields["stops"] = pairs(&analysis::reach(&level, &budget.left())?.stops);
    } else {
        let listed = |fatal: FatalMove| json!({"at": pair(fatal.from), "move": fatal.direction.letters()});
        fields["fatal_moves"] =
            fatal_moves(&level, &analysis, &budget.left()).into_iter().map(listed).collect();
        fields["block_traps"] = pairs(&block_traps(&level, limits));
    }
    Ok(fields)
}

/// Those that can be found in a moment.
fn fatal_moves(level: &Level, analysis: &Analysis, limits: &Limits) -> Vec<FatalMove> {
    match &analysis.play_space {
        Ok(space) if space.softlocks > 0 && space.states <= MAX_STATES_FOR_FATAL_MOVES => {
            analysis::fatal_moves(level, limits).unwrap_or_default()
        }
        _ => Vec::new(),
    }
}

/// The cells on which a block is lost. They take so little time that they are given even when it has run out.
fn block_traps(level: &Level, limits: &Limits) -> Vec<Position> {
    let traps = search::block_traps(&Game::new(level), &Budget::new(limits)).unwrap_or_default();
    traps.into_iter().map(|spot| level.grid.position(spot)).collect()
}

/// Where the last move of `route` leaves a block that it has pushed, if that is still on the map.
fn last_pushed(level: &Level, route: &Route) -> Option<Position> {
    let (&last, earlier) = route.moves().split_last()?;
    let mut play = Play::new(level);
    earlier.iter().for_each(|&next| _ = play.step(next));
    let mut end = None;
    play.step_watched(last, |event, _| {
        if let Event::BlockMoved { to, .. } = event {
            end = to;
        }
    });
    end.map(|spot| level.grid.position(spot))
}

/// Adds the `paths` and the `numbered` moves of a best route, and the cells that are `blamed` where there is none.
fn with_marks(mut fields: Value, level: &Level, verdict: &Verdict) -> Value {
    let (best, blamed) = match verdict {
        Verdict::Solved(best) => (Some(&best.route), &[][..]),
        Verdict::Unsolvable(reason) => (None, reason.cells()),
        Verdict::Limit(_) => (None, &[][..]),
    };
    let (route, paths) = drawn(level, best).unzip();
    fields["paths"] = json!(paths.unwrap_or_default());
    fields["numbered"] = json!(route.map(|route| numbered_moves(level, route)).unwrap_or_default());
    fields["blamed"] = pairs(blamed);
    fields
}

/// A route with its paths, unless it is too long to draw.
fn drawn<'a>(level: &Level, route: Option<&'a Route>) -> Option<(&'a Route, Vec<Path>)> {
    let route = route?;
    Some((route, paths(&mut Play::new(level), route).ok()?))
}

pub(super) fn check(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    Ok(json!({"failures": analysis::check(&request.level(limits)?, limits)?}))
}

pub(super) fn mend(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let options = MendOptions { count: 5, ..MendOptions::default() };
    Ok(json!(mend::mend(&request.level(limits)?, options, limits)?))
}

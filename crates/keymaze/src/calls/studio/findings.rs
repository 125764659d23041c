//! What is found out about a level, from the quickest answer to the slowest.

use serde_json::{Value, json};

use super::game::paths;
use super::request::{LevelRequest, pair, pairs};
use crate::analysis::{self, Analysis, FatalMove};
use crate::calls::Refusal;
use crate::level::{Level, Objective};
use crate::limits::{Budget, Limits};
use crate::mend::{self, MendOptions};
use crate::play::{Play, Route};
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
    fields["softlock_paths"] = drawn(&level, analysis.softlock_route());
    if is_unsolvable {
        fields["stops"] = pairs(&analysis::reach(&level, &budget.left())?.stops);
    } else {
        let listed = |fatal: FatalMove| json!({"at": pair(fatal.from), "move": fatal.direction.letters()});
        fields["fatal_moves"] =
            fatal_moves(&level, &analysis, &budget.left()).into_iter().map(listed).collect();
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

/// Adds the `paths` of a best route, and the cells that are `blamed` where there is none.
fn with_marks(mut fields: Value, level: &Level, verdict: &Verdict) -> Value {
    let (route, blamed) = match verdict {
        Verdict::Solved(best) => (Some(&best.route), &[][..]),
        Verdict::Unsolvable(reason) => (None, reason.cells()),
        Verdict::Limit(_) => (None, &[][..]),
    };
    (fields["paths"], fields["blamed"]) = (drawn(level, route), pairs(blamed));
    fields
}

/// The paths of a route, or none where it is too long to draw.
fn drawn(level: &Level, route: Option<&Route>) -> Value {
    json!(route.and_then(|route| paths(&mut Play::new(level), route).ok()).unwrap_or_default())
}

pub(super) fn check(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    Ok(json!({"failures": analysis::check(&request.level(limits)?, limits)?}))
}

pub(super) fn mend(request: &LevelRequest, limits: &Limits) -> Result<Value, Refusal> {
    let options = MendOptions { count: 5, ..MendOptions::default() };
    Ok(json!(mend::mend(&request.level(limits)?, options, limits)?))
}

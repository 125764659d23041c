//! Proofs that no number of edits can mend a level, without trying any.
//!
//! No edit makes an exit. And where every move is one step, a wall only forbids moves, so a route that wins after any
//! edits also wins with no walls at all.

use crate::error::Error;
use crate::level::{Cell, Contents, Edge, Feature, Goal, Kind, Level, Objective};
use crate::limits::Budget;
use crate::search::{Verdict, solve_within};

/// The levels in which every move is one step.
const HANDLES: Contents = {
    use Feature::*;
    use Kind::*;
    Contents::KEYS_ON_FLOOR
        .with_tiles(&[SmallKey, Lock, Switch, Gate, OneWay, GemDoor, Crumble, Hazard])
        .with(&[WrappingEdge, ThinWalls, Phases, GemQuota, Over64Things])
};

/// A proof is not worth more work than this, some milliseconds.
const EFFORT: usize = 1 << 20;

/// False where a brief search proves nothing.
pub(super) fn is_beyond_repair(level: &Level, budget: &Budget) -> bool {
    let rules = level.rules();
    let lacks_exit = rules.goal == Goal::Exit && rules.edge != Edge::Exit && !level.grid.has(Kind::Exit);
    lacks_exit || fails_without_walls(level, &budget.side_task(EFFORT)).unwrap_or(false)
}

/// Whether, even without its walls, it has no win within the par expected.
fn fails_without_walls(level: &Level, budget: &Budget) -> Result<bool, Error> {
    if !HANDLES.covers(level.contents) {
        return Ok(false);
    }
    let walls = level.grid.spots().filter(|&spot| level.grid.cell(spot).kind() == Kind::Wall);
    let open = level.with_cells(walls.map(|spot| (spot, Cell::GROUND)), budget)?;
    // The new ground may be ice.
    if !HANDLES.covers(open.contents) {
        return Ok(false);
    }
    let most_moves = level.notes().expect.moves.map_or(u64::MAX, |expected| expected.max);
    Ok(match solve_within(&open, Objective::Moves, budget)? {
        Verdict::Solved(best) => best.counts.moves > most_moves,
        Verdict::Unsolvable(_) => true,
        Verdict::Limit(partial) => partial.lower_bound > most_moves,
    })
}

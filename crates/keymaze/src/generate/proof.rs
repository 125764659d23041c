//! What a finished level is held to, by the ordinary solvers and analysis.

use super::request::Request;
use crate::analysis::{Difficulty, FigureSource, MAX_COUNT, TableFigures};
use crate::error::Error;
use crate::level::{Cell, Kind, Level, Objective, Range, Spot, Ties};
use crate::limits::Budget;
use crate::play::{Event, Game, Route};
use crate::search::{best_within, solve_with_ties_within};
use crate::space::{Tie, WatchedExploration};

/// The level with its figures noted, if it has all that is required of its routes and states.
pub(super) fn prove(
    mut level: Level,
    request: &Request,
    difficulty: Option<Range>,
    budget: &Budget,
) -> Result<Option<Level>, Error> {
    if let Some(range) = request.pushes {
        let Some(pushes) = fewest_pushes(&level, budget)?.filter(|&pushes| range.contains(pushes)) else {
            return Ok(None);
        };
        level.notes_mut().expect.pushes = Some(Range::exactly(pushes));
    }
    if let Some(range) = difficulty
        && !budget
            .scoped(|| Difficulty::within(Game::new(&level), budget))?
            .is_some_and(|found| range.contains(found.hundredths()))
    {
        return Ok(None);
    }
    // A crowd has too many states to count unasked.
    if request.has_crowd() && !(request.unique || request.no_softlocks || request.no_skips) {
        let route = best_within(&level, Objective::Moves, budget)?.map(|best| best.route);
        return Ok(route.filter(|route| has_par(request, route)).map(|route| with_solution(level, &route)));
    }
    let mut table = TableFigures::new(Game::new(&level), budget)?;
    let (route, softlocks, best_routes) =
        (table.best_route(Tie::First)?, table.softlocks()?, table.best_routes()?);
    let holds = has_par(request, &route)
        && (!request.unique || best_routes == 1)
        && (!request.no_softlocks || softlocks == 0)
        && (!request.no_skips || table.skips()?.is_empty());
    drop(table);
    let mut level = with_solution(level, &route);
    let notes = level.notes_mut();
    notes.expect.softlocks = Some(Range::exactly(softlocks));
    notes.expect.optimal_solutions = (best_routes <= MAX_COUNT).then_some(Range::exactly(best_routes));
    Ok(holds.then_some(level))
}

fn has_par(request: &Request, best: &Route) -> bool {
    !best.is_empty() && request.moves.is_none_or(|range| range.contains(best.len() as u64))
}

pub(super) fn with_solution(mut level: Level, best: &Route) -> Level {
    let notes = level.notes_mut();
    (notes.solution, notes.expect.moves) = (Some(best.to_string()), Some(Range::exactly(best.len() as u64)));
    level
}

fn par(level: &Level, budget: &Budget) -> Result<Option<u64>, Error> {
    Ok(best_within(level, Objective::Moves, budget)?.map(|best| best.counts.moves))
}

/// `None` where no route wins.
pub(super) fn fewest_pushes(level: &Level, budget: &Budget) -> Result<Option<u64>, Error> {
    let best = solve_with_ties_within(level, Objective::Pushes, Ties::Any, budget)?.proved_or_stop()?;
    Ok(best.and_then(|best| best.counts.pushes))
}

/// How many pieces could be ground, or barriers be walls, with no change to par. It stops counting past `enough`.
pub(super) fn idle_pieces(level: &Level, enough: u64, budget: &Budget) -> Result<u64, Error> {
    let (grid, own_par, mut idle) = (&level.grid, par(level, budget)?, 0);
    let keeps_par = |change: &dyn Fn() -> Result<Level, Error>| {
        budget.scoped(|| match change() {
            Ok(changed) => Ok(par(&changed, budget)? == own_par),
            Err(error) if error.stop().is_some() => Err(error),
            // A level that is no longer valid, as with a warp to nowhere, has changed.
            Err(_) => Ok(false),
        })
    };
    for spot in grid.spots() {
        let kind = grid.cell(spot).kind();
        if grid.blocks().contains(&spot) {
            idle += u64::from(keeps_par(&|| level.without_block(spot, budget))?);
        }
        if matches!(kind, Kind::Wall | Kind::Ground | Kind::Start | Kind::Exit | Kind::Gem) {
            continue;
        }
        let gone: Vec<Spot> = match level.far_end(spot).filter(|_| kind == Kind::Portal) {
            Some(twin) if twin < spot => continue,
            twin => [spot].into_iter().chain(twin).collect(),
        };
        idle += u64::from(
            keeps_par(&|| level.without_tiles(&gone, budget))?
                || kind.is_barrier() && keeps_par(&|| level.with_cells([(spot, Cell::WALL)], budget))?,
        );
        if idle > enough {
            break;
        }
    }
    Ok(idle)
}

/// The keys in the longest chain in which each can be taken, but only through the door of the one before.
pub(super) fn key_depth(level: &Level, budget: &Budget) -> Result<u64, Error> {
    let taken = keys_taken(level, budget)?;
    let mut behind = Vec::new();
    for &name in &taken {
        let doors = level.grid.marks_of(Kind::Door).filter(|door| door.name as usize == name);
        let walls = doors.map(|door| (door.spot, Cell::WALL));
        let without = budget.scoped(|| keys_taken(&level.with_cells(walls, budget)?, budget))?;
        behind.push(Vec::from_iter((0..taken.len()).filter(|&other| !without.contains(&taken[other]))));
    }
    // A key is never behind a door that is behind its own, so so many rounds settle every depth.
    let mut depths = vec![1; taken.len()];
    for _ in 1..taken.len() {
        for (key, later) in behind.iter().enumerate() {
            depths[key] = 1 + later.iter().map(|&later| depths[later]).max().unwrap_or(0);
        }
    }
    Ok(depths.into_iter().max().unwrap_or(0))
}

/// The names of the keys that some game takes.
fn keys_taken(level: &Level, budget: &Budget) -> Result<Vec<usize>, Error> {
    let (game, mut names) = (Game::new(level), Vec::new());
    let note = |_, event, _: &_| match event {
        Event::Took(spot)
            if game.grid.cell(spot).kind() == Kind::Key && !names.contains(&game.grid.name_at(spot)) =>
        {
            names.push(game.grid.name_at(spot));
        }
        _ => {}
    };
    budget.scoped(|| WatchedExploration::new(&game).run(&game, game.starting_state(), budget, note))?;
    Ok(names)
}

//! The solver for plain mazes: floor on which nothing is collected and nothing opens.
//!
//! Exact, because the cell is the whole state, so a shortest way over the floor is a best route.
//! A* finds one soonest on open ground, and breadth-first search in corridors.

use super::{bitboard_bfs, bucket_a_star, shut_doors};
use crate::graph::bfs::{self, Flow};
use crate::graph::visited::{self, CLOSED, FREE};
use crate::level::{Contents, Direction, Feature, Kind};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move};
use crate::search::incumbent::Incumbent;
use crate::search::unsolvable::{Answer, Unsolvable};

pub(in crate::search) const HANDLES: Contents = Contents::PLAIN_FLOOR.with(&[Feature::Over64Things]);

/// A* that has visited little of the map in a detour this long is in corridors.
const LONG_DETOUR: u64 = 64;

/// From this many cells on, a byte for each no longer stays in the cache.
const HUGE: usize = 1_200_000;

pub(in crate::search) fn solve(
    game: Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Answer, Stop> {
    Ok(match budget.scoped(|| way_to_exit(&game, budget, incumbent))? {
        Some(directions) => Ok(directions.into_iter().map(Move::from).collect()),
        None => Err(shut_doors::with_door(game, Unsolvable::ExitUnreachable { door: None }, budget)),
    })
}

fn way_to_exit(
    game: &Game<'_>,
    budget: &Budget,
    incumbent: &mut Incumbent,
) -> Result<Option<Vec<Direction>>, Stop> {
    let (grid, start, mut visited) = (game.grid, game.start(), visited::new(game, budget)?);
    let (mut exits, mut reached, mut needs_bfs) = (grid.marks_of(Kind::Exit), None, true);
    if let (Some(exit), None, 4) = (exits.next(), exits.next(), game.rules.directions) {
        let (cells, mut direct) = (grid.bytes().len(), None);
        needs_bfs = false;
        let go_on = |at_least: u64, cells_visited: usize| {
            incumbent.lower_bound = at_least;
            let is_long = at_least - *direct.get_or_insert(at_least) >= LONG_DETOUR;
            needs_bfs = if cells_visited < cells / 16 { is_long } else { cells >= HUGE };
            !needs_bfs
        };
        let ends = [start, exit.spot];
        reached = bucket_a_star::search(&mut visited, grid.stride() as u32, ends, budget, go_on)?
            .then_some(exit.spot);
    }
    if needs_bfs && visited.len() >= HUGE {
        return bitboard_bfs::way_to_exit(game, &visited, budget);
    }
    if needs_bfs {
        visited.iter_mut().for_each(|cell| *cell = if *cell == CLOSED { CLOSED } else { FREE });
        bfs::search(game, &mut visited, start, budget, |spot, _| {
            reached = Some(spot).filter(|&spot| grid.cell(spot).kind() == Kind::Exit);
            if reached.is_some() { Flow::Halt } else { Flow::Onward }
        })?;
    }
    budget.note_states(|| 1 + visited.iter().filter(|cell| ![FREE, CLOSED].contains(cell)).count());
    let Some(exit) = reached else { return Ok(None) };
    let mut directions = Vec::new();
    visited::trace(game, &visited, exit, &mut directions, budget)?;
    Ok(Some(directions))
}

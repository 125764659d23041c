//! Follows an answer that lists cells in place of moves.
//!
//! Several moves may end on the same cell: with several walkers, portals, arrows or a wrapping edge.
//! They may differ in what they pick up and cost, so every game that fits the cells is followed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::level::{Direction, Kind, Level, Objective, Position};
use crate::limits::{Budget, Stop};
use crate::play::{Move, Play, PlayState, Status};

/// An upper estimate of a game's bytes, and of those that each listed tile or block adds.
const BYTES_PER_GAME: usize = 1024;
const BYTES_PER_MARK: usize = 16;

/// The games whose moves ended on the cells given so far.
pub(super) struct PathFollower<'a> {
    level: &'a Level,
    objective: Objective,
    /// Never empty.
    games: Vec<Play<'a>>,
}

/// All that decides how a game can go on, and what that will cost.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    state: PlayState,
    last_direction: Direction,
    /// Whether each key tile is still there. The state may know only which names are held.
    keys_left: Vec<bool>,
}

impl<'a> PathFollower<'a> {
    pub fn new(level: &'a Level, objective: Objective) -> Self {
        PathFollower { level, objective, games: vec![Play::new(level)] }
    }

    /// The least cost among the games that have this status.
    pub fn least_cost(&self, status: Status) -> Option<u64> {
        self.games.iter().filter(|play| play.status() == status).map(|play| self.cost(play)).min()
    }

    /// Makes every move that ends on `to` and does not lose. Returns false, and changes nothing, if there
    /// is none.
    pub fn step_to(&mut self, to: Position, budget: &Budget) -> Result<bool, Stop> {
        let games = budget.scoped(|| self.successors(to, budget))?;
        if games.is_empty() {
            return Ok(false);
        }
        self.games = games;
        Ok(true)
    }

    fn successors(&self, to: Position, budget: &Budget) -> Result<Vec<Play<'a>>, Stop> {
        let (rules, grid) = (self.level.rules(), &self.level.grid);
        let marks = grid.marks().len() + grid.blocks().len();
        let bytes = BYTES_PER_GAME + BYTES_PER_MARK * marks;
        budget.charge(bytes.saturating_mul(self.games.len()))?;
        let mut found = Vec::new();
        for play in &self.games {
            for Move { walker, direction } in rules.actions() {
                let mut next = play.clone();
                let status = next.step(Move { walker, direction });
                budget.work(16 + (next.counts().cells - play.counts().cells) as usize)?;
                if status == Status::Limit {
                    return Err(Stop::LongMove);
                }
                if matches!(status, Status::Unfinished | Status::Won)
                    && next.positions()[usize::from(walker)] == to
                {
                    budget.charge(bytes)?;
                    found.push((next, direction));
                }
            }
        }
        if found.len() < 2 {
            return Ok(found.into_iter().map(|(play, _)| play).collect());
        }
        // Of games with one identity, the cheapest is as good as any.
        let mut cheapest = FxHashMap::default();
        for (play, direction) in found {
            budget.work(marks)?;
            match cheapest.entry(self.identity(&play, direction)) {
                Entry::Vacant(entry) => _ = entry.insert(play),
                Entry::Occupied(mut entry) if self.cost(&play) < self.cost(entry.get()) => {
                    _ = entry.insert(play)
                }
                Entry::Occupied(_) => {}
            }
        }
        Ok(cheapest.into_values().collect())
    }

    fn cost(&self, play: &Play<'_>) -> u64 {
        play.counts().of(self.objective)
    }

    fn identity(&self, play: &Play<'_>, last_direction: Direction) -> Identity {
        let grid = &self.level.grid;
        let is_left = |spot| play.tile(grid.position(spot)).is_some_and(|tile| tile.kind == Kind::Key);
        let keys_left = grid.marks_of(Kind::Key).map(|key| is_left(key.spot)).collect();
        Identity { state: play.state(), last_direction, keys_left }
    }
}

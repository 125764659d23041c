//! The retrograde table: every state of a level, each with its distance from a win.
//!
//! Exact, because nothing is merged or pruned: the states are those of the rules page, and one is a
//! softlock just where a search back from the wins does not meet it.

use super::space::MAX_COUNT;
use crate::level::{Direction, Level};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Move, Route};
use crate::state::{Id, NOWHERE, STUCK, State, StateGraph, Tie, WON, every_thing};

pub(crate) struct RetrogradeTable<'a> {
    pub level: &'a Level,
    /// The start is state 0, unless the level is won there and has no states.
    pub graph: StateGraph<'a>,
    /// For each state, the fewest moves that win, or [`STUCK`].
    pub to_go: Vec<u32>,
}

impl<'a> RetrogradeTable<'a> {
    pub fn new(game: Game<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let start = (!game.is_won_at_start()).then(|| (game.start(), game.starting_facts()));
        let graph = StateGraph::explore(game, start, every_thing(&game), budget)?;
        Ok(RetrogradeTable { level: game.level, to_go: graph.distances(budget)?, graph })
    }

    pub fn states(&self) -> u64 {
        self.to_go.len() as u64
    }

    pub fn softlocks(&self) -> u64 {
        self.to_go.iter().filter(|&&moves| moves == STUCK).count() as u64
    }

    /// Each state, and whether it is a softlock.
    pub fn each_state(&self) -> impl Iterator<Item = (State, bool)> {
        (0..).zip(&self.to_go).map(|(id, &moves)| (self.graph.state(id), moves == STUCK))
    }

    /// The moves from a state that begin a best route from it.
    pub fn best_moves(&self, from: Id) -> impl Iterator<Item = (Direction, Id)> {
        let is_closer = move |to: Id| to < WON && self.to_go[to as usize] < self.to_go[from as usize];
        self.graph.moves(from).filter(move |&(_, to)| to == WON || is_closer(to))
    }

    /// The number of best routes, and whether there are more than are counted. Each move of a best
    /// route leads one layer deeper, so to a higher number, and one pass in order adds them up.
    pub fn best_routes(&self, budget: &Budget) -> Result<(u64, bool), Stop> {
        budget.scoped(|| {
            let (mut ways, mut wins) = (budget.filled(0u64, self.to_go.len())?, 0);
            *ways.first_mut().unwrap_or(&mut wins) = 1;
            for from in 0..ways.len() {
                budget.work(1)?;
                let here = ways[from];
                for (_, to) in self.best_moves(from as Id).take_while(|_| here > 0) {
                    let count = ways.get_mut(to as usize).unwrap_or(&mut wins);
                    *count = (*count + here).min(MAX_COUNT + 1);
                }
            }
            Ok((wins.min(MAX_COUNT), wins > MAX_COUNT))
        })
    }

    /// The first or the last of the best routes, in the order of the directions.
    pub fn best_route(&self, tie: Tie) -> Route {
        let choose = |from: Id| {
            let mut moves = ((from as usize) < self.to_go.len()).then(|| self.best_moves(from))?;
            if tie == Tie::Last { moves.last() } else { moves.next() }
        };
        let moves = std::iter::successors(choose(0), |&(_, at)| choose(at));
        Route::new(moves.map(|(direction, _)| direction.into()).collect(), self.level.rules())
    }

    pub fn softlock_route(&self, budget: &Budget) -> Result<Option<Route>, Stop> {
        let is_stuck = |id: Id| self.to_go.get(id as usize) == Some(&STUCK);
        if is_stuck(0) {
            return Ok(Some(Route::new(Vec::new(), self.level.rules())));
        }
        if self.to_go.contains(&STUCK) { self.shortest(is_stuck, |_, _| true, budget) } else { Ok(None) }
    }

    /// A route with the fewest moves, at least one, into a state that `is_end`, by moves that it `may_take`.
    pub fn shortest(
        &self,
        is_end: impl Fn(Id) -> bool,
        may_take: impl Fn(Id, Direction) -> bool,
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        budget.scoped(|| {
            // Each entry is a state, the entry that it was met from, and the move between them.
            let (mut met, mut queue) =
                (budget.filled(false, self.to_go.len())?, vec![(0, 0u32, Direction::Up)]);
            let mut index = 0;
            while let Some(&(from, ..)) = queue.get(index as usize) {
                budget.work(4)?;
                for (direction, to) in self
                    .graph
                    .moves(from)
                    .filter(|&(way, to)| to != NOWHERE && to != 0 && may_take(from, way))
                {
                    if is_end(to) {
                        let back = std::iter::successors(Some(index), |&at| Some(queue[at as usize].1))
                            .take_while(|&at| at != 0);
                        let mut moves: Vec<Move> = [direction]
                            .into_iter()
                            .chain(back.map(|at| queue[at as usize].2))
                            .map(Move::from)
                            .collect();
                        moves.reverse();
                        return Ok(Some(Route::new(moves, self.level.rules())));
                    }
                    if to != WON
                        && self.to_go[to as usize] != STUCK
                        && !std::mem::replace(&mut met[to as usize], true)
                    {
                        budget.push(&mut queue, (to, index, direction))?;
                    }
                }
                index += 1;
            }
            Ok(None)
        })
    }
}

//! The retrograde table: every state that can be reached, and the fewest moves that win from it.
//!
//! Exact, because nothing is pruned: a state is a softlock just where a breadth-first search back from the wins does not
//! meet it.

use super::exploration::{Expansion, Exploration};
use super::interner::Id;
use super::packer::PackedState;
use super::state_graph::{Row, StateGraph};
use super::state_space::{StateSpace, Successor};
use crate::limits::{Budget, Stop};
use crate::play::Action;

/// The fewest moves that win from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MovesLeft(u32);

impl MovesLeft {
    /// No route wins. It is more than any number of moves.
    pub const STUCK: MovesLeft = MovesLeft(u32::MAX);
    pub const NONE: MovesLeft = MovesLeft(0);

    #[inline]
    pub fn get(self) -> Option<u32> {
        (self != MovesLeft::STUCK).then_some(self.0)
    }
}

/// Which of several equally short ways is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    First,
    Last,
}

pub(crate) struct Table {
    pub graph: StateGraph,
    /// The first root, where routes begin.
    pub start: Option<Row>,
    /// By the number of each row.
    pub moves_left: Vec<MovesLeft>,
}

impl Table {
    /// Past `most_states` it gives up, as it does when they do not fit the memory.
    pub fn new(
        space: &mut impl StateSpace,
        roots: &[PackedState],
        most_states: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let graph = StateGraph::new(space, roots, most_states, budget)?;
        let mut moves_left = budget.filled(MovesLeft::STUCK, graph.states.len())?;
        budget.scoped(|| search_back(&graph, &mut moves_left, budget))?;
        Ok(Table { start: roots.first().and_then(|&root| graph.find(root)), graph, moves_left })
    }

    #[inline]
    pub fn moves_left(&self, row: Row) -> MovesLeft {
        self.moves_left[row.number as usize]
    }

    #[inline]
    pub fn is_stuck(&self, row: Row) -> bool {
        self.moves_left(row) == MovesLeft::STUCK
    }

    /// Where the action leads, if it begins a best route.
    #[inline]
    pub fn best_successor(&self, from: Row, action: Action) -> Option<Successor<Row>> {
        let to = self.graph.successor(from, action);
        let is_nearer = |to: Row| self.moves_left(to) < self.moves_left(from);
        (to == Successor::Won || to.state().is_some_and(is_nearer)).then_some(to)
    }

    /// The first or the last of the best routes, in the order of the actions. It is empty where there is none.
    pub fn best_route(&self, tie: Tie) -> Vec<Action> {
        let choose = |from: Row| {
            let mut best = self
                .graph
                .actions(from)
                .filter_map(|action| Some((action, self.best_successor(from, action)?)));
            if tie == Tie::First { best.next() } else { best.last() }
        };
        let steps = std::iter::successors(self.start.and_then(choose), |&(_, to)| choose(to.state()?));
        steps.map(|(action, _)| action).collect()
    }

    /// The number of best routes, which saturates. Without a state, the empty route is the only one.
    pub fn count_best_routes(&self, budget: &Budget) -> Result<u64, Stop> {
        let Some(start) = self.start else { return Ok(1) };
        budget.scoped(|| {
            // Each best move leads one layer on, so a state's count is complete before it is expanded.
            let (mut search, mut routes_to, mut wins) = (Exploration::new(start, budget)?, vec![1u64], 0u64);
            let best =
                |_, &from: &Row, action| Ok(self.best_successor(from, action).unwrap_or(Successor::Illegal));
            while let Some(Expansion { from, successors, .. }) =
                search.expand(self.actions(start), budget, best)?
            {
                let routes = routes_to[from as usize];
                for &to in successors {
                    match to {
                        Successor::State(to) if to as usize == routes_to.len() => {
                            budget.push(&mut routes_to, routes)?
                        }
                        Successor::State(to) => {
                            routes_to[to as usize] = routes_to[to as usize].saturating_add(routes)
                        }
                        Successor::Won => wins = wins.saturating_add(routes),
                        Successor::Lost | Successor::Illegal => {}
                    }
                }
            }
            Ok(wins)
        })
    }

    /// A shortest route whose last move `is_end`, by moves that it `may_take`. Until then it keeps out of softlocks.
    pub fn shortest_route(
        &self,
        is_end: impl Fn(Successor<Row>) -> bool,
        may_take: impl Fn(Row, Action) -> bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Action>>, Stop> {
        let Some(start) = self.start else { return Ok(None) };
        budget.scoped(|| {
            // For each state that this search has met, the one before it and the action between them.
            let (mut search, mut parents) = (Exploration::new(start, budget)?, vec![(0, Action::default())]);
            let mut last_move: Option<(Id, Action)> = None;
            while last_move.is_none() {
                let expansion = search.expand(self.actions(start), budget, |id, &from, action| {
                    let to = if may_take(from, action) {
                        self.graph.successor(from, action)
                    } else {
                        Successor::Illegal
                    };
                    last_move = last_move.or(is_end(to).then_some((id, action)));
                    Ok(if to.state().is_some_and(|to| self.is_stuck(to)) { Successor::Lost } else { to })
                })?;
                let Some(Expansion { from, successors, .. }) = expansion else { return Ok(None) };
                for (action, &to) in Action::all(successors.len()).zip(successors) {
                    if to == Successor::State(parents.len() as Id) {
                        budget.push(&mut parents, (from, action))?;
                    }
                }
            }
            let back =
                std::iter::successors(last_move, |&(from, _)| (from != 0).then(|| parents[from as usize]));
            let mut route: Vec<Action> = back.map(|(_, action)| action).collect();
            route.reverse();
            Ok(Some(route))
        })
    }

    /// The searches for routes are for games that have as many actions in every state.
    fn actions(&self, start: Row) -> usize {
        self.graph.actions(start).len()
    }
}

fn search_back(graph: &StateGraph, moves_left: &mut [MovesLeft], budget: &Budget) -> Result<(), Stop> {
    let (predecessors, mut found) = (graph.reversed(budget)?, Vec::new());
    let (mut layer, mut next_layer, mut moves) = (Vec::new(), Vec::new(), MovesLeft(1));
    let reach = |row: Row, moves: MovesLeft, moves_left: &mut [MovesLeft], layer: &mut Vec<Row>| {
        let known = &mut moves_left[row.number as usize];
        if std::mem::replace(known, moves.min(*known)) == MovesLeft::STUCK {
            budget.push(layer, row)
        } else {
            Ok(())
        }
    };
    graph.winners().try_for_each(|row| reach(row, moves, moves_left, &mut layer))?;
    while !layer.is_empty() {
        moves.0 += 1;
        for to in layer.drain(..) {
            predecessors.find(to, |from| moves_left[from.number as usize] == MovesLeft::STUCK, &mut found);
            budget.work(16 + found.len())?;
            found.drain(..).try_for_each(|from| reach(from, moves, moves_left, &mut next_layer))?;
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(())
}

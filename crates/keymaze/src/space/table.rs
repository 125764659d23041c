//! The retrograde table: every state that can be reached, where each of its actions leads, and how far it is from a win.
//!
//! Exact, because nothing is pruned: a state is a softlock just where the search back from the wins does not meet it.

use super::exploration::{Expansion, Exploration};
use super::interner::Id;
use super::registry::Key;
use super::retrograde::{MovesLeft, PackedSuccessor, search_back};
use super::state_space::{StateSpace, Successor};
use crate::limits::{Budget, Stop};
use crate::play::Action;

/// Which of several equally short ways is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    First,
    Last,
}

/// States are numbered breadth first, the roots before all others. Routes begin at the first root.
pub(crate) struct Table<K> {
    pub states: Vec<K>,
    pub moves_left: Vec<MovesLeft>,
    actions: usize,
    /// By state, then action.
    successors: Vec<PackedSuccessor>,
}

impl<K: Key> Table<K> {
    /// Past `most_states` it gives up, as it does when they do not fit the memory.
    pub fn new(
        space: &mut impl StateSpace<State = K>,
        mut roots: Exploration<K>,
        most_states: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (actions, mut successors) = (space.actions(), Vec::new());
        while let Some(expansion) = roots.expand(space, budget)? {
            budget.reserve(&mut successors, actions)?;
            successors.extend(expansion.successors.iter().copied().map(PackedSuccessor::new));
            if roots.states.len() as u64 > most_states {
                return Err(Stop::Memory);
            }
        }
        let states = roots.states.into_states(budget);
        let moves_left = search_back(states.len(), &mut successors, |index| index / actions as u32, budget)?;
        Ok(Table { states, moves_left, actions, successors })
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<K> {
        0..self.states.len() as Id
    }

    #[inline]
    pub fn is_stuck(&self, id: Id) -> bool {
        self.moves_left[id as usize] == MovesLeft::STUCK
    }

    /// How many moves it holds, legal or not.
    pub fn moves(&self) -> usize {
        self.successors.len()
    }

    /// A number below [`moves`](Self::moves) that stands for this action in this state.
    #[inline]
    pub fn move_index(&self, from: Id, action: Action) -> usize {
        from as usize * self.actions + action.index()
    }

    /// Each action of a state, with where it leads.
    #[inline]
    pub fn successors(&self, from: Id) -> impl Iterator<Item = (Action, Successor<Id>)> {
        let successors = &self.successors[from as usize * self.actions..][..self.actions];
        Action::all(self.actions).zip(successors.iter().map(|to| to.unpack()))
    }

    /// Those that begin a best route from it.
    #[inline]
    pub fn best_successors(&self, from: Id) -> impl Iterator<Item = (Action, Successor<Id>)> {
        let is_nearer = move |to: Id| self.moves_left[to as usize] < self.moves_left[from as usize];
        self.successors(from)
            .filter(move |&(_, to)| to == Successor::Won || to.state().is_some_and(is_nearer))
    }

    /// The first or the last of the best routes, in the order of the actions. It is empty where there is none.
    pub fn best_route(&self, tie: Tie) -> Vec<Action> {
        let choose = |from: Id| match tie {
            Tie::First => self.best_successors(from).next(),
            Tie::Last => self.best_successors(from).last(),
        };
        let steps = std::iter::successors(self.ids().next().and_then(choose), |&(_, to)| choose(to.state()?));
        steps.map(|(action, _)| action).collect()
    }

    /// The number of best routes, which saturates. Without a state, the empty route is the only one.
    ///
    /// Each move of a best route leads one layer deeper, so to a higher id, and one pass in order adds them up.
    pub fn count_best_routes(&self, budget: &Budget) -> Result<u64, Stop> {
        budget.scoped(|| {
            let (mut routes_to, mut wins) = (budget.filled(0u64, self.states.len())?, 0);
            *routes_to.first_mut().unwrap_or(&mut wins) = 1;
            for from in self.ids() {
                budget.work(1)?;
                let routes = routes_to[from as usize];
                for (_, to) in self.best_successors(from).take_while(|_| routes > 0) {
                    let count = to.state().map_or(&mut wins, |to| &mut routes_to[to as usize]);
                    *count = count.saturating_add(routes);
                }
            }
            Ok(wins)
        })
    }

    /// A shortest route whose last move `is_end`, by moves that it `may_take`. Until then it keeps out of softlocks.
    pub fn shortest_route(
        &self,
        is_end: impl Fn(Successor<Id>) -> bool,
        may_take: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Action>>, Stop> {
        budget.scoped(|| {
            // For each state that this search has met, the one before it and the action between them.
            let (mut search, mut parents) = (Exploration::new(0, budget)?, vec![(0, Action::default())]);
            let mut last_move = None;
            while let Some(Expansion { from, successors, .. }) =
                search.expand_with(self.actions, budget, |from, &id, action| {
                    let index = self.move_index(id, action);
                    let to =
                        if may_take(index) { self.successors[index].unpack() } else { Successor::Illegal };
                    last_move = last_move.or(is_end(to).then_some((from, action)));
                    Ok(if to.state().is_some_and(|to| self.is_stuck(to)) { Successor::Lost } else { to })
                })?
            {
                if last_move.is_some() {
                    break;
                }
                for (action, &to) in Action::all(self.actions).zip(successors) {
                    if to == Successor::State(parents.len() as Id) {
                        budget.push(&mut parents, (from, action))?;
                    }
                }
            }
            let back =
                std::iter::successors(last_move, |&(from, _)| (from != 0).then(|| parents[from as usize]));
            let mut route: Vec<Action> = back.map(|(_, action)| action).collect();
            route.reverse();
            Ok(last_move.map(|_| route))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Limits;

    /// A game without a map: from 1, double the number or add 3, to make just 11. Past that it is lost.
    struct MakeEleven;

    impl StateSpace for MakeEleven {
        type State = u32;

        fn actions(&self) -> usize {
            2
        }

        fn successor(&mut self, from: &u32, action: Action) -> Result<Successor<u32>, Stop> {
            Ok(match [from * 2, from + 3][action.index()] {
                11 => Successor::Won,
                12.. => Successor::Lost,
                number => Successor::State(number),
            })
        }
    }

    #[test]
    fn a_game_other_than_a_level_gets_its_table() {
        let budget = &Budget::new(&Limits::default());
        let table =
            Table::new(&mut MakeEleven, Exploration::new(1, budget).unwrap(), u64::MAX, budget).unwrap();
        let moves_left: Vec<_> = table.moves_left.iter().map(|moves| moves.get()).collect();
        assert_eq!(table.states, [1, 2, 4, 5, 8, 7, 10]);
        assert_eq!(moves_left, [Some(3), Some(3), Some(2), Some(2), Some(1), None, None]);
        assert_eq!(table.best_route(Tie::First), [Action(1), Action(0), Action(1)]);
        assert_eq!(table.count_best_routes(budget), Ok(1));

        let is_softlock = |to: Successor<Id>| to.state().is_some_and(|to| table.is_stuck(to));
        assert_eq!(table.shortest_route(is_softlock, |_| true, budget), Ok(Some(vec![Action(1), Action(1)])));
        assert_eq!(
            table.successors(5).map(|(_, to)| to).collect::<Vec<_>>(),
            [Successor::Lost, Successor::State(6)]
        );
    }
}

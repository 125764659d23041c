//! Every state that can be reached from some roots, with every move between them, in a few bytes a state.
//!
//! Most moves change no fact, and lead from a cell to the same cell in nearly every state. So the first such move that
//! is seen for a cell and an action is stored as the *usual* one. A move that does anything else is an *exception*, and
//! is stored whole. Nothing is assumed: every move is played, and compared with the usual one.
//!
//! It meets the states page by page, which keeps them in the cache. On 5.6 million states an
//! [`Exploration`](super::Exploration), with every move stored, took 2.4 times as long in 4.6 times the memory.

use std::ops::Range;

use super::packer::PackedState;
use super::pages::{Pages, Slot};
use super::registry::Key;
use super::state_space::{StateSpace, Successor};
use crate::limits::{Budget, Stop};
use crate::play::Action;

/// A state of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    slot: Slot,
    /// They run from 0 without a gap.
    pub number: u32,
}

impl Key for Row {
    #[inline(always)]
    fn index(&self) -> Option<usize> {
        Some(self.number as usize)
    }
}

/// A [`Successor`] in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Packed(u32);

impl Packed {
    const WON: Packed = Packed(u32::MAX - 3);
    const LOST: Packed = Packed(u32::MAX - 2);
    const ILLEGAL: Packed = Packed(u32::MAX - 1);
    /// The usual move, while only exceptions have been seen.
    const UNKNOWN: Packed = Packed(u32::MAX);

    #[inline(always)]
    fn new(successor: Successor<u32>) -> Packed {
        match successor {
            Successor::State(state) => Packed(state),
            Successor::Won => Packed::WON,
            Successor::Lost => Packed::LOST,
            Successor::Illegal => Packed::ILLEGAL,
        }
    }

    #[inline(always)]
    fn unpack(self) -> Successor<u32> {
        match self {
            Packed::WON => Successor::Won,
            Packed::LOST => Successor::Lost,
            Packed::ILLEGAL | Packed::UNKNOWN => Successor::Illegal,
            Packed(state) => Successor::State(state),
        }
    }
}

/// From a cell to a cell. It never wins.
#[derive(Clone, Copy)]
struct UsualMove {
    from: u32,
    to: Packed,
}

/// From a slot to a slot.
struct Exception {
    from: Slot,
    action: Action,
    to: Packed,
}

#[derive(Default)]
pub(crate) struct StateGraph {
    pub states: Pages,
    /// For each cell, its part of `usual_moves`, by action.
    usual_from: Vec<Range<u32>>,
    usual_moves: Vec<UsualMove>,
    /// Those of one state lie side by side. For each state's number, the index of its first.
    exceptions: Vec<Exception>,
    first_exceptions: Vec<u32>,
}

/// Stands for no index.
const NONE: u32 = u32::MAX;

impl StateGraph {
    /// Past `most_states` it gives up, as it does when they do not fit the memory.
    pub fn new(
        space: &mut impl StateSpace,
        roots: &[PackedState],
        most_states: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut graph = StateGraph::default();
        roots
            .iter()
            .try_for_each(|&root| budget.work(1).and(graph.states.insert(root, None, budget).map(drop)))?;
        while let Some(mut slots) = graph.states.take_waiting() {
            if graph.states.len() as u64 > most_states
                || graph.exceptions.len().max(graph.usual_moves.len()) > 1 << 31
            {
                return Err(Stop::Memory);
            }
            slots.try_for_each(|slot| graph.play_every_move(slot, space, budget))?;
        }
        graph.states.seal();
        graph.first_exceptions = budget.filled(NONE, graph.states.len())?;
        for (index, exception) in graph.exceptions.iter().enumerate().rev() {
            budget.work(1)?;
            graph.first_exceptions[graph.states.number(exception.from) as usize] = index as u32;
        }
        Ok(graph)
    }

    #[inline(always)]
    fn play_every_move(
        &mut self,
        slot: Slot,
        space: &mut impl StateSpace,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let from = self.states.get(slot);
        if self.usual_from.get(from.at as usize).is_none_or(Range::is_empty) {
            self.add_cell(from.at, space.actions(from.at), budget)?;
        }
        let indices = self.usual_from[from.at as usize].clone();
        budget.work(4 * indices.len())?;
        budget.note_states(|| 1);
        for (index, action) in indices.zip((0..).map(Action)) {
            let to = space.successor(from, action)?;
            let to_slot = to.try_map(|to| self.states.insert(to, Some(slot), budget))?;
            let can_be_usual = to != Successor::Won && to.state().is_none_or(|to| to.facts == from.facts);
            let (usual, to_cell) =
                (&mut self.usual_moves[index as usize].to, Packed::new(to.map(|to| to.at)));
            if can_be_usual && (*usual == to_cell || *usual == Packed::UNKNOWN) {
                *usual = to_cell;
            } else {
                budget
                    .push(&mut self.exceptions, Exception { from: slot, action, to: Packed::new(to_slot) })?;
            }
        }
        Ok(())
    }

    #[cold]
    fn add_cell(&mut self, at: u32, actions: usize, budget: &Budget) -> Result<(), Stop> {
        let (first, cells) = (self.usual_moves.len(), self.usual_from.len());
        budget.reserve(&mut self.usual_from, (at as usize + 1).saturating_sub(cells))?;
        self.usual_from.resize(cells.max(at as usize + 1), 0..0);
        budget.reserve(&mut self.usual_moves, actions)?;
        self.usual_moves.resize(first + actions, UsualMove { from: at, to: Packed::UNKNOWN });
        self.usual_from[at as usize] = first as u32..(first + actions) as u32;
        Ok(())
    }

    #[inline(always)]
    fn row(&self, slot: Slot) -> Row {
        Row { slot, number: self.states.number(slot) }
    }

    /// In the order of their numbers.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.states.slots().zip(0..).map(|(slot, number)| Row { slot, number })
    }

    #[inline]
    pub fn find(&self, state: PackedState) -> Option<Row> {
        self.states.find(state, None).map(|slot| self.row(slot))
    }

    #[inline]
    pub fn state(&self, row: Row) -> PackedState {
        self.states.get(row.slot)
    }

    pub fn actions(&self, row: Row) -> impl ExactSizeIterator<Item = Action> + use<> {
        Action::all(self.usual_from[self.state(row).at as usize].len())
    }

    #[inline(always)]
    pub fn successor(&self, from: Row, action: Action) -> Successor<Row> {
        let state = self.state(from);
        let usual = || {
            let index = self.usual_from[state.at as usize].start as usize + action.index();
            let find =
                |at| self.states.find(PackedState { at, ..state }, Some(from.slot)).expect("it was inserted");
            self.usual_moves[index].to.unpack().map(find)
        };
        self.exception(from, action).unwrap_or_else(usual).map(|slot| self.row(slot))
    }

    #[inline(always)]
    fn exception(&self, from: Row, action: Action) -> Option<Successor<Slot>> {
        let onward = self.exceptions.get(self.first_exceptions[from.number as usize] as usize..)?;
        let mut own = onward.iter().take_while(|exception| exception.from == from.slot);
        own.find(|exception| exception.action == action).map(|exception| exception.to.unpack())
    }

    /// The states with a move that wins, some of them more than once.
    pub fn winners(&self) -> impl Iterator<Item = Row> {
        self.exceptions.iter().filter(|exception| exception.to == Packed::WON).map(|win| self.row(win.from))
    }

    pub fn reversed(&self, budget: &Budget) -> Result<Predecessors<'_>, Stop> {
        let cells = self.usual_moves.iter().map(|usual| usual.to.unpack().state());
        let numbers =
            self.exceptions.iter().map(|exception| Some(self.states.number(exception.to.unpack().state()?)));
        Ok(Predecessors {
            graph: self,
            usual_moves: Lists::new(self.usual_from.len(), cells, budget)?,
            exceptions: Lists::new(self.states.len(), numbers, budget)?,
        })
    }
}

/// The moves of a graph, by where they lead.
pub(crate) struct Predecessors<'a> {
    graph: &'a StateGraph,
    usual_moves: Lists,
    exceptions: Lists,
}

impl Predecessors<'_> {
    /// Adds to `found` the states that are `wanted` and have a move to `to`. Some may come twice.
    #[inline(always)]
    pub fn find(&self, to: Row, wanted: impl Fn(Row) -> bool, found: &mut Vec<Row>) {
        let (graph, state) = (self.graph, self.graph.state(to));
        let by_exceptions =
            self.exceptions.of(to.number).map(|index| graph.row(graph.exceptions[index as usize].from));
        found.extend(by_exceptions.filter(|&from| wanted(from)));
        for index in self.usual_moves.of(state.at) {
            let at = graph.usual_moves[index as usize].from;
            let from =
                graph.states.find(PackedState { at, ..state }, Some(to.slot)).map(|slot| graph.row(slot));
            let action = || Action(index - graph.usual_from[at as usize].start);
            found.extend(from.filter(|&from| wanted(from) && graph.exception(from, action()).is_none()));
        }
    }
}

/// The indices of some items, in a linked list for each key.
struct Lists {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Lists {
    fn new(
        keys: usize,
        key_of_each: impl ExactSizeIterator<Item = Option<u32>>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut first, mut next) = (budget.filled(NONE, keys)?, budget.filled(NONE, key_of_each.len())?);
        for (index, key) in key_of_each.enumerate() {
            budget.work(1)?;
            if let Some(key) = key {
                next[index] = std::mem::replace(&mut first[key as usize], index as u32);
            }
        }
        Ok(Lists { first, next })
    }

    #[inline(always)]
    fn of(&self, key: u32) -> impl Iterator<Item = u32> {
        let listed = |index: u32| (index != NONE).then_some(index);
        std::iter::successors(listed(self.first[key as usize]), move |&index| {
            listed(self.next[index as usize])
        })
    }
}

//! The open rests of Dijkstra's search. Those that are all reached by steps of one cost arrive in order,
//! so where a move is either a turn or not, two queues do the work of a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::{Budget, Stop};
use crate::search::a_star::Cost;

#[derive(Default)]
pub(super) struct Frontier {
    heap: BinaryHeap<Reverse<u128>>,
    /// For moves straight on and for turns: the entries, and how many of them have been taken.
    queues: [(Vec<u128>, usize); 2],
}

impl Frontier {
    pub fn clear(&mut self) {
        self.heap.clear();
        for (entries, taken) in &mut self.queues {
            entries.clear();
            *taken = 0;
        }
    }

    /// `is_turn` is given throughout a search that counts turns, and never in another.
    #[inline(always)]
    pub fn push(
        &mut self,
        cost: Cost,
        rest: u32,
        is_turn: Option<bool>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let entry = cost.packed() << u32::BITS | u128::from(rest);
        match is_turn {
            Some(is_turn) => budget.push(&mut self.queues[usize::from(is_turn)].0, entry),
            None => budget.push_on_heap(&mut self.heap, Reverse(entry)),
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, u32)> {
        let fronts =
            self.queues.iter_mut().filter_map(|(entries, taken)| Some((*entries.get(*taken)?, taken)));
        let entry = match fronts.min_by_key(|&(entry, _)| entry >> u32::BITS) {
            Some((entry, taken)) => {
                *taken += 1;
                entry
            }
            None => self.heap.pop()?.0,
        };
        Some((Cost::unpacked(entry >> u32::BITS), entry as u32))
    }
}

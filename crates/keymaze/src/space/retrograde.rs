//! The search backwards: the fewest moves that win from each state, breadth first from the wins.

use super::interner::Id;
use super::state_space::Successor;
use crate::limits::{Budget, Stop};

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

/// A [`Successor`] by number, in four bytes.
#[derive(Clone, Copy)]
pub(crate) struct PackedSuccessor(u32);

const WON: u32 = u32::MAX - 2;
const LOST: u32 = u32::MAX - 1;
const ILLEGAL: u32 = u32::MAX;

impl PackedSuccessor {
    #[inline(always)]
    pub fn new(successor: Successor<Id>) -> Self {
        PackedSuccessor(match successor {
            Successor::State(id) => id,
            Successor::Won => WON,
            Successor::Lost => LOST,
            Successor::Illegal => ILLEGAL,
        })
    }

    #[inline(always)]
    pub fn unpack(self) -> Successor<Id> {
        match self.0 {
            WON => Successor::Won,
            LOST => Successor::Lost,
            ILLEGAL => Successor::Illegal,
            id => Successor::State(id),
        }
    }
}

/// Ends a linked list of moves.
const END: u32 = u32::MAX;

/// The moves left in each of so many `states`. `moves` says where every move leads, and `origin` which state the move
/// with an index leaves.
///
/// The moves into each state are needed as a list. To save their memory again, `moves` itself holds the links until
/// it is put back as it was. After an error it is of no more use.
pub(crate) fn search_back(
    states: usize,
    moves: &mut [PackedSuccessor],
    origin: impl Fn(u32) -> Id,
    budget: &Budget,
) -> Result<Vec<MovesLeft>, Stop> {
    if moves.len() >= END as usize {
        return Err(Stop::Memory);
    }
    let mut moves_left = budget.filled(MovesLeft::STUCK, states)?;
    budget.scoped(|| {
        let (mut first_into, mut queue) = (budget.filled(END, states)?, Vec::new());
        budget.reserve(&mut queue, states)?;
        for (index, to) in (0..).zip(moves.iter_mut()) {
            budget.work(1)?;
            match to.unpack() {
                Successor::State(id) => to.0 = std::mem::replace(&mut first_into[id as usize], index),
                Successor::Won if moves_left[origin(index) as usize] == MovesLeft::STUCK => {
                    moves_left[origin(index) as usize] = MovesLeft(1);
                    queue.push(origin(index));
                }
                _ => {}
            }
        }
        let mut next_move_into = |to: Id| {
            let index = Some(first_into[to as usize]).filter(|&index| index != END)?;
            first_into[to as usize] = std::mem::replace(&mut moves[index as usize].0, to);
            Some(index)
        };
        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            while let Some(from) = next_move_into(to).map(&origin) {
                budget.work(2)?;
                if moves_left[from as usize] == MovesLeft::STUCK {
                    moves_left[from as usize] = MovesLeft(moves_left[to as usize].0 + 1);
                    queue.push(from);
                }
            }
            done += 1;
        }
        // The moves into softlocks are yet to be put back.
        for to in 0..states as Id {
            while next_move_into(to).is_some() {
                budget.work(1)?;
            }
        }
        Ok(())
    })?;
    Ok(moves_left)
}

//! Moves by number, for tables and searches that need not know what a move is.

use super::route::Move;
use crate::level::{Direction, Rules};

/// A move's index among all those that a player may try. For a level, they are its
/// [`Rules::actions`](crate::Rules::actions).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Action(pub u32);

impl Action {
    /// The first `count` of them, in order.
    #[inline(always)]
    pub fn all(count: usize) -> impl ExactSizeIterator<Item = Action> + Clone {
        (0..count).map(|index| Action(index as u32))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The move that it stands for in a level with 4 or 8 `directions`.
    #[inline(always)]
    pub fn to_move(self, directions: u8) -> Move {
        let (walker, direction) =
            if directions == 8 { (self.0 / 8, self.0 % 8) } else { (self.0 / 4, self.0 % 4) };
        Move::new(walker as u8, Direction::ALL[direction as usize])
    }
}

impl Rules {
    /// Every move that a player may try, walker by walker; a tilt counts as a move of the first. A move's index here is its *action*.
    ///
    /// ```
    /// use keymaze::{Direction, Rules};
    ///
    /// assert_eq!(Rules::default().actions().nth(2), Some(Direction::Left.into()));
    /// ```
    #[inline]
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Move> + Clone + use<> {
        let directions = self.directions;
        Action::all(usize::from(self.movers()) * usize::from(directions.min(8)))
            .map(move |action| action.to_move(directions))
    }
}

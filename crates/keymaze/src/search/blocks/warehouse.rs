//! A Sokoban level on bitboards: the steps and pushes of a whole set of walkers at once, in either
//! direction of time.

use super::bitboard::Bitboard;
use crate::level::Direction;

/// The end of a route from which a search sets out. From the goal, time runs backwards and pushes are pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Start,
    Goal,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Start { Side::Goal } else { Side::Start }
    }
}

/// The states that have these blocks, and the walker on any of these cells.
#[derive(Clone, Copy)]
pub(super) struct States<const N: usize> {
    pub blocks: Bitboard<N>,
    pub walkers: Bitboard<N>,
}

/// A push or a pull.
#[derive(Clone, Copy)]
pub(super) struct Shove<const N: usize> {
    pub blocks_before: Bitboard<N>,
    pub walker_before: usize,
    pub blocks: Bitboard<N>,
    pub walker: usize,
    /// Where the block has come to stand.
    pub moved: usize,
}

pub(super) struct Warehouse<const N: usize> {
    width: usize,
    pub floor: Bitboard<N>,
    /// For each straight direction, the floor that has more floor that way.
    exits: [Bitboard<N>; 4],
    /// The first states of each side's search.
    roots: [States<N>; 2],
}

impl<const N: usize> Warehouse<N> {
    /// For rows of under 64 cells.
    pub fn new(width: usize, floor: Bitboard<N>, start: States<N>, goal: States<N>) -> Self {
        let first_column: Bitboard<N> = (0..64 * N).step_by(width).collect();
        let left = floor.raised(1) & !first_column;
        let exits = [floor.raised(width), floor.lowered(width), left, (floor & !first_column).lowered(1)];
        Warehouse { width, floor, exits: exits.map(|exits| exits & floor), roots: [start, goal] }
    }

    pub fn root(&self, side: Side) -> States<N> {
        self.roots[side as usize]
    }

    /// The neighbour of `cell`, which must have one that way.
    #[inline(always)]
    pub fn beside(&self, cell: usize, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        cell.wrapping_add_signed(down * self.width as isize + right)
    }

    /// The floor that lies one step from `cells` in this direction.
    #[inline(always)]
    fn shifted(&self, cells: Bitboard<N>, direction: Direction) -> Bitboard<N> {
        let cells = cells & self.exits[direction as usize];
        match direction {
            Direction::Up => cells.lowered(self.width),
            Direction::Down => cells.raised(self.width),
            Direction::Left => cells.lowered(1),
            _ => cells.raised(1),
        }
    }

    /// Where one step that moves no block takes the walkers.
    #[inline(always)]
    pub fn step(&self, States { blocks, walkers }: States<N>) -> Bitboard<N> {
        use Direction::*;
        let shifted = |direction| self.shifted(walkers, direction);
        (shifted(Up) | shifted(Down) | shifted(Left) | shifted(Right)) & !blocks
    }

    /// Where any number of such steps takes them.
    #[inline(always)]
    pub fn region(&self, mut states: States<N>) -> Bitboard<N> {
        loop {
            let wider = states.walkers | self.step(states);
            if wider == std::mem::replace(&mut states.walkers, wider) {
                return wider;
            }
        }
    }

    /// Tells `each` of every push from `states`, or for the side of the goal every pull, until it fails.
    #[inline(always)]
    pub fn try_each_shove<E>(
        &self,
        side: Side,
        states: States<N>,
        mut each: impl FnMut(Shove<N>) -> Result<(), E>,
    ) -> Result<(), E> {
        use Direction::*;
        self.try_each_shove_towards(Up, side, states, &mut each)?;
        self.try_each_shove_towards(Down, side, states, &mut each)?;
        self.try_each_shove_towards(Left, side, states, &mut each)?;
        self.try_each_shove_towards(Right, side, states, &mut each)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn try_each_shove_towards<E>(
        &self,
        way: Direction,
        side: Side,
        States { blocks, walkers }: States<N>,
        each: &mut impl FnMut(Shove<N>) -> Result<(), E>,
    ) -> Result<(), E> {
        let has_room_ahead = self.shifted(self.floor & !blocks, way.opposite());
        let movable = match side {
            Side::Start => self.shifted(walkers, way) & has_room_ahead,
            Side::Goal => self.shifted(walkers & has_room_ahead, way.opposite()),
        };
        for block in (movable & blocks).cells() {
            let moved = self.beside(block, way);
            let (walker_before, walker) = match side {
                Side::Start => (self.beside(block, way.opposite()), block),
                Side::Goal => (moved, self.beside(moved, way)),
            };
            let after = blocks ^ Bitboard::single(block) ^ Bitboard::single(moved);
            each(Shove { blocks_before: blocks, walker_before, blocks: after, walker, moved })?;
        }
        Ok(())
    }
}

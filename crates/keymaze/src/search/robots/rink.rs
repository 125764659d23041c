//! How far each slide goes with no walker in its way, by the one definition of a move; and how another cuts it short.
//!
//! The open cells are numbered twice, by rows and by columns. In one of the two orders every slide is a run of
//! consecutive numbers, so the room before another walker is a difference.

use crate::level::{AtExit, Direction, Held, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::{Game, Walker, ignore_events};

/// An open cell's number by rows.
pub(super) type Cell = u16;

/// A number of steps for each of up, down, left and right.
pub(super) type Steps = [u16; 4];

/// The helpers' cells, in rising order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Helpers<const K: usize>(pub [Cell; K]);

impl<const K: usize> Default for Helpers<K> {
    fn default() -> Self {
        Helpers([0; K])
    }
}

impl<const K: usize> Helpers<K> {
    /// With the helper of this index on another cell.
    #[inline(always)]
    fn moved(self, helper: usize, to: Cell) -> Self {
        let other = |index: usize| self.0[index + usize::from(index >= helper)];
        Helpers(std::array::from_fn(|index| {
            let at_most = if index + 1 < K { to.min(other(index)) } else { to };
            if index > 0 { at_most.max(other(index - 1)) } else { at_most }
        }))
    }
}

#[derive(Clone, Copy)]
struct Square {
    spot: Spot,
    by_column: u16,
    helper_slides: Steps,
    /// These end at any exit that wins in passing.
    leader_slides: Steps,
    is_exit: bool,
}

const BYTES_PER_CELL: usize = size_of::<Square>() + 4 * size_of::<Spot>();

#[derive(Clone)]
pub(super) struct Rink {
    squares: Vec<Square>,
    /// The cell with each number by columns.
    by_columns: Vec<Cell>,
    /// For each cell, the leader's fewest moves if it could stop anywhere.
    bounds: Vec<Option<u16>>,
    /// The starts, of each walker in order and then by their part.
    pub starts: Vec<Cell>,
    pub leader: Cell,
    pub helpers: Vec<Cell>,
}

impl Rink {
    /// A difference of two cells that wraps round is then more than any slide.
    pub const MAX_CELLS: usize = 1 << 15;

    pub fn new(game: Game<'_>, budget: &Budget) -> Result<Rink, Stop> {
        let grid = game.grid;
        let spots: Vec<Spot> = grid.spots().filter(|&spot| grid.cell(spot).kind() != Kind::Wall).collect();
        budget.charge(spots.len() * BYTES_PER_CELL)?;
        let mut by_columns = Vec::from_iter(0..spots.len() as Cell);
        by_columns.sort_by_key(|&cell| grid.position(spots[usize::from(cell)]).column);

        let mut squares = Vec::with_capacity(spots.len());
        for &spot in &spots {
            let [helper_slides, leader_slides] = [game.without_goal(), game].map(|game| {
                std::array::from_fn(|way| {
                    let mut alone = Walker::<Held> { at: spot, heading: Direction::ALL[way], facts: 0 };
                    game.play(&mut alone, ignore_events).tally.cells as u16
                })
            });
            budget.work(helper_slides.iter().map(|&steps| 2 + 2 * usize::from(steps)).sum())?;
            let is_exit = grid.cell(spot).kind() == Kind::Exit;
            squares.push(Square { spot, by_column: 0, helper_slides, leader_slides, is_exit });
        }
        by_columns.iter().zip(0..).for_each(|(&cell, number)| squares[usize::from(cell)].by_column = number);

        let cell_of = |start: &Spot| spots.partition_point(|spot| spot < start) as Cell;
        let starts: Vec<Cell> = game.level.starts.iter().map(cell_of).collect();
        let mut helpers = starts.clone();
        let leader =
            helpers.remove(game.level.at_exit.iter().position(|&it| it == AtExit::Leave).unwrap_or(0));
        helpers.sort_unstable();
        let mut rink = Rink { squares, by_columns, bounds: Vec::new(), starts, leader, helpers };
        rink.bounds = rink.search_back_from_exits(budget)?;
        Ok(rink)
    }

    /// The rink on which the helpers on these cells never move.
    pub fn with_parked(&self, parked: &[Cell], budget: &Budget) -> Result<Rink, Stop> {
        budget.charge(self.squares.len() * BYTES_PER_CELL)?;
        let mut rink = self.clone();
        rink.helpers.retain(|helper| !parked.contains(helper));
        for (from, square) in self.cells().zip(&mut rink.squares) {
            for slides in [&mut square.helper_slides, &mut square.leader_slides] {
                *slides = parked.iter().fold(*slides, |slides, &other| self.cut_short(slides, from, other));
            }
        }
        rink.bounds = rink.search_back_from_exits(budget)?;
        Ok(rink)
    }

    fn search_back_from_exits(&self, budget: &Budget) -> Result<Vec<Option<u16>>, Stop> {
        let mut bounds: Vec<_> = self.squares.iter().map(|square| square.is_exit.then_some(0)).collect();
        let mut met: Vec<(Cell, u16)> =
            self.cells().filter(|&cell| self.is_exit(cell)).map(|exit| (exit, 0)).collect();
        for index in 0.. {
            let Some(&(to, moves)) = met.get(index) else { break };
            for way in 0..4 {
                // Whoever slides this way onto the cell or over it comes from one in a row behind it.
                let behind = (1..=self.room_in_numbers(to, way ^ 1))
                    .map(|steps| (steps, self.stepped(to, way ^ 1, steps)));
                for (_, from) in behind.take_while(|&(steps, from)| self.leader_slides(from)[way] >= steps) {
                    budget.work(1)?;
                    if bounds[usize::from(from)].is_none() {
                        bounds[usize::from(from)] = Some(moves + 1);
                        met.push((from, moves + 1));
                    }
                }
            }
        }
        Ok(bounds)
    }

    /// How many cells have a number on that side of this one's.
    fn room_in_numbers(&self, cell: Cell, way: usize) -> u16 {
        let (by_column, last) = (self.square(cell).by_column, self.squares.len() as u16 - 1);
        [by_column, last - by_column, cell, last - cell][way]
    }

    #[inline(always)]
    fn square(&self, cell: Cell) -> &Square {
        &self.squares[usize::from(cell)]
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<> {
        0..self.squares.len() as Cell
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.square(cell).spot
    }

    pub fn is_exit(&self, cell: Cell) -> bool {
        self.square(cell).is_exit
    }

    /// At most the moves that win with the leader on this cell; `None` where none do.
    pub fn bound(&self, leader: Cell) -> Option<usize> {
        self.bounds[usize::from(leader)].map(usize::from)
    }

    /// With no helper in the way.
    pub fn leader_slides(&self, leader: Cell) -> Steps {
        self.square(leader).leader_slides
    }

    #[inline(always)]
    pub fn stepped(&self, from: Cell, way: usize, steps: u16) -> Cell {
        let by_column = self.square(from).by_column;
        match way {
            0 => self.by_columns[usize::from(by_column - steps)],
            1 => self.by_columns[usize::from(by_column + steps)],
            2 => from - steps,
            _ => from + steps,
        }
    }

    /// The `slides` from a cell, as far as a walker on another leaves room for them.
    #[inline(always)]
    fn cut_short(&self, slides: Steps, from: Cell, other: Cell) -> Steps {
        let (own, theirs) = (self.square(from).by_column, self.square(other).by_column);
        let gaps = [
            own.wrapping_sub(theirs),
            theirs.wrapping_sub(own),
            from.wrapping_sub(other),
            other.wrapping_sub(from),
        ];
        std::array::from_fn(|way| slides[way].min(gaps[way].wrapping_sub(1)))
    }

    #[inline(always)]
    pub fn leader_moves<const K: usize>(&self, leader: Cell, helpers: Helpers<K>) -> Steps {
        helpers
            .0
            .iter()
            .fold(self.leader_slides(leader), |slides, &other| self.cut_short(slides, leader, other))
    }

    /// Gives `each` every move of a helper: its cell, its direction and the new placement. One that is blocked changes nothing.
    #[inline(always)]
    pub fn helper_moves<const K: usize>(
        &self,
        leader: Cell,
        helpers: Helpers<K>,
        mut each: impl FnMut(Cell, usize, Helpers<K>),
    ) {
        for (helper, &from) in helpers.0.iter().enumerate() {
            let slides = self.cut_short(self.square(from).helper_slides, from, leader);
            let slides = helpers.0.iter().fold(slides, |slides, &other| self.cut_short(slides, from, other));
            for (way, steps) in slides.into_iter().enumerate() {
                each(from, way, helpers.moved(helper, self.stepped(from, way, steps)));
            }
        }
    }
}

//! A plain maze with one exit and four directions: A* without a heap.
//!
//! A step towards the exit keeps moves-so-far plus Manhattan distance the same, and any other step
//! raises it by 2. So cells fall into *rounds* by the number of steps away that they need. A round
//! takes every step towards the exit that it can; the steps left over start the next. Exact, because
//! each cell is claimed in the first round that can reach it, and the round fixes its distance.

use super::{Answer, Known, Why, walked};
use crate::graph::{Pile, closed_cells, is_walk};
use crate::level::Spot;
use crate::limits::Budget;
use crate::play::Game;
use crate::{Direction, Kind, Stop};

/// A cell is 0 until it is claimed, and then 1 plus the direction in which it was entered.
const CLOSED: u8 = u8::MAX;

/// The exit, where this solver applies to a level in which nothing is collected and nothing opens.
pub(super) fn lone_exit(game: &Game<'_>) -> Option<Spot> {
    let mut exits = game.grid.marks_of(Kind::Exit);
    let applies = is_walk(game.level) && game.level.rules().directions == 4;
    exits.next().filter(|_| applies && exits.next().is_none()).map(|mark| mark.spot)
}

pub(super) fn solve(game: &Game<'_>, exit: Spot, budget: &Budget, known: &mut Known) -> Result<Answer, Stop> {
    let (grid, start) = (game.grid, game.start().at);
    let mut cells = closed_cells(game, CLOSED, budget)?;
    let door = grid.marks_of(Kind::Door).inspect(|mark| cells[mark.spot as usize] = CLOSED).last();
    cells[start as usize] = CLOSED;
    let stride = grid.stride() as u32;
    let mut maze =
        Maze { cells: &mut cells, steps: game.steps, stride, exit: (exit / stride, exit % stride) };
    known.lower_bound =
        u64::from((start / stride).abs_diff(exit / stride) + (start % stride).abs_diff(exit % stride));

    // The first round dives, since on an open map it ends the search.
    let (mut round, mut next) = (Pile::default(), Pile::default());
    next.push(start, budget)?;
    while let Some(spot) = next.pop().filter(|_| maze.cells[exit as usize] == 0) {
        budget.work(1)?;
        round.push(spot, budget)?;
        next.make_room(2, budget)?;
        let (ways, is_steep) = maze.towards_exit(spot);
        maze.claim(spot, ways[usize::from(is_steep)], &mut next);
        maze.claim(spot, ways[usize::from(!is_steep)], &mut next);
    }

    while maze.cells[exit as usize] == 0 {
        if round.is_empty() {
            let door = door.and_then(|_| maze.door_at_edge(game));
            return Ok(Err(Why::ExitUnreachable { door }));
        }
        known.lower_bound += 2;
        next.clear();
        for &spot in round.iter() {
            budget.work(2)?;
            next.make_room(4, budget)?;
            (0..4).for_each(|way| maze.claim(spot, way, &mut next));
        }
        let mut index = 0;
        while let Some(&spot) = next.get(index) {
            index += 1;
            budget.work(1)?;
            next.make_room(2, budget)?;
            let ([vertical, horizontal], _) = maze.towards_exit(spot);
            maze.claim(spot, vertical, &mut next);
            maze.claim(spot, horizontal, &mut next);
        }
        std::mem::swap(&mut round, &mut next);
    }

    let (mut route, mut spot) = (Vec::new(), exit);
    while spot != start {
        let way = usize::from(maze.cells[spot as usize] - 1);
        budget.push(&mut route, Direction::ALL[way])?;
        spot = spot.wrapping_sub(game.steps[way]);
    }
    route.reverse();
    Ok(Ok(walked(route)))
}

struct Maze<'a> {
    cells: &'a mut [u8],
    steps: [u32; 8],
    stride: u32,
    exit: (u32, u32),
}

impl Maze<'_> {
    /// The vertical and the horizontal way towards the exit, and whether more of the rest is vertical.
    /// In the exit's row or column both are the one way there is.
    #[inline(always)]
    fn towards_exit(&self, spot: Spot) -> ([usize; 2], bool) {
        let ((row, column), (exit_row, exit_column)) = ((spot / self.stride, spot % self.stride), self.exit);
        let vertical = if row < exit_row { Direction::Down } else { Direction::Up } as usize;
        let horizontal = if column < exit_column { Direction::Right } else { Direction::Left } as usize;
        let ways = [
            if row == exit_row { horizontal } else { vertical },
            if column == exit_column { vertical } else { horizontal },
        ];
        (ways, row.abs_diff(exit_row) > column.abs_diff(exit_column))
    }

    #[inline(always)]
    fn claim(&mut self, from: Spot, way: usize, claimed: &mut Pile<Spot>) {
        let spot = from.wrapping_add(self.steps[way % 8]);
        let cell = &mut self.cells[spot as usize];
        let is_free = *cell == 0;
        *cell |= (way as u8 + 1) & u8::from(is_free).wrapping_neg();
        claimed.push_if(is_free, spot);
    }

    fn door_at_edge(&self, game: &Game<'_>) -> Option<Spot> {
        let is_claimed =
            |spot: Spot| spot == game.start().at || !matches!(self.cells[spot as usize], 0 | CLOSED);
        let mut doors = game.grid.marks_of(Kind::Door).map(|mark| mark.spot);
        doors.find(|door| self.steps[..4].iter().any(|&step| is_claimed(door.wrapping_add(step))))
    }
}

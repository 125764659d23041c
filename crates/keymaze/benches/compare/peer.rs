//! The usual search over (cell, keys held), on the `pathfinding` crate. Each takes a map without a header.

use pathfinding::prelude::{bfs, dijkstra};

const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

type Cell = (i32, i32);

struct Grid<'a>(Vec<&'a [u8]>);

impl<'a> Grid<'a> {
    fn new(text: &'a str) -> Self {
        Grid(text.lines().map(str::as_bytes).collect())
    }

    fn get(&self, (row, column): Cell) -> Option<u8> {
        self.0.get(row as usize)?.get(column as usize).copied()
    }

    fn all(&self, wanted: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = Cell> {
        let in_row = move |(row, cells): (i32, &&'a [u8])| {
            (0..).zip(*cells).filter(move |cell| wanted(*cell.1)).map(move |cell| (row, cell.0))
        };
        (0..).zip(&self.0).flat_map(in_row)
    }

    fn find(&self, wanted: u8) -> Cell {
        self.all(|c| c == wanted).next().unwrap()
    }

    /// The steps from a state among walls, and the keys `a` to `last_key` with their doors.
    fn walk(
        &self,
        ((row, column), held): (Cell, u32),
        wall: u8,
        last_key: u8,
    ) -> impl Iterator<Item = (Cell, u32)> {
        STEPS.into_iter().filter_map(move |(down, right)| {
            let next = (row + down, column + right);
            match self.get(next).filter(|&c| c != wall)? {
                key @ b'a'.. if key <= last_key => Some((next, held | 1 << (key - b'a'))),
                door @ b'A'..=b'Z' if door + 32 <= last_key && held >> (door - b'A') & 1 == 0 => None,
                _ => Some((next, held)),
            }
        })
    }
}

fn moves<T>(path: Option<Vec<T>>) -> Option<u64> {
    path.map(|path| path.len() as u64 - 1)
}

pub fn swipe_bo(text: &str) -> Option<u64> {
    const WON: (Cell, u32) = ((-1, -1), 0);
    let grid = Grid::new(text);
    let gems: Vec<Cell> = grid.all(|c| c == b'K').collect();
    let slide = |(mut at, mut held): (Cell, u32), mut step: Cell| {
        let mut arrows = Vec::new();
        loop {
            let next = (at.0 + step.0, at.1 + step.1);
            match grid.get(next)? {
                b'#' => return (!b"UDLR".contains(&grid.get(at)?)).then_some((at, held)),
                b'K' => held |= 1 << gems.iter().position(|&gem| gem == next)?,
                b'E' if held.count_ones() as usize == gems.len() => return Some(WON),
                b'.' | b'S' | b'E' => {}
                _ if arrows.contains(&(next, held)) => return None,
                arrow => {
                    arrows.push((next, held));
                    step = STEPS[b"UDLR".iter().position(|&c| c == arrow)?];
                }
            }
            at = next;
        }
    };
    let successors = |&state: &(Cell, u32)| STEPS.into_iter().filter_map(move |step| slide(state, step));
    moves(bfs(&(grid.find(b'S'), 0), successors, |&state| state == WON))
}

pub fn pluto(text: &str) -> Option<u64> {
    let grid = Grid::new(text);
    let priced = |from: u32| move |to: (Cell, u32)| (to, 1 + (u64::from(to.1 != from) << 32));
    let successors = |&state: &(Cell, u32)| grid.walk(state, b'X', b'h').map(priced(state.1));
    dijkstra(&(grid.find(b'S'), 0), successors, |state| grid.get(state.0) == Some(b'T'))
        .map(|(_, cost)| cost >> 32)
}

pub fn maze(text: &str) -> Option<u64> {
    let grid = Grid::new(text);
    let successors = |&cell: &Cell| grid.walk((cell, 0), b'#', 0).map(|state| state.0);
    moves(bfs(&grid.find(b'S'), successors, |&cell| grid.get(cell) == Some(b'T')))
}

/// Gives up, with `None`, after `patience` states.
pub fn vault(text: &str, mut patience: usize) -> Option<u64> {
    let grid = Grid::new(text);
    let keys = grid.all(|c| c.is_ascii_lowercase()).count() as u32;
    let is_over = |state: &(Cell, u32)| {
        patience -= 1;
        patience == 0 || state.1.count_ones() == keys
    };
    moves(bfs(&(grid.find(b'@'), 0), |&state| grid.walk(state, b'#', b'z'), is_over)).filter(|_| patience > 0)
}

/// Breadth-first search over (walker, blocks), with no push onto a dead square. For up to 128 cells.
pub fn sokoban(text: &str) -> Option<u64> {
    let (width, cells) = (text.find('\n')? as i32, text.replace('\n', "").into_bytes());
    let set = |wanted: &[u8]| {
        (0..cells.len()).fold(0u128, |set, cell| set | u128::from(wanted.contains(&cells[cell])) << cell)
    };
    let (walls, targets, steps) = (set(b"#"), set(b".*+"), [-width, width, -1, 1]);
    let has = |set: u128, cell: i32| set >> cell & 1 == 1;
    let (mut live, mut open) = (targets, Vec::from_iter((0..128).filter(|&cell| has(targets, cell))));
    while let Some(cell) = open.pop() {
        for step in steps {
            if !has(walls | live, cell + step) && !has(walls, cell + 2 * step) {
                live |= 1 << (cell + step);
                open.push(cell + step);
            }
        }
    }
    let successors = |&(walker, blocks): &(i32, u128)| {
        steps.into_iter().filter_map(move |step| match walker + step {
            next if has(walls, next) => None,
            next if !has(blocks, next) => Some((next, blocks)),
            next => has(live & !blocks, next + step).then(|| (next, blocks ^ 1 << next ^ 1 << (next + step))),
        })
    };
    moves(bfs(&(set(b"@+").trailing_zeros() as i32, set(b"$*")), successors, |&(_, blocks)| {
        blocks == targets
    }))
}

/// Each digit is its cell's cost, and any other cell costs 1.
pub fn maze_with_costs(text: &str) -> Option<u64> {
    let grid = &Grid::new(text);
    let successors = |&(row, column): &Cell| {
        STEPS.into_iter().filter_map(move |(down, right)| {
            let next = (row + down, column + right);
            Some((next, char::from(grid.get(next)?).to_digit(10).unwrap_or(1)))
        })
    };
    dijkstra(&grid.find(b'@'), successors, |&cell| grid.get(cell) == Some(b'$')).map(|(_, cost)| cost.into())
}

//! Breadth-first search of a huge maze on 8 x 8 bitboards, which stay in the cache where a byte a cell does not.
//!
//! A word holds one square's share of a layer. Neighbours lie in the same layer or in adjacent ones,
//! so a cell's layer modulo 3 is enough to walk back by.

use fearless_simd::dispatch;

use crate::bits::matching_bytes;
use crate::graph::visited::CLOSED;
use crate::level::{Direction, Kind, Spot};
use crate::limits::{Budget, Stop};
use crate::play::Game;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

#[derive(Clone, Copy, Default)]
struct Square {
    free: u64,
    exits: u64,
    /// The cells of the next layer.
    incoming: u64,
    /// 1 plus each visited cell's layer modulo 3, a bit in each word.
    layers: [u64; 2],
}

/// A shortest way from the start to an exit, over the cells of `visited` that are not closed.
pub(crate) fn way_to_exit(
    game: &Game<'_>,
    visited: &[u8],
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Stop> {
    let (stride, has_diagonals) = (game.grid.stride(), game.rules.directions == 8);
    // A spare row of squares above and below gives every square all its neighbours.
    let across = stride.div_ceil(8);
    let locate = |spot: Spot| {
        let (row, column) = (spot as usize / stride, spot as usize % stride);
        (1 + (row / 8 + 1) * across + column / 8, 1u64 << (row % 8 * 8 + column % 8))
    };
    let mut squares =
        budget.filled(Square::default(), ((visited.len() / stride).div_ceil(8) + 2) * across + 2)?;
    dispatch!(fearless_simd::Level::new(), simd => for (row, cells) in visited.chunks(stride).enumerate() {
        for (cells, squares) in cells.chunks(64).zip(squares[1 + (row / 8 + 1) * across..].chunks_mut(8)) {
            let free = !matching_bytes(simd, cells, [CLOSED; 2]) & u64::MAX >> (64 - cells.len());
            squares.iter_mut().zip(free.to_le_bytes()).for_each(|(square, bits)| square.free |= u64::from(bits) << (row % 8 * 8));
        }
    });
    game.grid
        .marks_of(Kind::Exit)
        .map(|exit| locate(exit.spot))
        .for_each(|(square, bit)| squares[square].exits |= bit);

    let (first, bit) = locate(game.start());
    (squares[first].incoming, squares[first].free) = (bit, squares[first].free & !bit);
    let (mut waiting, mut front, mut length) = (vec![first], Vec::new(), 0);
    let mut end = 'flood: loop {
        if waiting.is_empty() {
            return Ok(None);
        }
        budget.work(4 * waiting.len())?;
        budget.reserve(&mut front, waiting.len())?;
        for index in waiting.drain(..) {
            let (square, mark) = (&mut squares[index], length % 3 + 1);
            let cells = std::mem::take(&mut square.incoming);
            (0..2).for_each(|bit| square.layers[bit] |= cells * (mark >> bit & 1));
            if cells & square.exits != 0 {
                let (index, bit) = (index - 1 - across, (cells & square.exits).trailing_zeros() as usize);
                break 'flood ((index / across * 8 + bit / 8) * stride + index % across * 8 + bit % 8)
                    as Spot;
            }
            front.push((index, cells));
        }
        budget.note_states(|| front.iter().map(|(_, cells)| cells.count_ones() as usize).sum());
        budget.reserve(&mut waiting, 9 * front.len())?;
        let mut offer = |index: usize, cells: u64| {
            let square = &mut squares[index];
            let new = cells & square.free;
            waiting.extend((new != 0 && square.incoming == 0).then_some(index));
            (square.incoming, square.free) = (square.incoming | new, square.free ^ new);
        };
        for (index, cells) in front.drain(..) {
            let wide = cells | (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1;
            for (index, across_to, upright) in [
                (index, wide, if has_diagonals { wide } else { cells }),
                (
                    index - 1,
                    (cells & LEFT_COLUMN) << 7,
                    u64::from(has_diagonals) * ((cells & LEFT_COLUMN) << 7),
                ),
                (
                    index + 1,
                    (cells & RIGHT_COLUMN) >> 7,
                    u64::from(has_diagonals) * ((cells & RIGHT_COLUMN) >> 7),
                ),
            ] {
                let moved = [
                    (index, across_to | upright << 8 | upright >> 8),
                    (index - across, upright << 56),
                    (index + across, upright >> 56),
                ];
                moved
                    .into_iter()
                    .filter(|&(_, cells)| cells != 0)
                    .for_each(|(index, cells)| offer(index, cells));
            }
        }
        length += 1;
    };

    let mut route = budget.filled(Direction::Up, length as usize)?;
    for (layer, direction) in route.iter_mut().enumerate().rev() {
        let leads_here = |&&way: &&Direction| {
            let (square, bit) = locate(end.wrapping_sub(game.grid.steps()[way as usize]));
            usize::from(squares[square].layers[0] & bit != 0)
                + 2 * usize::from(squares[square].layers[1] & bit != 0)
                == layer % 3 + 1
        };
        *direction = game.rules.moves().iter().find(leads_here).copied().unwrap_or(Direction::Up);
        end = end.wrapping_sub(game.grid.steps()[*direction as usize]);
    }
    Ok(Some(route))
}

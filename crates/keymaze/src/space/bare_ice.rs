//! Bitboards of the cells where nothing happens to a sliding walker unless a block stands there, to
//! cross 56 or more at a time.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use crate::bits::matching_bytes;
use crate::level::{Cell, Direction, Grid, Ground, Kind, Level, Spot};
use crate::limits::{Budget, Stop};

/// Empty bytes before and after each board, so that a word can be read on either side of any bit.
const MARGIN: usize = 8;

pub(crate) struct BareIce {
    /// A bit for each spot.
    rows: Vec<u8>,
    /// The same bits, column by column.
    columns: Vec<u8>,
    stride: u32,
    column_bits: usize,
}

impl BareIce {
    pub fn new(level: &Level, budget: &Budget) -> Result<Self, Stop> {
        let (cells, stride) = (level.grid.bytes(), level.grid.stride());
        let own_ice = Cell::plain(Kind::Ground, Some(Ground::Ice));
        let plain_ground = Cell::plain(Kind::Ground, None);
        let bare = [own_ice, if level.is_slippery(plain_ground) { plain_ground } else { own_ice }]
            .map(|cell| cell.0);
        let column_bytes = (level.height() + 2).div_ceil(8);
        let mut rows = budget.filled(0, 8 * cells.len().div_ceil(64) + 2 * MARGIN)?;
        let mut columns = budget.filled(0, stride * column_bytes + 2 * MARGIN)?;
        let mut band_bits = budget.filled(0u8, stride)?;
        dispatch!(fearless_simd::Level::new(), simd => {
            for (word, cells) in rows[MARGIN..].as_chunks_mut().0.iter_mut().zip(cells.chunks(64)) {
                *word = matching_bytes(simd, cells, bare).to_le_bytes();
            }
            for (index, band) in cells.chunks(8 * stride).enumerate() {
                band_bits.fill(0);
                for (bit, row) in band.chunks(stride).enumerate() {
                    mark_bare(simd, &mut band_bits, row, bare, 1 << bit);
                }
                for (column, &bits) in columns[MARGIN..].chunks_exact_mut(column_bytes).zip(&band_bits) {
                    column[index] = bits;
                }
            }
        });
        let mut bare_ice = BareIce { rows, columns, stride: stride as u32, column_bits: 8 * column_bytes };
        if level.rules().grip {
            bare_ice.rows.fill(0);
            bare_ice.columns.fill(0);
        }
        bare_ice.leave_out_attributes(&level.grid, budget)?;
        Ok(bare_ice)
    }

    /// A cell with a cost of its own, or a thin wall on any side, is not bare.
    fn leave_out_attributes(&mut self, grid: &Grid, budget: &Budget) -> Result<(), Stop> {
        for spot in grid.spots().take_while(|_| grid.has_costs() || grid.has_thin_walls()) {
            budget.work(1)?;
            let is_walled = |&side: &Direction| grid.is_walled(spot, side, grid.stepped(spot, side, 1));
            if grid.cost(spot) != 1 || Direction::ALL[..4].iter().any(is_walled) {
                let (row_bit, column_bit) = (spot as usize, self.column_bit(spot));
                self.rows[MARGIN + row_bit / 8] &= !(1 << (row_bit % 8));
                self.columns[MARGIN + column_bit / 8] &= !(1 << (column_bit % 8));
            }
        }
        Ok(())
    }

    /// How many cells of bare ice lie up, down, left and right, as far as one word shows.
    #[inline(always)]
    pub fn around(&self, from: Spot) -> [u32; 4] {
        let ([up, down], [left, right]) =
            (runs(&self.columns, self.column_bit(from)), runs(&self.rows, from as usize));
        [up, down, left, right]
    }

    /// One direction of [`around`](Self::around); 0 along a diagonal.
    #[inline(always)]
    pub fn ahead(&self, from: Spot, heading: Direction) -> u32 {
        self.around(from).get(heading as usize).map_or(0, |&bare| bare)
    }

    #[inline(always)]
    fn column_bit(&self, spot: Spot) -> usize {
        (spot % self.stride) as usize * self.column_bits + (spot / self.stride) as usize
    }
}

/// The set bits in a row just before `bit`, and just after it.
#[inline(always)]
fn runs(board: &[u8], bit: usize) -> [u32; 2] {
    let window = &board[bit / 8 + 1..][..15];
    let word = |start: usize| u64::from_le_bytes(window[start..start + 8].try_into().unwrap_or_default());
    [(word(0) << (8 - bit % 8)).leading_ones(), (word(7) >> (bit % 8 + 1)).trailing_ones()]
}

/// Sets `bit` in each of `marks` whose cell of `row` is one of `bare`.
#[inline(always)]
fn mark_bare<S: Simd>(simd: S, marks: &mut [u8], row: &[u8], bare: [u8; 2], bit: u8) {
    let ((mark_vectors, last_marks), (cell_vectors, last_cells)) =
        (marks.as_chunks_mut::<32>(), row.as_chunks::<32>());
    for (marks, cells) in mark_vectors.iter_mut().zip(cell_vectors) {
        let (old, cells) = (u8x32::from_slice(simd, marks), u8x32::from_slice(simd, cells));
        let is_bare = cells.simd_eq(bare[0]) | cells.simd_eq(bare[1]);
        is_bare.select(old | u8x32::splat(simd, bit), old).store_slice(marks);
    }
    for (mark, &cell) in last_marks.iter_mut().zip(last_cells) {
        *mark |= if (cell == bare[0]) | (cell == bare[1]) { bit } else { 0 };
    }
}

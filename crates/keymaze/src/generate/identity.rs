//! A name for a level that is the same however it is turned or mirrored.

use crate::level::Cell;
use crate::{Direction, Level, Position, Tile};

/// The least hash of the rules and the map over its eight orientations, in hexadecimal.
pub(super) fn id(level: &Level) -> String {
    let rules = level.rules();
    let seed = [
        rules.ground as u8,
        rules.edge as u8,
        rules.goal as u8,
        rules.finish as u8,
        rules.portals as u8,
        rules.directions,
    ];
    let grid = &level.grid;
    let oriented = |orientation: u8| {
        let [transpose, flip_rows, flip_columns] = [1, 2, 4].map(|bit| orientation & bit != 0);
        let (height, width) =
            if transpose { (grid.width(), grid.height()) } else { (grid.height(), grid.width()) };
        let mut hash = mix(FNV_OFFSET, &[&seed[..], &(width as u32).to_le_bytes()].concat());
        for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
            let (row, column) = (
                if flip_rows { height - 1 - row } else { row },
                if flip_columns { width - 1 - column } else { column },
            );
            let spot = grid
                .spot(if transpose { Position::new(column, row) } else { Position::new(row, column) })
                .unwrap_or(0);
            let cell = grid.cell(spot);
            if cell.kind().is_listed() {
                hash = mix(hash, grid.names()[grid.name_at(spot)].as_bytes());
            }
            let turned = |direction: Direction| {
                // Up, down, left and right are 0 to 3: the second bit is the axis, and the first the way along it.
                let index = direction as usize ^ if transpose { 2 } else { 0 };
                Direction::ALL[index ^ usize::from(if index < 2 { flip_rows } else { flip_columns })]
            };
            let tile = cell.tile(None);
            hash = mix(hash, &[Cell::of(&Tile { direction: tile.direction.map(turned), ..tile }).0]);
        }
        hash
    };
    format!("{:032x}", (0..8).map(oriented).min().unwrap_or(0))
}

const FNV_OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
const FNV_PRIME: u128 = (1 << 88) + 0x13b;

/// The 128-bit FNV-1a hash, which is fixed for good, unlike the standard library's.
fn mix(hash: u128, bytes: &[u8]) -> u128 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME))
}

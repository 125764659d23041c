//! A name for a level that is the same however it is turned or mirrored.

use crate::level::{Direction, Grid, Kind, Level, Position};

/// A hash of the rules and the least of the map's eight orientations, in hexadecimal.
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
    let least = (0..8).map(|orientation| oriented(&level.grid, orientation));
    let (width, tiles) = least
        .reduce(|a, b| if b.0.cmp(&a.0).then_with(|| b.1.clone().cmp(a.1.clone())).is_lt() { b } else { a })
        .expect("there are eight");
    let start = mix(mix(FNV_OFFSET, &seed), &(width as u32).to_le_bytes());
    format!("{:032x}", tiles.fold(start, |hash, (cell, name)| mix(mix(hash, name.as_bytes()), &[cell])))
}

/// The width of the map in one orientation, and its cells with their names in reading order.
fn oriented(grid: &Grid, orientation: u8) -> (usize, impl Iterator<Item = (u8, &str)> + Clone) {
    let [transpose, flip_rows, flip_columns] = [1, 2, 4].map(|bit| orientation & bit != 0);
    let (height, width) =
        if transpose { (grid.width(), grid.height()) } else { (grid.height(), grid.width()) };
    let turned = move |direction: Direction| {
        // Up, down, left and right are 0 to 3: the second bit is the axis, and the first the way along it.
        let index = direction as usize ^ if transpose { 2 } else { 0 };
        Direction::ALL[index ^ usize::from(if index < 2 { flip_rows } else { flip_columns })]
    };
    let tile = move |row: usize, column: usize| {
        let row = if flip_rows { height - 1 - row } else { row };
        let column = if flip_columns { width - 1 - column } else { column };
        let at = if transpose { Position::new(column, row) } else { Position::new(row, column) };
        let spot = grid.spot(at).unwrap_or(0);
        let cell = grid.cell(spot);
        let detail = match cell.kind() {
            Kind::Gate => cell.starts_open().into(),
            kind if kind.has_direction() => turned(cell.direction()) as u8,
            _ => 0,
        };
        let name = if cell.kind().has_name() { grid.names()[grid.name_at(spot)].as_str() } else { "" };
        // The byte is part of every id ever given, so it must not follow the way a grid stores its cells.
        let ground = cell.ground().map_or(0, |ground| 1 + ground as u8);
        (cell.kind() as u8 + 15 * (detail + 4 * ground), name)
    };
    (width, (0..height).flat_map(move |row| (0..width).map(move |column| tile(row, column))))
}

const FNV_OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
const FNV_PRIME: u128 = (1 << 88) + 0x13b;

/// The 128-bit FNV-1a hash, which is fixed for good, unlike the standard library's.
fn mix(hash: u128, bytes: &[u8]) -> u128 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME))
}

#[cfg(test)]
mod tests {
    use super::id;

    #[test]
    fn an_id_is_what_the_first_release_gave() {
        for (level, released) in [
            (
                r##"{"map": [".#^.#.", "...v1.", "1..*$.", "....#.", "@.#.#."], "rules": {"ground": "ice"}}"##,
                "e4bcef81ae3f2f9f3089072057fcd993",
            ),
            (
                r#####"{"map": ["...@...", "####A#.", ".#$+.#%", "&###a#.", ".....#="],
                        "rules": {"edge": "wrap", "finish": "stop", "portals": "stop", "directions": 8}}"#####,
                "cf7329ded79e86f0e17047970064c7c2",
            ),
        ] {
            assert_eq!(id(&level.parse().unwrap()), released);
        }
    }
}

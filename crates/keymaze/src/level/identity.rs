//! A name for a level that is the same however it is turned or mirrored.

use std::borrow::Cow;

use serde_json::json;

use super::{AtExit, Crowd, Direction, Kind, Level, Position, Rubble, Rules, Spot, Tile};

/// In place of the byte of a tile that format version 1 lacks.
const DESCRIBED: u8 = u8::MAX;

impl Level {
    /// 32 hexadecimal digits that stand for its map and rules, however it is turned or mirrored, and in every
    /// release. Its notes and characters do not count, and the names of its tiles do.
    ///
    /// ```
    /// use keymaze::Level;
    ///
    /// assert_eq!("@>.$".parse::<Level>()?.id(), "$.<@".parse::<Level>()?.id());
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn id(&self) -> String {
        let Rules { ground, edge, goal, finish, portals, directions, walkers, gems, push, grip, crowd } =
            self.rules;
        let mut hash =
            mix(FNV_OFFSET, &[ground as u8, edge as u8, goal as u8, finish as u8, portals as u8, directions]);
        if self.rules.has_rules_of_version_2() {
            hash = mix(hash, json!([gems, push, grip]).to_string().as_bytes());
        }
        if walkers > 1 && crowd != Crowd::Overlap {
            hash = mix(hash, crowd.word().as_bytes());
        }
        let has_new_tiles = self.grid.format_version() > 1;
        let (width, tiles) = (0..8)
            .map(|number| self.oriented(Orientation::new(number), has_new_tiles))
            .min_by(|a, b| a.0.cmp(&b.0).then_with(|| a.1.clone().cmp(b.1.clone())))
            .expect("there are eight");
        hash = mix(hash, &(width as u32).to_le_bytes());
        format!("{:032x}", tiles.fold(hash, |hash, (byte, text)| mix(mix(hash, text.as_bytes()), &[byte])))
    }

    /// The width of the map in one orientation, and a byte and a text for each of its cells in reading order.
    fn oriented(
        &self,
        orientation: Orientation,
        has_new_tiles: bool,
    ) -> (usize, impl Iterator<Item = (u8, Cow<'_, str>)> + Clone) {
        let Orientation { transpose, flip_rows, flip_columns } = orientation;
        let (height, width) =
            if transpose { (self.width(), self.height()) } else { (self.height(), self.width()) };
        let tile = move |row: usize, column: usize| {
            let row = if flip_rows { height - 1 - row } else { row };
            let column = if flip_columns { width - 1 - column } else { column };
            let at = if transpose { Position::new(column, row) } else { Position::new(row, column) };
            let spot = self.grid.spot(at).unwrap_or(0);
            let shares_start = self.grid.cell(spot).kind() != Kind::Start && self.starts.contains(&spot);
            let whole =
                (has_new_tiles || shares_start).then(|| Tile { start: shares_start, ..self.grid.tile(spot) });
            match whole.filter(|tile| tile.format_version() > 1) {
                Some(tile) => (DESCRIBED, describe(tile, orientation).into()),
                None => self.byte_and_name(spot, orientation),
            }
        };
        (width, (0..height).flat_map(move |row| (0..width).map(move |column| tile(row, column))))
    }

    /// The byte is part of every id ever given, so it must not follow the way a grid stores its cells.
    fn byte_and_name(&self, spot: Spot, orientation: Orientation) -> (u8, Cow<'_, str>) {
        let (grid, cell) = (&self.grid, self.grid.cell(spot));
        let detail = match cell.kind() {
            Kind::Gate => cell.starts_open().into(),
            kind if kind.has_direction() => orientation.turn(cell.direction()) as u8,
            _ => 0,
        };
        let name = if cell.kind().has_name() { grid.names()[grid.name_at(spot)].as_str() } else { "" };
        let ground = cell.ground().map_or(0, |ground| 1 + ground as u8);
        (cell.kind() as u8 + 15 * (detail + 4 * ground), name.into())
    }
}

/// Every field is named, so that a new one does not compile until it has a place that keeps the old ids.
fn describe(tile: Tile, orientation: Orientation) -> String {
    let Tile {
        kind,
        name,
        direction,
        open,
        ground,
        slant,
        flips,
        to,
        into,
        holds,
        pattern,
        count,
        deadly,
        walls,
        cost,
        block,
        block_name,
        start,
        at_exit,
        stops_blocks,
    } = tile;
    let direction = direction.map(|way| orientation.turn(way) as u8);
    let slant = slant
        .map(|slant| if orientation.flip_rows == orientation.flip_columns { slant } else { slant.flipped() });
    let walls: u8 = walls.into_iter().map(|side| 1 << orientation.turn(side) as u8).sum();
    let flags = [open, flips, into == Rubble::Wall, holds, deadly, block, start];
    let mut text =
        json!([kind.word(), name, direction, ground, slant, to, pattern, count, walls, cost, flags])
            .to_string();
    if block_name.is_some() || at_exit != AtExit::Leave || stops_blocks {
        text += &json!([block_name, at_exit, stops_blocks]).to_string();
    }
    text
}

#[derive(Clone, Copy)]
struct Orientation {
    transpose: bool,
    flip_rows: bool,
    flip_columns: bool,
}

impl Orientation {
    fn new(number: u8) -> Self {
        let [transpose, flip_rows, flip_columns] = [1, 2, 4].map(|bit| number & bit != 0);
        Orientation { transpose, flip_rows, flip_columns }
    }

    fn turn(self, direction: Direction) -> Direction {
        // Up, down, left and right are 0 to 3: the second bit is the axis, and the first the way along it.
        let index = direction as usize ^ if self.transpose { 2 } else { 0 };
        Direction::ALL[index ^ usize::from(if index < 2 { self.flip_rows } else { self.flip_columns })]
    }
}

const FNV_OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
const FNV_PRIME: u128 = (1 << 88) + 0x13b;

/// The 128-bit FNV-1a hash, which is fixed for good, unlike the standard library's.
fn mix(hash: u128, bytes: &[u8]) -> u128 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::level::Level;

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
            assert_eq!(level.parse::<Level>().unwrap().id(), released);
        }
    }

    #[test]
    fn new_tiles_and_rules_count_and_turn_with_the_map() {
        let id = |map: &[&str], side: &str, rules: Value| {
            let legend = json!({"|": {"tile": "ground", "walls": [side]}});
            json!({"map": map, "legend": legend, "rules": rules}).to_string().parse::<Level>().unwrap().id()
        };
        let level = id(&["@/|", "0.$"], "left", json!({}));
        assert_eq!(id(&["|\\@", "$.0"], "right", json!({})), level);
        assert_eq!(id(&["@0", "/.", "|$"], "up", json!({})), level);
        for other in [
            id(&["@\\|", "0.$"], "left", json!({})),
            id(&["@/|", "..$"], "left", json!({})),
            id(&["@/|", "0.$"], "down", json!({})),
            id(&["@/|", "0.$"], "left", json!({"push": "kick"})),
        ] {
            assert_ne!(other, level);
        }
    }
}

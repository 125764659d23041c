//! A tile in words, with all its details.

use crate::error::{counted, printable};
use crate::level::{AtExit, Kind, Rubble, Tile};

/// What a tile is, for a tooltip or the key of a map. It has no control characters.
///
/// ```
/// use keymaze::{Kind, Tile, tile_caption};
///
/// let mut plate = Tile::new(Kind::Plate).named("red");
/// (plate.block, plate.cost) = (true, 3);
/// assert_eq!(tile_caption(&plate), "plate \"red\" (under a block, cost 3)");
/// ```
pub fn tile_caption(tile: &Tile) -> String {
    let when = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
    let details = [
        tile.slant.filter(|_| tile.flips).map(|slant| format!("flips from {slant}")),
        tile.to.as_ref().map(|to| format!("to \"{}\"", printable(to))),
        when(tile.into == Rubble::Wall, "becomes a wall"),
        when(!tile.holds, "does not hold"),
        tile.pattern.as_ref().map(|pattern| format!("pattern {}", printable(pattern))),
        tile.count.map(|count| counted(count.into(), "gem")),
        when(tile.kind == Kind::GemDoor && tile.count.is_none(), "all gems"),
        when(tile.deadly, "deadly"),
        when(tile.block && tile.block_name.is_none(), "under a block"),
        tile.block_name.as_ref().map(|name| format!("under a block \"{}\"", printable(name))),
        when(tile.start, "the start"),
        when(tile.at_exit == AtExit::Ignore, "ignores exits"),
        when(tile.at_exit == AtExit::Lose, "loses at an exit"),
        when(tile.stops_blocks, "stops blocks"),
        (tile.cost != 1).then(|| format!("cost {}", tile.cost)),
    ];
    let details: Vec<String> = details.into_iter().flatten().collect();
    if details.is_empty() { tile.to_string() } else { format!("{tile} ({})", details.join(", ")) }
}

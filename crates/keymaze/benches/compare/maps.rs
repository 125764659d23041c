//! The benchmark's maps.

use serde_json::{Value, json};

use crate::random::{Map, Random, rows};

pub fn text(map: &Map) -> String {
    rows(map).join("\n")
}

pub fn with_header(map: &Map) -> String {
    format!("{} {}\n{}", map.len(), map[0].len(), text(map))
}

pub fn walled(mut map: Map, wall: u8) -> Map {
    let (height, width) = (map.len(), map[0].len());
    map[0].fill(wall);
    map[height - 1].fill(wall);
    map.iter_mut().for_each(|row| (row[0], row[width - 1]) = (wall, wall));
    map
}

/// 200 x 200, with so many walls and arrows in a thousand cells.
pub fn swipe_bo(random: &mut Random, walls: usize, arrows: usize, gems: usize) -> Map {
    let mut map = walled(random.scatter(200, 200, "#", walls), b'#');
    random.place(&mut map, &format!("SE{}{}", "K".repeat(gems), "UDLR".repeat(10 * arrows)));
    map
}

pub fn swipe_bo_corridors(random: &mut Random) -> Map {
    let mut map = random.maze(199, 199);
    random.add_loops(&mut map, 6000);
    random.place(&mut map, "SEKKKKKKK");
    map
}

/// Nine rooms, with doors or gaps in the walls between them.
pub fn pluto(random: &mut Random) -> Map {
    let mut map = walled(random.scatter(200, 200, "X", 120), b'X');
    let mut openings = b"ABCDEFGH...X".to_vec();
    for line in [66, 133] {
        map[line].fill(b'X');
        map.iter_mut().for_each(|row| row[line] = b'X');
    }
    for index in 0..12 {
        let (line, along) = ([66, 133][index % 2], 67 * (index / 4) + random.between(2, 62));
        let cell = if index % 4 < 2 { &mut map[line][along] } else { &mut map[along][line] };
        *cell = openings.swap_remove(random.below(openings.len()));
    }
    random.place(&mut map, "STabcdefgh");
    map
}

/// Puts the start and the exit in opposite corners, with the ground around them cleared.
pub fn corner_to_corner(mut map: Map, [start, exit]: [u8; 2]) -> Map {
    let (bottom, right) = (map.len() - 2, map[0].len() - 2);
    for offset in 0..8 {
        map[1 + offset][1..9].fill(b'.');
        map[bottom - offset][right - 7..=right].fill(b'.');
    }
    (map[1][1], map[bottom][right]) = (start, exit);
    map
}

/// Walls in the exit of a map made by [`corner_to_corner`].
pub fn sealed(mut map: Map) -> Map {
    let (bottom, right) = (map.len() - 2, map[0].len() - 2);
    (map[bottom - 1][right], map[bottom][right - 1]) = (b'#', b'#');
    map
}

/// 81 x 81, as in Advent of Code: four mazes round an open centre, and 26 keys. Each door stands on
/// the way to some later key where there is one, and on the way to no earlier key, so the vault can be won.
pub fn vault(random: &mut Random) -> Map {
    let mut map = vec![vec![b'#'; 81]; 81];
    for (top, left) in [(0, 0), (0, 40), (40, 0), (40, 40)] {
        (top..)
            .zip(random.maze(41, 41))
            .for_each(|(row, cells)| map[row][left..left + 41].copy_from_slice(&cells));
    }
    (39..=41).for_each(|row| map[row][39..=41].fill(b'.'));

    let mut ways = vec![vec![(40, 40)]];
    let mut met = map.clone();
    for index in 0.. {
        let Some(way) = ways.get(index).cloned() else { break };
        let (row, column): (usize, usize) = way[way.len() - 1];
        met[row][column] = b'#';
        for next in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
            if std::mem::replace(&mut met[next.0][next.1], b'#') == b'.' {
                ways.push([&way[..], &[next]].concat());
            }
        }
    }
    ways.retain(|way| way.len() > 12);
    let to_keys: Vec<_> = (0..26).map(|_| ways.swap_remove(random.below(ways.len()))).collect();
    (b'a'..).zip(&to_keys).for_each(|(key, way)| map[way[way.len() - 1].0][way[way.len() - 1].1] = key);
    for (index, door) in (b'A'..=b'Z').enumerate() {
        let (earlier, later) = to_keys.split_at(index + 1);
        let free = |ways: &[Vec<(usize, usize)>]| -> Vec<(usize, usize)> {
            let cells = ways.iter().flat_map(|way| way[4..].iter().copied());
            cells
                .filter(|cell| map[cell.0][cell.1] == b'.' && earlier.iter().all(|way| !way.contains(cell)))
                .collect()
        };
        let cells = Some(free(later))
            .filter(|cells| !cells.is_empty())
            .unwrap_or_else(|| free(&ways[ways.len() - 300..]));
        let (row, column) = random.pick(&cells);
        map[row][column] = door;
    }
    map[40][40] = b'@';
    map
}

/// A square Sokoban level that can be won, in XSB's characters, with this `side` inside its wall.
pub fn sokoban(random: &mut Random, side: usize, blocks: usize) -> String {
    let spelt = |cell: &u8| char::from(b"# @+$*."[b"#.@s0b:".iter().position(|own| own == cell).unwrap()]);
    let row = |cells: &Vec<u8>| format!("#{}#\n", cells.iter().map(spelt).collect::<String>());
    let wall = "#".repeat(side + 2);
    format!(
        "{wall}\n{}{wall}\n",
        random.warehouse(side, side, blocks, 25 * blocks).iter().map(row).collect::<String>()
    )
}

/// 22 x 22, with the start and the exit in opposite corners, `doors` in the doorways and `tiles` in the rooms.
pub fn nine_rooms(random: &mut Random, doors: &str, tiles: &str) -> Map {
    let mut map = random.rooms([3, 3], 6, 2, doors);
    (map[1][1], map[20][20]) = (b'@', b'$');
    random.place(&mut map, tiles);
    map
}

/// For the tiles that have no character by default.
pub fn legend() -> Value {
    json!({
        "v": {"tile": "key", "name": "v"},
        "V": {"tile": "door", "name": "v"},
        "(": {"tile": "warp", "name": "from", "to": "to"},
        "[": {"tile": "warp", "name": "to"},
        ")": {"tile": "oneway", "direction": "right"},
        "]": {"tile": "gem-door", "count": 1},
        "{": {"tile": "key", "name": "boots"},
        "}": {"tile": "hazard", "name": "boots"},
        ";": {"tile": "hazard", "pattern": "100"},
        ",": {"tile": "mirror", "slant": "/", "flips": true, "ground": "ice"},
        "|": {"tile": "ground", "walls": ["up"]},
        "9": {"tile": "ground", "cost": 9},
        "'": "hole",
        "`": "plate",
        "\"": {"tile": "block", "name": "red"},
        "\\": {"tile": "target", "name": "red"},
        "^": {"tile": "ground", "stops_blocks": true},
    })
}

//! Cases for the two original problems, each aimed at a mistake that solutions make.

use std::ops::Range;

use super::drawn::should_be_solvable;
use crate::error::Error;
use crate::rng::Rng;

const SIDE: usize = 200;
const MAX_CASES: usize = 40;

/// Each map, with `/` between its rows, is aimed at one mistake.
const SWIPE_BO_EDGES: [&str; 12] = [
    "SE",                // the exit counts in the middle of a slide that then leaves the map
    "S.K.E.#",           // so does a key
    "#ES.K#",            // the same cells must be crossed again with the key
    "#S.E.K#",           // the exit is shut on the first pass
    "S../##E",           // the edge is no wall
    "SRD/#UL/E..",       // endless arrows
    "SRED/#UKL",         // a win on the second lap of endless arrows
    "S.R#/##E#",         // an arrow into a wall holds the walker
    "S#E",               // no move at all
    "SKKKKKKKE",         // seven keys in one slide
    "K.S.K/##E##",       // either key is fatal
    "#####/#S.K#/###E#", // a key where the slide ends
];
const PLUTO_EDGES: [&str; 8] = [
    "ST",
    "SXT",
    "SAaT",                        // a key behind its own door
    "S.a.T/.XXX./.....",           // the shortest route takes a key
    "SabcdefghABCDEFGHT",          // all eight keys
    "h.SHT",                       // the eighth key alone, and a walk back
    "abSAT/XX.XX",                 // a useless key in front of a needed one
    "baSABT/XX.XX./cXC.../...XXX", // doors in series against a long way round
];

type Map = Vec<Vec<u8>>;

/// The name and the input of each test, or `None` for another problem. `is_solvable` takes the text of a map.
pub(super) fn inputs(
    problem: &str,
    rng: &mut Rng,
    is_solvable: &dyn Fn(&str) -> Result<bool, Error>,
) -> Result<Option<Vec<(&'static str, String)>>, Error> {
    let typed =
        |maps: &[&str]| maps.iter().map(|map| map.split('/').map(Vec::from).collect()).collect::<Vec<Map>>();
    let mut drawn = |count: usize, draw: &dyn Fn(&mut Rng) -> Map| {
        let mut maps = Vec::new();
        while maps.len() < count {
            let map = draw(rng);
            maps.extend((is_solvable(&text(&map))? == should_be_solvable(maps.len())).then_some(map));
        }
        Ok::<_, Error>(maps)
    };
    let sets: Vec<(&str, Vec<Map>)> = match problem {
        "swipe-bo" => {
            let map = |rng: &mut Rng, size, walls: usize, arrows: usize, keys: usize| {
                scatter(rng, size, b'#', walls, &format!("SE{}{}", "K".repeat(keys), "LUDR".repeat(arrows)))
            };
            vec![
                ("edge-cases", typed(&SWIPE_BO_EDGES)),
                ("small", drawn(MAX_CASES, &|rng| map(rng, 5..10, 28, 1, 2))?),
                ("medium", drawn(MAX_CASES, &|rng| map(rng, 20..40, 18, 4, 5))?),
                ("large-sparse", drawn(MAX_CASES, &|rng| map(rng, SIDE..SIDE + 1, 7, 10, 7))?),
                ("large-dense", drawn(MAX_CASES, &|rng| map(rng, SIDE..SIDE + 1, 17, 20, 7))?),
                ("arrow-chains", vec![arrow_chain(true), arrow_chain(false)]),
            ]
        }
        "pluto" => {
            let small = drawn(MAX_CASES / 2, &|rng| scatter(rng, 5..10, b'X', 25, "STabcdABCD"))?;
            let large = drawn(8, &|rng| hall(rng))?;
            // The problem has one map in a file.
            let each = |name, maps: Vec<Map>| maps.into_iter().map(move |map| (name, vec![map]));
            each("edge-case", typed(&PLUTO_EDGES))
                .chain(each("small", small))
                .chain(each("large", large))
                .collect()
        }
        _ => return Ok(None),
    };
    Ok(Some(sets.into_iter().map(|(name, maps)| (name, maps.iter().map(text).collect())).collect()))
}

fn text(map: &Map) -> String {
    let rows: String = map.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect();
    format!("{} {}\n{rows}", map.len(), map[0].len())
}

/// Walls on `percent` of the cells, and each of `pieces` on a cell of its own.
fn scatter(rng: &mut Rng, sides: Range<usize>, wall: u8, percent: usize, pieces: &str) -> Map {
    let [height, width] = [(); 2].map(|()| sides.start + rng.below(sides.len()));
    let mut cells: Vec<u8> =
        (0..height * width).map(|_| if rng.below(100) < percent { wall } else { b'.' }).collect();
    let mut free: Vec<usize> = (0..cells.len()).collect();
    pieces
        .bytes()
        .filter_map(|piece| Some((rng.take(&mut free)?, piece)))
        .for_each(|(cell, piece)| cells[cell] = piece);
    cells.chunks(width).map(Vec::from).collect()
}

/// One slide through every cell, which ends at the exit or goes round for ever without it.
fn arrow_chain(is_solvable: bool) -> Map {
    let mut map: Map = (0..SIDE).map(|row| vec![if row % 2 == 0 { b'R' } else { b'L' }; SIDE]).collect();
    for (row, cells) in map.iter_mut().enumerate() {
        cells[if row % 2 == 0 { SIDE - 1 } else { 1 }] = if row + 1 < SIDE { b'D' } else { b'L' };
        cells[0] = if row == 0 { b'R' } else { b'U' };
    }
    (1..=7).for_each(|key| map[25 * key][SIDE / 2] = b'K');
    (map[0][1], map[0][2]) = (b'E', b'S');
    if !is_solvable {
        map[0][0] = b'D';
    }
    map
}

/// A hall in which all eight keys lie loose, so that every set of them can be held, and a way out through
/// six or more doors. One hall in three lacks its last key.
fn hall(rng: &mut Rng) -> Map {
    let pieces = if rng.below(3) == 0 { "Sabcdefg" } else { "Sabcdefgh" };
    let mut map = scatter(rng, SIDE - 2..SIDE - 1, b'X', 10, pieces);
    map.iter_mut().for_each(|row| row.resize(SIDE, b'.'));
    let (mut wall, mut corridor, mut names) = (vec![b'X'; SIDE], vec![b'.'; SIDE], b"ABCDEFGH".to_vec());
    (wall[0], corridor[SIDE - 1]) = (b'.', b'T');
    (1..=6 + rng.below(3)).for_each(|door| corridor[20 * door] = rng.take(&mut names).unwrap_or(b'.'));
    map.extend([wall, corridor]);
    map
}

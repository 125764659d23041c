//! Every fix of two edits, by `mend` and by solving the level with each pair of edits.

use keymaze::{Ground, Kind, Level, Limits, MendOptions, Objective, Position, Range, Tile, mend, solve};

use crate::maps;
use crate::measure::{geometric_mean, measure, row, table, time};
use crate::random::Random;

const SIDE: usize = 12;
const LEVELS: usize = 10;

pub fn run() {
    table(&["12 x 12 of ice that needs two edits", "mend", "every pair", "ratio", "least ratio"]);
    for (name, pieces, par) in [
        ("unsolvable", "@$", None),
        ("unsolvable, 3 gems", "@$***", None),
        ("par must rise to 12", "@$", Some(Range { min: 12, max: u64::MAX })),
    ] {
        let needs_two = |level: &Level| fixes(level, 1) == 0 && fixes(level, 2) > 0;
        let levels = (0..)
            .map(|seed| ice_level(seed, pieces, par))
            .filter(|level| par.is_none() || wins(level, None))
            .filter(needs_two);
        let compare = |level: Level| {
            let (ours, plain) = (measure(|| fixes(&level, 2)), measure(|| with_every_pair(&level)));
            assert_eq!(ours.result, plain.result);
            (ours.seconds, plain.seconds)
        };
        let runs: Vec<(f64, f64)> = levels.take(LEVELS).map(compare).collect();
        let (ours, plain) =
            (geometric_mean(runs.iter().map(|run| run.0)), geometric_mean(runs.iter().map(|run| run.1)));
        let least = runs.iter().map(|run| run.1 / run.0).fold(f64::INFINITY, f64::min);
        row(&[name, &time(ours), &time(plain), &format!("{:.0}x", plain / ours), &format!("{least:.0}x")]);
    }
}

fn ice_level(seed: u64, pieces: &str, par: Option<Range>) -> Level {
    let random = &mut Random::new(seed);
    let mut map = random.scatter(SIDE, SIDE, "#", 170);
    random.place(&mut map, pieces);
    let mut options = keymaze::ReadOptions::default();
    options.rules.ground = Some(Ground::Ice);
    let mut level = Level::parse_with(&maps::text(&map), &options).unwrap();
    level.notes_mut().expect.moves = par;
    level
}

fn fixes(level: &Level, edits: usize) -> usize {
    let mut options = MendOptions::default();
    (options.edits, options.count) = (edits, usize::MAX);
    mend(level, options, &Limits::default()).unwrap().fixes.len()
}

fn wins(level: &Level, par: Option<Range>) -> bool {
    let best = solve(level, Objective::Moves, &Limits::default()).unwrap().solution();
    best.is_some_and(|best| par.is_none_or(|par| par.contains(best.counts.moves)))
}

fn with_every_pair(level: &Level) -> usize {
    let (mut builder, mut editable, mut fixes) = (Level::builder(SIDE, SIDE), Vec::new(), 0);
    for at in (0..SIDE * SIDE).map(|index| Position::new(index / SIDE, index % SIDE)) {
        let tile = level.tile(at).unwrap();
        match tile.kind {
            Kind::Wall => editable.push((at, [Kind::Ground, Kind::Wall])),
            Kind::Ground => editable.push((at, [Kind::Wall, Kind::Ground])),
            _ => {}
        }
        builder.tile(at, tile);
    }
    builder.rules(*level.rules());
    for (index, &(first, [edited, own])) in editable.iter().enumerate() {
        builder.tile(first, Tile::new(edited));
        for &(second, [edited, own]) in &editable[index + 1..] {
            fixes += usize::from(wins(
                &builder.tile(second, Tile::new(edited)).build().unwrap(),
                level.notes().expect.moves,
            ));
            builder.tile(second, Tile::new(own));
        }
        builder.tile(first, Tile::new(own));
    }
    fixes
}

//! `mend` finds just the fixes that trying every set of edits finds.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keymaze::{
    EditKind, Kind, Level, Limits, MendOptions, MendStatus, Position, Region, Tile, Writer, check, mend,
};
use serde_json::{Value, json};

use crate::common::random::{Random, native};
use crate::common::{level, par};

fn options(edits: usize) -> MendOptions {
    let mut options = MendOptions::default();
    (options.edits, options.count, options.open_border) = (edits, usize::MAX, true);
    options
}

fn cells(level: &Level) -> impl Iterator<Item = Position> + use<> {
    let width = level.width();
    (0..width * level.height()).map(move |index| Position::new(index / width, index % width))
}

fn with_edits(level: &Level, edits: &[Position]) -> Level {
    let mut builder = Level::builder(level.width(), level.height());
    for (at, tile) in cells(level).map(|at| (at, level.tile(at).unwrap())) {
        let opposite = Tile::new(if tile.kind == Kind::Wall { Kind::Ground } else { Kind::Wall });
        builder.tile(at, if edits.contains(&at) { opposite } else { tile });
    }
    let mut edited = builder.rules(*level.rules()).build().unwrap();
    edited.notes_mut().clone_from(level.notes());
    edited
}

fn by_trying_all(
    level: &Level,
    most_edits: usize,
    is_allowed: impl Fn(&[Position]) -> bool,
) -> BTreeSet<Vec<Position>> {
    let is_bare = |tile: Tile| {
        matches!(tile.kind, Kind::Wall | Kind::Ground) && tile.walls.is_empty() && tile.cost == 1
    };
    let editable: Vec<Position> = cells(level).filter(|&at| is_bare(level.tile(at).unwrap())).collect();
    let mut sets = vec![Vec::new()];
    for _ in 0..most_edits {
        let grown = |set: &Vec<Position>| {
            let later = editable.iter().filter(|&at| set.last() < Some(at));
            later.map(|&at| [&set[..], &[at]].concat()).collect::<Vec<_>>()
        };
        sets = sets.iter().flat_map(grown).collect();
        let passes = |set| check(&with_edits(level, set), &Limits::default()).unwrap().is_empty();
        let fixes: BTreeSet<_> = sets.iter().filter(|set| is_allowed(set) && passes(set)).cloned().collect();
        if !fixes.is_empty() {
            return fixes;
        }
    }
    BTreeSet::new()
}

/// An expectation that the level may well miss.
fn any_expectation(level: &Level, random: &mut Random) -> Value {
    let par = par(level).unwrap_or(6);
    match random.below(7) {
        0 => json!({"moves": {"max": par.saturating_sub(1)}}),
        1 => json!({"moves": {"min": par + 1}}),
        2 => json!({"moves": par + 2}),
        3 => json!({"softlocks": 0}),
        4 => json!({"skips": 0}),
        5 => json!({"optimal_solutions": 1, "moves": {"min": 3}}),
        _ => json!({}),
    }
}

#[test]
fn no_fix_is_missed_and_none_is_false() {
    let mut sizes = [0; 3];
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let mut written = random.level_of_any_version(seed);
        let level: Level = written.to_string().parse().unwrap();
        let is_small = |limits| {
            keymaze::analyze(&level, limits).unwrap().figures.states.is_some_and(|states| states < 200)
        };
        if level.starts().len() > 1 || !is_small(&Limits::default().with_memory(1 << 18)) {
            continue;
        }
        written["expect"] = any_expectation(&level, random);
        if seed % 11 == 0 && level.rules().directions == 4 {
            written["solution"] = json!(random.pick(&["R", "DR", "UL", "LD"]));
        }
        let (level, edits): (Level, _) =
            (written.to_string().parse().unwrap(), if level.width() * level.height() <= 25 { 2 } else { 1 });
        let mending = mend(&level, options(edits), &Limits::default()).unwrap();
        let found: BTreeSet<Vec<Position>> =
            mending.fixes.iter().map(|fix| fix.edits.iter().map(|edit| edit.at).collect()).collect();
        assert!(mending.is_complete, "{written}");
        if mending.status() != MendStatus::Passed {
            assert_eq!(found, by_trying_all(&level, edits, |_| true), "{written}");
            sizes[found.first().map_or(0, Vec::len)] += 1;
        }
        if let Some(fix) = mending.fixes.first() {
            assert_eq!(par(&fix.apply(&level).unwrap()), Some(fix.route.len() as u64), "{written}");
        }
    }
    assert!(sizes.iter().all(|&count| count >= 5), "{sizes:?}");
}

fn is_enclosed(level: &Level) -> bool {
    let kind = |at| level.tile(at).unwrap().kind;
    let mut inside =
        Vec::from_iter(cells(level).filter(|&at| !matches!(kind(at), Kind::Wall | Kind::Ground)));
    let touches = |a: Position, b: Position| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    while let Some(next) = cells(level).find(|&at| {
        kind(at) != Kind::Wall && !inside.contains(&at) && inside.iter().any(|&own| touches(own, at))
    }) {
        inside.push(next);
    }
    inside
        .iter()
        .all(|at| (1..level.height() - 1).contains(&at.row) && (1..level.width() - 1).contains(&at.column))
}

#[test]
fn the_fixes_that_are_allowed_are_all_found() {
    let mut narrowed = 0;
    for seed in 0..120 {
        let random = &mut Random::new(seed);
        let mut inner = random.scatter(4, 2, "#", 300);
        random.place(&mut inner, "@$*");
        let rows = native(&inner, json!({}))["map"].as_array().unwrap().clone();
        let ringed = format!(
            "######./#{}#./#{}#./######./.......",
            rows[0].as_str().unwrap(),
            rows[1].as_str().unwrap()
        );
        let mut level = level(&ringed, json!({"ground": if seed % 2 == 0 { "ice" } else { "floor" }}));
        level.notes_mut().expect =
            ["moves=6..", "softlocks=0", "optimal_solutions=2.."][seed as usize % 3].parse().unwrap();
        let (kept, mut limited) =
            (Region(Position::new(1, random.below(6)), Position::new(2, random.below(3))), options(2));
        (limited.keep, limited.open_border) = (Vec::from_iter((seed % 5 == 0).then_some(kept)), false);
        limited.only = [None, None, Some(EditKind::Add), Some(EditKind::Remove)][random.below(4)];
        let is_allowed = |edits: &[Position]| {
            let kind = |at| {
                if level.tile(at).unwrap().kind == Kind::Wall { EditKind::Remove } else { EditKind::Add }
            };
            edits.iter().all(|&at| {
                limited.only.is_none_or(|only| only == kind(at))
                    && !limited.keep.iter().any(|kept| kept.contains(at))
            }) && is_enclosed(&with_edits(&level, edits))
        };
        let found = |options| {
            let mending = mend(&level, options, &Limits::default()).unwrap();
            let cells = |fix: &keymaze::Fix| Vec::from_iter(fix.edits.iter().map(|edit| edit.at));
            (mending.status() != MendStatus::Passed)
                .then(|| BTreeSet::from_iter(mending.fixes.iter().map(cells)))
        };
        let Some(fixes) = found(limited.clone()) else { continue };
        assert_eq!(fixes, by_trying_all(&level, 2, is_allowed), "{ringed} {limited:?}");
        narrowed += usize::from(Some(fixes) != found(options(2)));
    }
    assert!(narrowed >= 20, "{narrowed}");
}

#[test]
fn the_space_around_a_sokoban_level_is_no_wall_to_dig_into() {
    // To get above the block, the walker needs the cell 3:3 or 3:5, and the second has no wall beyond it.
    let level: Level = " ####\n #####\n ## #\n # $ #\n # . #\n##@  #\n######".parse().unwrap();
    let cells = |open_border| {
        let mut options = options(1);
        options.open_border = open_border;
        let fixes = mend(&level, options, &Limits::default()).unwrap().fixes;
        Vec::from_iter(fixes.iter().map(|fix| fix.edits[0].at.to_string()))
    };
    assert_eq!([cells(false), cells(true)], [vec!["3:3"], vec!["3:3", "3:5"]]);
}

#[test]
fn no_wall_is_put_under_a_block() {
    let mut level = level("...0$/@#...", json!({}));
    level.notes_mut().expect = "softlocks=0".parse().unwrap();
    assert_eq!(mend(&level, options(1), &Limits::default()).unwrap().fixes, []);
}

#[test]
fn every_mended_level_is_written_and_read_back() {
    let mut fix_count = 0;
    for seed in 0..400 {
        let random = &mut Random::new(seed);
        let mut with_blocks = random.scatter(5, 3, "#", 200);
        random.place(&mut with_blocks, "@$00");
        let mut written =
            if seed % 2 == 0 { native(&with_blocks, json!({})) } else { random.version_2_level() };
        written["expect"] = json!({"softlocks": 0});
        let level: Level = written.to_string().parse().unwrap();
        let Ok(mending) = mend(&level, options(1), &Limits::default().with_memory(1 << 18)) else { continue };
        for mended in mending.fixes.iter().map(|fix| fix.apply(&level).unwrap()) {
            for format in ["toml", "json"] {
                let text = Writer::new(&format.parse().unwrap()).level(&mended).unwrap();
                let read: Level = text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"));
                assert_eq!(read.id(), mended.id(), "{text}");
            }
            fix_count += 1;
        }
    }
    assert!(fix_count >= 50, "{fix_count}");
}

/// Two rooms with a wall between them, any of whose 19 cells can go.
fn two_rooms() -> Level {
    let rows = [vec!["@....#....."], vec![".....#....."; 17], vec![".....#....$"]].concat();
    level(&rows.join("/"), json!({}))
}

#[test]
fn the_fixes_are_complete_just_where_the_count_has_room_for_all() {
    for (count, expected) in [(1, (1, false)), (18, (18, false)), (19, (19, true)), (20, (19, true))] {
        let mut options = options(2);
        options.count = count;
        let mending = mend(&two_rooms(), options, &Limits::default()).unwrap();
        assert_eq!((mending.fixes.len(), mending.is_complete), expected);
        assert_eq!(json!(keymaze::frontend::report::Mending::from(&mending))["complete"], expected.1);
    }
}

#[test]
fn fixes_that_a_limit_cuts_short_are_not_complete() {
    let cancelled_after = |checks: usize| {
        let made = AtomicUsize::new(0);
        Limits::default().with_cancel_when(move || made.fetch_add(1, Relaxed) >= checks)
    };
    let outcomes: BTreeSet<(usize, bool)> = (0..100)
        .filter_map(|checks| mend(&two_rooms(), options(1), &cancelled_after(checks)).ok())
        .map(|mending| (mending.fixes.len(), mending.is_complete))
        .collect();
    assert!(outcomes.len() > 1 && outcomes.contains(&(19, true)), "{outcomes:?}");
    assert!(
        outcomes.iter().all(|&(fixes, is_complete)| fixes == 19 || fixes > 0 && !is_complete),
        "{outcomes:?}"
    );
}

#[test]
fn a_level_is_beyond_repair_only_where_no_number_of_edits_helps() {
    for (map, ground, expect, edits, expected) in [
        ("@!$", "ice", json!({}), 0, true),
        ("@!$", "ice", json!({}), 2, true),
        ("@.$", "floor", json!({"moves": 3}), 1, true),
        ("@..../.....", "ice", json!({}), 1, true),
        ("@..#A/...A$", "floor", json!({}), 1, true),
        ("@..#./....$", "floor", json!({"moves": 4}), 1, true),
        ("@##$", "floor", json!({}), 1, false),
        ("@##$", "floor", json!({"moves": 3}), 1, false),
        ("@##$", "ice", json!({"moves": 1}), 1, false),
        ("@#$", "floor", json!({}), 0, false),
    ] {
        let mut level = level(map, json!({"ground": ground}));
        level.notes_mut().expect = serde_json::from_value(expect).unwrap();
        let mending = mend(&level, options(edits), &Limits::default()).unwrap();
        assert_eq!(
            (mending.status(), mending.is_beyond_repair),
            (MendStatus::Failed, expected),
            "{map} {ground}"
        );
        assert_eq!(by_trying_all(&level, 10, |_| true).is_empty(), expected, "{map} {ground}");
    }
}

#[test]
fn a_start_can_be_freed_from_a_wall() {
    let level: Level = "2 2\n10\n00".parse().unwrap();
    let fix = &mend(&level, options(2), &Limits::default()).unwrap().fixes[0];
    assert_eq!(fix.apply(&level).unwrap(), "@.\n.$".parse().unwrap());
    assert!(fix.apply(&"@$".parse().unwrap()).is_err());
}

#[test]
fn no_fix_is_missed_among_gems_that_are_out_of_reach() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let mut map = random.scatter(6, 5, "######_>v", 250);
        random.place(&mut map, "@$$**11");
        let mut rules = random.rules();
        rules["ground"] = json!("ice");
        let level: Level = native(&map, rules).to_string().parse().unwrap();
        let mending = mend(&level, options(2), &Limits::default()).unwrap();
        let found = mending.fixes.iter().map(|fix| fix.edits.iter().map(|edit| edit.at).collect());
        assert!(
            mending.status() == MendStatus::Passed || by_trying_all(&level, 2, |_| true) == found.collect(),
            "seed {seed}"
        );
    }
}

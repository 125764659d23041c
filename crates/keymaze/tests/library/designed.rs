//! Generated levels with the pieces, shapes and proofs that designers ask for.

use keymaze::{
    Difficulty, Generated, Kind, Level, Limits, Position, ReadOptions, Request, Tile, generate, reach,
};
use serde_json::{Value, json};

use crate::common::par;

fn request(fields: Value) -> Request {
    serde_json::from_value(fields).unwrap()
}

fn levels(request: &Request, count: u64) -> impl Iterator<Item = Level> {
    (1..=count).map(move |number| match generate(request, 0, number, &Limits::default()).unwrap() {
        Generated::Level(level) => *level,
        Generated::Missed(how_close) => panic!("{request:?}: {how_close}"),
    })
}

fn tiles(level: &Level) -> Vec<(Position, Tile)> {
    let cells = (0..level.width() * level.height())
        .map(|index| Position::new(index / level.width(), index % level.width()));
    cells.map(|at| (at, level.tile(at).unwrap())).collect()
}

fn places(level: &Level, kind: Kind) -> Vec<Position> {
    tiles(level).into_iter().filter(|(_, tile)| tile.kind == kind).map(|(at, _)| at).collect()
}

fn with(level: &Level, at: Position, kind: Kind) -> Level {
    let mut builder = Level::builder(level.width(), level.height());
    tiles(level).into_iter().for_each(|(at, tile)| _ = builder.tile(at, tile));
    builder.tile(at, Tile::new(kind)).rules(*level.rules()).build().unwrap()
}

#[test]
fn a_tight_level_has_its_pieces_and_none_is_idle() {
    let ice = json!({"ground": "ice"});
    for (fields, counts) in [
        (
            json!({"rules": ice, "arrows": 2, "mirrors": 1, "pits": 1}),
            [(Kind::Arrow, 2), (Kind::Mirror, 1), (Kind::Pit, 1)],
        ),
        (
            json!({"rules": ice, "blocks": 1, "oneways": 1}),
            [(Kind::Block, 1), (Kind::Target, 1), (Kind::OneWay, 1)],
        ),
        (
            json!({"rules": ice, "crumbles": 1, "patches": 1, "gems": 1}),
            [(Kind::Crumble, 1), (Kind::Gem, 1), (Kind::Exit, 1)],
        ),
        (json!({"keys": 1, "locks": 1, "switches": 1}), [(Kind::Door, 1), (Kind::Lock, 1), (Kind::Gate, 1)]),
    ] {
        let mut request = request(fields);
        (request.width, request.height, request.tight) = (9, 7, true);
        for level in levels(&request, 2) {
            assert_eq!(counts.map(|(kind, _)| (kind, places(&level, kind).len())), counts);
            for (at, tile) in tiles(&level) {
                let is_piece =
                    !matches!(tile.kind, Kind::Wall | Kind::Ground | Kind::Start | Kind::Exit | Kind::Gem);
                let is_barrier = matches!(tile.kind, Kind::Door | Kind::Lock | Kind::Gate);
                assert!(
                    !is_piece || par(&with(&level, at, Kind::Ground)) != par(&level),
                    "{at} of {level:?}"
                );
                assert!(
                    !is_barrier || par(&with(&level, at, Kind::Wall)) != par(&level),
                    "{at} of {level:?}"
                );
            }
        }
    }
}

#[test]
fn a_dungeon_has_a_chain_of_keys_and_no_sealed_floor() {
    let request = request(json!({"width": 15, "height": 11, "border": true, "keys": 3, "key_depth": 3}));
    for level in levels(&request, 6) {
        let reached =
            |level: &Level, cell: &Position| reach(level, &Limits::default()).unwrap().rests.contains(cell);
        let (keys, doors) = (places(&level, Kind::Key), places(&level, Kind::Door));
        let keys_in_reach = |&door: &Position| {
            keys.iter().filter(|key| reached(&with(&level, door, Kind::Wall), key)).count()
        };
        let mut counts: Vec<usize> = doors.iter().map(keys_in_reach).collect();
        counts.sort_unstable();
        assert_eq!(counts[..2], [1, 2], "{level:?}");

        let open = with(&level, places(&level, Kind::Exit)[0], Kind::Ground);
        let stops = reach(&open, &Limits::default()).unwrap().rests;
        assert!(places(&level, Kind::Ground).iter().all(|cell| stops.contains(cell)), "{level:?}");
        for (key, door) in keys.iter().flat_map(|key| doors.iter().map(move |door| (*key, *door))) {
            let is_beside = key.row.abs_diff(door.row) + key.column.abs_diff(door.column) == 1;
            assert!(
                !is_beside || level.tile(key).unwrap().name != level.tile(door).unwrap().name,
                "{level:?}"
            );
        }
    }
}

#[test]
fn walls_keep_their_symmetry_and_their_count() {
    for (ground, walls) in [("ice", None), ("ice", Some(11)), ("floor", None)] {
        for (symmetry, flips) in [
            ("left-right", [false, true]),
            ("top-bottom", [true, false]),
            ("both", [true, true]),
            ("half-turn", [true, true]),
        ] {
            let fields = json!({"width": 9, "height": 9, "border": true, "rules": {"ground": ground}, "walls": walls, "symmetry": symmetry});
            for level in levels(&request(fields), 2) {
                let found = places(&level, Kind::Wall);
                let image = |at: &Position| {
                    Position::new(
                        if flips[0] { 8 - at.row } else { at.row },
                        if flips[1] { 8 - at.column } else { at.column },
                    )
                };
                assert!(found.iter().all(|at| found.contains(&image(at))), "{symmetry}: {level:?}");
                assert!(walls.is_none_or(|walls| found.len() == 32 + walls), "{symmetry}: {level:?}");
            }
        }
    }
}

#[test]
fn a_template_keeps_what_is_drawn() {
    let mut options = ReadOptions::default();
    (options.format, options.is_template) = (Some("native".parse().unwrap()), true);
    for map in ["......\n.##...\n...~~.\n.....!", "@..#..\n......\n..a...\n...#A$"] {
        let template = Level::parse_with(map, &options).unwrap();
        let mut request = request(json!({"width": 6, "height": 4, "gems": 1, "rules": {"ground": "ice"}}));
        request.template = Some(template.clone());
        for level in levels(&request, 3) {
            let mut drawn = tiles(&template).into_iter().filter(|(_, tile)| *tile != Tile::new(Kind::Ground));
            assert!(drawn.all(|(at, tile)| level.tile(at) == Some(tile)), "{level:?}");
            assert_eq!([Kind::Start, Kind::Exit, Kind::Gem].map(|kind| places(&level, kind).len()), [1; 3]);
        }
    }
}

#[test]
fn a_series_rises_in_difficulty_and_in_par() {
    let request = request(
        json!({"width": 9, "height": 9, "rules": {"ground": "ice"}, "difficulty": {"min": 2, "max": 8}, "rising_over": 6}),
    );
    for (least, level) in (2..).zip(levels(&request, 6)) {
        let bits = Difficulty::of(&level, &Limits::default()).unwrap().unwrap().bits();
        assert!((f64::from(least)..=f64::from(least + 1)).contains(&bits), "{least}: {bits}");
    }
    let pars = Vec::from_iter(levels(&request, 6).map(|level| par(&level).unwrap()));
    assert!(pars.is_sorted() && pars.windows(2).all(|pair| pair[1] - pair[0] <= 4), "{pars:?}");
}

#[test]
fn a_dungeon_to_a_difficulty_has_more_locks_than_small_keys() {
    let mut request =
        request(json!({"width": 13, "height": 11, "locks": 3, "difficulty": {"min": 2, "max": 4}}));
    for level in levels(&request, 3) {
        assert_eq!([Kind::Lock, Kind::SmallKey].map(|kind| places(&level, kind).len()), [3, 2]);
        assert!((2.0..=4.0).contains(&Difficulty::of(&level, &Limits::default()).unwrap().unwrap().bits()));
    }
    request.locks = 0;
    assert!(request.validate().unwrap_err().message().contains("nothing to decide"));
}

#[test]
fn the_hardest_level_so_far_is_kept_at_a_timeout() {
    let request = request(
        json!({"width": 6, "height": 6, "rules": {"ground": "ice"}, "hardest": true, "effort": u64::MAX}),
    );
    let limits = Limits::default().with_timeout(std::time::Duration::from_millis(500));
    let Ok(Generated::Level(level)) = generate(&request, 0, 1, &limits) else { panic!("there is no level") };
    assert_eq!(level.notes().meta.as_ref().unwrap()["timed_out"], true);
    assert_eq!(keymaze::check(&level, &Limits::default()).unwrap(), []);
}

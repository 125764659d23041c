//! Zones against the table of every state, on seeded levels of any size, whether or not zones suit them.

use serde_json::{Value, json};

use super::ZoneFigures;
use crate::analysis::figures::FigureSource;
use crate::analysis::proofs::Questions;
use crate::analysis::skips::UsedTiles;
use crate::analysis::table_figures::TableFigures;
use crate::analysis::{Figures, Skip};
use crate::graph::Zones;
use crate::level::Level;
use crate::limits::{Budget, Limits};
use crate::play::{Game, Play, Route, Status, replay};
use crate::seeded::random::{Random, native, version_2_legend};
use crate::space::Tie;

const SEEDS: u64 = 3000;

/// Corridors with loops, or a room, of floor with several pickups and a few tiles of every other sort.
fn dungeon(random: &mut Random) -> Value {
    let (width, height) = (2 * random.between(2, 5) + 1, 2 * random.between(2, 4) + 1);
    let mut map = random.maze(width, height);
    let loops = random.between(0, 6);
    random.add_loops(&mut map, loops);
    if random.below(4) == 0 {
        map = random.scatter(width - 2, height - 2, "#", 250);
    }
    let pickups = random.some("aacde***%%k", 7);
    let barriers = random.some("AACDE++LGgh", 4);
    let jumps = random.pick(&["", "", "", "11", "wx"]);
    let others = random.pick(&[".", ")(nu", ")(nu", "~", "<>^v", "&&=-", "?!$p=", ")(nu~<>&=-?/"]);
    let others = random.some(others, 4);
    random.place(&mut map, &format!("@${jumps}{pickups}{barriers}{others}"));

    let mut rules = random.rules();
    rules["ground"] = json!(random.pick(&["floor", "floor", "floor", "floor", "ice"]));
    rules["edge"] = json!(random.pick(&["wall", "wall", "deadly", "wrap", "exit"]));
    if random.below(4) == 0 {
        rules["gems"] = json!(map.concat().iter().filter(|&&cell| cell == b'*').count().div_ceil(2));
    }
    let mut level = native(&map, rules);
    level["legend"] = version_2_legend();
    for (tile, direction) in [("(", "left"), ("n", "up"), ("u", "down")] {
        level["legend"][tile] = json!({"tile": "oneway", "direction": direction});
    }
    level["legend"]["c"] = json!({"tile": "key", "name": "c", "ground": "ice"});
    level["legend"]["C"] = json!({"tile": "door", "name": "c"});
    level
}

/// Gives each level that zones handle to `test`, with its figures from the table.
fn for_each_level(mut test: impl FnMut(Game<'_>, &Figures, &Budget, &Value)) {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed);
        let written = match seed % 4 {
            0 => random.any_level(),
            1 => random.version_2_level(),
            _ => dungeon(random),
        };
        let Ok(level) = written.to_string().parse::<Level>() else { continue };
        let (game, budget) = (Game::new(&level), &Budget::new(&Limits::default()));
        if Zones::HANDLES.covers(game.contents) && !game.is_won_at_start() {
            let mut table = TableFigures::new(game, budget).unwrap();
            test(game, &table.every_figure().unwrap(), budget, &written);
        }
    }
}

fn can_win_after(level: &Level, route: &Route, moves: usize) -> bool {
    let mut play = Play::new(level);
    assert!(route.moves()[..moves].iter().all(|&next| play.step(next) == Status::Unfinished));
    play.advice(&Limits::default()).unwrap().moves_left.is_some()
}

fn is_sealed_by_last_move(level: &Level, route: &Route) -> bool {
    !can_win_after(level, route, route.len())
        && (route.is_empty() || can_win_after(level, route, route.len() - 1))
}

fn shows_skip(game: Game<'_>, skip: &Skip, budget: &Budget) -> bool {
    let spots: Vec<_> = skip.positions.iter().map(|&at| game.grid.spot(at).unwrap()).collect();
    replay(game.level, &skip.route).status == Status::Won
        && UsedTiles::of(game, &skip.route, budget).unwrap().avoids(&spots)
}

#[test]
fn zones_give_the_figures_of_the_table() {
    let lengths = |space: &Figures| {
        let skips: Vec<_> =
            space.skips.iter().flatten().map(|skip| (skip.positions.clone(), skip.route.len())).collect();
        let counts = Figures { softlock_route: None, skips: None, ..space.clone() };
        (counts, space.softlock_route.as_ref().map(Route::len), skips)
    };
    for_each_level(|game, expected, budget, written| {
        let mut zones = ZoneFigures::new(game, budget).unwrap();
        let found = zones.every_figure().unwrap();
        assert_eq!(lengths(&found), lengths(expected), "{written}");
        assert!(
            found.softlock_route.iter().all(|route| is_sealed_by_last_move(game.level, route)),
            "{written}"
        );
        assert!(found.skips.iter().flatten().all(|skip| shows_skip(game, skip, budget)), "{written}");

        let [first, last] = [Tie::First, Tie::Last].map(|tie| zones.best_route(tie).unwrap());
        assert_eq!(
            (first.len(), first == last),
            (last.len(), found.optimal_solutions < Some(2)),
            "{written}"
        );
        assert!(last.is_empty() || replay(game.level, &last).status == Status::Won, "{written}");
    });
}

#[test]
fn proofs_agree_with_the_table() {
    let (mut free, mut stuck) = (0, 0);
    let tiles = |skips: &[Skip]| skips.iter().map(|skip| skip.positions.clone()).collect::<Vec<_>>();
    for_each_level(|game, expected, budget, written| {
        let mut found = Figures::default();
        found.prove(game, Questions::ALL, budget).unwrap();
        let skips = found.skips.unwrap();
        assert_eq!(found.solvable, expected.solvable, "{written}");
        assert_eq!(found.softlock_free, expected.softlock_free, "{written}");
        assert_eq!(found.unreachable, expected.unreachable, "{written}");
        assert_eq!(tiles(&skips), tiles(expected.skips.as_ref().unwrap()), "{written}");
        assert!(
            found.softlock_route.iter().all(|route| is_sealed_by_last_move(game.level, route)),
            "{written}"
        );
        assert!(skips.iter().all(|skip| shows_skip(game, skip, budget)), "{written}");
        free += u64::from(expected.softlocks == Some(0));
        stuck += u64::from(expected.softlocks > Some(0) && expected.solvable == Some(true));
    });
    assert!(free > SEEDS / 10 && stuck > SEEDS / 20, "{free} free of softlocks, and {stuck} not");
}

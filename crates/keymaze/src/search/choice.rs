//! Which solver a level gets: the first whose list covers all that the level contains.

use super::blocks::sokoban;
use super::grid::{bucket_dijkstra, maze};
use super::ice::slide_tour;
use super::{compact_bfs, keys, mixed};
use crate::level::{Contents, Feature, Objective};
use crate::play::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solver {
    Maze,
    CostMaze,
    Sokoban,
    CompactBfs,
    KeyOrder,
    SlideTour,
    Mixed,
    General,
}

pub(super) fn choose(game: &Game<'_>, objective: Objective) -> Solver {
    match objective {
        Objective::Moves if maze::HANDLES.covers(game.contents) => Solver::Maze,
        Objective::Cost if bucket_dijkstra::HANDLES.covers(game.contents) => Solver::CostMaze,
        Objective::Moves | Objective::Pushes if sokoban::handles(game) => Solver::Sokoban,
        Objective::Moves if compact_bfs::handles(game) => Solver::CompactBfs,
        Objective::Moves | Objective::Keys if keys::handles(game) => Solver::KeyOrder,
        Objective::Moves if slide_tour::handles(game) => Solver::SlideTour,
        _ if mixed::handles(game, objective) => Solver::Mixed,
        _ => Solver::General,
    }
}

/// The objective with the fastest solvers that has the same best routes as `objective`.
pub(super) fn simplest_objective(game: &Game<'_>, objective: Objective) -> Objective {
    let (things, has) = (game.things, |feature| game.contents.has(feature));
    let enters_one_cell_a_move = !game.level.has_slides() && !has(Feature::Kicks) && !has(Feature::ExitEdge);
    let takes_every_key = things.all_keys.numbers().all(|key| things.required.numbers().contains(&key));
    match objective {
        _ if !Contents::VERSION_2.covers(game.contents) => objective,
        Objective::Cost if !has(Feature::Costs) => simplest_objective(game, Objective::Cells),
        Objective::Cells if enters_one_cell_a_move => Objective::Moves,
        Objective::Keys if takes_every_key => Objective::Moves,
        Objective::Pushes if !has(Feature::Blocks) => Objective::Moves,
        _ => objective,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::level::Level;
    use Objective::{Cells, Cost, Keys, Moves, Pushes, Turns};

    fn solver(map: &str, rules: &Value, objective: Objective) -> Solver {
        let legend = json!({
            ")": {"tile": "oneway", "direction": "right"},
            "|": {"tile": "ground", "walls": ["up"]},
            "w": {"tile": "warp", "to": "w"},
            "f": {"tile": "mirror", "slant": "/", "flips": true},
            "h": "hazard",
            "o": "hole",
            "9": {"tile": "ground", "cost": 9},
        });
        let level: Level =
            json!({"map": [map], "rules": rules, "legend": legend}).to_string().parse().unwrap();
        let game = Game::new(&level);
        choose(&game, simplest_objective(&game, objective))
    }

    #[test]
    fn each_kind_of_level_gets_its_solver() {
        let (floor, ice) = (json!({}), json!({"ground": "ice"}));
        for (map, rules, objective, expected) in [
            ("@.#!$", &floor, Moves, Solver::Maze),
            ("@.#!$", &floor, Cells, Solver::Maze),
            ("@.#!$", &floor, Keys, Solver::Maze),
            ("@aB$", &json!({"edge": "deadly", "directions": 8}), Moves, Solver::Maze),
            ("@.$", &ice, Moves, Solver::CompactBfs),
            ("@.$", &json!({"edge": "wrap"}), Moves, Solver::CompactBfs),
            ("@>11)+=$", &floor, Moves, Solver::CompactBfs),
            ("@aA*$", &floor, Moves, Solver::KeyOrder),
            ("@aA*$", &floor, Keys, Solver::KeyOrder),
            ("@aA@b", &json!({"goal": "collect", "walkers": 2}), Moves, Solver::KeyOrder),
            ("@*>$", &ice, Moves, Solver::SlideTour),
            ("@*11$", &floor, Moves, Solver::SlideTour),
            ("@aA$", &ice, Moves, Solver::Mixed),
            ("@%+$", &floor, Moves, Solver::Mixed),
            ("@&=$", &floor, Moves, Solver::Mixed),
            ("@.$", &floor, Turns, Solver::Mixed),
            ("@.$", &ice, Cells, Solver::Mixed),
            ("@9$", &floor, Moves, Solver::Maze),
            ("@9|$", &floor, Cost, Solver::CostMaze),
            ("@.$", &floor, Cost, Solver::Maze),
            ("@.$", &json!({"ground": "ice", "grip": true}), Pushes, Solver::Maze),
            ("@|w/$", &ice, Moves, Solver::CompactBfs),
            ("@|w/*$", &ice, Moves, Solver::SlideTour),
            ("@0:", &json!({"goal": "collect"}), Moves, Solver::Sokoban),
            ("@0:!$", &floor, Pushes, Solver::Sokoban),
            ("@00:$", &floor, Moves, Solver::CompactBfs),
            ("@0:$", &ice, Moves, Solver::CompactBfs),
            ("@0:$", &json!({"push": "kick"}), Moves, Solver::CompactBfs),
            ("@0:$", &ice, Pushes, Solver::General),
            ("@%+o$", &floor, Moves, Solver::General),
            ("@f$", &ice, Moves, Solver::General),
            ("@h$", &floor, Moves, Solver::Mixed),
            ("@?$", &floor, Moves, Solver::Mixed),
            ("@**$", &json!({"gems": 1}), Moves, Solver::Mixed),
        ] {
            assert_eq!(solver(map, rules, objective), expected, "{map} {rules} {objective}");
        }
    }

    #[test]
    fn a_level_past_the_size_that_a_solver_takes_goes_to_a_more_general_one() {
        let row = |tile: &str, count| format!("@a{}$", tile.repeat(count));
        for (map, rules, expected) in [
            (row("*", 63), json!({}), Solver::KeyOrder),
            (row("*", 64), json!({}), Solver::Mixed),
            (row("*", 63), json!({"ground": "ice"}), Solver::SlideTour),
            (row("*", 64), json!({"ground": "ice"}), Solver::Mixed),
            (row("A", 253), json!({}), Solver::KeyOrder),
            (row("A", 254), json!({}), Solver::General),
        ] {
            assert_eq!(solver(&map, &rules, Moves), expected, "{map} {rules}");
        }
    }
}

//! Seeded levels for the unit tests.

#[path = "../tests/library/common/random.rs"]
#[allow(dead_code, reason = "the integration tests use the rest")]
pub mod random;

use self::random::Random;
use crate::level::Level;
use crate::limits::{Budget, Limits};
use crate::play::{End, Game, ignore_events};
use crate::space::remainder;

/// A count of levels, times `KEYMAZE_TEST_SCALE`.
pub fn scaled(count: u64) -> u64 {
    count * std::env::var("KEYMAZE_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// Small levels with every tile and rule, each with its source of chance and its text.
pub fn levels(first_seed: u64, count: u64) -> impl Iterator<Item = (Random, Level, String)> {
    (first_seed..first_seed + scaled(count)).map(|seed| {
        let mut random = Random::new(seed);
        let written = match seed % 8 {
            0 => random.any_level(),
            1 | 2 => random.version_2_level(),
            3 => random.level_with_walkers(),
            4 => random.level_with_named_blocks(),
            _ => random.room_with_blocks(),
        };
        (random, written.to_string().parse().unwrap(), format!("seed {seed}, {written}"))
    })
}

/// What is left of the level after some random moves, if they have given it a head start or it has several walkers.
pub fn rest_of_a_game(level: &Level, random: &mut Random) -> Option<Level> {
    let game = Game::new(level);
    let mut state = game.starting_state();
    for _ in 0..random.between(1, 24) {
        let (outcome, to) =
            state.after(&game, random.pick(&Vec::from_iter(game.rules.actions())), ignore_events);
        if outcome.end == End::Rest {
            state = to;
        }
    }
    let rest = remainder(&game, &state, &Budget::new(&Limits::default())).unwrap();
    (!rest.head_start.changed.is_empty() || rest.head_start.phase != 0 || game.has_several_walkers())
        .then_some(rest)
}

//! Regions against the table of every state, on seeded levels.

use super::errands::Errands;
use super::find_softlock;
use crate::level::ThingRange;
use crate::limits::{Budget, Limits};
use crate::play::{Game, Move};
use crate::seeded::levels;
use crate::space::{LevelSpace, things_to_win};

#[test]
fn a_softlock_is_found_where_there_is_one_and_its_last_move_seals_it() {
    let (mut with_one, mut without, mut by_errands) = (0, 0, 0);
    for (_, level, written) in levels(0, 900) {
        let (game, budget) = (Game::new(&level), &Budget::new(&Limits::default()));
        let tracked = things_to_win(&game, ThingRange::default());
        let mut space = LevelSpace::new(game, tracked, budget).unwrap().unsorted();
        let Some(table) = space.table(6000).ok().filter(|_| !game.is_won_at_start()) else { continue };
        let mut is_stuck_after = |moves: &[Move]| {
            let start = space.start().unwrap();
            let state = moves.iter().fold(start, |state, &next| space.play(state, next).unwrap().1);
            table.is_stuck(table.graph.find(state).unwrap())
        };
        if is_stuck_after(&[]) {
            continue;
        }
        let has_softlock = table.graph.rows().any(|row| table.is_stuck(row));
        let route = find_softlock(game, budget).unwrap();
        assert_eq!(route.is_some(), has_softlock, "{written}");
        if let Some(moves) = route.as_ref().map(|route| route.moves()) {
            assert!(
                is_stuck_after(moves) && !is_stuck_after(&moves[..moves.len() - 1]),
                "{moves:?}: {written}"
            );
        }
        let proof =
            Errands::new(game, budget).unwrap().and_then(|mut errands| errands.advance(20_000).unwrap());
        assert!(proof != Some(true) || !has_softlock, "{written}");
        with_one += u32::from(has_softlock);
        without += u32::from(!has_softlock);
        by_errands += u32::from(proof == Some(true));
    }
    assert!(with_one > 100 && without > 50 && by_errands > 5, "{with_one}, {without}, {by_errands}");
}

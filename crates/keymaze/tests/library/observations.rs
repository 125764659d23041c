//! What an agent sees of a game is what `Play` says of it, cell by cell.

use std::collections::HashMap;

use keymaze::{Kind, Level, Observer, Play, Position};

use crate::common::random::Random;

#[test]
fn observations_and_state_keys_follow_the_game() {
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let written = random.level_of_any_version(seed);
        let level: Level = written.to_string().parse().unwrap();
        let columns = level.width() + 1;
        let observer = Observer::new(&level, level.height(), columns).unwrap();
        let (mut play, mut bytes, mut states) = (Play::new(&level), vec![0; observer.size()], HashMap::new());
        for _ in 0..20 {
            observer.write(&play, &mut bytes);
            for (index, &[kind, _, detail, _, _, block, walkers, _]) in bytes.as_chunks().0.iter().enumerate()
            {
                let (at, kind) =
                    (Position::new(index / columns, index % columns), Kind::all().nth(kind.into()));
                let Some(tile) = play.tile(at) else {
                    assert_eq!(kind, Some(Kind::Wall));
                    continue;
                };
                let below =
                    if matches!(tile.kind, Kind::Start | Kind::Block) { Kind::Ground } else { tile.kind };
                let has_block = tile.block || tile.kind == Kind::Block;
                assert_eq!((kind, block > 0), (Some(below), has_block), "{at} of {written}");
                let is_here = |(walker, cell)| cell == at && !play.has_left(walker);
                assert_eq!(
                    walkers != 0,
                    play.positions().into_iter().enumerate().any(is_here),
                    "{at} of {written}"
                );
                if matches!(tile.kind, Kind::Door | Kind::Gate | Kind::Lock | Kind::GemDoor | Kind::Hazard) {
                    assert_eq!(detail == 1, tile.open, "{at} of {written}");
                }
            }
            assert_eq!(*states.entry(play.state().to_bytes()).or_insert(play.state()), play.state());
            let legal = play.legal_moves();
            if legal.is_empty() {
                break;
            }
            play.step(random.pick(&legal));
        }
    }
}

#[test]
fn the_map_must_fit() {
    let error = Observer::new(&"@.$".parse().unwrap(), 1, 2).unwrap_err();
    assert!(error.message().contains("3 columns"), "{error}");
}

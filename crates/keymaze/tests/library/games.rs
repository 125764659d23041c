//! What a game needs of the library: levels made in code, and play that owns its level.

use std::collections::HashSet;
use std::sync::Arc;

use keymaze::{Direction, ErrorKind, Ground, Kind, Level, Move, Play, Position, Rules, Status, Tile};

fn parsed(text: &str) -> Level {
    text.parse().unwrap()
}

#[test]
fn a_built_level_equals_the_same_level_as_text() {
    let tiles = [
        Tile::new(Kind::Start),
        Tile::new(Kind::Switch),
        Tile::new(Kind::Gate).opened(),
        Tile::new(Kind::Arrow).pointing(Direction::Left),
        Tile::new(Kind::Ground).on(Ground::Floor),
        Tile::new(Kind::Key).named("k"),
    ];
    let (mut builder, mut rules) = (Level::builder(7, 1), Rules::default());
    rules.ground = Ground::Ice;
    for (column, tile) in tiles.into_iter().enumerate() {
        builder.tile(Position::new(0, column), tile);
    }
    assert_eq!(builder.rules(rules).build().unwrap(), parsed("map = '@&-<_k.'\nrules.ground = 'ice'"));
}

#[test]
fn a_builder_says_what_is_wrong_and_where() {
    let refusal = |column, tile| {
        let mut builder = Level::builder(2, 1);
        builder.tile(Position::new(0, 0), Tile::new(Kind::Start)).tile(Position::new(0, column), tile);
        let error = builder.build().unwrap_err();
        assert_eq!((error.kind(), error.cell()), (ErrorKind::Invalid, Some(Position::new(0, column))));
        error.message().to_owned()
    };
    assert!(refusal(2, Tile::new(Kind::Wall)).contains("outside the map"));
    assert!(refusal(1, Tile::new(Kind::Key)).contains("needs a `name`"));
    assert!(refusal(1, Tile::new(Kind::Arrow).pointing(Direction::UpLeft)).contains("needs a `direction`"));
    assert!(refusal(1, Tile::new(Kind::Wall).on(Ground::Ice)).contains("takes no `ground`"));
    assert!(refusal(1, Tile::new(Kind::Portal).named("p")).contains("unpaired"));
    assert_eq!(Level::builder(usize::MAX, 2).build().unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn levels_are_equal_by_what_they_hold() {
    let level = parsed("@aA$");
    assert_eq!(level, parsed("map = 'SaAT'\nlegend = { S = 'start', T = 'exit' }"));
    for other in ["@bB$", "@a\nA$", "map = '@aA$'\ntitle = 'x'", "map = '@aA$'\nrules.edge = 'wrap'"] {
        assert_ne!(level, parsed(other), "{other}");
    }
}

#[test]
fn a_game_can_be_searched_through_its_states_and_legal_moves() {
    let level = Arc::new(parsed("!.@a\n#$A#"));
    let (mut open, mut seen) = (vec![Play::owned(Arc::clone(&level))], HashSet::new());
    while let Some(play) = open.pop() {
        for next in play.legal_moves() {
            let mut after = play.clone();
            assert_ne!(after.step(next), Status::Illegal);
            open.extend(
                (after.status() == Status::Unfinished && seen.insert(after.state())).then_some(after),
            );
        }
    }
    let space = keymaze::analyze(&level, &keymaze::Limits::default()).unwrap().figures;
    assert_eq!(Some(seen.len() as u64), space.states);
}

#[test]
fn each_walker_has_its_legal_moves_until_the_game_ends() {
    let mut play = Play::owned(parsed("map = '@#a@'\nrules = { goal = 'collect', walkers = 2 }"));
    assert_eq!(play.legal_moves(), [Move::new(1, Direction::Left)]);
    assert_eq!((play.step(Move::new(1, Direction::Left)), play.legal_moves()), (Status::Won, vec![]));
    assert!(format!("{play:?}").contains("status: Won"));
}

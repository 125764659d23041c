//! What the walkers hold.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::facts::Facts;
use super::session::Play;
use crate::level::{DEFAULT_NAME, Kind};

/// What the walkers hold between them, from [`Play::inventory`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Inventory {
    /// The gems taken.
    pub gems: u32,
    /// The names of the coloured keys.
    pub keys: BTreeSet<String>,
    /// The small keys that are not yet spent, by name. Those without one are `main`.
    pub small_keys: BTreeMap<String, u32>,
}

impl Play<'_> {
    /// What the walkers hold.
    ///
    /// ```
    /// use keymaze::{Direction, Level, Play};
    ///
    /// let level: Level = r#"{"map": ["@*a%%+.$"], "rules": {"ground": "ice"}}"#.parse()?;
    /// let mut play = Play::new(&level);
    /// play.step(Direction::Right);
    /// let held = play.inventory();
    /// assert_eq!((held.gems, held.keys.contains("a"), held.small_keys["main"]), (1, true, 1));
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    pub fn inventory(&self) -> Inventory {
        let board = self.board();
        let (game, names) = (board.game, board.game.grid.names());
        let mut held = Inventory { gems: board.facts.count(game.things.gems), ..Inventory::default() };
        for key in game.grid.marks_of(Kind::Key).filter(|key| game.is_changed(key.spot, board.facts)) {
            held.keys.insert(names[key.name as usize].clone());
        }
        for key in game.grid.marks_of(Kind::SmallKey) {
            let name = if key.name == 0 { DEFAULT_NAME } else { &names[key.name as usize] };
            let in_hand = game.small_keys_in_hand(key.name as usize, board.facts);
            held.small_keys.extend((in_hand > 0).then(|| (name.to_owned(), in_hand)));
        }
        held
    }
}

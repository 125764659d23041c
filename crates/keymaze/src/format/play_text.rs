//! A game in progress as rows of characters.

use super::description::bare_map;
use super::native::write::spelled;
use crate::error::Error;
use crate::level::{AtExit, Ground, Kind, Position, Tile};
use crate::limits::{Budget, Limits};
use crate::play::Play;

impl Play<'_> {
    /// The map as it stands now, to look at. A tile keeps the character that it has in the native level until it
    /// changes. A walker is `@`, or the character of its start if it does not leave. A block is `0`, or the character of one with
    /// its name, and a door or lock that is open is ground.
    ///
    /// ```
    /// use keymaze::{Direction, Level, Limits, Play};
    ///
    /// let level: Level = "@aA0.$".parse()?;
    /// let mut play = Play::new(&level);
    /// play.step(Direction::Right);
    /// assert_eq!(play.rows(&Limits::default())?, [".@.0.$"]);
    /// # Ok::<(), keymaze::Error>(())
    /// ```
    ///
    /// # Errors
    /// Where a limit comes first.
    pub fn rows(&self, limits: &Limits) -> Result<Vec<String>, Error> {
        let (level, walkers, budget) = (self.level(), self.board().positions(), Budget::new(limits));
        let (mut rows, own) = spelled(level, &budget)?;
        let character =
            |is_it: &dyn Fn(&Tile) -> bool| own.iter().find(|(_, tile)| is_it(tile)).map(|(&c, _)| c);
        let of_walker = |walker: usize| match level.at_exit[walker] {
            AtExit::Leave => None,
            at_exit => character(&|tile| tile.at_exit == at_exit),
        };
        let of_block =
            |name: Option<&str>| name.and_then(|name| character(&|tile| tile.name_of_block() == Some(name)));
        for (row, text) in rows.iter_mut().enumerate() {
            budget.work(4 * level.width())?;
            let now = text.chars().enumerate().map(|(column, at_first)| {
                let at = Position::new(row, column);
                let tiles = level.tile(at).zip(self.tile(at));
                let changed = tiles.and_then(|(first, now)| match now.has_block() {
                    true if first.has_block() && first.name_of_block() == now.name_of_block() => None,
                    true => Some(of_block(now.name_of_block()).unwrap_or('0')),
                    false => changed_character(&first, &now),
                });
                let walker = walkers.iter().position(|&cell| cell == Some(at));
                walker.map_or(changed.unwrap_or(at_first), |walker| of_walker(walker).unwrap_or('@'))
            });
            *text = now.collect();
        }
        Ok(rows)
    }
}

/// The default character for what a tile with no block has become, unless it looks as it did at `first`.
fn changed_character(first: &Tile, now: &Tile) -> Option<char> {
    let ground = match now.ground {
        None => '.',
        Some(Ground::Floor) => '_',
        Some(Ground::Ice) => '~',
    };
    match now.kind {
        Kind::Start => Some(ground),
        Kind::Door | Kind::GemDoor | Kind::Lock if now.open => Some(ground),
        _ if now == first => None,
        Kind::Ground | Kind::Hazard => Some(ground),
        Kind::Mirror => now.slant.and_then(|slant| slant.to_string().pop()),
        kind => {
            let looks_alike = |(_, usual): &(char, &Tile)| (usual.kind, usual.open) == (kind, now.open);
            bare_map().legend.entries().find(looks_alike).map(|(c, _)| c)
        }
    }
}

//! A game in progress as rows of characters.

use super::description::bare_map;
use super::native::write::spelled;
use crate::error::Error;
use crate::level::{Ground, Kind, Position, Tile};
use crate::limits::{Budget, Limits};
use crate::play::Play;

impl Play<'_> {
    /// The map as it stands now, to look at. A tile keeps the character that it has in the native level until it
    /// changes. A walker is `@`, a block `0`, and a door or lock that is open is ground.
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
        let (level, walkers, budget) = (self.level(), self.positions(), Budget::new(limits));
        let (mut rows, _) = spelled(level, &budget)?;
        for (row, text) in rows.iter_mut().enumerate() {
            budget.work(4 * level.width())?;
            let now = text.chars().enumerate().map(|(column, at_first)| {
                let at = Position::new(row, column);
                let tiles = level.tile(at).zip(self.tile(at));
                let changed = tiles.and_then(|(first, now)| changed_character(&first, &now));
                if walkers.contains(&at) { '@' } else { changed.unwrap_or(at_first) }
            });
            *text = now.collect();
        }
        Ok(rows)
    }
}

/// The default character for what a tile has become, unless it looks as it did at `first`.
fn changed_character(first: &Tile, now: &Tile) -> Option<char> {
    let ground = match now.ground {
        None => '.',
        Some(Ground::Floor) => '_',
        Some(Ground::Ice) => '~',
    };
    match now.kind {
        _ if now.has_block() => (!first.has_block()).then_some('0'),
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

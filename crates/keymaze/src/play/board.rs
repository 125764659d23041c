//! A level as it looks at one moment of a game, which may be in the middle of a move.

use rustc_hash::FxHashSet;

use super::facts::{Facts, WideFacts};
use super::game::Game;
use crate::level::{Kind, Position, Spot, Tile};

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub game: Game<'a>,
    pub walkers: &'a [Spot],
    pub facts: &'a WideFacts,
    /// The key tiles taken. The facts may know keys only by their names.
    pub keys_taken: &'a FxHashSet<Spot>,
}

impl Board<'_> {
    pub fn positions(&self) -> Vec<Position> {
        self.walkers.iter().map(|&spot| self.game.grid.position(spot)).collect()
    }

    /// The tile at `position` as it stands now, or `None` past the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let spot = self.game.grid.spot(position)?;
        let tile = self.game.grid.tile(spot);
        let ground = Tile { ground: tile.ground, ..Tile::new(Kind::Ground) };
        Some(match tile.kind {
            Kind::Key | Kind::SmallKey if self.keys_taken.contains(&spot) => ground,
            Kind::Gem if self.facts.has_any(self.game.things_at(spot)) => ground,
            kind if kind.is_barrier() => Tile { open: self.game.is_open(spot, self.facts), ..tile },
            _ => tile,
        })
    }
}

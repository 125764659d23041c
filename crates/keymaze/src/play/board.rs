//! A level as it looks at one moment of a game, which may be in the middle of a move.

use super::crowd::GONE;
use super::facts::{Facts, WideFacts};
use super::game::Game;
use super::score::KeysTaken;
use crate::level::{Direction, Kind, Position, Rubble, Spot, Tile};

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub game: Game<'a>,
    /// The walker whose [turn](super::crowd) it is, or the first between moves, and where it is.
    pub moving: u8,
    pub at: Spot,
    /// The way that the walker who moved last faces.
    pub heading: Direction,
    pub facts: &'a WideFacts,
    pub keys_taken: &'a KeysTaken,
}

impl Board<'_> {
    /// Where each walker is, unless it has left.
    pub fn walkers(&self) -> impl Iterator<Item = Option<Spot>> {
        let cell = |index: usize| match (index, usize::from(self.moving)) {
            (index, moving) if index == moving => self.at,
            (0, other) | (other, _) => self.facts.other_walkers()[other - 1],
        };
        (0..self.game.level.starts.len()).map(cell).map(|at| (at != GONE).then_some(at))
    }

    pub fn positions(&self) -> Vec<Option<Position>> {
        self.walkers().map(|spot| Some(self.game.grid.position(spot?))).collect()
    }

    /// The tile at `position` as it stands now, or `None` past the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let Board { game, facts, .. } = *self;
        let spot = game.grid.spot(position)?;
        let tile = game.grid.tile(spot).uncovered();
        let now = match self.kind(spot) {
            Kind::Wall => Tile::new(Kind::Wall),
            kind if kind != game.grid.cell(spot).kind() => tile.replaced_by(kind),
            Kind::Mirror => Tile { slant: Some(game.slant(spot, facts)), ..tile },
            _ => Tile { open: self.is_open(spot), ..tile },
        };
        Some(facts.block_on(spot).into_iter().fold(now, |tile, name| tile.with_block(game.grid.name(name))))
    }

    /// The kind of the tile at `spot` as it stands now, under any block.
    #[inline]
    pub fn kind(&self, spot: Spot) -> Kind {
        let (cell, is_changed) = (self.game.grid.cell(spot), || self.game.is_changed(spot, self.facts));
        match cell.kind() {
            Kind::Key | Kind::SmallKey if self.keys_taken.contains(spot) => Kind::Ground,
            Kind::Gem | Kind::Hole if is_changed() => Kind::Ground,
            Kind::Crumble if is_changed() && self.walkers().all(|walker| walker != Some(spot)) => {
                match cell.rubble() {
                    Rubble::Pit => Kind::Pit,
                    Rubble::Wall => Kind::Wall,
                }
            }
            kind => kind,
        }
    }

    /// Whether `spot` has a barrier that is open, or a hazard that is harmless during the next move.
    #[inline]
    pub fn is_open(&self, spot: Spot) -> bool {
        match self.game.grid.cell(spot).kind() {
            Kind::Hazard => !self.game.is_harmful(spot, self.facts),
            kind => kind.is_barrier() && self.game.is_open(spot, self.at, self.facts),
        }
    }
}

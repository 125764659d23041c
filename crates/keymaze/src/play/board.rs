//! A level as it looks at one moment of a game, which may be in the middle of a move.

use super::facts::{Facts, WideFacts};
use super::game::Game;
use super::score::KeysTaken;
use crate::level::{Direction, Kind, Position, Rubble, Spot, Tile};

#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub game: Game<'a>,
    pub walkers: &'a [Spot],
    /// The way that the walker who moved last faces.
    pub heading: Direction,
    pub facts: &'a WideFacts,
    pub keys_taken: &'a KeysTaken,
}

impl Board<'_> {
    pub fn positions(&self) -> Vec<Position> {
        self.walkers.iter().map(|&spot| self.game.grid.position(spot)).collect()
    }

    /// The tile at `position` as it stands now, or `None` past the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        let Board { game, facts, .. } = *self;
        let spot = game.grid.spot(position)?;
        let tile = game.grid.tile(spot);
        let replaced_by = |kind: Kind| {
            let ground = tile.ground.filter(|_| kind.has_ground());
            Tile { ground, walls: tile.walls.clone(), cost: tile.cost, ..Tile::new(kind) }
        };
        let now = match tile.kind {
            Kind::Key | Kind::SmallKey if self.keys_taken.contains(spot) => replaced_by(Kind::Ground),
            Kind::Gem | Kind::Hole if game.is_changed(spot, facts) => replaced_by(Kind::Ground),
            Kind::Crumble if game.is_changed(spot, facts) && !self.walkers.contains(&spot) => match tile.into
            {
                Rubble::Pit => replaced_by(Kind::Pit),
                Rubble::Wall => Tile::new(Kind::Wall),
            },
            Kind::Mirror => Tile { slant: Some(game.slant(spot, facts)), ..tile },
            Kind::Hazard => Tile { open: !game.is_harmful(spot, facts), ..tile },
            kind if kind.is_barrier() => Tile { open: game.is_open(spot, self.walkers[0], facts), ..tile },
            _ => tile,
        };
        Some(Tile { start: false, ..now }.with_block(facts.has_block(spot)))
    }
}

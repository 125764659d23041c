//! What a level contains, as far as the choice of a solver depends on it.
//!
//! Each fast solver, bound and reduction has a list of the [`Contents`] that it handles, and is used
//! only where that list covers the level. A new tile or rule is on no list at first. Its levels then
//! go to the general solver, which is slow and right.

use super::grid::Grid;
use super::rules::{Edge, Goal, Ground, Rules, Trigger};
use super::things::Things;
use super::tile::Kind;

/// What a level can contain besides tiles.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    Ice,
    WrappingEdge,
    SeveralWalkers,
    /// The goal needs a gem or a key.
    RequiredPickups,
    /// A door with a key, a lock with a small key, or a gate with a switch.
    ChangingBarriers,
    /// More things than fit one word.
    Over64Things,
}

/// A set of kinds of tile and of [features](Feature).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    kinds: u32,
    features: u32,
}

impl Contents {
    /// Floor on which every move is one step that can be taken back. Its doors have no keys.
    pub const PLAIN_FLOOR: Contents = {
        use Kind::*;
        Contents { kinds: 0, features: 0 }.with_tiles(&[Ground, Wall, Pit, Start, Exit, Key, Door])
    };

    /// The same floor, with gems to collect and doors that open.
    pub const KEYS_ON_FLOOR: Contents = Contents::PLAIN_FLOOR.with_tiles(&[Kind::Gem]).with(&[
        Feature::RequiredPickups,
        Feature::ChangingBarriers,
        Feature::SeveralWalkers,
    ]);

    /// Ice and every tile of format version 1, where nothing is collected and no barrier changes. The
    /// walker's cell alone then decides where a move leads.
    pub const FIXED_MOVES: Contents = {
        use Kind::*;
        Contents::PLAIN_FLOOR
            .with_tiles(&[Arrow, Portal, SmallKey, Lock, Switch, Gate, OneWay])
            .with(&[Feature::Ice, Feature::WrappingEdge])
    };

    /// All that a level of format version 1 can contain.
    pub const VERSION_1: Contents =
        Contents::FIXED_MOVES.union(Contents::KEYS_ON_FLOOR).with(&[Feature::Over64Things]);

    pub fn of(grid: &Grid, rules: &Rules, things: &Things) -> Contents {
        // Every rule and value is named, so that a new one does not compile until it is placed here.
        // Those without a feature are handled by every solver.
        let Rules { ground, edge, goal, finish, portals, directions: _, walkers } = *rules;
        let (Goal::Exit | Goal::Collect) = goal;
        let [Trigger::Touch | Trigger::Stop, Trigger::Touch | Trigger::Stop] = [finish, portals];
        let wraps = match edge {
            Edge::Wall | Edge::Deadly => false,
            Edge::Wrap => true,
        };
        let mut standing_room = grid.palette().iter().filter(|cell| cell.kind().has_ground());
        let has_ice = standing_room.any(|cell| match cell.ground().unwrap_or(ground) {
            Ground::Floor => false,
            Ground::Ice => true,
        });
        let features = [
            (Feature::Ice, has_ice),
            (Feature::WrappingEdge, wraps),
            (Feature::SeveralWalkers, walkers > 1),
            (Feature::RequiredPickups, !things.required.is_empty()),
            (Feature::ChangingBarriers, things.has_changing_barriers),
            (Feature::Over64Things, things.all().len() > 64),
        ];
        Contents {
            kinds: grid.palette().iter().fold(0, |set, cell| set | 1 << cell.kind() as u32),
            features: features.iter().fold(0, |set, &(feature, has)| set | u32::from(has) << feature as u32),
        }
    }

    pub const fn with_tiles(self, kinds: &[Kind]) -> Contents {
        match kinds {
            [] => self,
            [kind, rest @ ..] => Contents { kinds: self.kinds | 1 << *kind as u32, ..self }.with_tiles(rest),
        }
    }

    pub const fn with(self, features: &[Feature]) -> Contents {
        match features {
            [] => self,
            [first, rest @ ..] => {
                Contents { features: self.features | 1 << *first as u32, ..self }.with(rest)
            }
        }
    }

    pub const fn union(self, other: Contents) -> Contents {
        Contents { kinds: self.kinds | other.kinds, features: self.features | other.features }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// Whether all of `other` is in this set.
    pub fn covers(self, other: Contents) -> bool {
        self.union(other) == self
    }
}

//! What a level contains, as far as the choice of a solver depends on it.
//!
//! Each fast solver, bound and reduction has a list of the [`Contents`] that it handles, and is used
//! only where that list covers the level. A new tile or rule is on no list at first. Its levels then
//! go to the general solver, whose estimate lets the tile do whatever it might.

use super::grid::Grid;
use super::kind::Kind;
use super::rules::{Crowd, Edge, Goal, Ground, Push, Rules, Trigger};
use super::things::Things;
use super::wiring::Wiring;

/// What a level can contain besides tiles.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    /// Ice on which the walker or a block slides.
    Ice,
    WrappingEdge,
    ExitEdge,
    SeveralWalkers,
    /// Several that block each other, and whether they all move at once.
    SolidWalkers,
    Tilts,
    /// Several, with the goal `exit`.
    LeavingWalkers,
    /// The goal needs a gem or a key.
    RequiredPickups,
    /// A door with a key, a lock with a small key, a gate with a switch, or a gem door with a gem. Plates
    /// change gates too, but count only as tiles.
    ChangingBarriers,
    /// More things than fit one word.
    Over64Things,
    /// The goal needs some of the gems, and leaves a choice among them.
    GemQuota,
    FlippingMirrors,
    /// A hazard that is live during some moves and not others.
    Phases,
    ThinWalls,
    Costs,
    Blocks,
    Kicks,
    Chains,
    /// A block or a target with a name.
    NamedBlocks,
    CellsThatStopBlocks,
    /// Some facts are set before the first move. No level that a user can write has this, or the next.
    HeadStart,
    /// See [`HeadStart::waits_on_exits`](super::HeadStart::waits_on_exits).
    WaitingOnExits,
}

/// A set of kinds of tile and of [features](Feature).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    kinds: u32,
    features: u32,
}

impl Contents {
    pub const NOTHING: Contents = Contents { kinds: 0, features: 0 };

    /// Floor on which every move is one step that can be taken back. Its doors have no keys.
    pub const PLAIN_FLOOR: Contents = {
        use Kind::*;
        Contents::NOTHING.with_tiles(&[Ground, Wall, Pit, Start, Exit, Key, Door]).with(&[Feature::Costs])
    };

    /// The same floor, with gems to collect and doors that open.
    pub const KEYS_ON_FLOOR: Contents = Contents::PLAIN_FLOOR.with_tiles(&[Kind::Gem]).with(&[
        Feature::RequiredPickups,
        Feature::ChangingBarriers,
        Feature::SeveralWalkers,
    ]);

    /// The tiles under which the walker's cell alone decides where a move leads, as long as nothing is
    /// collected and no barrier changes.
    pub const FIXED_MOVES: Contents = {
        use Kind::*;
        Contents::PLAIN_FLOOR
            .with_tiles(&[Arrow, Portal, SmallKey, Lock, Switch, Gate, OneWay, Mirror, Warp])
            .with(&[Feature::Ice, Feature::WrappingEdge, Feature::ThinWalls])
    };

    /// All that a level of format version 3 can contain, and a head start.
    pub const VERSION_3: Contents = {
        use Feature::*;
        use Kind::*;
        Contents::FIXED_MOVES
            .union(Contents::KEYS_ON_FLOOR)
            .with_tiles(&[Crumble, Hazard, GemDoor, Target, Plate, Hole])
            .with(&[
                ExitEdge,
                Over64Things,
                GemQuota,
                FlippingMirrors,
                Phases,
                Blocks,
                Kicks,
                Chains,
                NamedBlocks,
                CellsThatStopBlocks,
                SolidWalkers,
                Tilts,
                LeavingWalkers,
                HeadStart,
            ])
    };

    pub fn of(grid: &Grid, rules: &Rules, things: &Things, wiring: &Wiring) -> Contents {
        // Every rule and value is named, so that a new one does not compile until it is placed here.
        // Those without a feature are handled by every solver.
        let Rules { ground, edge, goal, finish, portals, directions: _, walkers, gems: _, push, grip, crowd } =
            *rules;
        let (Goal::Exit | Goal::Collect) = goal;
        let [Trigger::Touch | Trigger::Stop, Trigger::Touch | Trigger::Stop] = [finish, portals];
        let (Edge::Wall | Edge::Deadly | Edge::Wrap | Edge::Exit) = edge;
        let (Push::Step | Push::Kick | Push::Chain) = push;
        let (Crowd::Overlap | Crowd::Solid | Crowd::Tilt) = crowd;
        let (Ground::Floor | Ground::Ice) = ground;

        let has_ice = grid.palette().iter().any(|cell| cell.kind().has_ground() && cell.is_ice(ground));
        let has_blocks = !grid.blocks().is_empty();
        let features = [
            (Feature::Ice, has_ice && (!grip || has_blocks)),
            (Feature::WrappingEdge, edge == Edge::Wrap),
            (Feature::ExitEdge, edge == Edge::Exit),
            (Feature::SeveralWalkers, walkers > 1),
            (Feature::SolidWalkers, walkers > 1 && crowd != Crowd::Overlap),
            (Feature::Tilts, walkers > 1 && crowd == Crowd::Tilt),
            (Feature::LeavingWalkers, walkers > 1 && goal == Goal::Exit),
            (Feature::RequiredPickups, !things.required.is_empty()),
            (Feature::ChangingBarriers, things.has_changing_barriers),
            (Feature::Over64Things, things.all().len() > 64),
            (Feature::GemQuota, things.gem_quota > 0),
            (Feature::FlippingMirrors, grid.palette().iter().any(|cell| cell.flips())),
            (Feature::Phases, wiring.period > 1),
            (Feature::ThinWalls, grid.has_thin_walls()),
            (Feature::Costs, grid.has_costs()),
            (Feature::Blocks, has_blocks),
            (Feature::Kicks, has_blocks && push == Push::Kick),
            (Feature::Chains, has_blocks && push == Push::Chain),
            (Feature::NamedBlocks, grid.has_named_blocks()),
            (Feature::CellsThatStopBlocks, has_blocks && grid.has_cells_that_stop_blocks()),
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

    pub const fn without(self, features: &[Feature]) -> Contents {
        Contents { features: self.features & !Contents::NOTHING.with(features).features, ..self }
    }

    pub const fn union(self, other: Contents) -> Contents {
        Contents { kinds: self.kinds | other.kinds, features: self.features | other.features }
    }

    pub fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 == 1
    }

    /// Whether the facts of a state need more than one word.
    pub fn needs_wide_facts(self) -> bool {
        use Feature::*;
        [Over64Things, Phases, Blocks, SeveralWalkers].into_iter().any(|feature| self.has(feature))
    }

    /// Whether all of `other` is in this set.
    pub fn covers(self, other: Contents) -> bool {
        self.union(other) == self
    }
}

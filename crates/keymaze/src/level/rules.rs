//! The rules that a level is played by.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::geometry::Direction;
use crate::error::Error;

/// Defines an enum whose values are written as single words. The first is the default.
macro_rules! words {
    ($(#[$about:meta])* $name:ident { $($(#[$meta:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$meta])* #[serde(rename = $word)] $value,)+
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(match self { $($name::$value => $word,)+ })
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                match word {
                    $($word => Ok($name::$value),)+
                    _ => Err(Error::new(format!("expected one of {}; found `{word}`", [$($word),+].join(", ")))),
                }
            }
        }
    };
}

words! {
    /// What a walker stands on.
    Ground {
        /// A move ends here.
        #[default]
        Floor = "floor",
        /// A move goes on.
        Ice = "ice",
    }
}

words! {
    /// What lies past the map.
    Edge {
        /// It blocks.
        #[default]
        Wall = "wall",
        /// Crossing it loses.
        Deadly = "deadly",
        /// It leads to the far side.
        Wrap = "wrap",
    }
}

words! {
    /// What wins.
    Goal {
        /// Every gem, then an exit.
        #[default]
        Exit = "exit",
        /// Every gem and every coloured key; exits are ignored.
        Collect = "collect",
    }
}

words! {
    /// When the goal counts, or a portal acts.
    Trigger {
        /// At any cell of a move.
        #[default]
        Touch = "touch",
        /// Only where a move ends.
        Stop = "stop",
    }
}

words! {
    /// What a best route has least of. Ties go to the route with the fewest moves.
    Objective {
        /// Moves.
        #[default]
        Moves = "moves",
        /// Coloured and small keys picked up, tile by tile.
        Keys = "keys",
        /// Cells entered.
        Cells = "cells",
        /// Moves whose direction differs from that of the move before.
        Turns = "turns",
    }
}

/// The most walkers that a level may have.
pub(crate) const MAX_WALKERS: usize = 4;

/// The rules of one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What plain ground is.
    pub ground: Ground,
    /// What lies past the map.
    pub edge: Edge,
    /// What wins.
    pub goal: Goal,
    /// When the goal counts.
    pub finish: Trigger,
    /// When a portal acts.
    pub portals: Trigger,
    /// 4, or 8 with diagonals.
    pub directions: u8,
    /// How many starts there are, from 1 to 4.
    pub walkers: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Rules {
            ground: Ground::Floor,
            edge: Edge::Wall,
            goal: Goal::Exit,
            finish: Trigger::Touch,
            portals: Trigger::Touch,
            directions: 4,
            walkers: 1,
        }
    }
}

impl Rules {
    /// These rules, with whatever `changes` sets.
    #[must_use]
    pub fn with(self, changes: &RuleChanges) -> Rules {
        Rules {
            ground: changes.ground.unwrap_or(self.ground),
            edge: changes.edge.unwrap_or(self.edge),
            goal: changes.goal.unwrap_or(self.goal),
            finish: changes.finish.unwrap_or(self.finish),
            portals: changes.portals.unwrap_or(self.portals),
            directions: changes.directions.unwrap_or(self.directions),
            walkers: changes.walkers.unwrap_or(self.walkers),
        }
    }

    /// The directions that a player may choose.
    pub(crate) fn moves(&self) -> &'static [Direction] {
        &Direction::ALL[..usize::from(self.directions)]
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        if !matches!(self.directions, 4 | 8) {
            return Err(Error::new(format!("expected `directions` to be 4 or 8, found {}", self.directions)));
        }
        if !(1..=MAX_WALKERS).contains(&usize::from(self.walkers)) {
            return Err(Error::new(format!("expected 1 to {MAX_WALKERS} `walkers`, found {}", self.walkers)));
        }
        Ok(())
    }
}

/// Changes to some of the rules: a file's `[rules]` table, or a command's flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table of rules")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RuleChanges {
    /// What plain ground is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    /// What lies past the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edge: Option<Edge>,
    /// What wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// When the goal counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finish: Option<Trigger>,
    /// When a portal acts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portals: Option<Trigger>,
    /// 4, or 8 with diagonals.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = [4, 8, null])))]
    pub directions: Option<u8>,
    /// How many starts there are, from 1 to 4.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = MAX_WALKERS)))]
    pub walkers: Option<u8>,
}

impl RuleChanges {
    /// These changes, then those of `later`.
    pub(crate) fn overridden_by(self, later: &RuleChanges) -> RuleChanges {
        RuleChanges {
            ground: later.ground.or(self.ground),
            edge: later.edge.or(self.edge),
            goal: later.goal.or(self.goal),
            finish: later.finish.or(self.finish),
            portals: later.portals.or(self.portals),
            directions: later.directions.or(self.directions),
            walkers: later.walkers.or(self.walkers),
        }
    }
}

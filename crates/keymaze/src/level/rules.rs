//! The rules that a level is played by.

use serde::{Deserialize, Serialize};

use super::direction::Direction;
use super::gems::Gems;
use super::overridable::overridable;
use super::words::words;
use crate::error::Error;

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
        /// Crossing it wins, once all else that the goal needs is met. Until then it blocks.
        Exit = "exit",
    }
}

words! {
    /// What wins.
    Goal {
        /// The gems and targets, then an exit.
        #[default]
        Exit = "exit",
        /// The gems, the targets and every coloured key; exits are ignored.
        Collect = "collect",
    }
}

words! {
    /// When the goal counts, or a portal or warp acts.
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
        /// Pushes of blocks.
        Pushes = "pushes",
        /// The costs of the cells entered.
        Cost = "cost",
        /// Nothing: any winning route will do, whatever its moves.
        None = "none",
    }
}

words! {
    /// Which route is wanted, of those that have the least of the objective.
    Ties {
        /// One with the fewest moves.
        #[default]
        Moves = "moves",
        /// Any, which may be far sooner to prove.
        Any = "any",
    }
}

words! {
    /// How the walker moves a block.
    Push {
        /// It pushes the block and follows it.
        #[default]
        Step = "step",
        /// It pushes a block that it stands beside, and stays where it is.
        Kick = "kick",
        /// As `step`, and a block pushes the next one in a row.
        Chain = "chain",
    }
}

words! {
    /// How several walkers move.
    Crowd {
        /// One at a time, and through each other.
        #[default]
        Overlap = "overlap",
        /// One at a time, and each blocks the others.
        Solid = "solid",
        /// All at once in one direction, and each blocks the others.
        Tilt = "tilt",
    }
}

/// The most walkers that a level may have.
pub(crate) const MAX_WALKERS: usize = 32;

/// Defines [`Rules`] and [`RuleChanges`] from one list. Each rule has its type, its default, and after `=>` any
/// attributes for reading it from a file.
macro_rules! rules {
    ($(#[$about:meta] $rule:ident: $type:ty = $default:expr $(=> $(#[$reading:meta])+)?;)+) => {
        /// The rules of one level.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Rules {
            $(#[$about] pub $rule: $type,)+
        }

        overridable! {
            /// Changes to some of the rules: a file's `[rules]` table, or a command's flags.
            #[serde(deny_unknown_fields, expecting = "a table of rules")]
            RuleChanges { $(#[$about] $($(#[$reading])+)? $rule: $type,)+ }
        }

        impl Default for Rules {
            fn default() -> Self {
                Rules { $($rule: $default,)+ }
            }
        }

        impl Rules {
            /// These rules, with whatever `changes` sets.
            #[must_use]
            pub fn with(self, changes: &RuleChanges) -> Rules {
                Rules { $($rule: changes.$rule.unwrap_or(self.$rule),)+ }
            }

            /// The changes that turn the default rules into these.
            pub(crate) fn as_changes(&self) -> RuleChanges {
                RuleChanges { $($rule: Some(self.$rule).filter(|&value| value != Rules::default().$rule),)+ }
            }
        }
    };
}

rules! {
    /// What plain ground is.
    ground: Ground = Ground::Floor;
    /// What lies past the map.
    edge: Edge = Edge::Wall;
    /// What wins.
    goal: Goal = Goal::Exit;
    /// When the goal counts.
    finish: Trigger = Trigger::Touch;
    /// When a portal or warp acts.
    portals: Trigger = Trigger::Touch;
    /// 4, or 8 with diagonals.
    directions: u8 = 4 =>
        #[cfg_attr(feature = "schema", schemars(extend("enum" = [4, 8, null])))]
        #[serde(default, deserialize_with = "super::whole::optional")];
    /// How many starts there are, from 1 to 32.
    walkers: u8 = 1 =>
        #[cfg_attr(feature = "schema", schemars(range(min = 1, max = MAX_WALKERS)))]
        #[serde(default, deserialize_with = "super::whole::optional")];
    /// How many gems the goal needs.
    gems: Gems = Gems::All;
    /// How blocks are pushed.
    push: Push = Push::Step;
    /// Whether ice is floor to the walker, though not to blocks.
    grip: bool = false;
    /// How several walkers move.
    crowd: Crowd = Crowd::Overlap;
}

impl Rules {
    /// The first version of the level format that has these rules.
    pub(crate) fn format_version(&self) -> u32 {
        let suits_a_vault =
            self.walkers <= 4 && (self.goal, self.directions, self.edge) == (Goal::Collect, 4, Edge::Wall);
        if self.crowd != Crowd::Overlap || self.walkers > 1 && !suits_a_vault {
            3
        } else if self.has_rules_of_version_2() {
            2
        } else {
            1
        }
    }

    pub(super) fn has_rules_of_version_2(&self) -> bool {
        self.edge == Edge::Exit || self.gems != Gems::All || self.push != Push::Step || self.grip
    }

    /// How many walkers a move may name. A tilt names none, and counts as a move of the first.
    #[inline]
    pub(crate) fn movers(&self) -> u8 {
        if self.crowd == Crowd::Tilt { 1 } else { self.walkers }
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
        if self.walkers > 1 && self.edge == Edge::Exit {
            return Err(Error::new("several walkers cannot leave by an `exit` edge")
                .with_help("put exit tiles on the border, and give `edge` another value"));
        }
        Ok(())
    }
}

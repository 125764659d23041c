//! The rules that a level is played by.

use serde::{Deserialize, Serialize};

use super::direction::Direction;
use super::gems::Gems;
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
    /// When a portal or warp acts.
    pub portals: Trigger,
    /// 4, or 8 with diagonals.
    pub directions: u8,
    /// How many starts there are, from 1 to 4.
    pub walkers: u8,
    /// How many gems the goal needs.
    pub gems: Gems,
    /// How blocks are pushed.
    pub push: Push,
    /// Whether ice is floor to the walker, though not to blocks.
    pub grip: bool,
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
            gems: Gems::All,
            push: Push::Step,
            grip: false,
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
            gems: changes.gems.unwrap_or(self.gems),
            push: changes.push.unwrap_or(self.push),
            grip: changes.grip.unwrap_or(self.grip),
        }
    }

    /// The changes that turn the default rules into these.
    pub(crate) fn as_changes(&self) -> RuleChanges {
        fn changed<T: PartialEq>(value: T, usual: T) -> Option<T> {
            (value != usual).then_some(value)
        }
        let usual = Rules::default();
        RuleChanges {
            ground: changed(self.ground, usual.ground),
            edge: changed(self.edge, usual.edge),
            goal: changed(self.goal, usual.goal),
            finish: changed(self.finish, usual.finish),
            portals: changed(self.portals, usual.portals),
            directions: changed(self.directions, usual.directions),
            walkers: changed(self.walkers, usual.walkers),
            gems: changed(self.gems, usual.gems),
            push: changed(self.push, usual.push),
            grip: changed(self.grip, usual.grip),
        }
    }

    /// The first version of the level format that has these rules.
    pub(crate) fn format_version(&self) -> u32 {
        if self.edge == Edge::Exit || self.gems != Gems::All || self.push != Push::Step || self.grip {
            2
        } else {
            1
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
    /// When a portal or warp acts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portals: Option<Trigger>,
    /// 4, or 8 with diagonals.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(extend("enum" = [4, 8, null])))]
    #[serde(default, deserialize_with = "super::whole::optional")]
    pub directions: Option<u8>,
    /// How many starts there are, from 1 to 4.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = MAX_WALKERS)))]
    #[serde(default, deserialize_with = "super::whole::optional")]
    pub walkers: Option<u8>,
    /// How many gems the goal needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gems: Option<Gems>,
    /// How blocks are pushed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub push: Option<Push>,
    /// Whether ice is floor to the walker, though not to blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grip: Option<bool>,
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
            gems: later.gems.or(self.gems),
            push: later.push.or(self.push),
            grip: later.grip.or(self.grip),
        }
    }
}

//! What the moves of a game have cost.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::event::Event;
use super::game::Game;
use super::outcome::Tally;
use crate::level::{Direction, Feature, Kind, Objective, Spot};

/// What a route costs, under each [`Objective`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "types", derive(schemars::JsonSchema))]
pub struct Counts {
    /// Moves made.
    pub moves: u64,
    /// Coloured and small keys picked up.
    pub keys: u64,
    /// Cells entered.
    pub cells: u64,
    /// Moves whose direction differs from that of the move before.
    pub turns: u64,
    /// Pushes of blocks, where the level has blocks or they were minimized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes: Option<u64>,
    /// The costs of the cells entered, where the level has costs or they were minimized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
}

impl Counts {
    /// The count that `objective` minimizes.
    pub fn of(&self, objective: Objective) -> u64 {
        match objective {
            Objective::Moves => self.moves,
            Objective::Keys => self.keys,
            Objective::Cells => self.cells,
            Objective::Turns => self.turns,
            Objective::Pushes => self.pushes.unwrap_or(0),
            Objective::Cost => self.cost.unwrap_or(self.cells),
            Objective::None => 0,
        }
    }

    /// With the count of `objective` present, whatever the level has.
    #[must_use]
    pub fn showing(self, objective: Objective) -> Counts {
        match objective {
            Objective::Pushes => Counts { pushes: Some(self.of(objective)), ..self },
            Objective::Cost => Counts { cost: Some(self.of(objective)), ..self },
            _ => self,
        }
    }
}

impl Tally {
    /// What it adds to `objective`. Moves, turns and keys are counted apart from it.
    #[inline(always)]
    pub fn of(self, objective: Objective) -> u64 {
        match objective {
            Objective::Cells => self.cells.into(),
            Objective::Cost => self.cost,
            Objective::Pushes => self.pushes.into(),
            Objective::Moves | Objective::Keys | Objective::Turns | Objective::None => 0,
        }
    }
}

/// The running totals of a game, but for its keys.
#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    moves: u64,
    cells: u64,
    turns: u64,
    pushes: u64,
    cost: u64,
    last_direction: Option<Direction>,
}

impl Score {
    #[inline(always)]
    pub fn add_move(&mut self, direction: Direction, tally: Tally) {
        self.moves += 1;
        self.cells += u64::from(tally.cells);
        self.turns += u64::from(self.last_direction.replace(direction).unwrap_or(direction) != direction);
        self.pushes += u64::from(tally.pushes);
        self.cost += tally.cost;
    }

    pub fn counts(self, game: &Game<'_>, keys_taken: &KeysTaken) -> Counts {
        Counts {
            moves: self.moves,
            keys: keys_taken.0.len() as u64,
            cells: self.cells,
            turns: self.turns,
            pushes: game.contents.has(Feature::Blocks).then_some(self.pushes),
            cost: game.contents.has(Feature::Costs).then_some(self.cost),
        }
    }
}

/// The key tiles taken. A state's facts may know keys only by their names.
#[derive(Clone, Default)]
pub(crate) struct KeysTaken(FxHashSet<Spot>);

impl KeysTaken {
    #[inline(always)]
    pub fn note(&mut self, game: &Game<'_>, event: Event) {
        if let Event::Took(spot) = event
            && game.grid.cell(spot).kind() != Kind::Gem
        {
            self.0.insert(spot);
        }
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.0.contains(&spot)
    }
}

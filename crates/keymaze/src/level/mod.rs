//! The level model: a grid, its rules and its starts, validated once.

mod builder;
mod caption;
mod cell;
mod contents;
mod direction;
mod drawing;
mod edits;
mod gems;
mod grid;
mod head_start;
mod identity;
mod kind;
mod notes;
mod overridable;
mod rules;
mod things;
mod tile;
mod validate;
pub(crate) mod whole;
mod wiring;
pub(crate) mod wording;
mod words;

use std::sync::Arc;

pub use builder::LevelBuilder;
pub use caption::tile_caption;
pub(crate) use cell::Cell;
pub(crate) use contents::{Contents, Feature};
pub use direction::Direction;
pub(crate) use drawing::Drawing;
pub use gems::Gems;
pub(crate) use grid::{Grid, GridBuilder, MAX_CELLS, Mark, Spot, check_size};
pub(crate) use head_start::HeadStart;
pub use kind::Kind;
#[cfg(feature = "schema")]
pub(crate) use notes::Ends;
pub use notes::{Expect, Notes, Range};
pub(crate) use rules::MAX_WALKERS;
pub use rules::{Crowd, Edge, Goal, Ground, Objective, Push, RuleChanges, Rules, Ties, Trigger};
pub(crate) use things::{Held, KeyTracking, MAX_THINGS, ThingRange, Things};
pub(crate) use tile::DEFAULT_NAME;
pub use tile::{AtExit, Rubble, Slant, Tile};
use wiring::Wiring;
pub(crate) use words::words;

use crate::error::Error;
pub use crate::position::Position;

/// A valid level. Parse one from text, [build](Level::builder) one, or read many with a
/// [`Reader`](crate::Reader).
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) grid: Grid,
    /// In reading order. A start that a caller or a format placed may share its cell with another tile.
    pub(crate) starts: Vec<Spot>,
    /// For each walker.
    pub(crate) at_exit: Vec<AtExit>,
    pub(crate) things: Things,
    pub(crate) contents: Contents,
    pub(crate) wiring: Wiring,
    pub(crate) head_start: HeadStart,
    /// The characters that its author chose for tiles, to use again when it is shown or saved.
    pub(crate) characters: Vec<(char, Tile)>,
    pub(crate) drawing: Option<Arc<Drawing>>,
    rules: Rules,
    notes: Notes,
}

/// Levels are equal where their tiles, starts, rules and notes are, whichever characters spelt them.
impl PartialEq for Level {
    fn eq(&self, other: &Level) -> bool {
        (&self.grid, &self.starts, self.rules, &self.notes)
            == (&other.grid, &other.starts, other.rules, &other.notes)
    }
}

impl Eq for Level {}

impl Level {
    /// A level that starts at the grid's start tiles.
    pub(crate) fn new(grid: Grid, rules: Rules) -> Result<Level, Error> {
        let starts = grid.starts(MAX_WALKERS + 1);
        Level::starting_at(grid, rules, starts)
    }

    pub(crate) fn starting_at(grid: Grid, rules: Rules, starts: Vec<Spot>) -> Result<Level, Error> {
        let at_exit = starts.iter().map(|&start| grid.at_exit(start)).collect();
        Level::with_walkers(grid, rules, starts, at_exit)
    }

    /// A level whose grid need not show its walkers.
    pub(crate) fn with_walkers(
        grid: Grid,
        rules: Rules,
        starts: Vec<Spot>,
        at_exit: Vec<AtExit>,
    ) -> Result<Level, Error> {
        validate::validate(&grid, &rules, &starts, &at_exit)?;
        let wiring = Wiring::new(&grid)?;
        let things = Things::new(&grid, &rules, KeyTracking::for_goal(rules.goal))?;
        let contents = Contents::of(&grid, &rules, &things, &wiring);
        Ok(Level {
            grid,
            starts,
            at_exit,
            things,
            contents,
            wiring,
            head_start: HeadStart::default(),
            characters: Vec::new(),
            drawing: None,
            rules,
            notes: Notes::default(),
        })
    }

    /// Exchanges two tiles. The level stays valid, and contains what it did.
    pub(crate) fn swap(&mut self, first: Spot, second: Spot) -> Result<(), Error> {
        if self.grid.swap(first, second) {
            let moved = self.starts.iter_mut().filter(|start| [first, second].contains(start));
            moved.for_each(|start| *start = if *start == first { second } else { first });
            self.things = Things::new(&self.grid, &self.rules, KeyTracking::for_goal(self.rules.goal))?;
            self.wiring = Wiring::new(&self.grid)?;
        }
        Ok(())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height()
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its title, expectations and other remarks.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// What its best route has least of: as its notes say, or else moves.
    pub fn objective(&self) -> Objective {
        self.notes.minimize.unwrap_or_default()
    }

    /// Its notes, to change.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// The tile at `position`, or `None` past the map.
    pub fn tile(&self, position: Position) -> Option<Tile> {
        self.grid.spot(position).map(|spot| self.grid.tile(spot))
    }

    /// Where each walker begins, in reading order.
    pub fn starts(&self) -> Vec<Position> {
        self.starts.iter().map(|&spot| self.grid.position(spot)).collect()
    }

    /// What an exit does to each walker.
    pub fn at_exit(&self) -> &[AtExit] {
        &self.at_exit
    }

    /// The first version of the level format that can hold it.
    pub(crate) fn format_version(&self) -> u32 {
        let of_tiles = match self.grid.format_version() {
            version if self.starts.len() == 1 => version,
            1 => self
                .grid
                .palette()
                .iter()
                .map(|cell| cell.tile().format_version_under(&self.rules))
                .fold(1, u32::max),
            _ => 3,
        };
        of_tiles.max(self.rules.format_version()).max(self.notes.format_version())
    }

    /// Whether the walker slides on over this cell.
    #[inline]
    pub(crate) fn is_slippery(&self, cell: Cell) -> bool {
        cell.is_ice(self.rules.ground) && !self.rules.grip
    }

    /// Whether a move may enter more than one cell.
    pub(crate) fn has_slides(&self) -> bool {
        self.contents.has(Feature::Ice) && !self.rules.grip || self.grid.has(Kind::Arrow)
    }

    /// Whether a game may go otherwise under the other value of the rule `finish`.
    pub(crate) fn finish_can_matter(&self) -> bool {
        self.has_slides() || self.grid.has(Kind::Crumble) || self.contents.has(Feature::Tilts)
    }

    /// Where the portal or warp at `spot` sends the walker.
    pub(crate) fn far_end(&self, spot: Spot) -> Option<Spot> {
        self.wiring.far_end(self.grid.mark_at(spot)?)
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.grid.heap_size() + self.things.heap_size() + self.wiring.heap_size()
    }
}

//! The level model: a grid, its rules and its starts, validated once.

mod builder;
mod cell;
mod contents;
mod geometry;
mod grid;
mod notes;
mod rules;
mod things;
mod tile;
mod validate;

pub use builder::LevelBuilder;
pub(crate) use cell::Cell;
pub(crate) use contents::{Contents, Feature};
pub use geometry::{Direction, Position};
pub(crate) use grid::{Grid, GridBuilder, MAX_CELLS, Mark, Spot, check_size};
#[cfg(feature = "schema")]
pub(crate) use notes::Ends;
pub use notes::{Expect, Notes, Range};
pub(crate) use rules::MAX_WALKERS;
pub use rules::{Edge, Goal, Ground, Objective, RuleChanges, Rules, Trigger};
pub(crate) use things::{Held, KeyTracking, MAX_THINGS, ThingRange, Things};
pub use tile::{Kind, Tile};

use crate::error::{Error, ErrorKind};

/// A valid level. Parse one from text, [build](Level::builder) one, or read many with a
/// [`Reader`](crate::Reader).
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) grid: Grid,
    /// In reading order. A start that a caller or a format placed may share its cell with another tile.
    pub(crate) starts: Vec<Spot>,
    pub(crate) things: Things,
    pub(crate) contents: Contents,
    /// For each of the grid's marks, where it sends the walker. Empty in a level without portals.
    far_ends: Vec<Spot>,
    /// The characters that its author chose for tiles, to use again when it is shown or saved.
    pub(crate) characters: Vec<(char, Tile)>,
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

impl Level {
    /// A level that starts at the grid's start tiles.
    pub(crate) fn new(grid: Grid, rules: Rules) -> Result<Level, Error> {
        let starts = grid.marks_of(Kind::Start).map(|mark| mark.spot).take(MAX_WALKERS + 1).collect();
        Level::starting_at(grid, rules, starts)
    }

    pub(crate) fn starting_at(grid: Grid, rules: Rules, starts: Vec<Spot>) -> Result<Level, Error> {
        validate::validate(&grid, &rules, &starts)?;
        let things = Things::new(&grid, rules.goal, KeyTracking::for_goal(rules.goal))?;
        let (contents, far_ends) = (Contents::of(&grid, &rules, &things), far_ends(&grid));
        Ok(Level {
            grid,
            starts,
            things,
            contents,
            far_ends,
            characters: Vec::new(),
            rules,
            notes: Notes::default(),
        })
    }

    /// Exchanges two tiles. The level stays valid, and contains what it did.
    pub(crate) fn swap(&mut self, first: Spot, second: Spot) -> Result<(), Error> {
        if self.grid.swap(first, second) {
            let moved = self.starts.iter_mut().filter(|start| [first, second].contains(start));
            moved.for_each(|start| *start = if *start == first { second } else { first });
            self.things = Things::new(&self.grid, self.rules.goal, KeyTracking::for_goal(self.rules.goal))?;
            self.far_ends = far_ends(&self.grid);
        }
        Ok(())
    }

    /// Replaces one tile by another. Neither may be [listed](Kind::is_listed).
    pub(crate) fn replace(&mut self, spot: Spot, cell: Cell) {
        debug_assert!(!cell.kind().is_listed() && !self.grid.cell(spot).kind().is_listed());
        self.grid.replace(spot, cell);
        self.contents = Contents::of(&self.grid, &self.rules, &self.things);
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

    #[inline]
    pub(crate) fn is_ice(&self, cell: Cell) -> bool {
        cell.is_ice(self.rules.ground)
    }

    /// Whether a move may enter more than one cell.
    pub(crate) fn has_slides(&self) -> bool {
        self.contents.has(Feature::Ice) || self.grid.has(Kind::Arrow)
    }

    /// Where the portal at `spot` sends the walker.
    pub(crate) fn far_end(&self, spot: Spot) -> Spot {
        self.grid.mark_at(spot).map_or(spot, |mark| self.far_ends[mark])
    }

    pub(crate) fn heap_size(&self) -> usize {
        self.grid.heap_size() + self.things.heap_size() + size_of_val(self.far_ends.as_slice())
    }

    /// Refuses a level with several walkers, for work that is defined only for one.
    pub(crate) fn require_one_walker(&self, work: &str) -> Result<(), Error> {
        if self.starts.len() == 1 {
            return Ok(());
        }
        let message = format!("{work} needs a level with one walker, and this one has {}", self.starts.len());
        Err(Error::of_kind(ErrorKind::Unsupported, message)
            .with_help("a level with several walkers can be solved for the fewest moves, and replayed"))
    }
}

fn far_ends(grid: &Grid) -> Vec<Spot> {
    if !grid.has(Kind::Portal) {
        return Vec::new();
    }
    // A name has two portals, so the sum of their spots less one of them is the other.
    let mut sums: Vec<Spot> = vec![0; grid.names().len()];
    grid.marks_of(Kind::Portal).for_each(|portal| sums[portal.name as usize] += portal.spot);
    let far_end = |mark: &Mark| match grid.cell(mark.spot).kind() {
        Kind::Portal => sums[mark.name as usize] - mark.spot,
        _ => mark.spot,
    };
    grid.marks().iter().map(far_end).collect()
}

//! The level model: a grid, its rules and its starts, validated once.

mod geometry;
mod grid;
mod items;
mod notes;
mod rules;
mod tile;

pub use geometry::{Direction, Position};
pub(crate) use grid::{Grid, GridBuilder, MAX_CELLS, Mark, Spot, check_size};
pub(crate) use items::{Held, Items, Keys, bits};
#[cfg(feature = "schema")]
pub(crate) use notes::Ends;
pub use notes::{Expect, Notes, Range};
pub(crate) use rules::MAX_WALKERS;
pub use rules::{Edge, Goal, Ground, Objective, RuleChanges, Rules, Trigger};
pub(crate) use tile::Cell;
pub use tile::{Kind, Tile};

use crate::Error;
use crate::error::counted;

/// A valid level. Parse one from text, or read many with a [`Reader`](crate::Reader).
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) grid: Grid,
    /// In reading order. A start that a caller or a format placed may share its cell with another tile.
    pub(crate) starts: Vec<Spot>,
    pub(crate) items: Items,
    /// The characters that its author chose for tiles, to use again when it is shown or saved.
    pub(crate) characters: Vec<(char, Tile)>,
    rules: Rules,
    notes: Notes,
}

impl Level {
    /// A level that starts at the grid's start tiles.
    pub(crate) fn new(grid: Grid, rules: Rules) -> Result<Level, Error> {
        let starts = grid.marks_of(Kind::Start).map(|mark| mark.spot).take(MAX_WALKERS + 1).collect();
        Level::starting_at(grid, rules, starts)
    }

    pub(crate) fn starting_at(grid: Grid, rules: Rules, starts: Vec<Spot>) -> Result<Level, Error> {
        rules.validate()?;
        check_starts(&grid, &rules, &starts)?;
        check_portals(&grid)?;
        let (items, excess) = match Items::new(&grid, Keys::for_goal(rules.goal)) {
            Ok(items) => (items, None),
            Err(excess) => (Items::default(), Some(excess)),
        };
        let mut level = Level { grid, starts, items, characters: Vec::new(), rules, notes: Notes::default() };
        level.check_walkers()?;
        match excess {
            Some(excess) if !crate::play::track_what_play_meets(&mut level) => Err(excess),
            _ => Ok(level),
        }
    }

    /// Exchanges two tiles. The level is as valid as before.
    pub(crate) fn swap(&mut self, first: Spot, second: Spot) -> Result<(), Error> {
        if self.grid.swap(first, second) {
            self.starts
                .iter_mut()
                .filter(|start| [first, second].contains(start))
                .for_each(|start| *start ^= first ^ second);
            if !self.items.spots.is_empty() {
                self.items = Items::new(&self.grid, Keys::for_goal(self.rules.goal))?;
            }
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
        cell.ground().unwrap_or(self.rules.ground) == Ground::Ice
    }

    /// Whether a move may enter more than one cell.
    pub(crate) fn has_slides(&self) -> bool {
        let slides = |cell: &Cell| !matches!(cell.kind(), Kind::Wall | Kind::Pit) && self.is_ice(*cell);
        self.grid.has(Kind::Arrow) || self.grid.palette().iter().any(slides)
    }

    /// Refuses a level with several walkers, for work that is defined only for one.
    pub(crate) fn require_one_walker(&self, work: &str) -> Result<(), Error> {
        match self.starts.len() {
            1 => Ok(()),
            walkers => {
                Err(Error::new(format!("{work} needs a level with one walker, and this one has {walkers}"))
                    .with_help(
                        "a level with several walkers can be solved for the fewest moves, and replayed",
                    ))
            }
        }
    }

    fn check_walkers(&self) -> Result<(), Error> {
        let Rules { walkers, goal, directions, edge, .. } = self.rules;
        if walkers == 1 {
            return Ok(());
        }
        if (goal, directions, edge) != (Goal::Collect, 4, Edge::Wall) {
            return Err(Error::new("several walkers need the goal `collect`, 4 directions and a wall edge")
                .with_help("set those rules, or keep one start"));
        }
        let allowed = |cell: Cell| match cell.kind() {
            Kind::Wall => true,
            Kind::Ground | Kind::Start | Kind::Gem | Kind::Key | Kind::Door => !self.is_ice(cell),
            _ => false,
        };
        if self.grid.palette().iter().all(|&cell| allowed(cell)) {
            return Ok(());
        }
        let Some(spot) = self.grid.spots().find(|&spot| !allowed(self.grid.cell(spot))) else {
            return Ok(());
        };
        let at = self.grid.position(spot);
        let what =
            if self.is_ice(self.grid.cell(spot)) { "ice".into() } else { self.grid.tile(spot).to_string() };
        Err(Error::new(format!("several walkers cannot share a level with the {what} at {at}"))
            .at_cell(at)
            .with_help("their levels hold only walls, floor, gems, keys and doors"))
    }
}

fn check_starts(grid: &Grid, rules: &Rules, starts: &[Spot]) -> Result<(), Error> {
    let walkers = usize::from(rules.walkers);
    if starts.is_empty() {
        return Err(Error::new("the map has no start"));
    }
    if let Some(&extra) = starts.get(walkers) {
        let (first, at) = (grid.position(starts[0]), grid.position(extra));
        let message = match walkers {
            1 => format!("expected one start, but there is one at {first} and a second at {at}"),
            _ => format!("expected {walkers} starts, one for each walker, but there is another at {at}"),
        };
        return Err(Error::new(message)
            .at_cell(at)
            .with_help("remove it; a level has one start for each walker"));
    }
    if starts.len() < walkers {
        let found = counted(starts.len(), "start");
        return Err(Error::new(format!(
            "expected {walkers} starts, one for each walker, but the map has {found}"
        )));
    }
    Ok(())
}

fn check_portals(grid: &Grid) -> Result<(), Error> {
    if !grid.has(Kind::Portal) {
        return Ok(());
    }
    let mut counts = vec![0; grid.names().len()];
    grid.marks_of(Kind::Portal).for_each(|mark| counts[mark.name as usize] += 1);
    let Some(mark) = grid.marks_of(Kind::Portal).find(|mark| counts[mark.name as usize] != 2) else {
        return Ok(());
    };
    let (tile, at) = (grid.tile(mark.spot), grid.position(mark.spot));
    let message = match counts[mark.name as usize] {
        1 => format!("the {tile} at {at} is unpaired: no other portal has its name"),
        count => format!("the {tile} at {at} is one of {count} with that name"),
    };
    Err(Error::new(message).at_cell(at).with_help("a level needs exactly two portals of each name"))
}

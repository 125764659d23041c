//! How far mending looks, and which edits it may make.

use std::str::FromStr;

use crate::error::Error;
use crate::level::{Kind, Level, Position, Spot, words};

/// How far [`mend`](crate::mend) looks, and which edits it may make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MendOptions {
    /// The most edits in one fix; by default 2.
    pub edits: usize,
    /// The most fixes to give, of which there is at least one where any exists; by default 10.
    pub count: usize,
    /// The cells to leave alone.
    pub keep: Vec<Region>,
    /// The one kind of edit to make; by default both.
    pub only: Option<EditKind>,
    /// Allows a fix that opens an enclosed level: one whose walls part all its features from the rim of the map.
    pub open_border: bool,
}

impl Default for MendOptions {
    fn default() -> Self {
        MendOptions { edits: 2, count: 10, keep: Vec::new(), only: None, open_border: false }
    }
}

impl MendOptions {
    /// Whether the cell may be edited.
    pub(super) fn allow(&self, level: &Level, spot: Spot) -> bool {
        let kind = if level.grid.cell(spot).kind() == Kind::Wall { EditKind::Remove } else { EditKind::Add };
        let at = level.grid.position(spot);
        self.only.is_none_or(|only| only == kind) && !self.keep.iter().any(|region| region.contains(at))
    }
}

words! {
    /// What an edit does.
    EditKind {
        /// It adds a wall.
        #[default]
        Add = "add",
        /// It removes one.
        Remove = "remove",
    }
}

/// A rectangle of cells. It is written as one cell, `3:4`, or as two opposite corners, `3:4..5:8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(pub Position, pub Position);

impl Region {
    /// Whether the cell lies in it.
    pub fn contains(self, at: Position) -> bool {
        let is_between =
            |own: usize, first: usize, second: usize| (first.min(second)..=first.max(second)).contains(&own);
        is_between(at.row, self.0.row, self.1.row) && is_between(at.column, self.0.column, self.1.column)
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Region, Error> {
        let (first, second) = text.split_once("..").unwrap_or((text, text));
        Ok(Region(first.parse()?, second.parse()?))
    }
}

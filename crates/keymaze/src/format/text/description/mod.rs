//! A text format as data: how its file is laid out, its legend and rules, and what its judge prints.

mod built_in;
mod constraints;
mod fields;
mod frame;
mod judge;
mod words;
mod written;

use std::sync::Arc;

use serde::Deserialize;

pub use built_in::{bare_map, built_in, built_in_names, of_ending, unknown_format};
pub(crate) use constraints::Constraints;
pub(crate) use fields::{Fields, Numbers, field};
pub(crate) use frame::{Frame, TitleLine};
pub(crate) use judge::{Addend, Judge, Print, Template};
pub(crate) use words::Words;

use crate::error::Error;
use crate::format::legend::{Entries, Legend};
use crate::format::tile_entry::TileEntry;
use crate::level::{Kind, Objective, Rules, Tile};

/// How the maps lie in a file. Each layout has its own reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    /// A row to a line, perhaps under a header.
    #[default]
    Rows,
    /// Ragged rows inside a ring of walls, between titles and comments.
    Walled,
    /// A map to a line: `WIDTHxHEIGHT:`, and then its cells.
    Line,
    /// Rooms between posts of `+`, with walls of `-` and `|`.
    Lattice,
}

/// How a format says where the walkers begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Starts {
    /// By as many start tiles as the rules have walkers.
    #[default]
    Tile,
    /// A missing start is the top left cell, and a missing exit the bottom right one.
    Corner,
    /// Each start tile is a walker.
    Each,
    /// As `Each`, after a lone start is split into four.
    Split,
    /// The map has no start; the caller gives one.
    None,
}

/// How a format says where the exits are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Exits {
    #[default]
    Tile,
    /// Every open cell of the border but the start.
    Border,
}

/// Where a game's own JSON has its levels. Each is a field's name, or several with dots between them.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `map`, and perhaps `title` and `levels`")]
pub(crate) struct JsonFields {
    pub levels: Option<String>,
    pub map: String,
    pub title: Option<String>,
}

/// What a space in a row is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spaces {
    /// Whatever the format says: a tile, or else a gap between cells.
    #[default]
    AsDescribed,
    /// A tile, on the caller's word.
    Given,
    /// Ground, by the look of the file. Indentation and trailing spaces are still no cells.
    Guessed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Description {
    pub name: String,
    pub layout: Layout,
    pub frame: Frame,
    pub json: Option<JsonFields>,
    pub header: Fields,
    pub header_optional: bool,
    /// Whether a header of zeros ends the file.
    pub ends_with_zeros: bool,
    pub footer: Fields,
    /// The number of the first row and column, in coordinates.
    pub coordinates_from: usize,
    /// The height of every map, where no header gives it.
    pub rows: Option<usize>,
    /// The tile that fills up a short row.
    pub ragged: Option<Tile>,
    /// What stands between two cells of a row, to the letter of the format.
    pub separator: Option<char>,
    /// Cells of several characters. The legend then has a stand-in for each.
    pub words: Option<Words>,
    pub legend: Legend,
    pub spaces: Spaces,
    pub start: Starts,
    pub exit: Exits,
    pub rules: Rules,
    pub minimize: Objective,
    pub judge: Judge,
    pub constraints: Constraints,
    pub example: Option<String>,
    /// Whether it extends another format. Its files look like those of its base, so it is never detected.
    pub is_variant: bool,
}

impl Description {
    pub fn has_header(&self) -> bool {
        !self.header.is_empty()
    }

    pub fn needs_header(&self) -> bool {
        self.has_header() && !self.header_optional
    }

    /// Whether its header is the usual pair of sizes, which can be told from a row wherever it stands.
    pub fn has_usual_header(&self) -> bool {
        self.header.is_size_pair() && self.words.is_none()
    }

    /// Whether a line holds nothing but a row of single characters, and a file nothing but maps and their sizes.
    pub fn is_simple(&self) -> bool {
        (self.has_usual_header() || !self.has_header())
            && self.footer.is_empty()
            && self.frame == Frame::default()
            && self.json.is_none()
            && self.words.is_none()
            && self.rows.is_none()
    }

    /// The names of the numbers above and below a map.
    pub fn number_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.header.names().chain(self.footer.names())
    }

    /// What stands between two cells, to the letter of the format. Words of no fixed width need something.
    pub fn strict_separator(&self) -> Option<char> {
        self.separator.or(self.words.as_ref().is_some_and(|words| words.width.is_none()).then_some(' '))
    }

    /// The line that follows the last level, to the letter of the format.
    pub fn last_line(&self) -> Option<String> {
        let zeros = || vec!["0"; self.header.0.first().map_or(2, Vec::len)].join(" ");
        self.frame.end_at.clone().or_else(|| self.ends_with_zeros.then(zeros))
    }

    /// Whether only a blank line can tell one map from the next.
    pub fn needs_gaps(&self) -> bool {
        self.rows.is_none()
            && !self.header.has(field::ROWS)
            && !self.header.has(field::SIZE)
            && self.layout != Layout::Line
    }

    /// Each cell as a map spells it, with its tile.
    pub fn spellings(&self) -> Vec<(String, &Tile)> {
        match &self.words {
            Some(words) => words.tiles().map(|(word, tile)| (word.into(), tile)).collect(),
            None => self.legend.entries().map(|(c, tile)| (c.into(), tile)).collect(),
        }
    }

    /// The tile of a cell that is spelled exactly so.
    pub fn tile_spelled(&self, cell: &str) -> Option<&Tile> {
        let c = self.words.as_ref().map_or_else(|| cell.parse().ok(), |words| words.stand_in(cell));
        self.legend.exact(c?)
    }

    /// This format with the caller's own tiles.
    pub fn with_tiles(self: &Arc<Self>, tiles: &[TileEntry]) -> Result<Arc<Self>, Error> {
        if tiles.is_empty() {
            return Ok(Arc::clone(self));
        }
        let mut format = Description::clone(self);
        if let Some(words) = &mut format.words {
            format.legend = words.extend(tiles.iter().map(TileEntry::as_word))?;
        } else {
            format.legend = self.legend.extended(TileEntry::as_legend(tiles)?, self.legend.ignores_case());
            if self.legend.exact(' ').is_none() && format.legend.exact(' ').is_some() {
                format.spaces = Spaces::Given;
            }
        }
        Ok(Arc::new(format))
    }

    /// This format with a space as ground.
    pub fn with_spaces(&self, spaces: Spaces) -> Arc<Self> {
        let space = Entries(vec![(' ', Tile::new(Kind::Ground))]);
        let legend = self.legend.extended(space, self.legend.ignores_case());
        Arc::new(Description { legend, spaces, ..self.clone() })
    }
}

//! Cells of several characters. Each word has a character that stands in for it, so that all else reads characters.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::format::input::characters::{is_gap, is_space};
use crate::format::legend::Legend;
use crate::format::spell::stand_ins;
use crate::format::tile_spec::{TileSpec, unsupported_spelling};
use crate::level::{Position, Tile};

/// The most words that an error lists.
const MAX_LISTED: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Words {
    /// The number of characters in each cell, where nothing stands between cells.
    pub width: Option<usize>,
    separator: Option<char>,
    entries: BTreeMap<String, (char, Tile)>,
    /// The default characters, which stand in wherever they can.
    defaults: &'static Legend,
}

impl Words {
    pub(super) fn new(width: Option<usize>, separator: Option<char>, defaults: &'static Legend) -> Words {
        Words { width, separator, entries: BTreeMap::new(), defaults }
    }

    /// Adds words, and gives the legend of all the stand-ins.
    pub(super) fn extend<'a>(
        &mut self,
        more: impl Iterator<Item = (&'a str, &'a TileSpec)>,
    ) -> Result<Legend, Error> {
        for (word, spec) in more {
            let is_one_cell = self.split(word).eq([word]);
            if self.width.map_or(!is_one_cell, |width| word.chars().count() != width) {
                return Err(Error::new(format!("the word `{word}` cannot be one cell"))
                    .with_help("a word has `cell_width` characters, or else has no separator in it"));
            }
            self.entries.insert(word.into(), (' ', spec.tile_spelled(word).map_err(Error::new)?));
        }
        let characters = stand_ins(self.entries.values().map(|(_, tile)| tile), self.defaults);
        self.entries.values_mut().zip(characters).for_each(|(entry, c)| entry.0 = c);
        Ok(Legend::new(self.entries.values().cloned().collect(), false))
    }

    pub fn tiles(&self) -> impl Iterator<Item = (&str, &Tile)> {
        let all = self.entries.iter().map(|(word, (_, tile))| (word.as_str(), tile));
        all.filter(|(_, tile)| unsupported_spelling(tile).is_none())
    }

    pub fn stand_in(&self, word: &str) -> Option<char> {
        self.entries.get(word).map(|&(c, _)| c)
    }

    /// The cells of a line.
    pub fn split<'a>(&self, line: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        if let Some(width) = self.width {
            let has_space = self.entries.keys().any(|word| word.ends_with(' '));
            let mut rest = if has_space { line } else { line.trim_end_matches(is_space) };
            return Box::new(std::iter::from_fn(move || {
                let cell;
                (cell, rest) =
                    rest.split_at(rest.char_indices().nth(width).map_or(rest.len(), |(end, _)| end));
                (!cell.is_empty()).then_some(cell)
            }));
        }
        let own = self.separator.or_else(|| [',', ';'].into_iter().find(|&c| line.contains(c)));
        match own.filter(|&c| !is_space(c)) {
            Some(separator) => {
                let cells = line.trim_end_matches(is_space).split_terminator(separator);
                Box::new(cells.map(|cell| cell.trim_matches(is_space)))
            }
            None => Box::new(line.split(is_gap).filter(|cell| !cell.is_empty())),
        }
    }

    /// The stand-ins of some cells. An error names the cell at fault, in the map's row `row`.
    pub fn translate(&self, cells: impl Iterator<Item: AsRef<str>>, row: usize) -> Result<String, Error> {
        let unknown = |word: &str| {
            let known: Vec<&str> = self.entries.keys().map(String::as_str).take(MAX_LISTED).collect();
            let more = if self.entries.len() > MAX_LISTED { " …" } else { "" };
            Error::new(format!("unknown cell `{word:.40}`: expected one of {}{more}", known.join(" ")))
                .with_help("correct it, or add it to the format's `[words]`")
        };
        let translated = cells.enumerate().map(|(column, word)| {
            self.stand_in(word.as_ref())
                .ok_or_else(|| unknown(word.as_ref()).at_cell(Position::new(row, column)))
        });
        translated.collect()
    }
}

//! A legend entry that the caller adds to whatever format is read.

use std::str::FromStr;

use serde::Deserialize;

use super::input::document::Document;
use super::input::suggestion::with_suggestion;
use super::legend::{Characters, Entries};
use super::tile_spec::TileSpec;
use crate::error::Error;

/// A character and its tile, written as `1=ground`, `a-f=key` or `>={ tile = "arrow", direction = "right" }`.
///
/// ```
/// let mut options = keymaze::ReadOptions::default();
/// options.legend = vec!["1=ground".parse()?, "0=wall".parse()?];
/// assert_eq!(keymaze::Level::parse_with("110\n011", &options)?.width(), 3);
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileEntry {
    cell: String,
    tile: TileSpec,
}

impl FromStr for TileEntry {
    type Err = Error;

    fn from_str(text: &str) -> Result<TileEntry, Error> {
        #[derive(Deserialize)]
        struct Table {
            tile: TileSpec,
        }
        // The character may itself be `=`.
        let Some((equals, _)) = text.char_indices().skip(1).find(|&(_, c)| c == '=') else {
            return Err(Error::new(format!("expected CHARACTER=TILE, such as 1=ground; found `{text}`")));
        };
        let value = text[equals + 1..].trim();
        // A table may be JSON or TOML.
        let tile = match value.starts_with('{') {
            true if let Ok(tile) = serde_json::from_str(value) => Ok(tile),
            true => Document::new(format!("tile = {value}")).toml().map(|Table { tile }| tile),
            false => Document::new(serde_json::Value::from(value).to_string()).json(),
        };
        // A line and a column would point into the text that was made up above.
        let unplaced = |error: Error| with_suggestion(error.message());
        Ok(TileEntry { cell: text[..equals].into(), tile: tile.map_err(unplaced)? })
    }
}

impl TileEntry {
    pub(super) fn is_for(&self, c: char) -> bool {
        Characters::try_from(self.cell.clone()).is_ok_and(|Characters(range)| range.contains(&c))
    }

    pub(super) fn as_word(&self) -> (&str, &TileSpec) {
        (&self.cell, &self.tile)
    }

    pub(super) fn as_legend(entries: &[TileEntry]) -> Result<Entries, Error> {
        let mut legend = Entries::default();
        for TileEntry { cell, tile } in entries {
            legend.add(Characters::try_from(cell.clone()).map_err(Error::new)?, tile).map_err(Error::new)?;
        }
        Ok(legend)
    }
}

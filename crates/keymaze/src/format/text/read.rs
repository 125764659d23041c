//! Reads the levels of a text file in turn: the lines around each as its frame says, and its map as its layout does.

use std::sync::Arc;

use super::framing::Framing;
use super::plain::MapReader;
use super::{lattice, one_line, walled};
use crate::error::Error;
use crate::format::description::{Description, Layout};
use crate::format::input::lines::Lines;
use crate::format::settings::Settings;
use crate::level::Level;

pub struct TextReader {
    format: Arc<Description>,
    framing: Framing,
    is_spreadsheet: bool,
    collection: walled::Collection,
}

impl TextReader {
    pub fn new(format: Arc<Description>, is_spreadsheet: bool) -> Self {
        TextReader { format, framing: Framing::default(), is_spreadsheet, collection: Default::default() }
    }

    /// Reads the next level, and leaves `lines` at the one after it even where this one is bad.
    pub fn next_level(&mut self, lines: &mut Lines<'_>, settings: &Settings) -> Result<Option<Level>, Error> {
        let (format, is_first) = (&*self.format, self.framing.is_at_first());
        if lines.is_closed() {
            return Ok(None);
        }
        let title = self.framing.before_level(lines, &format.frame).inspect_err(|_| lines.close())?;
        let level = match format.layout {
            Layout::Rows => MapReader::new(lines, format, settings, self.is_spreadsheet).level(is_first),
            Layout::Walled => self.collection.next_level(lines, format, settings, is_first),
            Layout::Line => one_line::next_level(lines, format, settings),
            Layout::Lattice => lattice::next_level(lines, format, settings),
        };
        let Some(level) = level.transpose() else {
            lines.finish();
            return self.framing.at_end().map(|()| None);
        };
        let below = self.framing.after_level(lines, &format.frame);
        let mut level = level.and_then(|level| below.map(|()| level))?;
        if title.is_some() {
            level.notes_mut().title = title;
        }
        Ok(Some(level))
    }
}

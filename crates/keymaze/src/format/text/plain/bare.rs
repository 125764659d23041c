//! A map whose rows are not counted. Blank lines may end it, or lie within it.

use super::MapReader;
use crate::error::Error;
use crate::format::input::characters::is_gap;
use crate::format::input::lines::{Filler, skip_filler};
use crate::format::start::is_start;
use crate::format::text::description::Starts;
use crate::format::text::header;
use crate::format::text::rows::MapBuilder;
use crate::level::{Cell, Grid, Kind, check_size};

impl<'r> MapReader<'r, '_> {
    pub(super) fn bare_rows(&mut self) -> Result<MapBuilder<'r>, Error> {
        self.refuse_unknown_header()?;
        let width = self.map_width(usize::MAX)?.unwrap_or(0);
        check_size(width, 1).map_err(|error| self.blame_cell(error, 0))?;
        let mut map = self.new_map(width);
        let (mut double_spaced, mut first_gap) = (true, None);
        loop {
            let rows_before = map.grid().height();
            while self.lines.peek_filled()?.is_some() && !self.at_no_row()? {
                self.push_row(&mut map)?;
            }
            double_spaced &= map.grid().height() == rows_before + 1;
            let gap = skip_filler(self.lines)?;
            // Where a blank line follows every row, a longer gap ends the map.
            let is_end = gap.has_fence || double_spaced && gap.lines > *first_gap.get_or_insert(gap.lines);
            if is_end || self.row_width()? != Some(width) || !self.goes_on(map.grid(), gap, double_spaced)? {
                return Ok(map);
            }
        }
    }

    /// Several numbers above a row without gaps are no row, but the header of some other problem.
    fn refuse_unknown_header(&mut self) -> Result<(), Error> {
        let takes_numbers = !self.format.is_simple() || self.format.legend.tile(' ').is_some();
        let Some(line) = self.lines.peek()?.filter(|_| !takes_numbers) else { return Ok(()) };
        let Some(count) = (3..=8).find(|&count| header::numbers_in(line, count).is_some()) else {
            return Ok(());
        };
        let is_above_row = self.lines.look_ahead(|lines| {
            lines.advance();
            let is_unspaced = |row: &str| row.chars().count() > 1 && !row.contains(is_gap);
            Ok::<_, Error>(lines.peek()?.is_some_and(|row| is_unspaced(String::from_utf8_lossy(row).trim())))
        })?;
        if !is_above_row {
            return Ok(());
        }
        let error = Error::new(format!("expected a row of the map, found a header of {count} numbers"))
            .with_help("name each number in a format file, as in `header = \"rows columns limit\"`");
        Err(self.blame_cell(error, 0))
    }

    /// Whether the rows after a blank line belong to the map above it, and are not a map of their own.
    fn goes_on(&mut self, above: &Grid, gap: Filler, double_spaced: bool) -> Result<bool, Error> {
        let (format, legend, seen) = (self.format, &self.format.legend, &self.seen);
        let (mut rows, mut has_start, mut has_exit, mut walled) = (0, false, false, true);
        let lacks_exits = legend.character_for(Kind::Exit).is_none();
        // Rows of walls on both sides of the gap are the borders of two maps.
        let last_row = above.bytes().rchunks(above.stride()).nth(1).unwrap_or_default();
        let ends_in_walls = last_row.iter().all(|&cell| Cell(cell).kind() == Kind::Wall);
        let border_decides = ends_in_walls && self.format.start != Starts::Corner;
        self.lines.look_ahead(|lines| {
            while let Some(line) = lines.peek_filled()? {
                if rows > 1 && (walled && border_decides || has_start && (has_exit || lacks_exits)) {
                    break;
                }
                let row = seen.characters(format, line, (0, 0)).unwrap_or_default();
                for tile in String::from_utf8_lossy(&row).chars().filter_map(|c| legend.tile(c)) {
                    has_start |= is_start(tile);
                    has_exit |= tile.kind == Kind::Exit;
                    walled &= rows > 0 || tile.kind == Kind::Wall;
                }
                rows += 1;
                lines.advance();
            }
            Ok::<_, Error>(())
        })?;
        let double_spaced = double_spaced && rows == 1;
        let (had_start, had_exit) = (above.has_start(), above.has(Kind::Exit));
        if self.format.start == Starts::Corner && had_start == had_exit && has_start == has_exit {
            // The rows above and the rows below are each a whole map.
            if double_spaced && !had_start && !has_start {
                return Err(self.refuse_ambiguous_gap("this is the next row of a map, or a map of one row"));
            }
            let goes_on = double_spaced && above.height() > 1;
            if !goes_on && (self.doubts.is_some() || gap.has_empty_cells) && !(had_start && has_start) {
                return Err(self
                    .refuse_ambiguous_gap("the empty row above this one lies inside a map, or splits two"));
            }
            return Ok(goes_on);
        }
        if double_spaced && above.height() > 1 {
            return Ok(true);
        }
        let is_border = ends_in_walls && walled && !double_spaced;
        Ok(!(is_border || had_start && has_start || had_exit && has_exit))
    }

    /// The error for a blank line that may or may not end a map. Nothing after it can be numbered, so
    /// nothing more is read.
    fn refuse_ambiguous_gap(&mut self, readings: &str) -> Error {
        let error = Error::new(format!("cannot tell whether {readings}"))
            .with_help("remove the blank lines inside a map, or give each map a header");
        let error = self.blame_cell(error, 0);
        self.lines.close();
        error
    }
}

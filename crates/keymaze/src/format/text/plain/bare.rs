//! A map whose rows are not counted. Blank lines may end it, or lie within it.

use super::row::MapReader;
use crate::error::Error;
use crate::format::detect::gaps::Gaps;
use crate::format::detect::header;
use crate::format::input::lines::skip_filler;
use crate::format::text::rows::MapBuilder;
use crate::level::check_size;

impl<'r> MapReader<'r, '_> {
    pub(super) fn bare_rows(&mut self) -> Result<MapBuilder<'r>, Error> {
        header::refuse_unknown_header(self.lines, self.format)?;
        let width = self.map_width(usize::MAX)?.unwrap_or(0);
        check_size(width, 1).map_err(|error| self.blame_cell(error, 0))?;
        let (mut map, mut gaps) = (self.new_map(width), Gaps::new(self.format, self.is_spreadsheet));
        loop {
            while self.lines.peek_filled()?.is_some() && !self.at_header_or_frame()? {
                self.push_row(&mut map)?;
            }
            let gap = skip_filler(self.lines)?;
            if self.row_width()? != Some(width) || !gaps.lies_within(gap, map.grid(), self.lines)? {
                return Ok(map);
            }
        }
    }
}

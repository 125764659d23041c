//! Whether a blank line ends a map that has no header, or lies within it.

use crate::error::Error;
use crate::format::description::{Description, Starts};
use crate::format::input::characters::{is_space, narrow};
use crate::format::input::lines::{Filler, Lines, skip_filler};
use crate::level::{Cell, Grid, Kind};

/// The gaps of one map.
pub struct Gaps<'a> {
    format: &'a Description,
    /// A spreadsheet usually holds one map, whatever empty rows it has.
    is_spreadsheet: bool,
    /// The gaps so far, and the length of the first.
    count: usize,
    first_length: Option<usize>,
}

/// What the rows on one side of a gap hold.
#[derive(Default)]
struct Side {
    rows: usize,
    has_start: bool,
    has_exit: bool,
    /// Whether the row next to the gap is all wall.
    is_walled: bool,
}

impl<'a> Gaps<'a> {
    pub fn new(format: &'a Description, is_spreadsheet: bool) -> Self {
        Gaps { format, is_spreadsheet, count: 0, first_length: None }
    }

    /// Whether the rows at `lines` belong to the `map` above the `gap`.
    pub fn lies_within(&mut self, gap: Filler, map: &Grid, lines: &mut Lines<'_>) -> Result<bool, Error> {
        self.count += 1;
        let follows_every_row = map.height() == self.count;
        if gap.has_fence || follows_every_row && gap.lines > *self.first_length.get_or_insert(gap.lines) {
            return Ok(false);
        }
        let above = Side::of_map(map);
        let below = lines.look_ahead(|lines| self.side_below(lines, &above))?;
        let is_double_spaced = follows_every_row && below.rows == 1;
        if is_double_spaced && above.rows > 1 && (above.has_start || below.has_start || !self.has_corners()) {
            return Ok(true);
        }
        let has_two_starts = above.has_start && below.has_start;
        let are_whole_maps = [&above, &below].iter().all(|side| side.has_start == side.has_exit);
        if !self.has_corners() || !are_whole_maps {
            let parts_two_borders = above.is_walled && below.is_walled && !is_double_spaced;
            return Ok(!(parts_two_borders || has_two_starts || above.has_exit && below.has_exit));
        }
        let readings = if is_double_spaced && !above.has_start && !below.has_start {
            "this is the next row of a map, or a map of one row"
        } else if (self.is_spreadsheet || gap.has_empty_cells) && !has_two_starts {
            "the empty row above this one lies inside a map, or splits two"
        } else {
            return Ok(false);
        };
        let error = Error::new(format!("cannot tell whether {readings}"))
            .with_help("remove the blank lines inside a map, or give each map a header");
        let error = lines.blame(error, 1);
        // No level after this one could be numbered.
        lines.close();
        Err(error)
    }

    /// Whether the format leads from corner to corner, so that any rows at all make a whole map.
    fn has_corners(&self) -> bool {
        self.format.start == Starts::Corner
    }

    /// Reads up to the next gap, or until the rows are sure to be a map of their own.
    fn side_below(&self, lines: &mut Lines<'_>, above: &Side) -> Result<Side, Error> {
        let lacks_exits = self.format.legend.character_for(Kind::Exit).is_none();
        let mut side = Side { is_walled: true, ..Side::default() };
        while let Some(line) = lines.peek_filled()? {
            let has_own_border = above.is_walled && side.is_walled && !self.has_corners();
            if side.rows > 1 && (has_own_border || side.has_start && (side.has_exit || lacks_exits)) {
                break;
            }
            let row = self.format.characters(line, 0).unwrap_or_default();
            for tile in
                String::from_utf8_lossy(&row).trim().chars().filter_map(|c| self.format.legend.tile(c))
            {
                side.has_start |= tile.is_start();
                side.has_exit |= tile.kind == Kind::Exit;
                side.is_walled &= side.rows > 0 || tile.kind == Kind::Wall;
            }
            side.rows += 1;
            lines.advance();
        }
        Ok(side)
    }
}

impl Side {
    fn of_map(map: &Grid) -> Side {
        let last_row = map.bytes().rchunks(map.stride()).nth(1).unwrap_or_default();
        Side {
            rows: map.height(),
            has_start: map.has_start(),
            has_exit: map.has(Kind::Exit),
            is_walled: last_row.iter().all(|&cell| Cell(cell).kind() == Kind::Wall),
        }
    }
}

/// Whether more rooms of a lattice follow a line of posts. A blank line ends the maze, unless a lone line of posts
/// follows it: then it is a row of rooms with no walls.
pub fn lattice_goes_on(lines: &mut Lines<'_>, format: &Description, post: char) -> Result<bool, Error> {
    if let Some(line) = lines.peek_filled()? {
        return Ok(!format.frame.claims(line));
    }
    lines.look_ahead(|lines| {
        skip_filler(lines)?;
        let line = String::from_utf8_lossy(lines.peek()?.unwrap_or_default());
        let has_posts = line.trim_start_matches(is_space).starts_with(|c| narrow(c) == post);
        lines.advance();
        Ok(has_posts && lines.peek_filled()?.is_none())
    })
}

//! Reads maps of ragged rows inside a ring of walls, which lie between titles and notes, as in Sokoban's files.

mod board;
mod enclosure;

pub use self::board::Board;
use crate::error::Error;
use crate::format::description::Description;
use crate::format::detect::sokoban::extent::{board_rows, text_before_board};
use crate::format::detect::sokoban::notes::{TitleStyle, solution};
use crate::format::input::lines::Lines;
use crate::format::settings::Settings;
use crate::level::Level;
use crate::limits::Budget;

/// The levels of one file.
#[derive(Default)]
pub struct Collection {
    title_style: TitleStyle,
    /// The title that stood above the next board.
    next_title: Option<String>,
}

impl Collection {
    /// Reads the next level, and leaves `lines` after it even where it is bad.
    pub fn next_level(
        &mut self,
        lines: &mut Lines<'_>,
        format: &Description,
        settings: &Settings,
        is_first: bool,
    ) -> Result<Option<Level>, Error> {
        let (legend, budget) = (&format.legend, &Budget::new(&settings.limits));
        let mut read = || {
            let above = text_before_board(lines, format, budget)?;
            if is_first || !above.is_empty() {
                self.next_title = self.title_style.read(&above, lines, legend)?.title_below;
            }
            let mut board = Board::default();
            board_rows(lines, legend, |row, number| board.push(row, number, budget))?;
            // Where the format counts the lines around each board, `Framing` reads them.
            let is_counted = format.frame.counts_lines();
            let below = if is_counted { Vec::new() } else { text_before_board(lines, format, budget)? };
            Ok::<_, Error>((board, self.title_style.read(&below, lines, legend)?))
        };
        let (board, notes) = read().inspect_err(|_| lines.close())?;
        if board.is_empty() {
            let error = Error::new(format!("expected a `{}` map, but no line is a row of one", format.name))
                .at_line(1, 1, "")
                .with_help(format!("write its rows in these characters, inside a ring of walls: {legend}"));
            return if is_first { Err(error) } else { Ok(None) };
        }
        let title = std::mem::replace(&mut self.next_title, notes.title_below);
        let mut level = board.level(format, settings)?;
        level.notes_mut().title = notes.title_above.or(title);
        level.notes_mut().solution = solution(notes.games, &level, &settings.limits)?;
        self.next_title.take_if(|title| level.notes().solution.as_ref() == Some(title));
        Ok(Some(level))
    }
}

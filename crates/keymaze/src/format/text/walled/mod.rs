//! Reads maps of ragged rows inside a ring of walls, which lie between titles and notes, as in Sokoban's files.
//!
//! Any line that is no row is passed over. That is safe because a map that loses a row this way is no longer
//! enclosed, and is refused.

mod board;
mod enclosure;

pub use self::board::Board;
use crate::error::{Error, ErrorKind};
use crate::format::description::Description;
use crate::format::detect::sokoban::line::Line;
use crate::format::detect::sokoban::notes::{Game, TitleStyle, field};
use crate::format::input::lines::{LINE_OVERHEAD, Lines, check_held};
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::format::start::is_start;
use crate::level::{Kind, Level};
use crate::limits::{Budget, Limits};
use crate::play::{Play, Route, Status};

/// The most lines between two maps, so that an endless stream of them ends.
const MAX_OTHER_LINES: usize = 1 << 20;

/// The most bytes that are read ahead to tell what a line belongs to.
const MAX_LOOK_AHEAD: u64 = 1 << 16;

/// The levels of one file.
#[derive(Default)]
pub struct Collection {
    title_style: TitleStyle,
    /// The title that stood above the next board.
    next_title: Option<String>,
    has_begun: bool,
}

impl Collection {
    /// Reads the next level, and leaves `lines` after it even where it is bad.
    pub(in crate::format) fn next_level(
        &mut self,
        lines: &mut Lines<'_>,
        format: &Description,
        settings: &Settings,
    ) -> Result<Option<Level>, Error> {
        let (legend, budget) = (&format.legend, &Budget::new(&settings.limits));
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let mut read = || {
            let above = text_before_board(lines, format, budget)?;
            if is_first || !above.is_empty() {
                self.next_title = self.title_style.read(&above, lines, legend)?.title_below;
            }
            let board = board(lines, legend, budget)?;
            // A frame counts the lines around each board itself.
            let is_counted = format.frame.lines_above + format.frame.lines_below > 0;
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

/// The first game that the file calls a solution, or else the first that wins.
fn solution(games: Vec<Game>, level: &Level, limits: &Limits) -> Result<Option<String>, Error> {
    for Game { moves, is_solution } in games {
        let Ok(route) = Route::parse(&moves, level.rules()) else { continue };
        if is_solution || Play::new(level).follow(&route, limits)?.status == Status::Won {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

/// The lines up to the next board, or up to a line of the format's frame. Blank ones and ornaments are empty.
fn text_before_board(
    lines: &mut Lines<'_>,
    format: &Description,
    budget: &Budget,
) -> Result<Vec<String>, Error> {
    let (mut text, mut held) = (Vec::new(), 0);
    while let Some(line) = lines.peek()?.filter(|line| !format.frame.claims(line)) {
        let line = String::from_utf8_lossy(line).into_owned();
        let kept = match Line::of(&line, &format.legend) {
            Line::Rows(rows) if !is_ornament(&rows, lines, &format.legend)? => break,
            Line::Text(line) if !skip_comment(line, lines)? => line.trim().to_owned(),
            Line::Text(_) => "Comment:".into(),
            // Outside a board, `1.` is a title and not one target.
            Line::Unwalled(_) if line.contains(|c: char| c.is_ascii_digit()) => line.trim().to_owned(),
            _ => String::new(),
        };
        held += kept.len() + LINE_OVERHEAD;
        check_held(held, budget)?;
        if text.len() == MAX_OTHER_LINES {
            let error =
                Error::of_kind(ErrorKind::TooLarge, "expected a map, but found over a million other lines");
            return Err(lines.blame(error, 1));
        }
        text.push(kept);
        lines.advance();
    }
    Ok(text)
}

/// Whether the current line is bare walls with no row after it.
fn is_ornament(rows: &str, lines: &mut Lines<'_>, legend: &Legend) -> Result<bool, Error> {
    if !rows.chars().all(|c| matches!(legend.kind(c), Some(Kind::Wall | Kind::Ground)) || c == '\t') {
        return Ok(false);
    }
    lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut below = lines.skip(1).filter(|line| !matches!(Line::of(line, legend), Line::Blank));
        below.next().is_some_and(|line| matches!(Line::of(&line, legend), Line::Text(_)))
    })
}

/// Where the current `line` opens a comment of several lines, which may hold pictures, moves on to its last line.
fn skip_comment(line: &str, lines: &mut Lines<'_>) -> Result<bool, Error> {
    let is_mark = |line: &str, marks: &[&str]| {
        field(line).is_some_and(|(name, _)| marks.iter().any(|mark| name.eq_ignore_ascii_case(mark)))
    };
    if !is_mark(line, &["comment"]) {
        return Ok(false);
    }
    let length = lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut rest = lines.skip(1).take_while(|line| !is_mark(line, &["comment"]));
        rest.position(|line| is_mark(&line, &["comment-end", "comment_end"]))
    })?;
    for _ in 0..length.map_or(0, |length| length + 1) {
        lines.advance();
        lines.peek()?;
    }
    Ok(length.is_some())
}

/// Reads the board at the current line. It is empty at the end of the input.
fn board(lines: &mut Lines<'_>, legend: &Legend, budget: &Budget) -> Result<Board, Error> {
    let has_start = |rows: &str| rows.chars().filter_map(|c| legend.tile(c)).any(is_start);
    let (mut board, mut is_started) = (Board::default(), false);
    // The blank lines since the last row, and those between every two rows of a double-spaced board.
    let (mut gap, mut spacing) = (0, None);
    let mut last_known_row = 0;
    while let (number, Some(line)) = (lines.number(), lines.peek()?) {
        let line = String::from_utf8_lossy(line).into_owned();
        let rows = match Line::of(&line, legend) {
            Line::Blank if spacing.map_or(!is_started && gap < 8, |spacing| gap < spacing) => {
                gap += 1;
                lines.advance();
                continue;
            }
            Line::Rows(rows) if is_started && rows.contains('\n') && has_start(&rows) => break,
            Line::Rows(rows) => rows,
            Line::Unwalled(rows) if number <= last_known_row => rows,
            Line::Unwalled(rows) => {
                let ahead = rows_ahead(lines, legend, |rows| is_started && has_start(rows))?;
                if ahead == 0 {
                    break;
                }
                last_known_row = number + ahead;
                rows
            }
            _ => break,
        };
        if !board.is_empty() {
            spacing = Some(spacing.unwrap_or(gap).min(gap));
        }
        rows.split('\n').try_for_each(|row| board.push(row, number, budget))?;
        (is_started, gap) = (is_started || has_start(&rows), 0);
        lines.advance();
    }
    Ok(board)
}

/// How many lines after the current one the last row of its board lies. It is 0 where no row follows, or where one
/// `is_of_another_board`.
fn rows_ahead(
    lines: &mut Lines<'_>,
    legend: &Legend,
    is_of_another_board: impl Fn(&str) -> bool,
) -> Result<usize, Error> {
    lines.preview(MAX_LOOK_AHEAD, |lines| {
        let mut last_row = 0;
        for (index, line) in lines.enumerate() {
            match Line::of(&line, legend) {
                Line::Rows(rows) if is_of_another_board(&rows) => return 0,
                Line::Rows(_) => last_row = index,
                Line::Unwalled(_) => {}
                Line::Blank | Line::Text(_) => break,
            }
        }
        last_row
    })
}

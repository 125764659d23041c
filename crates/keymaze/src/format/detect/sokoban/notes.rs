//! What the text between two boards says, and of which: titles and stored games.
//!
//! In the SOK format a title line stands above its board, and `Title: …` and the games below it. Other programs put
//! `Title: …` above, or `; 1` below. Where a line touches neither board or both, the end of the file decides.

use super::line::{COMMENT, Line};
use crate::error::Error;
use crate::format::input::characters::is_space;
use crate::format::input::lines::Lines;
use crate::format::legend::Legend;
use crate::level::Level;
use crate::limits::Limits;
use crate::play::{Play, Route, Status};
use crate::run_length::{self, is_move};

/// The most bytes that are kept of a title.
const MAX_TITLE: usize = 200;

/// The most bytes that are read ahead to find the last board.
const MAX_LOOK_AHEAD: u64 = 4 << 20;

/// The most stored games of one board that are looked at.
const MAX_GAMES: usize = 16;

/// A lone line of moves up to this long is taken for a title, such as `3D` or `Lulu`.
const MAX_TITLE_LIKE_MOVES: usize = 6;

#[derive(Default)]
pub struct BoardNotes {
    /// The title of the board above this text. It overrides one that stood above that board.
    pub title_above: Option<String>,
    /// The title of the board below.
    pub title_below: Option<String>,
    /// The stored games of the board above, with the solutions first.
    pub games: Vec<StoredGame>,
}

pub struct StoredGame {
    /// In the letters `LURD`, with any counts written out.
    moves: String,
    /// Whether the file calls it a solution, and not just a saved game.
    is_solution: bool,
}

/// Where one file puts its titles.
#[derive(Default)]
pub struct TitleStyle {
    /// Whether a board has been passed, and whether that one had a title above it.
    last_board_is_titled: Option<bool>,
    opens_with_title_field: bool,
    ending: Option<Ending>,
}

/// What follows the last board of a file.
#[derive(Clone, Copy, Default)]
struct Ending {
    has_title_field: bool,
    begins_with_comment: bool,
}

impl TitleStyle {
    /// Reads `text`: the lines just before the current one of `lines`, with an empty string for each blank one.
    pub fn read(
        &mut self,
        text: &[String],
        lines: &mut Lines<'_>,
        legend: &Legend,
    ) -> Result<BoardNotes, Error> {
        let (is_first, is_last) = (self.last_board_is_titled.is_none(), lines.peek()?.is_none());
        let mut notes = BoardNotes { games: games(text), ..BoardNotes::default() };
        let mut end = 0;
        for paragraph in text.split(String::is_empty) {
            let (touches_above, touches_below) = (end == 0 && !is_first, end + paragraph.len() == text.len());
            end += paragraph.len() + 1;
            let mut field_below = None;
            for title in paragraph.iter().filter_map(|line| title_field(line)) {
                self.opens_with_title_field |= is_first;
                let is_of_above = match (touches_above, touches_below) {
                    _ if is_first || is_last => is_last,
                    _ if notes.title_above.is_some() => false,
                    (true, false) => true,
                    (false, true) if self.opens_with_title_field => false,
                    _ => !self.opens_with_title_field || self.ending(lines, legend)?.has_title_field,
                };
                match is_of_above {
                    true => notes.title_above = notes.title_above.or(shortened(title)),
                    false => field_below = shortened(title),
                }
            }
            let title = field_below.or_else(|| title_line(paragraph, touches_above, touches_below));
            notes.title_below = title.or(notes.title_below);
        }
        // The comments right below a board may hold its title.
        let (comments, rest) =
            text.split_at(text.iter().take_while(|line| line.starts_with(COMMENT)).count());
        if let Some(title) =
            comments.iter().filter(|line| field(line).is_none()).find_map(|line| as_title(line))
            && rest.iter().all(String::is_empty)
            && !is_first
            && match is_last {
                true => self.last_board_is_titled == Some(false),
                false => !rest.is_empty() && self.ending(lines, legend)?.begins_with_comment,
            }
        {
            (notes.title_above, notes.title_below) = (notes.title_above.or(Some(title)), None);
        }
        self.last_board_is_titled = Some(notes.title_below.is_some());
        Ok(notes)
    }

    fn ending(&mut self, lines: &mut Lines<'_>, legend: &Legend) -> Result<Ending, Error> {
        if let Some(ending) = self.ending {
            return Ok(ending);
        }
        let ending = lines.preview(MAX_LOOK_AHEAD, |lines| {
            let (mut ending, mut is_below_row) = (Ending::default(), false);
            for line in lines {
                let is_row = matches!(Line::of(&line, legend), Line::Rows(_));
                ending.has_title_field = !is_row && (ending.has_title_field || title_field(&line).is_some());
                ending.begins_with_comment =
                    !is_row && (ending.begins_with_comment || is_below_row && line.starts_with(COMMENT));
                is_below_row = is_row;
            }
            ending
        })?;
        Ok(*self.ending.insert(ending))
    }
}

/// The name and the value of a line such as `Author: Ann`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim_start_matches(|c| is_space(c) || c == COMMENT).split_once(':')?;
    let is_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || "- _".contains(c));
    is_name.then_some((name.trim_end(), value.trim_matches(is_space)))
}

fn title_field(line: &str) -> Option<&str> {
    field(line).filter(|(name, _)| name.eq_ignore_ascii_case("title")).map(|(_, value)| value)
}

/// A line as a title, unless it is an ornament.
fn as_title(line: &str) -> Option<String> {
    shortened(line.trim_start_matches(|c| is_space(c) || c == COMMENT))
        .filter(|text| text.contains(char::is_alphanumeric))
}

fn shortened(title: &str) -> Option<String> {
    let title = title[..title.floor_char_boundary(MAX_TITLE)].trim_end_matches(is_space);
    (!title.is_empty()).then(|| title.into())
}

/// The last line of plain text in a paragraph, unless that is prose or the notes of the board above.
fn title_line(paragraph: &[String], touches_above: bool, touches_below: bool) -> Option<String> {
    let is_alone = paragraph.len() == 1;
    let is_game = |line: &String| moves(line).is_some() && !(is_alone && line.len() <= MAX_TITLE_LIKE_MOVES);
    let after_games = paragraph.rsplit(is_game).next()?;
    let is_comment = paragraph.first()?.starts_with(COMMENT) && !touches_above;
    let plain = after_games.iter().filter(|line| field(line).is_none() && !line.starts_with("::"));
    plain.rev().find_map(|line| as_title(line)).filter(|_| is_alone || touches_below || is_comment)
}

/// A line of moves, without its spaces and its mark of the current position.
fn moves(line: &str) -> Option<String> {
    let is_sign = |c: char| c.is_ascii_digit() || "()[]{}*".contains(c) || is_space(c);
    (line.contains(is_move) && line.chars().all(|c| is_move(c) || is_sign(c)))
        .then(|| line.chars().filter(|&c| c != '*' && !is_space(c)).collect())
}

/// Each run of lines of moves, but for games in reverse or with several pushers.
fn games(text: &[String]) -> Vec<StoredGame> {
    let (mut games, mut is_solution, mut is_in_game) = (Vec::<StoredGame>::new(), false, false);
    for line in text {
        let (label, rest) = field(line).filter(|(name, _)| name.contains("olution")).unwrap_or(("", line));
        let own = moves(rest);
        if own.is_none() && !line.is_empty() || !label.is_empty() {
            let is_remark = label.is_empty() && field(line).is_some();
            (is_solution, is_in_game) = (!is_remark && line.to_lowercase().contains("solution"), false);
        }
        match (own, games.last_mut()) {
            (Some(moves), Some(game)) if is_in_game => game.moves += &moves,
            (Some(moves), _) => {
                games.push(StoredGame { moves, is_solution: std::mem::take(&mut is_solution) });
                is_in_game = true;
            }
            (None, _) => is_in_game = false,
        }
    }
    let written_out = |game: StoredGame| {
        Some(StoredGame { moves: run_length::expand(&game.moves, run_length::MAX_MOVES)?, ..game })
    };
    games.retain(|game| !game.moves.contains(['[', '{']));
    games.sort_by_key(|game| !game.is_solution);
    games.into_iter().take(MAX_GAMES).filter_map(written_out).collect()
}

/// The first game that the file calls a solution, or else the first that wins.
pub fn solution(games: Vec<StoredGame>, level: &Level, limits: &Limits) -> Result<Option<String>, Error> {
    for StoredGame { moves, is_solution } in games {
        let Ok(route) = Route::parse(&moves, level.rules()) else { continue };
        if is_solution || Play::new(level).follow(&route, limits)?.status == Status::Won {
            return Ok(Some(moves));
        }
    }
    Ok(None)
}

//! Sokoban as text. Its characters are all native ones too, and its files mix boards with free text.

pub mod extent;
mod line;
pub mod notes;

use self::line::Line;
use crate::format::input::characters::is_space;
use crate::format::legend::Legend;
use crate::format::settings::Settings;
use crate::level::{Kind, Tile};

/// How much a text looks like Sokoban.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Unlike,
    /// It may be Sokoban, or a native maze whose exit is `$`.
    Possible,
    Sure,
}

/// The first board of `lines` decides, and later ones may turn `Possible` into `Sure`. `legend` is Sokoban's.
pub(super) fn likeness(lines: &[String], legend: &Legend, settings: &Settings) -> Likeness {
    let lines: Vec<Line<'_>> = lines.iter().map(|line| Line::of(line, legend)).collect();
    let is_stray_row = |line: &Line<'_>| match line {
        Line::Text(text) => {
            !text.contains(char::is_alphanumeric) && text.contains(['#', '@']) && text.contains('.')
        }
        _ => false,
    };
    if lines.iter().take_while(|line| line.rows().is_none()).any(is_stray_row) {
        return Likeness::Unlike;
    }
    let boards = lines.split(|line| line.rows().is_none());
    let boards =
        boards.map(|lines| lines.iter().filter_map(Line::rows).flat_map(str::lines).collect::<Vec<_>>());
    let mut boards = boards.filter(|rows| rows.len() > 2).map(|rows| of_board(&rows, legend));
    match boards.next() {
        None | Some(Likeness::Unlike) => Likeness::Unlike,
        // Under other rules, `_` and `.` are two kinds of ground.
        Some(_) if settings.rules.ground.is_some() => Likeness::Possible,
        Some(first) => boards.fold(first, Likeness::max),
    }
}

fn of_board(rows: &[&str], legend: &Legend) -> Likeness {
    let tiles = || rows.iter().flat_map(|row| row.trim_matches(is_space).chars()).map(|c| legend.tile(c));
    let count = |is_wanted: fn(&Tile) -> bool| tiles().flatten().filter(|tile| is_wanted(tile)).count();
    let (floor, targets) = (count(|tile| tile.kind == Kind::Ground), count(|tile| tile.kind == Kind::Target));
    let free_targets = count(|tile| tile.kind == Kind::Target && !tile.block);
    let boxes = count(Tile::has_block);
    let is_spaced = rows.iter().all(|row| row.trim().chars().skip(1).step_by(2).all(is_space));
    if is_spaced || tiles().any(|tile| tile.is_none()) || count(Tile::is_start) != 1 || boxes == 0 {
        return Likeness::Unlike;
    }
    // As a maze it would have two kinds of floor, or gates with no switch, and an exit for each box.
    match boxes == targets {
        true if floor > 0 => Likeness::Sure,
        true if !has_cornered_box(rows, legend) => Likeness::Possible,
        false if free_targets > 0 && floor > free_targets => Likeness::Possible,
        _ => Likeness::Unlike,
    }
}

/// Whether a box is off the targets and can never move.
fn has_cornered_box(rows: &[&str], legend: &Legend) -> bool {
    let kinds: Vec<Vec<_>> = rows.iter().map(|row| row.chars().map(|c| legend.kind(c)).collect()).collect();
    let kind = |row: usize, column: usize| kinds.get(row).and_then(|kinds| *kinds.get(column)?);
    let is_wall = |row, column| kind(row, column).is_none_or(|kind| kind == Kind::Wall);
    let mut cells = (0..kinds.len()).flat_map(|row| (0..kinds[row].len()).map(move |column| (row, column)));
    cells.any(|(row, column)| {
        kind(row, column) == Some(Kind::Block)
            && (is_wall(row.wrapping_sub(1), column) || is_wall(row + 1, column))
            && (is_wall(row, column.wrapping_sub(1)) || is_wall(row, column + 1))
    })
}

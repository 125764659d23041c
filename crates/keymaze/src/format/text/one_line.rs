//! Reads maps that take a line each: `WIDTHxHEIGHT:`, and then the cells row after row.

use super::finish;
use crate::error::{Error, counted};
use crate::format::description::Description;
use crate::format::input::characters::is_gap;
use crate::format::input::lines::{Lines, UNTIMED_BYTES, blame_line, skip_filler};
use crate::format::input::numbers::leading_size;
use crate::format::settings::Settings;
use crate::level::{GridBuilder, Level, check_size};
use crate::limits::{Budget, Stop};

/// Reads the next level, and moves past its line even where it is bad.
pub(super) fn next_level(
    lines: &mut Lines<'_>,
    format: &Description,
    settings: &Settings,
) -> Result<Option<Level>, Error> {
    let number = skip_filler(lines).map(|_| lines.number()).inspect_err(|_| lines.close())?;
    let Some(line) = lines.peek()? else { return Ok(None) };
    let line = String::from_utf8_lossy(line);
    let level =
        level(&line, format, settings).map_err(|(error, column)| blame_line(error, number, column, &line));
    lines.advance();
    level.map(Some)
}

/// The level of a line, or an error and its column.
fn level(line: &str, format: &Description, settings: &Settings) -> Result<Level, (Error, usize)> {
    let ([width, height], cells) = match leading_size(line) {
        Some((size, ':', cells)) => (size, cells),
        Some((_, '#', _)) => {
            let error = Error::new("expected `:` and the map's cells, but this is a random seed");
            return Err((error.with_help("copy the game's ID in its place"), 1));
        }
        _ => {
            let error = Error::new("expected a map on one line: `WIDTHxHEIGHT:` and then its cells");
            return Err((error.with_help("join a map that has been wrapped, and remove any other text"), 1));
        }
    };
    check_size(width, height).map_err(|error| (error, 1))?;
    let (legend, first_column) = (&format.legend, line[..line.len() - cells.len()].chars().count() + 1);
    let cells = cells.trim_end_matches(|c| is_gap(c) && legend.tile(c).is_none());
    if let Some((index, c)) = cells.chars().enumerate().find(|&(_, c)| legend.tile(c).is_none()) {
        return Err((legend.unknown_character(c), first_column + index));
    }
    let (found, expected) = (cells.chars().count(), width * height);
    if found != expected {
        let error = Error::new(format!(
            "this map has {}, but {width}x{height} needs {expected}",
            counted(found, "cell")
        ))
        .with_help("correct the size, or see whether the line was cut off or wrapped");
        return Err((error, first_column + found.min(expected)));
    }
    let build = || {
        let (mut grid, budget) = (GridBuilder::new(width), Budget::new(&settings.limits));
        let mut tiles = cells.chars().filter_map(|c| legend.tile(c));
        for _ in 0..height {
            grid.add_row()?;
            for (column, tile) in tiles.by_ref().take(width).enumerate() {
                if !settings.limits.allows(grid.grid().heap_size()) {
                    return Err(Stop::Memory.into());
                }
                grid.put(column, tile)?;
            }
            budget.work(if found > UNTIMED_BYTES { width } else { 0 })?;
        }
        finish::level(grid.finish(), format, settings)
    };
    build().map_err(|error| {
        let column = first_column + error.cell().map_or(0, |cell| cell.row * width + cell.column);
        (error, column)
    })
}

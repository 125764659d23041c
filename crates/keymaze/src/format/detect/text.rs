//! The format of a text, from the guesses of the other modules in their order.

use std::sync::Arc;

use super::census::Census;
use super::table::CsvGrid;
use super::{SAMPLE_BYTES, choice, foreign, spaces, title};
use crate::error::{Error, ErrorKind};
use crate::format::description::{Description, Layout, built_in};
use crate::format::input::characters::{is_space, narrow};
use crate::format::input::lines::{Lines, skip_filler};
use crate::format::input::numbers::leading_size;
use crate::format::settings::Settings;

/// The format to read `lines` with, which has the caller's tiles. Leaves them at the first line that it reads.
pub fn format_of_lines(
    lines: &mut Lines<'_>,
    ending: &str,
    named: Option<Arc<Description>>,
    settings: &Settings,
) -> Result<Arc<Description>, Error> {
    let table = CsvGrid::at(lines, named.as_deref())?;
    if let Some(table) = &table {
        table.open(lines, &settings.limits)?;
        skip_filler(lines)?;
    }
    let format = match named {
        Some(format) => format,
        None => {
            let format = choose(lines, settings)?;
            table.iter().try_for_each(|table| table.refuse_other_readings(&format, ending))?;
            format
        }
    };
    let are_ground = lines.preview(SAMPLE_BYTES, |rows| spaces::are_ground(rows, &format))?;
    Ok(match are_ground.map_err(|error| lines.blame(error, 1))? {
        true => format.with_ground_spaces(true),
        false => format,
    })
}

/// The format to read a program's list of `rows` with. `has_blank_cells` where a space is listed as a cell.
pub fn format_of_rows(
    rows: &[String],
    has_blank_cells: bool,
    named: Option<Arc<Description>>,
    settings: &Settings,
) -> Result<Arc<Description>, Error> {
    let format = named.map_or_else(|| choice::choose(&Census::of_rows(rows), rows, settings), Ok)?;
    let are_ground = match has_blank_cells {
        true => format.legend.tile(' ').is_none() && format.words.is_none(),
        false => spaces::are_ground(&mut rows.iter().cloned(), &format)?,
    };
    Ok(if are_ground { format.with_ground_spaces(false) } else { format })
}

fn choose(lines: &mut Lines<'_>, settings: &Settings) -> Result<Arc<Description>, Error> {
    let opening: Vec<String> = lines.preview(SAMPLE_BYTES / 4, |lines| lines.collect())?;
    if let Some(format) = by_layout(&opening).and_then(built_in) {
        return format.with_tiles(&settings.tiles);
    }
    let below_title = opening.iter().position(|line| !line.trim().is_empty() && !title::is_words(line));
    if below_title.is_some_and(|first| by_layout(&opening[first..]).is_some()) {
        return Err(lines.blame(title::may_be_title(), 1));
    }
    foreign::refuse_puzzlescript(&opening)?;
    let census = lines.look_ahead(Census::of_lines)?;
    let choice = choice::choose(&census, &opening, settings);
    let is_settled = match &choice {
        Ok(format) => format.layout == Layout::Walled,
        Err(error) => error.kind() == ErrorKind::Ambiguous,
    };
    if census.has_header == Some(false) && !is_settled {
        title::refuse(lines, &opening, &census, settings)?;
    }
    choice.map_err(|error| lines.blame(error, 1))
}

/// The format that the first lines give away by their shape.
fn by_layout(opening: &[String]) -> Option<&'static str> {
    let first = opening.first()?;
    if leading_size(first)
        .is_some_and(|(_, after, cells)| after == ':' && cells.starts_with(char::is_alphabetic))
    {
        return Some("inertia");
    }
    // A native map may begin with `+-+`, but has no `|`.
    let mut top = first.chars().map(narrow).filter(|&c| !is_space(c));
    let is_line_of_posts = top.next().is_some_and(|post| Layout::POSTS.contains(&post))
        && top.all(|c| c == '+' || c == '-' || c.is_alphabetic());
    let has_side_walls = || opening.iter().take(64).any(|line| line.chars().any(|c| narrow(c) == '|'));
    (is_line_of_posts && first.contains(['+', '-', '＋']) && has_side_walls()).then_some("lattice")
}

//! Whether the spaces in a map are its ground, or stand between its cells.

use crate::error::Error;
use crate::format::description::{Description, Layout};
use crate::format::input::numbers::numbers;
use crate::level::Kind;

/// Whether the spaces of the first map in `lines` are ground, though `format` has no such tile. They are where the
/// map has no other ground, and they cannot be gaps since some of its cells touch.
///
/// Refuses a format with such a tile, where no cells touch.
pub(super) fn are_ground(
    lines: &mut dyn Iterator<Item = String>,
    format: &Description,
) -> Result<bool, Error> {
    let legend = &format.legend;
    let is_tile = legend.tile(' ').is_some();
    if format.layout != Layout::Rows || !format.is_simple() || format.separator.is_some() {
        return Ok(false);
    }
    let (mut rows, mut has_inner_space, mut has_touching_cells, mut has_wall) = (0, false, false, false);
    for line in lines {
        let row = line.trim();
        let is_header = numbers::<2>(row.as_bytes()).is_some_and(|size| size.iter().any(|&side| side > 1));
        if rows > 2 && (is_header || row.is_empty()) {
            break;
        }
        let cells = || row.chars().filter(|&c| c != ' ');
        if !is_header && cells().any(|c| c == ',' || legend.kind(c) == Some(Kind::Ground)) {
            return Ok(false);
        }
        if is_header || row.is_empty() || cells().any(|c| legend.tile(c).is_none()) {
            continue;
        }
        rows += 1;
        has_inner_space |= row.contains(' ');
        has_touching_cells |= row.chars().skip(1).step_by(2).any(|c| c != ' ');
        has_wall |= cells().any(|c| legend.kind(c) == Some(Kind::Wall));
        if is_tile && has_touching_cells {
            return Ok(false);
        }
    }
    if is_tile && rows > 1 && has_inner_space && has_wall {
        let error = Error::new(
            "every other character is a space, so the spaces may be cells or may stand between cells",
        );
        return Err(error.with_help("write another character for each cell that is empty"));
    }
    Ok(rows > 2 && has_inner_space && has_touching_cells && has_wall)
}

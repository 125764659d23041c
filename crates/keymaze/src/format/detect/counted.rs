//! Whether a map agrees with the size that its header gives.

use super::header::is_row_like;
use crate::format::description::Description;
use crate::format::input::characters::count_cells;
use crate::format::input::numbers::{numbers, numbers_in};

/// Whether the header gives the columns and the rows in the other order, since the first row is `found` wide.
/// Among other numbers, a size that disagrees is more likely a fault in the format file.
pub fn is_swapped(format: &Description, [height, width]: [usize; 2], found: usize) -> bool {
    found != width && found == height && format.has_usual_header() && format.footer.is_empty()
}

/// Whether a line that looks like a header is a row of two digits, where a row of this `width` is due.
pub fn is_row_of_two(format: &Description, line: &[u8], width: usize) -> bool {
    let (legend, line) = (&format.legend, String::from_utf8_lossy(line));
    width == 2
        && legend.cells(&line).count() == 2
        && legend.cells(&line).all(|(_, c)| legend.tile(c).is_some())
}

/// Whether a line below a complete map is one more row of it, and not the start of the next level.
pub fn is_extra_row(format: &Description, line: &[u8], is_as_wide: bool, is_after_blank: bool) -> bool {
    if format.has_header() && !format.has_usual_header() {
        return is_as_wide && numbers_in(line, format.header.0[0].len()).is_none();
    }
    if is_as_wide {
        return is_row_like(&format.legend, line) || !is_prose(line);
    }
    let may_be_bare_map = is_after_blank && !format.needs_header();
    is_row_like(&format.legend, line) && !may_be_bare_map && numbers::<2>(line).is_none()
}

/// Whether most of a line is letters and digits.
fn is_prose(line: &[u8]) -> bool {
    2 * String::from_utf8_lossy(line).chars().filter(|c| c.is_alphanumeric()).count() > count_cells(line)
}

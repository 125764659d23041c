//! Whether the spaces in a map are its ground.
//!
//! They are where the map has no other ground, and its cells cannot have gaps between them since some touch.

use super::description::{Description, Layout};
use crate::error::Error;
use crate::format::input::lines::Lines;
use crate::level::Kind;

/// The most lines that are looked at.
const MAX_LINES: usize = 1 << 14;

#[derive(Default)]
struct Evidence {
    rows: usize,
    has_inner_space: bool,
    has_touching_cells: bool,
    has_wall: bool,
}

impl Evidence {
    fn of(format: &Description) -> Option<Evidence> {
        let has_characters =
            format.layout == Layout::Rows && format.words.is_none() && format.separator.is_none();
        (has_characters && format.legend.tile(' ').is_none()).then(Evidence::default)
    }

    /// Takes in a line, which may be a title or a header. Returns false where it shows that spaces are no ground.
    fn add(&mut self, format: &Description, line: &str) -> bool {
        let (line, mut last, mut has_touching_cells, mut has_wall) = (line.trim(), ' ', false, false);
        for c in line.chars() {
            match format.legend.tile(c).map(|tile| tile.kind) {
                Some(Kind::Ground) => return false,
                None if c != ' ' => return c != ',',
                kind => has_wall |= kind == Some(Kind::Wall),
            }
            has_touching_cells |= c != ' ' && last != ' ';
            last = c;
        }
        self.rows += usize::from(!line.is_empty());
        self.has_inner_space |= line.contains(' ');
        self.has_touching_cells |= has_touching_cells;
        self.has_wall |= has_wall;
        true
    }

    fn is_enough(&self) -> bool {
        self.rows > 2 && self.has_inner_space && self.has_touching_cells && self.has_wall
    }
}

pub fn are_ground_in<'a>(mut rows: impl Iterator<Item = &'a str>, format: &Description) -> bool {
    Evidence::of(format).is_some_and(|mut seen| rows.all(|row| seen.add(format, row)) && seen.is_enough())
}

/// Decides by the first map.
pub fn are_ground(lines: &mut Lines<'_>, format: &Description) -> Result<bool, Error> {
    let Some(mut seen) = Evidence::of(format).filter(|_| format.is_simple()) else { return Ok(false) };
    lines.look_ahead(|lines| {
        while lines.number() < MAX_LINES
            && let Some(line) = lines.peek()?
        {
            let is_header =
                super::header::numbers::<2>(line).is_some_and(|size| size.iter().any(|&side| side > 1));
            if seen.rows > 2 && (is_header || line.trim_ascii().is_empty()) {
                break;
            }
            if !is_header && !seen.add(format, &String::from_utf8_lossy(line)) {
                return Ok(false);
            }
            lines.advance();
        }
        Ok(seen.is_enough())
    })
}

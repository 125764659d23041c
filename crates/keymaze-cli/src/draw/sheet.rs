//! A rectangle of styled characters.

use std::fmt::{self, Write};

use anstyle::Style;

pub struct Sheet {
    /// A place that was never drawn on is a space, unless it is at the end of its line.
    lines: Vec<Vec<Option<(Style, char)>>>,
}

impl Sheet {
    pub fn new(width: usize, height: usize) -> Sheet {
        Sheet { lines: vec![vec![None; width]; height] }
    }

    /// Draws over what was there. What lies past the sheet is left out.
    pub fn put(&mut self, (x, y): (usize, usize), style: Style, c: char) {
        if let Some(place) = self.lines.get_mut(y).and_then(|line| line.get_mut(x)) {
            *place = Some((style, c));
        }
    }
}

/// Writes styles only where they change.
impl fmt::Display for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            let length = line.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            let mut current = Style::new();
            for place in line[..length].iter().chain([&Some((Style::new(), '\n'))]) {
                let (style, c) = place.unwrap_or((current, ' '));
                if style != current {
                    write!(out, "{current:#}{style}")?;
                    current = style;
                }
                out.write_char(c)?;
            }
        }
        Ok(())
    }
}

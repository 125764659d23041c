//! The header and the footer of a map.

use super::MapReader;
use crate::error::{Error, counted};
use crate::format::description::{Fields, field};
use crate::format::detect::header;
use crate::format::input::lines::skip_filler;
use crate::format::input::numbers::{leading_numbers, numbers, numbers_in};
use crate::format::legend::LOST_CASE;

/// The line that gives a map's size, for an error to show.
pub(super) struct HeaderLine {
    pub number: usize,
    pub text: String,
}

impl<'r> MapReader<'r, '_> {
    /// Whether the current line is surely a header.
    pub(super) fn at_header(&mut self) -> Result<bool, Error> {
        let Some(names) = self.format.header.0.first().filter(|_| self.spots_headers) else {
            return Ok(false);
        };
        match self.lines.peek()? {
            None => Ok(false),
            Some(line) if names.len() != 2 => Ok(numbers_in(line, names.len()).is_some()),
            Some(line) if self.format.legend.exact('1').is_none() => Ok(numbers::<2>(line).is_some()),
            Some(_) => header::is_header(self.lines),
        }
    }

    pub(super) fn at_zeros(&mut self) -> Result<bool, Error> {
        let count = self.format.header.0.first().map_or(2, Vec::len);
        let are_zeros =
            |line| numbers_in(line, count).is_some_and(|all| all.iter().all(|&number| number == 0));
        Ok(self.format.ends_with_zeros && self.lines.peek()?.is_some_and(are_zeros))
    }

    pub(super) fn at_square_header(&mut self) -> Result<Option<usize>, Error> {
        if self.format.is_simple() { header::square_side(self.lines) } else { Ok(None) }
    }

    /// Reads the header, if the map has one.
    pub(super) fn read_header(&mut self) -> Result<Option<HeaderLine>, Error> {
        let (format, number) = (self.format, self.lines.number());
        let is_usual = format.has_usual_header() && self.at_header()?;
        let side = if is_usual { None } else { self.at_square_header()? };
        if !is_usual && side.is_none() && !format.needs_header() {
            return Ok(None);
        }
        let line = self.lines.peek()?.unwrap_or_default();
        let text = String::from_utf8_lossy(&line[..line.len().min(1 << 10)]).into_owned();
        match side {
            Some(side) => {
                self.numbers.0.push((field::SIZE, side));
                self.lines.advance();
            }
            None if format.has_usual_header() && !is_usual => {
                return Err(self.missing("header", &format.header.0[0]));
            }
            None => self.read_numbers("header", &format.header)?,
        }
        skip_filler(self.lines)?;
        Ok(Some(HeaderLine { number, text }))
    }

    /// `part` is what the format calls these lines.
    pub(super) fn read_numbers(&mut self, part: &str, fields: &'r Fields) -> Result<(), Error> {
        for names in &fields.0 {
            skip_filler(self.lines)?;
            let Some(values) = self.lines.peek()?.and_then(|line| numbers_in(line, names.len())) else {
                return Err(self.missing(part, names));
            };
            self.numbers.0.extend(names.iter().map(String::as_str).zip(values));
            self.lines.advance();
        }
        Ok(())
    }

    /// The error for a line that should hold the numbers with these names.
    pub(super) fn missing(&mut self, part: &str, names: &[String]) -> Error {
        let (format, line) = (self.format, self.lines.peek().ok().flatten().unwrap_or_default());
        let example = format
            .example
            .as_ref()
            .map(|map| format!("\nIt should look like this:\n{map}"))
            .unwrap_or_default();
        let wanted = match names {
            [first, second] if format.has_usual_header() && part == "header" => {
                format!("the numbers of {first} and {second}")
            }
            _ => format!("`{}`", names.join(" ")),
        };
        let Some((values, rest)) = leading_numbers(line, names.len()) else {
            let place = if part == "header" { "above" } else { "below" };
            let error = Error::new(format!("expected a {part}: {wanted} of a `{}` map", format.name));
            return self.blame_cell(
                error.with_help(format!("add it {place} the map, or name the file's format.{example}")),
                0,
            );
        };
        let column =
            String::from_utf8_lossy(line).trim_end().chars().count().saturating_sub(rest.chars().count()) + 1;
        let legend = &format.legend;
        let error = if rest.split_whitespace().all(|word| numbers::<1>(word.as_bytes()).is_some()) {
            Error::new(format!(
                "expected {} in the {part}, {wanted}, but there are more",
                counted(names.len(), "number")
            ))
            .with_help("remove the rest, or describe the file with a format that names every number")
        } else {
            let (fault, advice) =
                match rest.chars().any(|c| legend.tile(c).is_none() && legend.other_case(c).is_some()) {
                    true => (", and the map has lost its letter case", format!("; {LOST_CASE}")),
                    false => ("", String::new()),
                };
            let values: Vec<String> = values.iter().map(usize::to_string).collect();
            let next = if part == "header" { "the first row" } else { "other text" };
            Error::new(format!("the {part} `{}` has run into {next}{fault}", values.join(" ")))
                .with_help(format!("put the {part} on a line of its own{advice}.{example}"))
        };
        self.lines.blame(error, column)
    }
}

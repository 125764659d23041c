//! CSV as spreadsheets and data frames save it: with semicolons, quotes, floats, a heading or row numbers.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::characters::{is_space, plain_number};
use super::lines::{Lines, check_held};
use crate::error::Error;
use crate::limits::{Budget, Limits};

/// Cuts lines into their fields.
pub struct Splitter {
    reader: Reader,
    delimiter: u8,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Splitter {
        Splitter { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter }
    }

    /// The fields of a line, with whole numbers in their plain form; `None` where a quote is left open.
    pub fn fields(&mut self, line: &[u8]) -> Option<Vec<String>> {
        let input = [line, b"\n"].concat();
        let (mut text, mut ends) = (vec![0; input.len()], vec![0; input.len()]);
        self.reader.reset();
        let (ReadRecordResult::Record, _, _, count) = self.reader.read_record(&input, &mut text, &mut ends)
        else {
            return None;
        };
        let field = |index: usize| {
            let start = if index == 0 { 0 } else { ends[index - 1] };
            let field = String::from_utf8_lossy(&text[start..ends[index]]);
            // Where a semicolon parts the fields, a comma is a decimal mark.
            let field = if self.delimiter == b';' { field.replace(',', ".") } else { field.into_owned() };
            plain_number(field.trim_matches(is_space)).into_owned()
        };
        Some((0..count).map(field).filter(|field| self.delimiter != b' ' || !field.is_empty()).collect())
    }
}

/// Replaces the rest of `lines`, line for line, with plain cells that have commas between them.
///
/// Only a table with quotes, semicolons, floats or row numbers needs this. In return, detection and the readers
/// know nothing of CSV: to them a comma is a gap, like a space.
pub fn make_plain(
    lines: &mut Lines<'_>,
    delimiter: u8,
    has_row_numbers: bool,
    limits: &Limits,
) -> Result<(), Error> {
    let (mut plain, budget) = ("\n".repeat(lines.number() - 1), Budget::new(limits));
    let (mut splitter, mut last_row_number) = (Splitter::new(delimiter), None);
    while let Some(line) = lines.peek()? {
        check_held(plain.len() + 32 * line.len(), &budget)?;
        match splitter.fields(if has_row_numbers { line } else { line.trim_ascii() }) {
            None => plain += &String::from_utf8_lossy(line),
            Some(cells) if has_row_numbers && cells.iter().any(|cell| !cell.is_empty()) => {
                let row_number = cells[0].parse::<u64>().ok();
                if row_number <= last_row_number {
                    let error =
                        Error::new("expected a rising row number, since the first line names the columns")
                            .with_help("if that line is a row of the map, fill in its first cell");
                    return Err(lines.blame(error, 1));
                }
                last_row_number = row_number;
                plain += &cells[1..].join(",");
            }
            Some(cells) => plain += &cells.join(","),
        }
        plain.push('\n');
        lines.advance();
    }
    *lines = Lines::new(std::io::Cursor::new(plain), limits);
    Ok(())
}
